package space

// A Motion moves, turns or mirrors the plane.
type Motion struct {
	Down, Right Point // what a step down and a step right become
	Origin      Point // and the origin
}

// Identity leaves every cell where it is.
var Identity = Motion{Down: Point{Row: 1}, Right: Point{Column: 1}}

// Turn returns what an offset becomes.
func (m Motion) Turn(p Point) Point { return m.Down.Times(p.Row).Plus(m.Right.Times(p.Column)) }

// Of returns where a cell goes.
func (m Motion) Of(p Point) Point { return m.Turn(p).Plus(m.Origin) }

// OfRect returns where an area goes, which must not be empty.
func (m Motion) OfRect(r Rect) Rect {
	return m.Of(r.Corner()).Square(0).Union(m.Of(Point{r.Bottom() - 1, r.Right() - 1}).Square(0))
}

// Inverse returns the motion back.
func (m Motion) Inverse() Motion {
	back := Motion{Down: Point{m.Down.Row, m.Right.Row}, Right: Point{m.Down.Column, m.Right.Column}}
	back.Origin = back.Turn(m.Origin).Times(-1)
	return back
}

// Then returns the motion that m and then another make.
func (m Motion) Then(next Motion) Motion {
	return Motion{next.Turn(m.Down), next.Turn(m.Right), next.Of(m.Origin)}
}

// joins returns the motions that take the cells above a finite universe, and those left of it, to the cells that they stand for.
// On a sphere they are those above it and those below it. The other two sides have their inverses.
func (u Universe) joins() (first, second Motion) {
	rows, columns, shift := u.Area.Rows, u.Area.Columns, u.Edges.Shift()
	down, right, up, left := Point{Row: 1}, Point{Column: 1}, Point{Row: -1}, Point{Column: -1}
	first, second = Motion{down, right, Point{Row: rows}}, Motion{down, right, Point{Column: columns}}
	mirrored := [2]Motion{{down, left, Point{rows, columns - 1 - shift}}, {up, right, Point{rows - 1 - shift, columns}}}
	switch turned := u.Edges.IsSideways(); {
	case u.Edges == Sphere:
		return Motion{left, down, Point{Column: -1}}, Motion{left, down, Point{Column: 2*rows - 1}}
	case u.Edges == CrossSurface:
		return mirrored[0], mirrored[1]
	case u.Edges.Kind() == Klein && turned:
		second = mirrored[1]
	case u.Edges.Kind() == Klein:
		first = mirrored[0]
	case turned:
		second.Origin.Row = -shift
	default:
		first.Origin.Column = -shift
	}
	return first, second
}

// A Copy is an area of a universe, and the motion that takes it to a place where it shows again.
type Copy struct {
	From Rect
	Motion
}

// Copies returns what shows in an area around a finite universe whose sides are all joined. That may reach as far out as the universe's shorter side is long.
func (u Universe) Copies(area Rect) []Copy { return u.appendCopies(nil, area, Identity) }

// appendCopies takes an area that a motion has led to, and leads each part that is outside across one more side.
func (u Universe) appendCopies(copies []Copy, area Rect, so Motion) []Copy {
	first, second := u.joins()
	across := [4]Motion{first, first.Inverse(), second, second.Inverse()}
	if u.Edges == Sphere {
		across = [4]Motion{first, second, first.Inverse(), second.Inverse()}
	}
	for side, part := range Outside(area, u.Area) {
		if !part.Empty() {
			copies = u.appendCopies(copies, across[side].OfRect(part), so.Then(across[side]))
		}
	}
	if inside := area.Intersect(u.Area); !inside.Empty() {
		copies = append(copies, Copy{inside, so.Inverse()})
	}
	return copies
}

// Outside returns the parts of r that lie above another rectangle, below it, and beside it on the left and the right.
func Outside(r, inner Rect) [4]Rect {
	return [4]Rect{
		r.Intersect(Rect{r.Top, r.Left, inner.Top - r.Top, r.Columns}), r.Intersect(Rect{inner.Bottom(), r.Left, r.Bottom() - inner.Bottom(), r.Columns}),
		r.Intersect(Rect{inner.Top, r.Left, inner.Rows, inner.Left - r.Left}), r.Intersect(Rect{inner.Top, inner.Right(), inner.Rows, r.Right() - inner.Right()}),
	}
}
