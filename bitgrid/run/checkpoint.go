package run

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/pattern"
)

// A checkpoint is the recorder of a pattern file whose comments hold a plan.
type checkpoint struct {
	*runner
	format pattern.Format
	claim  safefile.Claim

	// These describe the last save. There is none while at is zero.
	at         time.Time
	generation int64
	finished   bool
	warned     bool
	failure    error
}

func checkpointFormat(path string) (pattern.Format, error) {
	format, _ := pattern.FormatOf(path) // the next line catches the rest too
	if plain := pattern.Format(strings.TrimSuffix(string(format), ".gz")); plain != pattern.RLE && plain != pattern.PBM && plain != pattern.Macrocell {
		return "", fmt.Errorf("%s cannot be a checkpoint: end its name in .pbm, .rle or .mc, with or without .gz", path)
	}
	return format, nil
}

// take keeps other runs from the file.
func (c *checkpoint) take(group collective.Group, path string) error {
	if !group.Leads() {
		return nil
	}
	return c.claim.Take(path)
}

// noteStart adds to the plan what tells the run's first generation from others. A search
// for a cycle may have to go back to its cells, so those are saved too.
func (c *checkpoint) noteStart(ctx context.Context) (err error) {
	if c.start, err = c.startSum(c.grid); err != nil {
		return safefile.Failure(c.options.Checkpoint, err)
	}
	c.population = c.grid.Population()
	if c.stop != StopCycle {
		return nil
	}
	ctx, cancel := c.saving(ctx, 0)
	defer cancel()
	path := c.options.startFile()
	if _, err := os.Lstat(path); err != nil {
		return c.format.Save(ctx, path, c.grid)
	}
	left, err := c.loadStart(ctx, path, c.grid.Share(), c.start) // perhaps by this run, killed before its first checkpoint
	if err != nil {
		return fmt.Errorf("%s is in the way of this run's first generation; remove it, or name another checkpoint", path)
	}
	left.Clear()
	return nil
}

func (c *checkpoint) startSum(grid *bitgrid.Grid) (string, error) {
	if err := c.format.CheckCells(grid); err != nil {
		return "", err
	}
	sum, err := checksum(nil, grid, c.format)
	return strings.TrimPrefix(sum, "checksum "), err
}

func (c *checkpoint) record(ctx context.Context) error {
	switch {
	case c.at.IsZero():
		c.options.warn(c.format.SizeWarning(c.options.Checkpoint, c.grid))
		return c.save(ctx, 0) // there is no work to lose yet
	case c.group.Any(time.Since(c.at) >= c.interval):
		return c.save(ctx, untilDone)
	default:
		return nil
	}
}

func (c *checkpoint) finish(ctx context.Context) error { return c.save(ctx, untilDone) }

func (*checkpoint) close() {}

// save writes the file, unless it is up to date or could not be written before.
func (c *checkpoint) save(ctx context.Context, grace time.Duration) error {
	finished := c.ending != ""
	if c.failure != nil || !c.at.IsZero() && c.generation == c.grid.Generation() && c.finished == finished {
		return c.failure
	}
	for _, j := range c.journals {
		if err := c.group.Agree(j.sync()); err != nil {
			return err
		}
	}
	ctx, cancel := c.saving(ctx, grace)
	defer cancel()
	c.failure = c.write(ctx)
	c.at, c.generation, c.finished = time.Now(), c.grid.Generation(), finished
	if c.failure == nil && finished && c.stop == StopCycle {
		_ = os.Remove(c.options.startFile()) // it does no harm if it stays
	}
	return c.failure
}

func (c *checkpoint) write(ctx context.Context) error {
	path := c.options.Checkpoint
	if err := c.format.CheckCells(c.grid); err != nil {
		return safefile.Failure(path, err)
	}
	if !c.warned {
		c.warned = c.options.warn(c.format.Warning(path, c.grid))
	}
	lines := c.lines()
	sum, err := checksum(lines, c.grid, c.format)
	if err != nil {
		return safefile.Failure(path, err)
	}
	return c.format.Save(c.claim.Grant(ctx), path, c.grid, append(lines, sum)...)
}
