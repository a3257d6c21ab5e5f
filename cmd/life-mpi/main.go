//go:build mpi

// Life-mpi is "life run" for grids larger than one machine. "make mpi" builds it,
// and "life-mpi --help" describes it.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/cluster"
)

func main() {
	world := cluster.Join()
	finished := false // as a run does after a signal too, unless it is still loading
	command := newCommand(world, func() { finished = true })

	// Only the first rank prints, unless another fails where the first does not.
	var unsaid bytes.Buffer
	if world.Rank() != 0 {
		command.SetOut(io.Discard)
		command.SetErr(&unsaid)
	}
	status := cli.Main(command)
	together, firstFailed := world.Leave(!finished)
	if !finished && !firstFailed {
		_, _ = unsaid.WriteTo(os.Stderr)
	}
	if !together {
		world.Abort(max(status, cli.Failed))
	}
	cli.Quit(status)
}

func newCommand(world *cluster.World, finish func()) *cobra.Command {
	job := cli.Job{Source: cli.Source{Engine: world.Engine()}, Silent: world.Rank() != 0}
	command := &cobra.Command{
		Use:   "life-mpi [FILE] -n GENERATIONS",
		Short: "Run one universe on the ranks of an MPI job",
		Long: `Run one universe on the ranks of an MPI job, each of which holds a band of rows.

It is "life run" for hard and torus edges, without --stop cycle. Whole outputs and
checkpoints are .pbm files, on a file system that all ranks share. Unless told
otherwise, ranks share evenly the cores that they may use, and their machine's memory.

A signal to any rank saves and ends the run. mpirun itself allows its ranks only
a second or two after a signal, which may be too short to save a large grid.`,
		Example: `  mpirun --bind-to none -np 4 life-mpi --size 1000000 --random 0.5 -n 1000 --json
  mpirun --bind-to none -np 4 life-mpi soup.pbm -n 100000 --checkpoint run.pbm
  mpirun --bind-to none -np 8 life-mpi --resume run.pbm`,
		Args: cli.Arguments(0, 1, "at most one FILE"),
		RunE: func(command *cobra.Command, files []string) error {
			switch {
			case job.Options.Stop == run.StopCycle:
				return cli.Usagef("--stop cycle needs the whole grid in one place; use 'life run'")
			case slices.Contains(files, "-"):
				return cli.Usagef("every rank must read FILE, so it cannot be standard input")
			}
			if err := world.Check(); err != nil {
				return err
			}
			if usable, share := runtime.NumCPU(), world.UnboundCores(); usable < share && (job.Engine.Workers > usable || !command.Flags().Changed("workers")) {
				cli.Warner(command)(fmt.Sprintf("this rank is bound to %s, and its share of the machine is %d; give mpirun --bind-to none, or srun --cpus-per-task",
					cli.Counted(usable, "core"), share))
			}
			summed, err := job.Run(command, files)
			if summed && (err == nil || errors.Is(err, context.Canceled)) {
				finish()
			}
			return err
		},
	}
	job.AddFlags(command)
	for name, usage := range map[string]string{
		"stop":       "`static|never` says whether a static generation ends the run (default static)",
		"edges":      "`hard|torus` says what lies beyond the sides (default: the file's, or hard)",
		"output":     "write the last generation to `FILE`: a .pbm or, with --crop, any pattern format",
		"frames":     "write a raw PBM of each sample to `FILE`, which may be a named pipe",
		"checkpoint": "keep the run in `FILE`, a .pbm, for --resume",
	} {
		command.Flags().Lookup(name).Usage = usage
	}
	return command
}
