package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/editor"
	"lifeboard/cmd/internal/viewer"
)

func viewCommand() *cobra.Command {
	var source cli.Source
	var settings viewer.Settings
	command := &cobra.Command{
		Use:   "view [FILE]",
		Short: "Watch and edit a universe in a window",
		Long: `Watch and edit a universe in a window.

The window is a page in your browser, served on this machine only. Without a
file, pattern or soup it opens an empty grid, which is endless unless it has a
--size. Quit in the page, or Ctrl-C, ends it.`,
		Example: `  life view
  life view --pattern gosper-gun
  life view --size 32768 --random 0.5 --port 8080 --no-browser`,
		Args: cli.Arguments(0, 1, "at most one FILE"),
		RunE: func(command *cobra.Command, files []string) error {
			if err := source.ValidateOptional(command, files); err != nil {
				return err
			}
			source.Engine = bitgrid.Share(source.Engine) // with all that Undo keeps
			start, err := source.Load(command.Context(), files, cli.Warner(command))
			if err != nil {
				return err
			}
			return viewer.View(command.Context(), settings, titleOf(&source, files), start.Grid)
		},
	}
	source.AddFlags(command)
	source.AddCatagolueFlags(command)
	source.AddFlipFlag(command)
	settings.AddFlags(command)
	return command
}

func titleOf(source *cli.Source, files []string) string {
	switch {
	case len(files) > 0 && files[0] != "-":
		return filepath.Base(files[0])
	case source.Builtin != nil:
		return source.Builtin.Name
	case source.Root != nil:
		return fmt.Sprintf("Soup %d of %s", source.Seed, *source.Root)
	case source.Density != nil:
		return viewer.SoupTitle(*source.Soup())
	default:
		return editor.Untitled
	}
}
