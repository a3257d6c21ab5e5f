// Package geometry holds the sizes that the tiled engine, its kernels and their
// generator must agree on. After changing any but PassLength, run "make generate".
package geometry

const (
	// PassLength is the number of generations that are computed at once. A cell's
	// influence spreads by one cell a generation, so it is also how deep a halo
	// is, and how far a change wakes its surroundings.
	PassLength = 12

	// Group is the number of rows that are woken, counted and compared together.
	Group = 4
	// TileGroups is the most groups in a tile.
	TileGroups = 64
	// TileRows is the most rows in a tile.
	TileRows = TileGroups * Group
	// MaxWords is the most words in a row of a tile.
	MaxWords = 22

	// Stride is the distance in a window from a word to the next of its row.
	Stride = 312
)

// None of these compiles if what it says is untrue.
const (
	_ = uint(PassLength - Group)                         // a halo is at least a group deep
	_ = uint(-(PassLength % 6))                          // ash, of periods 2 and 3, sleeps
	_ = uint(64 - 2*PassLength)                          // the narrowest tile is wider than its halos
	_ = uint(Stride - TileRows - 2*PassLength - 2*Group) // a window holds a tile, its halo and a vector's overrun
	_ = uint(64 - TileGroups)                            // a set of groups fits in a word
	_ = uint(-(MaxWords % 2))                            // the circuits take words in pairs
	_ = uint(31 - MaxWords)                              // the count of a byte of each word fits in a byte
)
