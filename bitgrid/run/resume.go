package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/checkpointfile"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/pattern"
)

// Resume goes on with the run in options.Checkpoint, and keeps saving there. The
// run keeps its own Generations, Stop, MaxPopulation, Soup, Every, PerDecade and CheckpointEvery.
// It is refused while another run has that checkpoint.
func Resume(ctx context.Context, engine bitgrid.Engine, options Options) (Summary, error) {
	path, group, c := options.Checkpoint, collective.Of(engine.Cluster), new(checkpoint)
	defer c.claim.Release()
	if err := group.Agree(c.take(group, path)); err != nil {
		return Summary{}, cannotResume(path, err)
	}
	engine = bitgrid.Share(engine)
	grid, p, err := c.load(ctx, path, engine)
	if err != nil {
		return Summary{}, err
	}
	options.Stop = p.stop
	if err := options.checkOutputs(grid.Config()); err != nil {
		return Summary{}, err
	}
	r := newRunner(grid, options, p)
	r.resumed = true
	if group.Leads() {
		safefile.RemoveLeftovers(path)
	}
	if p.ending != "" {
		return r.run(ctx, nil)
	}

	err = c.format.CheckSave(path, grid.Config())
	if errors.Is(err, safefile.ErrUnfinished) {
		err = nil
	}
	if err := group.Agree(err); err != nil {
		return Summary{}, err
	}
	if p.stop == StopCycle {
		if r.first, err = c.loadStart(ctx, options.startFile(), engine, p.start); err != nil {
			return Summary{}, cannotResume(path, fmt.Errorf("it needs the run's first generation: %w", err))
		}
	}
	c.runner, c.at, c.generation = r, time.Now(), grid.Generation()
	return r.run(ctx, c)
}

func cannotResume(path string, err error) error { return fmt.Errorf("cannot resume %s: %w", path, err) }

// loadStart reads the first generation of a run, which must have some checksum.
func (c *checkpoint) loadStart(ctx context.Context, path string, engine bitgrid.Engine, want string) (*bitgrid.Grid, error) {
	file, err := pattern.Load(ctx, path, pattern.Options{Engine: engine})
	if err != nil {
		return nil, err
	}
	sum, err := c.startSum(file.Grid)
	if err == nil && sum != want {
		err = fmt.Errorf("%s is damaged, or from another run", path)
	}
	return file.Grid, err
}

// load reads a checkpoint, and notes its format.
func (c *checkpoint) load(ctx context.Context, path string, engine bitgrid.Engine) (*bitgrid.Grid, plan, error) {
	fail := func(err error) (*bitgrid.Grid, plan, error) { return nil, plan{}, cannotResume(path, err) }
	head, err := safefile.ReadHead(path)
	if err != nil {
		return fail(err)
	}
	if head.Version > version {
		return fail(fmt.Errorf("it has format version %d, and this release reads up to %d; use a later release", head.Version, version))
	}
	c.format = pattern.Format(head.Ending)
	if head.Gzipped {
		c.format += ".gz"
	}

	var file *pattern.Pattern
	err = safefile.Read(path, func(content *io.SectionReader) (err error) {
		file, err = pattern.Read(ctx, content, pattern.Options{Engine: engine})
		_, short := errors.AsType[*bitgrid.MemoryError](err)
		_, unreadable := errors.AsType[syscall.Errno](err)
		if err == nil || short || unreadable || collective.Interrupted(err) {
			return err
		}
		return fmt.Errorf("%w: %w", checkpointfile.ErrDamaged, err)
	})
	if err != nil {
		return fail(err)
	}
	grid, lines := file.Grid, file.Comments[:max(len(file.Comments)-1, 0)]
	if err := c.format.CheckCells(grid); err != nil {
		return fail(err)
	}
	p, ok := parsePlan(lines, head.Version)
	sum, err := checksum(lines, grid, c.format)
	if err != nil {
		return fail(err)
	}
	if !ok || len(file.Warnings) > 0 || file.Comments[len(lines)] != sum || grid.Generation() < p.First || grid.Generation() > p.goal {
		return fail(fmt.Errorf("%w: it does not match its checksum", checkpointfile.ErrDamaged))
	}
	return grid, p, nil
}
