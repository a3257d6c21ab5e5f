package bitgrid

import (
	"errors"
	"fmt"
	"math"

	"lifeboard/bitgrid/internal/auto"
	"lifeboard/bitgrid/internal/hashlife"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/store"
)

// A Node is a square in a quadtree, as a macrocell file lists them. Nodes count from 1,
// each comes after its quarters, and the last is the root. The root's south-east quarter
// begins at row Rows/2+1 and column Columns/2 of the grid.
type Node struct {
	Level    int      // it has 2^Level cells a side
	Cells    uint64   // up to level 3: bit 8·row + column
	Quarters [4]int32 // north-west, north-east, south-west and south-east; 0 is empty
}

// tree returns the cells if they are held as a tree, or nil.
func (g *Grid) tree() *hashlife.Store {
	tree, _ := auto.Engine(g.cells).(*hashlife.Store)
	return tree
}

// Algorithm returns the one that holds the cells now: "tiles" or "hashlife".
func (g *Grid) Algorithm() string {
	if g.tree() != nil {
		return auto.HashLife
	}
	return auto.Tiles
}

// Unfolds reports whether the cells would fit in memory as tiles. A tree can hold far more.
// Then [Grid.Hash] and [Grid.Strips], which visit every live cell, are out of reach.
func (g *Grid) Unfolds() bool {
	tree := g.tree()
	return tree == nil || auto.Unfolded(tree) <= g.setup.Budget.Limit()
}

// ReadTree gives the nodes of the grid, until give returns an error. Those of the lowest
// level, 3, hold the cells. Equal grids give equal nodes.
func (g *Grid) ReadTree(give func(Node) error) error {
	if g.setup.Band.Joined() {
		return errors.New("a grid that several processes share has no tree")
	}
	list := func(n hashlife.Node) error { return give(Node(n)) }
	if tree := g.tree(); tree != nil {
		return tree.List(list)
	}
	tree := hashlife.New(g.setup)
	defer tree.Clear()
	err := store.Transfer(tree, g.cells, g.setup.Area, plane.Point{}, nil)
	if err == nil {
		err = tree.List(list)
	}
	if _, short := errors.AsType[*MemoryError](err); short {
		return fmt.Errorf("irregular life takes many times its room as a tree, and none more as RLE or PBM: %w", err)
	}
	return err
}

// WriteTree replaces all the cells with those of some nodes. Unless the grid must keep to
// tiles, they stay folded, and take no more room than the nodes. After an error it has none.
func (g *Grid) WriteTree(nodes []Node) error {
	g.Clear()
	if len(nodes) >= math.MaxInt32 {
		return errors.New("the tree has too many nodes")
	}
	tree := g.tree()
	if tree == nil {
		tree = hashlife.New(g.setup)
	}
	if err := tree.Load(len(nodes), func(number int32) hashlife.Node { return hashlife.Node(nodes[number-1]) }); err != nil || g.tree() != nil {
		return err
	}
	if jumper, ok := g.cells.(*auto.Jumper); ok {
		jumper.Adopt(tree)
		return nil
	}
	defer tree.Clear()
	if need, limit := auto.Unfolded(tree)/int64(g.setup.Band.Size()), g.setup.Budget.Limit(); need > limit {
		return &MemoryError{need, limit}
	}
	return store.Transfer(g.cells, tree, g.setup.Band.Rect, plane.Point{}, nil)
}
