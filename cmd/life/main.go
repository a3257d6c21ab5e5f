// Life runs Conway's Game of Life and its relatives: headless, in batches, or in
// a window. "life --help" lists its commands.
package main

import (
	"github.com/spf13/cobra"

	"lifeboard/cmd/internal/cli"
)

func main() {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "life",
		Short: "A fast, exact engine for Conway's Game of Life",
		Example: `  life run --size 16384 --random 0.5 -n 1000
  life view --pattern gosper-gun
  life check X-pattern.init my.results -n 10`,
	}
	root.AddCommand(runCommand(), batchCommand(), objectsCommand(), viewCommand(), labCommand(), patternsCommand(), rulesCommand(), convertCommand(), checkCommand())
	// Left to itself, cobra takes an unknown topic or shell for a success.
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
	completion, _, _ := root.Find([]string{"completion"})
	completion.RunE = func(*cobra.Command, []string) error { return cli.Usagef("name a shell: bash, zsh, fish or powershell") }
	cli.Quit(cli.Main(root))
}
