package bitgrid

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"lifeboard/bitgrid/internal/engine/auto"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/internal/sys/memory"
	"lifeboard/bitgrid/internal/words"
)

// MaxSide is the most rows or columns that a grid may have. The open plane reaches
// at least 2⁶¹ cells from the origin.
const MaxSide = space.MaxSide

// Edges says what lies beyond the sides of a grid.
// Its text, such as "hard", "torus+5" or "sideways-klein", is read in any letter case. Its methods Shifted and Sideways give the
// other forms of a kind, and docs/formats.md describes them all.
type Edges = space.Edges

// The kinds of edges.
const (
	Hard  = space.Hard  // everything outside is dead, always
	Torus = space.Torus // opposite sides are joined
	Open  = space.Open  // there are no sides: the endless plane

	Klein        = space.Klein        // like a torus, but the top and bottom are joined with a twist
	CrossSurface = space.CrossSurface // both pairs of sides are joined with a twist
	Sphere       = space.Sphere       // the top is joined to the left side, and the bottom to the right
	Tube         = space.Tube         // the top and bottom are joined, and the columns are endless
	EndlessStrip = space.Strip        // the top and bottom are hard, and the columns are endless
)

// Config describes a universe, and the engine that runs it.
type Config struct {
	Rows, Columns int // from 1 to MaxSide; ignored where the edges are endless
	Edges         Edges
	Rule          Rule
	Engine
}

// Engine holds the settings that affect speed and memory, and never results.
// The zero value uses the whole machine.
type Engine struct {
	Kernel    string  // one of [Kernels]; "" or "auto" is the fastest
	Workers   int     // the most goroutines at work; 0 is one for each usable core
	MaxMemory int64   // bytes for a grid and its clones; 0 is [AvailableMemory]
	Cluster   Cluster // the processes that share a grid, if several do

	// Algorithm is "tiles", which computes every generation until the universe repeats, or "hashlife", which jumps through
	// regular patterns; "" or "auto" changes between them. A cluster keeps to tiles, and so does a torus unless its sides are powers of two.
	Algorithm string

	budget *memory.Budget // set by Share
}

// Kernels lists the kernels that this processor runs, the fastest first.
func Kernels() []string {
	var names []string
	for _, k := range kernel.Available() {
		names = append(names, k.Name)
	}
	return names
}

// Resolve returns an engine with its defaults filled in, or an error if this machine
// cannot follow it.
func Resolve(e Engine) (Engine, error) {
	switch {
	case e.Kernel == "" || e.Kernel == "auto":
		e.Kernel = kernel.Available()[0].Name
	case kernel.Find(e.Kernel) == nil:
		return e, fmt.Errorf("there is no kernel %q for this processor and build; use %s or auto", e.Kernel, strings.Join(Kernels(), ", "))
	}
	if !slices.Contains([]string{"", auto.Either, auto.Tiles, auto.HashLife}, e.Algorithm) {
		return e, fmt.Errorf("there is no algorithm %q; use auto, tiles or hashlife", e.Algorithm)
	}
	if e.Workers < 0 || e.MaxMemory < 0 {
		return e, errors.New("workers and memory cannot be negative")
	}
	if e.Workers == 0 {
		e.Workers = runtime.GOMAXPROCS(0)
	}
	if e.MaxMemory == 0 {
		e.MaxMemory = AvailableMemory()
	}
	const workerBytes, anyLimitAllows = 2 << 20, 8 // a worker's own buffers are not counted, so their number is bounded
	e.Workers = int(min(int64(e.Workers), max(e.MaxMemory/workerBytes, anyLimitAllows)))
	return e, nil
}

func (c Config) resolve() (_ Config, err error) {
	down, across := c.Edges.Endless()
	for _, side := range []struct {
		length  *int
		endless bool
	}{{&c.Rows, down}, {&c.Columns, across}} {
		if side.endless {
			*side.length = 0
		} else if *side.length < 1 || *side.length > MaxSide {
			return c, fmt.Errorf("a grid of %s is not possible: each side must be from 1 to %d", words.Size(c.Rows, c.Columns), MaxSide)
		}
	}
	if c.Edges, err = c.Edges.For(c.Rows, c.Columns); err != nil {
		return c, err
	}
	switch shared := collective.Of(c.Cluster).Joined(); {
	case shared && c.Edges == Open:
		return c, errors.New("several processes can share only a grid with hard or torus edges; give it a size")
	case shared && !c.Edges.IsPlain():
		return c, fmt.Errorf("several processes can share only a grid with hard or torus edges, and this has %v edges", c.Edges)
	}
	c.Engine, err = Resolve(c.Engine)
	return c, err
}
