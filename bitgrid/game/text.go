package game

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"lifeboard/bitgrid/internal/files/raster"
)

// Text is the interface that prints each generation as a frame: the line
// "Generation = G, Population = P", a line for each row with "+" for a live cell
// and "-" for a dead one, and an empty line.
type Text struct {
	Compact  bool // leave out the empty line
	NoRepeat bool // leave out the frame of a static generation

	out  *bufio.Writer
	rows *raster.Text
}

// NewText returns a text interface that prints to w.
func NewText(w io.Writer) *Text {
	return &Text{out: bufio.NewWriter(w), rows: raster.NewText('-', '+', "\n")}
}

// Display prints a frame.
func (t *Text) Display(g *Game) error {
	if t.out == nil {
		return errors.New("a Text must be made by NewText")
	}
	if t.NoRepeat && g.Static() {
		return nil
	}
	fmt.Fprintf(t.out, "Generation = %d, Population = %d\n", g.Generation(), g.Population())
	if err := t.rows.Write(t.out, g.grid, g.grid.Bounds()); err != nil {
		return err
	}
	if !t.Compact {
		fmt.Fprintln(t.out)
	}
	return t.out.Flush()
}
