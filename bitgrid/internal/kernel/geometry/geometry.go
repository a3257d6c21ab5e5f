// Package geometry holds the sizes that the engines, their kernels and the
// kernels' generator must agree on. After changing any, run "make generate".
package geometry

const (
	// PassLength is the number of generations that a tile is advanced at once. A
	// cell's influence spreads by one cell a generation, so it is also how deep a
	// halo is, and how far a change wakes its surroundings.
	PassLength = 12
	// LongPass is the length of a pass over a large grid that is awake everywhere.
	// It halves the traffic with main memory, and needs a deeper halo.
	LongPass = 2 * PassLength

	// Quad is the number of rows that move into and out of a window together.
	Quad = 4
	// Group is the number of rows that wake and sleep together.
	Group = 16
	// MaxLanes is the most words in a vector.
	MaxLanes = 8

	// TileRows is the height of the tallest dense tile.
	TileRows = 64 * Group
	// WindowRows is the height of the tallest window: such a tile with its halo, in whole quads for each lane.
	WindowRows = TileRows + 64
	// Stride is the distance in a window from one column of words to the next. The
	// spare cache line keeps the columns out of each other's cache sets.
	Stride = WindowRows + MaxLanes
	// MaxWords is the most words in a row of a tile.
	MaxWords = 32

	// SparsePass is the length of a sparse tile's pass, and the depth of its halo.
	SparsePass = 3
	// SparseSide is the side of a sparse tile, which with its halo has 32 cells.
	SparseSide = 32 - 2*SparsePass
	// SparseChunk is how many sparse tiles are advanced together. They stay in the nearest cache.
	SparseChunk = 32

	// BlockRows is the height of the tallest block.
	BlockRows = 224
	// BlockWidth is the most words in a row of a block.
	BlockWidth = 3
	// BlockWords is the room for one generation of a block.
	BlockWords = BlockWidth * BlockRows
)

// None of these compiles if what it says is untrue.
const (
	_ = uint(-(PassLength % 6))                  // ash, of periods 2 and 3, sleeps
	_ = uint(128 - 3*PassLength)                 // the narrowest tile, of two words, is as wide as a halo
	_ = uint(-(Group % Quad))                    // a group is whole quads
	_ = uint(-(PassLength % Quad))               // and so is a halo
	_ = uint(Group - PassLength)                 // no span of awake rows lies in the halo of another
	_ = uint(WindowRows - TileRows - 2*LongPass) // a window holds both halos
	_ = uint(-(WindowRows % (Quad * MaxLanes)))  // each lane of a window is whole quads
	_ = uint(-(BlockRows % (2 * MaxLanes)))      // and each lane of a block whole pairs
	_ = uint(BlockWords - 64*SparseChunk/4)      // a block has room for a chunk
	_ = uint16(Group * 64 * MaxWords)            // the population of a group is small
)

// ChangesShift is the place of the changed cells in a figure that also counts the live ones. A group of rows has fewer cells than fit below it.
const ChangesShift = 16

// ScratchRows is how many rows of a dense tile are put into reading order at once, or out of it.
const ScratchRows = 32
