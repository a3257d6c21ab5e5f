package space

import "errors"

// A Node is a square in a quadtree, as a macrocell file lists them. bitgrid.Node describes the list.
type Node struct {
	Level    int
	Cells    uint64
	Quarters [4]int32
}

// ErrOutside says that such a list has live cells beyond the edges.
var ErrOutside = errors.New("the pattern has cells outside the grid")
