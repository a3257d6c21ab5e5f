package run

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
)

// Options describe a run.
type Options struct {
	Generations int64 // how many to advance, counted from the grid's own
	Stop        Stop
	// MaxPopulation, if it is above 0, ends the run at the first generation that has more live cells.
	MaxPopulation int64
	Soup          *bitgrid.Soup // what the grid was made from, if it was, for the summary
	NoHash        bool          // leaves the hash, which visits every live cell, out of the summary
	Hash          bool          // keeps it in even after a jump to a huge pattern, unless NoHash is set

	// Outputs are files for the last generation, each in the pattern format that its
	// name implies or as a ".png", or for an animation if it ends in ".gif".
	Outputs []string
	// Stats is a CSV file for the generation and population of each sample.
	Stats string
	// Activity adds to those the births and the deaths in the step into each.
	Activity bool
	// Frames is a file for a raw PBM of each sample, one after the other, or "-" for
	// standard output. One that ends in ".npy" gets an array of them instead. With open edges it needs a Crop.
	Frames string
	// Crop, unless it is zero, is the part of the grid that outputs and frames show.
	Crop bitgrid.Rect

	// Every is the number of generations from one sample to the next; 0 is 1. A sample is a
	// row of Stats, or a frame. The first and the last generation always get one.
	Every int64
	// PerDecade, in place of Every, takes so many samples in each tenfold of the generations.
	PerDecade int
	// Sample, if set, is given each sample but a last one that is not on the schedule. It must
	// not use the grid.
	Sample func(generation, population int64)
	// SampleActivity, if set, is given the births and deaths in the step into each sample but the first, just before any call of Sample.
	SampleActivity func(generation, births, deaths int64)

	// Checkpoint is a ".pbm", ".rle" or ".mc" file, gzipped or not, that [Resume] can go
	// on from. It is saved at the start, at the end, and CheckpointEvery after the
	// last time, where 0 is ten minutes. Until a run with StopCycle has finished, its first
	// generation is kept too, under the same name with ".start" added.
	Checkpoint      string
	CheckpointEvery time.Duration

	// Progress, if set, is called about ten times a second, or once a pass if
	// passes take longer.
	Progress func(Progress)
	// Warn, if set, is told of what an output cannot hold.
	Warn func(string)

	// Abort, if it is closed, gives up the saving that follows an interruption.
	// The files that were there stay as they were.
	Abort <-chan struct{}
}

// Progress tells how far a run has come.
type Progress struct {
	Generation  int64
	Done, Total int64 // generations, since this process took over
	Elapsed     time.Duration
}

// Check finds what would stop a run on such a grid from writing its files.
// [Run] does so itself; calling it earlier saves making the grid in vain.
func (o Options) Check(config bitgrid.Config) error {
	if err := o.checkOutputs(config); err != nil || o.Checkpoint == "" {
		return err
	}
	format, err := checkpointFormat(o.Checkpoint)
	if err != nil {
		return err
	}
	return format.CheckSave(o.Checkpoint, config)
}

func (o Options) checkOutputs(config bitgrid.Config) error {
	switch {
	case min(o.Every, o.MaxPopulation, int64(o.CheckpointEvery)) < 0 || o.Stop > StopNever:
		return errors.New("an interval or the greatest population is negative, or the stop is unknown")
	case o.Stop == StopCycle && collective.Of(config.Cluster).Joined():
		return errors.New("a run on several processes cannot stop at a cycle")
	}
	if o.Crop != (bitgrid.Rect{}) {
		if err := space.NewUniverse(config.Rows, config.Columns, config.Edges).CheckCrop(o.Crop); err != nil {
			return err
		}
	}
	outputs := o.outputs()
	frames := o.Frames
	if frames == "-" {
		frames = os.Stdout.Name()
	}
	files := slices.DeleteFunc(append([]string{o.Stats, frames, o.Checkpoint, o.startFile()}, outputs...), func(path string) bool { return path == "" })
	for i, path := range files {
		if slices.ContainsFunc(files[:i], func(earlier string) bool { return safefile.Same(path, earlier) }) {
			return fmt.Errorf("%s is named for two outputs; give each its own file", path)
		}
	}
	for _, path := range outputs {
		if err := o.checkOutput(path, config); err != nil {
			return err
		}
	}
	return cmp.Or(checkStats(o.Stats, config), o.checkFrames(config))
}

// startFile returns the file for the first generation, if there is to be one.
func (o Options) startFile() string {
	if o.Stop != StopCycle || o.Checkpoint == "" {
		return ""
	}
	return o.Checkpoint + ".start"
}

// outputs returns each output once.
func (o Options) outputs() (paths []string) {
	for _, path := range o.Outputs {
		if path != "" && !slices.ContainsFunc(paths, func(earlier string) bool { return safefile.Same(path, earlier) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// warn passes on a warning, and reports whether there is one.
func (o Options) warn(warning string) bool {
	if o.Warn != nil && warning != "" {
		o.Warn(warning)
	}
	return warning != ""
}

func (o Options) warnf(format string, args ...any) { o.warn(fmt.Sprintf(format, args...)) }
