package objects

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// The last resort of a search is for large oscillators on the open plane, whose pieces the clusters of a span do not join.
//
//  1. The envelope is all cells that are alive in any of some generations. If it has stopped growing, its connected parts are taken for the clusters.
//  2. A cluster that has no period up to mostPeriod may have a long one. Its phases are then not kept, but computed when they are wanted.
//
// The settle check that follows is the usual one, so a wrong guess here can only leave a universe unsettled.

const (
	// An envelope is taken twice, each time from so many generations. It may have grown by one part in envelopeGrowth.
	envelopeGenerations, envelopeGrowth = 3072, 100
	// It may have a box of mostEnvelope cells.
	mostEnvelope = 1 << 24
	// longestPeriod is that of a long orbit.
	longestPeriod = 1 << 16
)

// addEnvelope adds the live cells of a grid to an envelope, in each of some generations. It reports whether they stayed within the envelope's box.
func (c *formCache) addEnvelope(envelope space.Bitmap, grid *bitgrid.Grid, generations int, each func()) (within bool, err error) {
	var cells []uint64
	for range generations {
		if !envelope.Contains(grid.LiveBounds()) {
			return false, nil
		}
		if cells, err = grid.ReadRows(envelope.Rect, cells); err != nil {
			return false, err
		}
		for i, word := range cells {
			envelope.Cells[i] |= word
		}
		each()
		if err := grid.Advance(c.ctx, 1); err != nil {
			return false, err
		}
	}
	return true, nil
}

// newEnvelope returns an empty one around the live cells of a grid, unless that would be too large.
func (c *formCache) newEnvelope(grid *bitgrid.Grid) (envelope space.Bitmap, ok bool) {
	const margin = 64
	box := grid.LiveBounds().Grown(margin)
	if box.Rows > mostEnvelope/box.Columns {
		return envelope, false
	}
	c.err = cmp.Or(c.err, c.reserve(int64(box.Rows), int64(box.Columns/4))) // two bits a cell: it, and the rows that are read
	if c.err != nil {
		return envelope, false
	}
	return space.NewBitmap(box, nil), true
}

func cellsOf(b space.Bitmap) (cells []space.Point) {
	for i, word := range b.Cells {
		for ; word != 0; word &= word - 1 {
			cells = append(cells, space.Point{Row: b.Top + i/b.Stride, Column: b.Left + i%b.Stride*64 + bits.TrailingZeros64(word)})
		}
	}
	return cells
}

// checkByEnvelope is a settle check whose clusters are the parts of the universe's envelope.
func (s *checker) checkByEnvelope(grid *bitgrid.Grid) (settled bool, err error) {
	envelope, ok := s.newEnvelope(grid)
	var touched [2][]space.Point
	for i := 0; i < len(touched) && ok && err == nil; i++ {
		ok, err = s.addEnvelope(envelope, grid, envelopeGenerations, func() {})
		touched[i] = cellsOf(envelope)
	}
	if !ok || err != nil || len(touched[1]) > len(touched[0])+len(touched[0])/envelopeGrowth {
		return false, cmp.Or(err, s.err)
	}
	// A span of 0 gives one cluster of all cells, which the envelope then divides.
	if err := cmp.Or(s.reserve(int64(len(touched[1])), cellBytes), s.group(grid, 0)); err != nil || len(s.groups) == 0 {
		return false, err
	}
	live := s.groups[0].cells
	all := slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(touched[1], live)), space.Point.Compare))
	parts := sets(nil).reset(len(all))
	s.link(all, reach, 0, parts.join)
	clusters := make([][]space.Point, parts.number())
	for _, p := range live {
		i, _ := slices.BinarySearchFunc(all, p, space.Point.Compare)
		clusters[parts[i]] = append(clusters[parts[i]], p)
	}
	s.setGroups(slices.DeleteFunc(clusters, func(cells []space.Point) bool { return cells == nil }))
	for _, g := range s.groups {
		if !s.identify(g, mostPeriod) && !s.identifyLong(g) {
			return false, s.err
		}
	}
	return s.checkGroups(mostPeriod)
}

// A longOrbit is that of an oscillator with too many phases to keep.
type longOrbit struct {
	populations []int64       // of each phase
	envelope    []space.Point // of all phases
	phase       func(time int) []space.Point
}

// identifyLong reports whether a group is an oscillator of up to longestPeriod. That is taken to be one object.
func (c *formCache) identifyLong(g *group) bool {
	defer c.open.Clear()
	var period int64
	c.err = cmp.Or(c.err, draw(c.open, g.cells))
	if c.err == nil {
		period, c.err = c.open.AdvanceToCycle(c.ctx, longestPeriod, bitgrid.CycleWatch{})
	}
	envelope, ok := c.newEnvelope(c.open)
	if !ok || period == 0 || period != c.open.Generation() {
		return false
	}
	long := new(longOrbit)
	ok, c.err = c.addEnvelope(envelope, c.open, int(period), func() { long.populations = append(long.populations, c.open.Population()) })
	if !ok {
		return false
	}
	long.envelope, long.phase = cellsOf(envelope), c.phasesOf(slices.Clone(g.cells), int(period))
	kind := c.intern(Kind{Apgcode: fmt.Sprint("ov_p", period), Period: int(period)})
	g.form, g.origin = &form{orbit: orbit{long: long, box: space.BoxOf(long.envelope)}, parts: []part{{kind, g.cells}}}, space.Point{}
	g.box = g.form.box
	return true
}

// phasesOf returns what computes any phase of an oscillator on the open plane.
func (c *formCache) phasesOf(first []space.Point, period int) func(time int) []space.Point {
	return func(time int) []space.Point {
		defer c.open.Clear()
		c.err = cmp.Or(c.err, draw(c.open, first), c.open.Advance(c.ctx, int64(mod(time, period))))
		return appendLive(nil, c.open)
	}
}
