package kernel

import "math/bits"

var portable = Kernel{
	Name:    "portable",
	life:    stepLifePortable,
	anyRule: stepRulePortable,
	Gather:  gatherPortable,
	Keep:    keepPortable,
	Scatter: scatterPortable,
	Count:   countPortable,
	Shuffle: shufflePortable,
}

func gatherPortable(window, west, centre, east []uint64, pitch, rows int, seams []Seam) {
	for word, seam := range seams {
		to := window[word*stride:][:rows]
		c, w, e := centre[word*pitch:][:rows], west[seam.WestOffset:][:rows], east[seam.EastOffset:][:rows]
		for row := range to {
			to[row] = c[row] | w[row]>>seam.WestShift | e[row]<<seam.EastShift
		}
	}
}

func keepPortable(column []uint64, rows int, mask uint64) {
	for row := range column[:rows] {
		column[row] &= mask
	}
}

func scatterPortable(next, old, window []uint64, pitch int, masks []uint64, reports []Report) {
	for i := range reports {
		var live, changed uint64
		for word, mask := range masks {
			at := word*pitch + i*group
			from, was := (*[group]uint64)(window[word*stride+i*group:]), (*[group]uint64)(old[at:])
			a, b, c, d := from[0]&mask, from[1]&mask, from[2]&mask, from[3]&mask
			live |= a | b | c | d
			changed |= (a ^ was[0]) | (b ^ was[1]) | (c ^ was[2]) | (d ^ was[3])
			to := (*[group]uint64)(next[at:])
			to[0], to[1], to[2], to[3] = a, b, c, d
		}
		reports[i] = Report{Live: live, Changed: changed}
	}
}

func countPortable(window, masks []uint64, counts []uint16) {
	for i := range counts {
		count := 0
		for word, mask := range masks {
			for _, cells := range (*[group]uint64)(window[word*stride+i*group:]) {
				count += bits.OnesCount64(cells & mask)
			}
		}
		counts[i] = uint16(count)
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
