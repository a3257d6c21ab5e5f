package bitgrid

import (
	"errors"

	"lifeboard/bitgrid/internal/engine/auto"
	"lifeboard/bitgrid/internal/space"
)

// A Node is a square in a quadtree, as a macrocell file lists them. Nodes count from 1,
// each comes after its quarters, and the last is the root. The root's south-east quarter
// begins at row Rows/2+1 and column Columns/2 of the grid.
//
// Level says that it has 2^Level cells a side. Up to level 3, Cells has those cells, each in bit
// 8·row + column. Quarters are the numbers of its north-west, north-east, south-west and
// south-east quarters, where 0 is an empty one.
type Node = space.Node

// Algorithm returns the one that holds the cells now: "tiles" or "hashlife".
func (g *Grid) Algorithm() string {
	if g.Jumps() {
		return auto.HashLife
	}
	return auto.Tiles
}

// Jumps reports whether the algorithm in use can pass over generations without computing them.
// Watching the population of every generation then costs far more than advancing does.
func (g *Grid) Jumps() bool { return g.state.Cells.Jumps() }

// Unfolds reports whether the cells would fit in memory as tiles. A tree can hold far more. If they
// would not fit, do not call [Grid.Strips], which lists them all, and expect [Grid.Hash] to take very long.
func (g *Grid) Unfolds() bool { return g.state.Cells.TileBytes(g.setup.Area) <= g.setup.Budget.Limit() }

// ReadTree gives the nodes of the grid, until give returns an error. Those of the lowest
// level, 3, hold the cells. Equal grids give equal nodes. To give each only once, an irregular pattern takes many times its memory.
func (g *Grid) ReadTree(give func(Node) error) error { return g.readTree(false, give) }

// StreamTree is like [Grid.ReadTree], but takes little memory, and so may give equal squares as several nodes.
func (g *Grid) StreamTree(give func(Node) error) error { return g.readTree(true, give) }

func (g *Grid) readTree(mayRepeat bool, give func(Node) error) error {
	if g.setup.Band.Joined() {
		return errors.New("a grid that several processes share has no tree")
	}
	return g.state.Cells.ReadTree(mayRepeat, give)
}

// WriteTree replaces all the cells with those of some nodes. Unless the grid must keep to
// tiles, they stay in a tree, and take no more room than the nodes. After an error it has none.
func (g *Grid) WriteTree(nodes []Node) error { return g.state.Cells.WriteTree(nodes) }
