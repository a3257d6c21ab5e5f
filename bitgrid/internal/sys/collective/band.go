package collective

import (
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// A Band is the rows of a universe that one process holds.
type Band struct {
	space.Rect
	Group
	Above, Below int // the ranks that hold the next bands, or -1
}

// Band cuts a universe evenly into multiples of eight rows. No band is thinner than
// a halo, which then comes from one neighbour; processes left over get no rows.
func (g Group) Band(u space.Universe) Band {
	const group = 8
	groups, thinnest := u.Area.Rows/group, space.CeilDiv(geometry.PassLength, group)
	rank, bands := g.Rank(), max(1, min(g.Size(), groups/thinnest))
	if rank >= bands {
		return Band{Group: g, Above: -1, Below: -1}
	}
	top := func(rank int) int { return u.Area.Top + int(int64(groups)*int64(rank)/int64(bands))*group }
	b := Band{u.Area, g, rank - 1, rank + 1}
	b.Top, b.Rows = top(rank), top(rank+1)-top(rank)
	if b.Below == bands {
		b.Rows, b.Below = u.Area.Bottom()-b.Top, -1
	}
	if u.Sides().North == space.Opposite && bands > 1 {
		b.Above, b.Below = (rank+bands-1)%bands, (rank+1)%bands
	}
	return b
}

// Sides returns what lies around a band of a universe.
func (b Band) Sides(u space.Universe) space.Sides {
	sides := u.Sides()
	if b.Above >= 0 {
		sides.North = space.OtherRank
	}
	if b.Below >= 0 {
		sides.South = space.OtherRank
	}
	return sides
}
