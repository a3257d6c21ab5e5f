package objects

import (
	"cmp"
	"math"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
)

// mostRanged is the most live cells, in all generations together, that are looked at for a range of rules.
const mostRanged = 1 << 24

// ruleRange returns the least and the greatest isotropic rules in which a settled universe on the open plane does just the
// same, from the 3 × 3 blocks that it ever has. It has none if those could not all be seen, or if its own rule is not isotropic or has B0.
func (s *checker) ruleRange(grid *bitgrid.Grid) (least, greatest *bitgrid.Rule, err error) {
	joint := 1
	for _, g := range s.groups {
		joint = lcm(joint, g.period())
	}
	// From the settle check on, only a spaceship that passes something could make a new block.
	s.depth = 0 // so that nearness counts as meeting
	if s.Edges != space.Open || s.table.Lives(0) || !s.table.IsIsotropic() || joint > mostRanged || s.anyMeet(0, forever) {
		return nil, nil, s.err
	}
	seen, looked := [rule.Blocks]bool{0: true}, 0
	var cells []space.Point
	for end := s.generation + int64(joint); grid.Generation() < end; {
		cells = appendLive(cells[:0], grid)
		looked += len(cells) + 1
		if looked > mostRanged {
			return nil, nil, nil
		}
		markBlocks(cells, &seen)
		if err := grid.Advance(s.ctx, 1); err != nil {
			return nil, nil, err
		}
	}
	low, high := s.table.Range(&seen)
	least, greatest = new(bitgrid.Rule), new(bitgrid.Rule)
	return least, greatest, cmp.Or(least.UnmarshalText([]byte(low.String())), greatest.UnmarshalText([]byte(high.String())))
}

// markBlocks marks every 3 × 3 block that holds any of some cells, which are in reading order.
func markBlocks(cells []space.Point, seen *[rule.Blocks]bool) {
	var rows [3][]space.Point // above, at and below the row of the blocks
	for row := 0; len(cells)+len(rows[1])+len(rows[2]) > 0; row++ {
		if len(rows[1])+len(rows[2]) == 0 {
			row = cells[0].Row - 1
		}
		n := 0
		for n < len(cells) && cells[n].Row == row+1 {
			n++
		}
		rows, cells = [3][]space.Point{rows[1], rows[2], cells[:n]}, cells[n:]
		markRow(rows, seen)
	}
}

// markRow slides a block along three rows. Each step takes in the next column, and the block jumps over empty space.
func markRow(rows [3][]space.Point, seen *[rule.Blocks]bool) {
	const keptColumns = 0b011_011_011
	for block, column := 0, 0; block != 0 || len(rows[0])+len(rows[1])+len(rows[2]) > 0; column++ {
		if block == 0 {
			column = math.MaxInt
			for _, row := range rows {
				if len(row) > 0 {
					column = min(column, row[0].Column)
				}
			}
		}
		block = block & keptColumns << 1
		for i, row := range rows {
			if len(row) > 0 && row[0].Column == column {
				block, rows[i] = block|rule.Bit(i-1, 1), row[1:]
			}
		}
		seen[block] = true
	}
}
