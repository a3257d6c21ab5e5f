// Package geometry holds the sizes that the engines, their kernels and the
// kernels' generator must agree on. After changing any but PassLength, run
// "make generate".
package geometry

const (
	// PassLength is the number of generations that a tile is advanced at once. A
	// cell's influence spreads by one cell a generation, so it is also how deep a
	// halo is, and how far a change wakes its surroundings.
	PassLength = 12

	// Quad is the number of rows that move into and out of a window together.
	Quad = 4
	// Group is the number of rows that wake and sleep together.
	Group = 8
	// MaxLanes is the most words in a vector.
	MaxLanes = 8

	// WindowRows is the height of the tallest window.
	WindowRows = 512
	// Stride is the distance in a window from one column of words to the next. The
	// spare cache line keeps the columns out of each other's cache sets.
	Stride = WindowRows + MaxLanes
	// HaloRows is the room in a window above a tile, and below it.
	HaloRows = (PassLength + Quad - 1) / Quad * Quad
	// TileRows is the most rows in a tile.
	TileRows = WindowRows - 2*HaloRows
	// MaxWords is the most words in a row of a tile.
	MaxWords = 32

	// BlockRows is the height of the tallest block: a window one word wide.
	BlockRows = 96
	// Fetched is how many cache lines of each hint a step fetches for each word: a
	// tile's worth in twelve steps.
	Fetched = 5
)

// None of these compiles if what it says is untrue.
const (
	_ = uint(-(PassLength % 6))                 // ash, of periods 2 and 3, sleeps
	_ = uint(128 - 3*PassLength)                // the narrowest tile, of two words, is as wide as a halo
	_ = uint(-(Group % Quad))                   // a group is whole quads
	_ = uint(-(TileRows % Group))               // a tile is whole groups
	_ = uint(64 - TileRows/Group)               // a set of those fits in a word
	_ = uint(Group - MaxLanes)                  // a spare group takes the overrun of a vector
	_ = uint(-(WindowRows % (Quad * MaxLanes))) // each lane of a window is whole quads
	_ = uint(-(BlockRows % (2 * MaxLanes)))     // and each lane of a block whole pairs
	_ = uint16(Group * 64 * MaxWords)           // the population of a group is small
)
