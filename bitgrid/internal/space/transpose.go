package space

// Transposed returns r with its rows and columns exchanged.
func (r Rect) Transposed() Rect { return Rect{r.Left, r.Top, r.Columns, r.Rows} }

// Transpose mirrors a square of cells in its diagonal, by swapping ever smaller squares.
func Transpose(square *[64]uint64) {
	for side, mask := 32, uint64(1<<32-1); side > 0; side, mask = side/2, mask^mask<<(side/2) {
		for row := 0; row < 64; row = (row + side + 1) &^ side {
			differing := (square[row]>>side ^ square[row+side]) & mask
			square[row] ^= differing << side
			square[row+side] ^= differing
		}
	}
}
