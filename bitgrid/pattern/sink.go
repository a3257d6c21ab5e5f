package pattern

import "lifeboard/bitgrid"

// A sink takes what a reader finds in a file: a header, and then cells in the
// file's own coordinates. It sees to the rule, the edges, the position and the
// limits, so a reader knows nothing of grids.
type sink interface {
	// comment takes a comment line, with its mark.
	comment(line string)
	warn(warning string)

	// begin takes the header. Once one has been taken, it does nothing.
	begin(h header) error
	begun() bool
	// measure gives the size of a grid whose header had none.
	measure(rows, columns int64) error

	// add makes a run of cells alive.
	add(row, column int64, length int) error
	// addRows writes rows of cells over dead ones. Dead cells may lie outside the grid.
	addRows(row, column int64, rows, columns int, cells []uint64) error
	// addTree takes all the cells at once, from a file that has positions.
	addTree(nodes []bitgrid.Node) error
	// room returns how many cells fit in a row from one on.
	room(row, column int64) int64
	// wanted returns the part of a grid's file that needs to be given.
	wanted(box bitgrid.Rect) bitgrid.Rect

	// checkMemory returns a [*bitgrid.MemoryError] if some bytes are more than the memory limit.
	checkMemory(bytes int64) error
	// reserve counts a reader's own buffer against the memory limit, until the file has been read.
	// Each call gives the buffer's whole size so far.
	reserve(bytes int64) error
	// explain accounts for the length of the file by some runs of live cells,
	// which it has yet to add, and by some bytes of dead ones.
	explain(runs, bytes int64)
}

// A header is what a file says before its cells.
type header struct {
	rule       string // with any suffix; "" is B3/S23
	generation int64
	lifeFormat bool // whether the file has named itself Life 1.05 or 1.06

	// The box that the cells are in, if it is known, and where on the plane the
	// file's cell (0, 0) is.
	rows, columns int64
	top, left     int64
	positioned    bool

	// A file that is a whole grid counts its cells from the grid's top left. Only
	// the end of a file that is unmeasured tells its size.
	grid, unmeasured bool

	// centred says that the live cells go to the middle of the grid that the rule names.
	centred bool
}
