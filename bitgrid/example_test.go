package bitgrid_test

import (
	"context"
	"fmt"
	"log"

	"lifeboard/bitgrid"
)

func Example() {
	grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
	if err != nil {
		log.Fatal(err)
	}
	// The R-pentomino, a row to a word, with the leftmost cell in the lowest bit.
	if err := grid.WriteRows(bitgrid.Rect{Rows: 3, Columns: 3}, []uint64{0b110, 0b011, 0b010}); err != nil {
		log.Fatal(err)
	}
	if err := grid.Advance(context.Background(), 1103); err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Population(), "cells in a box", grid.Bounds().Columns, "wide")
	// Output: 116 cells in a box 501 wide
}
