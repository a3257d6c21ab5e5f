package pattern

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
