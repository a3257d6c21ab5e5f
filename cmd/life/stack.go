package main

import (
	"context"
	"iter"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

// loadAhead loads a batch's only file, since that alone tells whether it is a stack, and a pipe can be read just once.
// It returns the stack, or else a start that gives what was loaded.
func loadAhead(ctx context.Context, source cli.Source, file string, warn func(string)) (*pattern.Stack, batch.Start) {
	source.Stacks = true
	loaded, err := source.Load(ctx, []string{file}, warn)
	if err != nil {
		return nil, failing(err)
	}
	return loaded.Stack, func(context.Context, bitgrid.Engine) (*bitgrid.Grid, error) { return loaded.Grid, nil }
}

func failing(err error) batch.Start {
	return func(context.Context, bitgrid.Engine) (*bitgrid.Grid, error) { return nil, err }
}

// startingWith gives the first task another start, which can be called only once.
func startingWith(start batch.Start, tasks iter.Seq[batch.Task]) iter.Seq[batch.Task] {
	return func(yield func(batch.Task) bool) {
		for task := range tasks {
			if start != nil {
				task.Start, task.Once, start = start, true, nil
			}
			if !yield(task) {
				return
			}
		}
	}
}

// stackTasks yields the universes of a stack under each rule, up to the first that cannot be read. It opens the
// file again for each rule but the first, and closes it.
func (s lists) stackTasks(ctx context.Context, source cli.Source, file string, first *pattern.Stack) iter.Seq[batch.Task] {
	return func(yield func(batch.Task) bool) {
		for i, rule := range s.eachRule() {
			stack, failure := first, batch.Start(nil)
			if i > 0 {
				stack, failure = loadAhead(ctx, source, file, func(string) {})
			}
			if stack == nil {
				yield(batch.Task{Name: file, Start: failure, Rule: rule})
				return
			}
			if !yieldStack(stack, batch.Task{Name: file, Rule: rule}, yield) {
				return
			}
		}
	}
}

func yieldStack(stack *pattern.Stack, task batch.Task, yield func(batch.Task) bool) bool {
	const slabWords = 1 << 12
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
