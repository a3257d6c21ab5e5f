package kernel

import (
	"math/bits"

	"lifeboard/bitgrid/internal/rule"
)

// goSweeps are a circuit in Go, over each kind of column that package circuit describes.
type goSweeps struct {
	first, inner goSweep
	blocks       [4][]goSweep
}

type goSweep func(near, far []uint64, vectors int, wrap uint)

func (s goSweeps) step(window []uint64, vectors, words int, _ *Hints) {
	s.first(window, window[words*stride:], vectors, 0)
	for word := 1; word < words; word++ {
		s.inner(window[word*stride:], nil, vectors, 0)
	}
}

func (s goSweeps) stepBlock(block []uint64, vectors, generations int, wrap, shape uint) {
	from, to := block, block[blockWords:]
	for range generations {
		for _, sweep := range s.blocks[shape] {
			sweep(from, to, vectors, wrap)
		}
		from, to = to, from
	}
}

// inGo returns a kernel that has no assembly.
func inGo(name string, n int, life goSweeps) *Kernel {
	k := helpersInGo(name, n)
	k.life = Rule{Table: rule.LifeTable, step: life.step, stepBlock: life.stepBlock}
	return k
}

// helpersInGo returns a kernel of n lanes that lacks only its circuits.
func helpersInGo(name string, n int) *Kernel {
	l := lanes(n)
	return &Kernel{Name: name, Lanes: n, Gather: l.gather, Scatter: l.scatter, Count: l.count, differ: l.differ, Keep: keepPortable, Shuffle: shufflePortable}
}

// lanes is the number of words in a vector.
type lanes int

func (l lanes) gather(window, staging []uint64, vectors int, parts []Part, pitch int, seams []Seam) {
	for word, seam := range seams {
		column := window[word*stride:]
		if l == 1 {
			staging = column // which has its rows in order
		}
		for _, part := range parts {
			seam.join(staging[part.Top:][:part.Rows], part.West[seam.WestOffset:], part.Centre[word*pitch:], part.East[seam.EastOffset:])
		}
		for lane := 0; lane < int(l) && l > 1; lane++ {
			for row, cells := range staging[lane*vectors:][:vectors] {
				column[row*int(l)+lane] = cells
			}
		}
	}
}

func (s Seam) join(to, west, centre, east []uint64) {
	west, centre, east = west[:len(to)], centre[:len(to)], east[:len(to)]
	copy(to, centre)
	for row := 0; row < len(to) && s.WestShift < 64; row++ {
		to[row] |= west[row] >> (s.WestShift & 63)
	}
	for row := 0; row < len(to) && s.EastShift < 64; row++ {
		to[row] |= east[row] << (s.EastShift & 63)
	}
}

func (l lanes) scatter(next, old []uint64, pitch int, window []uint64, vectors, skip int, masks []uint64, reports []Report) {
	n := int(l)
	for i := range reports {
		var live, changed uint64
		from, at := Slot(skip+i*quad, vectors, n), i*quad
		for _, mask := range masks {
			a, b, c, d := window[from]&mask, window[from+n]&mask, window[from+2*n]&mask, window[from+3*n]&mask
			was, to := (*[quad]uint64)(old[at:at+quad]), (*[quad]uint64)(next[at:at+quad])
			live |= a | b | c | d
			changed |= (a ^ was[0]) | (b ^ was[1]) | (c ^ was[2]) | (d ^ was[3])
			to[0], to[1], to[2], to[3] = a, b, c, d
			from, at = from+stride, at+pitch
		}
		reports[i] = Report{Live: live, Changed: changed}
	}
}

func (l lanes) count(window []uint64, vectors int, masks, counts []uint64) {
	n := int(l)
	for i := range vectors / quad * n {
		count, from := 0, i/n*quad*n+i%n
		for _, mask := range masks {
			count += bits.OnesCount64(window[from]&mask) + bits.OnesCount64(window[from+n]&mask) +
				bits.OnesCount64(window[from+2*n]&mask) + bits.OnesCount64(window[from+3*n]&mask)
			from += stride
		}
		counts[i] = uint64(count)
	}
}

func (l lanes) differ(a, b, c *Cells, vectors int, mask uint64) (fromB, fromC uint64) {
	for lane := int(l) - 1; lane >= 0; lane-- {
		for slot := (vectors-1)*int(l) + lane; slot >= 0; slot -= int(l) {
			x, y := (a[slot]^b[slot])&mask, (a[slot]^c[slot])&mask
			fromB, fromC = fromB<<1|(x|-x)>>63, fromC<<1|(y|-y)>>63
		}
	}
	return fromB, fromC
}

func keepPortable(column []uint64, rows int, mask uint64) {
	for row := range column[:rows] {
		column[row] &= mask
	}
}

func shufflePortable(block []uint64, rows int, swaps []Swap) {
	for _, swap := range swaps {
		high, low, shift := block[int(swap.High)*rows:][:rows], block[int(swap.Low)*rows:][:rows], swap.Shift%64
		for row := range high {
			difference := (high[row]>>shift ^ low[row]) & swap.Mask
			high[row] ^= difference << shift
			low[row] ^= difference
		}
	}
}
