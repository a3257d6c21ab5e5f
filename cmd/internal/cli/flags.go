package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/run"
)

// A value is a flag that hands its text to a function.
type value struct {
	kind, text string
	set        func(string) error
}

func (v *value) Set(text string) error { v.text = text; return v.set(text) }
func (v *value) String() string        { return v.text }
func (v *value) Type() string          { return v.kind }

// Value returns a flag's value whose text parse turns into the one at target. Its kind
// stands for the text in the help.
func Value[T any](target *T, kind string, parse func(string) (T, error)) pflag.Value {
	return &value{kind: kind, set: func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}
}

// Flag adds a flag with a [Value]. Shells complete the choices, or those that the kind lists.
func Flag[T any](command *cobra.Command, target *T, name, kind string, parse func(string) (T, error), usage string, choices ...string) {
	long, short, _ := strings.Cut(name, ",")
	command.Flags().VarP(Value(target, kind, parse), long, short, usage)
	if strings.Contains(kind, "|") {
		choices = strings.Split(kind, "|")
	}
	_ = command.RegisterFlagCompletionFunc(long, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag is new
}

// warnOfRepeats names each flag in some arguments that overrides itself.
func warnOfRepeats(command *cobra.Command, args []string) {
	times, last := map[*pflag.Flag]int{}, map[*pflag.Flag]string{}
	_ = command.Flags().ParseAll(args, func(flag *pflag.Flag, text string) error { // they have been parsed before
		times[flag], last[flag] = times[flag]+1, text
		return nil
	})
	command.Flags().Visit(func(flag *pflag.Flag) {
		if _, adds := flag.Value.(pflag.SliceValue); times[flag] > 1 && !adds {
			Warner(command)(fmt.Sprintf("--%s is given %d times, and only the last counts: %s", flag.Name, times[flag], last[flag]))
		}
	})
}

// AddCropFlag adds the flag that names a part of the grid.
func AddCropFlag(command *cobra.Command, crop *bitgrid.Rect) {
	Flag(command, crop, "crop", "TOP,LEFT,ROWS,COLUMNS", parseCrop, "write only this part of the grid")
}

// AddMaxPopulationFlag adds the flag that ends a run once it has too many live cells.
func AddMaxPopulationFlag(command *cobra.Command, most *int64) {
	Flag(command, most, "max-population", "N", Whole[int64](1, math.MaxInt64), "stop at the first generation that has more live cells")
}

// AddGameStopFlag adds the flag that has a game go on when it is static.
func AddGameStopFlag(command *cobra.Command, never *bool) {
	Flag(command, never, "stop", "static|never", func(text string) (bool, error) {
		stop, err := parseText[run.Stop](text)
		if err != nil || stop == run.StopCycle {
			return false, errors.New("use static or never")
		}
		return stop == run.StopNever, nil
	}, "whether a generation that equals the one before it ends the game (default static)")
}
