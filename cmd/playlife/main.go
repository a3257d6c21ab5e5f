// Playlife plays Conway's Game of Life as the "java PlayLife" of a well-known
// programming assignment does. "playlife --help" describes it.
package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/game"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/viewer"
)

type player struct {
	source                   cli.Source
	window                   viewer.Settings
	compact, noRepeat, never bool
}

func main() {
	var p player
	command := &cobra.Command{
		Use:   "playlife FILE GENERATIONS Text|Graphic",
		Short: "Play Conway's Game of Life as text or in a window",
		Long: `Play Conway's Game of Life as text or in a window.

The game ends after GENERATIONS, or at the first generation that equals the one
before it. FILE is an .init file or a pattern in any other format, or - for
standard input.

Text prints the repeated generation, and an empty line after every frame. The
assignment's sample settles neither, so a flag leaves out each.`,
		Example: `  playlife X-pattern.init 10 Text
  playlife X-pattern.init 10 Text | cmp - X-pattern.results
  playlife glider.rle 100 Graphic --size 30`,
		Args:              cli.Arguments(3, 3, "FILE, GENERATIONS, and Text or Graphic"),
		ValidArgsFunction: complete,
		RunE:              p.play,
	}
	command.Flags().BoolVar(&p.compact, "compact", false, "leave out the empty line after each frame")
	command.Flags().BoolVar(&p.noRepeat, "no-repeat", false, "leave out a last frame that repeats the one before")
	cli.AddGameStopFlag(command, &p.never)
	p.source.AddSizeFlags(command)
	p.window.AddFlags(command)
	cli.Quit(cli.Main(command))
}

func complete(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		return nil, cobra.ShellCompDirectiveDefault
	case 2:
		return []string{"Text", "Graphic"}, cobra.ShellCompDirectiveNoFileComp
	default:
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

func (p *player) play(command *cobra.Command, args []string) error {
	limit, err := cli.ParseCount(args[1])
	if err != nil {
		return cli.Usagef("GENERATIONS cannot be %q: %v", args[1], err)
	}
	graphic := strings.EqualFold(args[2], "Graphic")
	if !graphic && !strings.EqualFold(args[2], "Text") {
		return cli.Usagef("the interface is Text or Graphic, not %q", args[2])
	}
	if p.never && p.noRepeat {
		return cli.Usagef("--no-repeat is about the frame that stops a game, and --stop never has none")
	}
	ctx := command.Context()
	start, err := p.source.Load(ctx, args[:1], cli.Warner(command))
	if err != nil {
		return err
	}
	if graphic {
		ui := viewer.Graphic{Settings: p.window, NoRepeat: p.noRepeat, ToLimit: p.never}
		return ui.Play(ctx, cli.Named(args[0], "standard input"), start.Grid, limit)
	}
	text := game.NewText(command.OutOrStdout())
	text.Compact, text.NoRepeat = p.compact, p.noRepeat
	g, err := game.FromGrid(start.Grid, text)
	if err != nil {
		return fmt.Errorf("%s: %w", cli.Named(args[0], "standard input"), err)
	}
	play := g.PlayContext
	if p.never {
		play = g.PlayToLimit
	}
	_, err = cli.Abandon(ctx, func() (any, error) { return nil, play(ctx, limit) })
	return err
}
