package dense

import (
	"iter"
	"math/bits"

	"lifeboard/bitgrid/internal/space"
)

// groups is a set of a tile's rows: bit i stands for the i-th group of rows.
type groups uint64

// groupsOf returns the groups that hold the rows from top to just above bottom.
func groupsOf(top, bottom int) groups {
	if bottom <= max(top, 0) {
		return 0
	}
	return (1<<space.CeilDiv(bottom, group) - 1) &^ (1<<(max(top, 0)/group) - 1)
}

// roundUp rounds a number of rows up to a multiple of a power of two.
func roundUp(rows, step int) int { return (rows + step - 1) &^ (step - 1) }

// top returns the first row of a set, and bottom the row below its last.
func (s groups) top() int    { return group * bits.TrailingZeros64(uint64(s)) }
func (s groups) bottom() int { return group * bits.Len64(uint64(s)) }

func (s groups) count() int { return bits.OnesCount64(uint64(s)) }

// firsts returns the first group of each span.
func (s groups) firsts() groups { return s &^ (s << 1) }

// spread adds the rows within a pass of those in the set.
func (s groups) spread() groups {
	for range space.CeilDiv(passLength, group) {
		s |= s<<1 | s>>1
	}
	return s
}

// A span is the rows of a tile from top to just above bottom. It begins with a group.
type span struct{ top, bottom int }

func (s span) rows() int { return s.bottom - s.top }

// spans yields the runs of consecutive groups in the set.
func (s groups) spans() iter.Seq[span] {
	return func(yield func(span) bool) {
		for s != 0 {
			rest := s & (s + s&-s)
			if run := s &^ rest; !yield(span{run.top(), run.bottom()}) {
				return
			}
			s = rest
		}
	}
}

// marks tells in which rows of a tile something is so, and in which it is so
// within a pass of the western and of the eastern side.
type marks struct{ rows, west, east groups }

// with marks some groups too, given the bits that are so in any of their words.
// It does not branch, as those are unpredictable.
func (m marks) with(here groups, found uint64, s *shape) marks {
	return marks{m.rows | here&ifAny(found), m.west | here&ifAny(found&s.westSide), m.east | here&ifAny(found&s.eastSide)}
}

// everywhere marks some rows at both sides too.
func everywhere(rows groups) marks { return marks{rows, rows, rows} }

func ifAny(found uint64) groups { return groups(int64(found|-found) >> 63) }

func (m marks) or(other marks) marks {
	return marks{m.rows | other.rows, m.west | other.west, m.east | other.east}
}

func (m marks) without(s groups) marks {
	return marks{m.rows &^ s, m.west &^ s, m.east &^ s}
}
