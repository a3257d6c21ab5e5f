package space

// A Side is what lies beyond one side of a universe, or of the band that a process holds.
type Side uint8

// The kinds of sides.
const (
	MoreTiles Side = iota // the cells go on, as they do between any two tiles
	Wall                  // dead cells
	Opposite              // the opposite side
	OtherRank             // the band of another process
)

// Sides are those before and after the rows, and before and after the columns.
type Sides struct{ North, South, West, East Side }

// Sides returns what lies around a universe.
func (u Universe) Sides() Sides {
	side := Wall // as far as a band of any other grid is concerned
	if u.Edges.IsPlain() {
		side = [...]Side{Hard: Wall, Torus: Opposite, Open: MoreTiles}[u.Edges]
	}
	return Sides{side, side, side, side}
}

// cross takes a step along a line of some tiles, and returns where it ends and what it crosses.
// Beyond a band lies one more tile, for the rows that another process sends.
func cross(from, step, tiles int, before, after Side) (int, Side) {
	to, side := from+step, MoreTiles
	if to < 0 {
		side = before
	} else if to >= tiles {
		side = after
	}
	switch {
	case side == Opposite:
		return (to + tiles) % tiles, side
	case side == OtherRank && (to < -1 || to > tiles):
		return to, Wall
	}
	return to, side
}
