package lab

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/cmd/internal/cli"
)

const (
	clickingHelp = `
Click cells in the window to flip them between dead and alive.
When you are done, click cell (0,0), the green lower left corner, to start.
`
	lastClick = "Click one last time to end the Game of Life."
)

type guide struct {
	*Lab
	in  *bufio.Reader
	out io.Writer
}

// Guide takes a user through the three games. The end of the input ends them.
func (l *Lab) Guide(in io.Reader, out io.Writer) error {
	err := guide{l, bufio.NewReader(in), out}.run()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (g guide) run() error {
	fmt.Fprint(g.out, "This program plays Conway's Game of Life\n\n")
	const tooSmall = "The patterns need a grid at least 3 wide and 4 high."
	width, err := g.ask("Enter width of the grid: ", leastWidth, bitgrid.MaxSide, tooSmall)
	if err != nil {
		return err
	}
	height, err := g.ask("Enter height of the grid: ", leastHeight, bitgrid.MaxSide, tooSmall)
	if err != nil {
		return err
	}
	g.Begin(int(width), int(height))

	for _, game := range []struct {
		name, help string
		start      func() error
	}{{"walker", "", g.StartWalker}, {"expander", "", g.StartExpander}, {"toggle", clickingHelp, g.StartToggle}} {
		if err := game.start(); err != nil {
			return err
		}
		fmt.Fprintf(g.out, "\nTry the %s game.\n", game.name)
		steps, err := g.ask("Enter the number of steps: ", 0, math.MaxInt64, "The number of steps cannot be negative.")
		if err != nil {
			return err
		}
		fmt.Fprint(g.out, game.help)
		if err := g.Play(steps); err != nil {
			return err
		}
	}
	fmt.Fprintf(g.out, "\n%s\n", lastClick)
	return g.await(lastClick, false, anyClick)
}

// ask repeats a question until the answer is a number in a range.
func (g guide) ask(question string, least, most int64, tooSmall string) (int64, error) {
	for {
		fmt.Fprint(g.out, question)
		line, err := cli.Abandon(g.window.Context(), func() (string, error) { return g.in.ReadString('\n') })
		if line == "" {
			fmt.Fprintln(g.out)
			return 0, err
		}
		switch n := cli.ParseNumber(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))); {
		case n == nil:
			fmt.Fprintln(g.out, "Please enter a whole number, such as 20.")
		case n.Cmp(big.NewInt(most)) > 0:
			fmt.Fprintf(g.out, "That is too large. The most is %s.\n", cli.Grouped(most))
		case n.Cmp(big.NewInt(least)) < 0:
			fmt.Fprintln(g.out, tooSmall)
		default:
			return n.Int64(), nil
		}
	}
}
