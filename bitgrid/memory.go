package bitgrid

import (
	"fmt"
	"sync"

	"lifeboard/bitgrid/internal/sys/memory"
)

// AvailableMemory returns how many bytes grids could take when it was first
// called: what the machine had free, within the limits set on this process and
// its control group, less a little for the rest of the program.
func AvailableMemory() int64 { return availableMemory() }

var availableMemory = sync.OnceValue(func() int64 { return memory.Available(1) })

// AvailableMemoryEach is [AvailableMemory] as it is now, for each of some processes of a [Cluster] that are on one machine.
// They share what the machine and their control group have, but each has a limit of its own from ulimit.
func AvailableMemoryEach(processes int) int64 { return memory.Available(max(processes, 1)) }

// A MemoryError says that a job needs more memory than it may use.
type MemoryError struct {
	Need, Limit int64 // in bytes
}

func (e *MemoryError) Error() string {
	need, limit := "at least "+memory.Format(e.Need), memory.Format(e.Limit)
	if memory.Format(e.Need) == limit {
		need = "more than " + limit
	}
	return fmt.Sprintf("not enough memory: this needs %s, and %s is available", need, limit)
}

// CheckMemory returns a [*MemoryError] if live cells in every part of area would not
// fit in the grid's memory. It lets a caller refuse a job before it begins.
func (g *Grid) CheckMemory(area Rect) error {
	if g.setup.Band.Joined() {
		area = area.Intersect(g.Band())
	}
	return g.setup.Budget.Check(g.state.Cells.Need(area))
}

// Share returns an engine whose grids all draw on one MaxMemory, as a grid and its
// clones do. Use [Grid.Clear] on a grid that is done with, to hand its part back.
// An engine that is shared already stays as it is.
func Share(e Engine) Engine {
	if e.budget == nil {
		if e.MaxMemory == 0 {
			e.MaxMemory = AvailableMemory()
		}
		e.budget = memory.NewBudget(e.MaxMemory, func(need, limit int64) error { return &MemoryError{need, limit} })
	}
	return e
}

// Share returns the grid's engine, so that grids made with it draw on this grid's memory limit.
func (g *Grid) Share() Engine {
	e := g.config.Engine
	e.budget = g.setup.Budget
	return e
}

// Reserve counts the caller's own memory against the limit of a shared engine, or returns
// a [*MemoryError] if there is no room. [Engine.Release] gives it back.
func (e Engine) Reserve(bytes int64) error { return Share(e).budget.Take(bytes) }

// Release gives back bytes that [Engine.Reserve] has taken.
func (e Engine) Release(bytes int64) {
	if e.budget != nil {
		e.budget.Release(bytes)
	}
}
