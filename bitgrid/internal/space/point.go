package space

import "cmp"

// A Point is a cell, or the offset from one to another.
type Point struct{ Row, Column int }

// Plus returns p moved by q.
func (p Point) Plus(q Point) Point { return Point{p.Row + q.Row, p.Column + q.Column} }

// Minus returns the offset from q to p.
func (p Point) Minus(q Point) Point { return Point{p.Row - q.Row, p.Column - q.Column} }

// Times returns the offset p, taken n times.
func (p Point) Times(n int) Point { return Point{p.Row * n, p.Column * n} }

// Compare puts cells in reading order.
func (p Point) Compare(q Point) int {
	if p.Row != q.Row {
		return cmp.Compare(p.Row, q.Row)
	}
	return cmp.Compare(p.Column, q.Column)
}

// Square returns the cells within some distance of p, in rows and in columns.
func (p Point) Square(distance int) Rect { return Rect{p.Row, p.Column, 1, 1}.Grown(distance) }

// BoxOf returns the smallest rectangle that holds some cells.
func BoxOf(cells []Point) Rect {
	if len(cells) == 0 {
		return Rect{}
	}
	least, most := cells[0], cells[0]
	for _, p := range cells[1:] {
		least = Point{min(least.Row, p.Row), min(least.Column, p.Column)}
		most = Point{max(most.Row, p.Row), max(most.Column, p.Column)}
	}
	return Rect{least.Row, least.Column, most.Row - least.Row + 1, most.Column - least.Column + 1}
}

// Corner returns the top left cell.
func (r Rect) Corner() Point { return Point{r.Top, r.Left} }

// Moved returns r moved by an offset.
func (r Rect) Moved(by Point) Rect {
	return Rect{r.Top + by.Row, r.Left + by.Column, r.Rows, r.Columns}
}

// Swept returns the smallest rectangle that holds r, and r moved by an offset.
func (r Rect) Swept(by Point) Rect { return r.Union(r.Moved(by)) }

// Grown returns r with a margin on every side.
func (r Rect) Grown(margin int) Rect {
	return Rect{r.Top - margin, r.Left - margin, r.Rows + 2*margin, r.Columns + 2*margin}
}

// Block holds the offsets from a cell to those of its 3 × 3 block.
var Block = [9]Point{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}
