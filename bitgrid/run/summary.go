package run

import (
	"context"
	"time"

	"lifeboard/bitgrid"
)

// A Summary describes the end of a run. With open edges, its rows, columns, top
// and left are those of the box around the live cells.
type Summary struct {
	Rows       int           `json:"rows"`
	Columns    int           `json:"columns"`
	Top        *int          `json:"top,omitempty"`
	Left       *int          `json:"left,omitempty"`
	Rule       bitgrid.Rule  `json:"rule"`
	Edges      bitgrid.Edges `json:"edges"`
	Seed       *uint64       `json:"seed,omitempty"`
	Density    *float64      `json:"density,omitempty"`
	Generation int64         `json:"generation"`
	Population int64         `json:"population"`
	Ending     Ending        `json:"stop"`
	Period     int64         `json:"period,omitempty"`
	Hash       bitgrid.Hash  `json:"hash,omitzero"` // zero if it was left out

	Seconds        float64 `json:"seconds"` // of advancing alone
	CellsPerSecond float64 `json:"cells_per_second"`
	Kernel         string  `json:"kernel"`
	Workers        int     `json:"workers"`
	Ranks          int     `json:"ranks,omitempty"` // the processes of a cluster
	Algorithm      string  `json:"algorithm"`       // the one in use at the end
}

func (r *runner) summary(ctx context.Context) Summary {
	config, box := r.grid.Config(), r.grid.Bounds()
	s := Summary{
		Rows: box.Rows, Columns: box.Columns, Rule: config.Rule, Edges: config.Edges,
		Generation: r.grid.Generation(), Population: r.grid.Population(), Algorithm: r.grid.Algorithm(),
		Ending: r.ending, Period: r.period,
		Seconds: r.advancing.Seconds(), Kernel: r.grid.Kernel(), Workers: config.Workers,
	}
	if !r.options.NoHash {
		s.Hash = r.hash(ctx)
	}
	if r.ending == Static {
		s.Period = 1
	}
	if s.Seconds > 0 {
		s.CellsPerSecond = float64(box.Rows) * float64(box.Columns) * float64(s.Generation-r.from) / s.Seconds
	}
	if !config.Edges.IsFinite() {
		s.Top, s.Left = new(box.Top), new(box.Left)
	}
	if r.group.Joined() {
		s.Ranks = r.group.Size()
	}
	if r.soup != nil {
		s.Seed, s.Density = new(r.soup.Seed), new(r.soup.Density)
	}
	return s
}

// hash returns the grid's hash, or zero if it is left out. That of a tree can take far
// longer than the run did, and so an interruption does not wait long for it.
func (r *runner) hash(ctx context.Context) bitgrid.Hash {
	const manyCells, largeArea, grace = 10_000_000, 1 << 32, 2 * time.Second
	if !r.grid.Jumps() {
		return r.grid.Hash()
	}
	if box := r.grid.Bounds(); !r.options.Hash && r.grid.Population() > manyCells && float64(box.Rows)*float64(box.Columns) > largeArea {
		r.options.warn("the hash is left out, as it would have to visit every live cell; --hash asks for it")
		return bitgrid.Hash{}
	}
	ctx, cancel := r.saving(ctx, grace)
	defer cancel()
	hash, err := r.grid.HashContext(ctx)
	if err != nil {
		r.options.warn("the hash is left out, as it was interrupted")
	}
	return hash
}
