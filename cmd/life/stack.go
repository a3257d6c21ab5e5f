package main

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

// loadAhead loads a batch's only file, since that alone tells whether it is a stack, and a pipe can be read just once.
func loadAhead(ctx context.Context, source cli.Source, file string, warn func(string)) (*pattern.Pattern, error) {
	source.Stacks = true
	return source.Load(ctx, []string{file}, warn)
}

func failing(err error) batch.Start {
	return func(context.Context, bitgrid.Engine) (*bitgrid.Grid, error) { return nil, err }
}

// loaded returns the one task of a file that has been loaded, or has failed to load.
func loaded(file string, task batch.Task, p *pattern.Pattern, err error) iter.Seq[batch.Task] {
	task.Name, task.Start, task.Once = file, failing(err), true
	if err == nil {
		task.Start = func(context.Context, bitgrid.Engine) (*bitgrid.Grid, error) { return p.Grid, nil }
	}
	return slices.Values([]batch.Task{task})
}

// stackTasks yields the universes of a stack under each rule, up to the first that cannot be read. It opens the
// file again for each rule but the first, and closes it.
func (s *lists) stackTasks(ctx context.Context, source cli.Source, file string, first *pattern.Stack) iter.Seq[batch.Task] {
	return func(yield func(batch.Task) bool) {
		for i, rule := range orZero(s.rules) {
			stack := first
			if i > 0 {
				again, err := loadAhead(ctx, source, file, func(string) {})
				if err != nil || again.Stack == nil || again.Stack.Rows != first.Rows || again.Stack.Columns != first.Columns {
					yield(batch.Task{Name: file, Start: failing(cmp.Or(err, errors.New(file+" has changed"))), Rule: rule})
					return
				}
				stack = again.Stack
			}
			if !yieldStack(stack, batch.Task{Name: file, Rule: rule}, yield) {
				return
			}
		}
	}
}

func yieldStack(stack *pattern.Stack, task batch.Task, yield func(batch.Task) bool) bool {
	const slabWords = 1 << 12 // small universes share one allocation of this size
	defer stack.Close()
	var slab []uint64
	for words := stack.Words(); task.Index < stack.Count; task.Index++ {
		if len(slab) < words {
			slab = make([]uint64, max(words, slabWords))
		}
		task.Cells, slab = slab[:words], slab[words:]
		if err := stack.Next(task.Cells); err != nil {
			task.Start = failing(err)
		}
		if !yield(task) || task.Start != nil {
			return false
		}
	}
	return true
}
