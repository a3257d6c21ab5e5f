package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/kernel/geometry"
)

// These routines move rows into and out of a window. Their Go versions are in the
// kernel's portable.go.

const quadBytes = 8 * geometry.Quad

func (x extension) emitGather() {
	routine("gather"+x.name, "(window []uint64, vectors, words int, tile []uint64, pitch int)")
	window, tile, laneBytes := base("window"), base("tile"), times(8, number("vectors"))
	threeLanes := times(3, laneBytes)
	repeat("word", number("words"), 1, func() {
		from, to := numberOf(tile), numberOf(window)
		repeat("quad", number("vectors"), geometry.Quad, func() {
			var lanes []Mem
			for start := from; len(lanes) < x.lanes; {
				if len(lanes) > 0 {
					start = addressOf(Mem{Base: start, Index: laneBytes, Scale: 4})
				}
				lanes = append(lanes, Mem{Base: start}, indexed(start, laneBytes), Mem{Base: start, Index: laneBytes, Scale: 2}, indexed(start, threeLanes))
			}
			for row, v := range x.interleave(lanes) {
				x.move(v, Mem{Base: to, Disp: row * x.bytes()})
			}
			ADDQ(U8(quadBytes), from)
			ADDQ(U32(geometry.Quad*x.bytes()), to)
		})
		ADDQ(U32(8*stride), window)
		ADDQ(times(8, number("pitch")), tile)
	})
	finish()
}

// unpack returns the even words of a and b, alternating, and then the odd ones.
func (x extension) unpack(a, b Op) []reg.VecVirtual {
	even, odd := x.vector(), x.vector()
	VPUNPCKLQDQ(b, a, even)
	VPUNPCKHQDQ(b, a, odd)
	return []reg.VecVirtual{even, odd}
}

// interleave turns a quad for each lane into a vector for each row.
func (x extension) interleave(quads []Mem) (rows []reg.VecVirtual) {
	join := func(low, high Mem) reg.VecVirtual {
		v := x.vector()
		if x.ternary {
			VMOVDQU64(low, v.AsY())
			VINSERTI64X4(U8(1), high, v, v)
		} else {
			VMOVDQU(low, v.AsX())
			VINSERTI128(U8(1), high, v, v)
		}
		return v
	}
	halves := func(q []Mem, offset int) []reg.VecVirtual {
		return x.unpack(join(q[0].Offset(offset), q[2].Offset(offset)), join(q[1].Offset(offset), q[3].Offset(offset)))
	}
	if !x.ternary {
		return append(halves(quads, 0), halves(quads, 16)...)
	}
	low, high := halves(quads, 0), halves(quads[4:], 0)
	for row := range geometry.Quad {
		rows = append(rows, ZMM())
		VSHUFI64X2([]U8{0x88, 0xdd}[row/2], high[row%2], low[row%2], rows[row])
	}
	return rows
}

// deinterleaver returns the inverse of interleave, with the quads in registers.
func (x extension) deinterleaver() func(rows []reg.VecVirtual) []Op {
	var picks []Op
	if x.ternary {
		picks = []Op{x.copyOf(x.constant("lowQuads", 0, 1, 8, 9, 2, 3, 10, 11)), x.copyOf(x.constant("highQuads", 4, 5, 12, 13, 6, 7, 14, 15))}
	}
	return func(rows []reg.VecVirtual) []Op {
		upper, lower, quads := x.unpack(rows[0], rows[1]), x.unpack(rows[2], rows[3]), make([]Op, x.lanes)
		for odd := range 2 {
			for half := range 2 {
				if !x.ternary {
					quads[2*half+odd] = YMM()
					VPERM2I128([]U8{0x20, 0x31}[half], lower[odd], upper[odd], quads[2*half+odd])
					continue
				}
				both, second := x.copyOf(upper[odd]), YMM()
				VPERMT2Q(lower[odd], picks[half], both)
				VEXTRACTI64X4(U8(1), both, second)
				quads[4*half+odd], quads[4*half+2+odd] = both.AsY(), second
			}
		}
		return quads
	}
}

// maskedQuad returns four vectors of a word of a window, less the bits outside a mask, and that mask.
func (x extension) maskedQuad(from Mem, mask reg.Register) (rows []reg.VecVirtual, kept reg.VecVirtual) {
	kept = x.broadcast(Mem{Base: mask})
	for row := range geometry.Quad {
		rows = append(rows, x.vector())
		x.and(from.Offset(row*x.bytes()), kept, rows[row])
	}
	ADDQ(U8(8), mask)
	return rows, kept
}

func (x extension) emitScatter() {
	routine("scatter"+x.name, "(tile []uint64, pitch int, window []uint64, vectors, skip int, masks []uint64, reports []Report)")
	window, laneBytes, first, end := base("window"), times(8, number("vectors")), numberOf(U32(0)), times(quadBytes, length("reports"))
	SUBQ(times(8, number("skip")), first)
	deinterleave := x.deinterleaver()
	// eachLane gives body the place in the tile of each lane's quad that has one.
	eachLane := func(label string, body func(lane int, at reg.Register)) {
		at := numberOf(first)
		for lane := range x.lanes {
			CMPQ(at, end)
			JCC(LabelRef(fmt.Sprint(label, lane)))
			body(lane, at)
			Label(fmt.Sprint(label, lane))
			ADDQ(laneBytes, at)
		}
	}
	repeat("quad", number("vectors"), geometry.Quad, func() {
		live, changed := x.zero(), make([]reg.VecVirtual, x.lanes)
		for lane := range changed {
			changed[lane] = x.zero()
		}
		tile, from, mask, pitch := base("tile"), numberOf(window), base("masks"), times(8, number("pitch"))
		repeat("word", length("masks"), 1, func() {
			rows, kept := x.maskedQuad(Mem{Base: from}, mask)
			ADDQ(U32(8*stride), from)
			x.merge(rows[0], rows[1], live)
			x.merge(rows[2], rows[3], live)
			quads := deinterleave(rows)
			eachLane("stored", func(lane int, at reg.Register) {
				difference := YMM()
				x.xor(indexed(tile, at), quads[lane], difference)
				x.mergeWithin(difference, kept.AsY(), changed[lane].AsY())
				x.move(quads[lane], indexed(tile, at))
			})
			ADDQ(pitch, tile)
		})

		lives := x.locals(1)
		x.move(live, lives)
		eachLane("reported", func(lane int, at reg.Register) {
			report, other, v := numberOf(at), YMM(), changed[lane].AsY()
			SHRQ(U8(1), report)
			ADDQ(base("reports"), report)
			MOVQ(numberOf(lives.Offset(8*lane)), Mem{Base: report})
			for _, swap := range []U8{0x4e, 0xb1} {
				VPERMQ(swap, v, other)
				x.or(other, v, v)
			}
			VMOVQ(changed[lane].AsX(), Mem{Base: report, Disp: 8})
		})
		ADDQ(U32(geometry.Quad*x.bytes()), window)
		ADDQ(U8(quadBytes), first)
	})
	finish()
}

// A counter returns the population of each lane of four vectors, which it uses up.
type counter func(rows []reg.VecVirtual) reg.VecVirtual

// lookUpNibbles looks up the population of each half of each byte.
func (x extension) lookUpNibbles() counter {
	table := x.copyOf(x.constant("nibbles"+x.name, 0x0302020102010100, 0x0403030203020201))
	low, zero := x.broadcast(numberOf(U64(0x0f0f0f0f0f0f0f0f))), x.zero()
	return func(rows []reg.VecVirtual) reg.VecVirtual {
		total := x.zero()
		for _, lower := range rows {
			upper := x.vector()
			VPSRLQ(U8(4), lower, upper)
			for _, half := range []Op{lower, upper} {
				x.and(low, half, half)
				VPSHUFB(half, table, half)
				VPADDB(half, total, total)
			}
		}
		VPSADBW(zero, total, total)
		return total
	}
}

func countLanes() counter {
	return func(rows []reg.VecVirtual) reg.VecVirtual {
		for i, v := range rows {
			VPOPCNTQ(v, v)
			if i > 0 {
				VPADDQ(v, rows[0], rows[0])
			}
		}
		return rows[0]
	}
}

// emitCounts writes the routine that counts live cells, and the one that counts changes too.
func (x extension) emitCounts(name string, prepare func() counter) {
	routine("count"+name, "(columns [][]uint64, vectors int, masks, counts []uint64)")
	x.emitCount(prepare(), false)
	routine("countChanges"+name, "(columns [][]uint64, vectors int, masks, counts, before []uint64)")
	x.emitCount(prepare(), true)
}

func (x extension) emitCount(count counter, changes bool) {
	at, counts := numberOf(U32(0)), base("counts")
	repeat("quad", number("vectors"), geometry.Quad, func() {
		total, entry, mask := x.zero(), base("columns"), base("masks")
		var before reg.Register
		if changes {
			before = addressOf(indexed(base("before"), at))
		}
		repeat("word", length("masks"), 1, func() {
			rows, _ := x.maskedQuad(indexed(numberOf(Mem{Base: entry}), at), mask)
			ADDQ(U8(entryBytes), entry)
			if changes {
				changed := count(x.exchange(rows, Mem{Base: before}))
				VPSLLQ(U8(geometry.ChangesShift), changed, changed)
				VPADDQ(changed, total, total)
				ADDQ(U32(8*stride), before)
			}
			VPADDQ(count(rows), total, total)
		})
		x.move(total, Mem{Base: counts})
		ADDQ(U32(geometry.Quad*x.bytes()), at)
		ADDQ(U8(x.bytes()), counts)
	})
	finish()
}

// exchange stores some vectors, and returns their differences from what they replace.
func (x extension) exchange(rows []reg.VecVirtual, at Mem) (differences []reg.VecVirtual) {
	for row, v := range rows {
		differences = append(differences, x.vector())
		x.xor(at.Offset(row*x.bytes()), v, differences[row])
		x.move(v, at.Offset(row*x.bytes()))
	}
	return differences
}

func (x extension) emitCompare() {
	routine("compare"+x.name, "(window []uint64, vectors int, masks, changes, tile []uint64, pitch int)")
	window, tile, mask, pitch := base("window"), base("tile"), base("masks"), times(8, number("pitch"))
	changes := base("changes")
	repeat("clear", number("vectors"), geometry.Quad, func() {
		x.move(x.zero(), Mem{Base: changes})
		ADDQ(U8(x.bytes()), changes)
	})
	repeat("word", length("masks"), 1, func() {
		kept, at, changes := x.broadcast(Mem{Base: mask}), numberOf(U32(0)), base("changes")
		repeat("quad", number("vectors"), geometry.Quad, func() {
			var rows []reg.VecVirtual
			for row := range geometry.Quad {
				rows = append(rows, x.copyOf(indexed(window, at).Offset(row*x.bytes())))
				x.xor(indexed(tile, at).Offset(row*x.bytes()), rows[row], rows[row])
			}
			x.merge(rows[1], rows[2], rows[0])
			x.or(rows[3], rows[0], rows[0])
			found := x.copyOf(Mem{Base: changes})
			x.mergeWithin(rows[0], kept, found)
			x.move(found, Mem{Base: changes})
			ADDQ(U32(geometry.Quad*x.bytes()), at)
			ADDQ(U8(x.bytes()), changes)
		})
		ADDQ(U32(8*stride), window)
		ADDQ(pitch, tile)
		ADDQ(U8(8), mask)
	})
	finish()
}

func (x extension) emitCopy() {
	routine("copy"+x.name, "(to []uint64, toPitch int, from []uint64, fromPitch, rows int, moves []Move)")
	move := base("moves")
	field := func(word int) Mem { return Mem{Base: move, Disp: 8 * word} }
	repeat("move", length("moves"), 1, func() {
		column := func(cells string, word int) reg.Register {
			start := number(cells + "Pitch")
			IMULQ(field(word), start)
			return addressOf(Mem{Base: base(cells), Index: start, Scale: 8})
		}
		to, from := column("to", 0), column("from", 1)
		down, up, mask := x.broadcast(field(2)), x.broadcast(field(3)), x.broadcast(field(4))
		rows := func(label string, shift, back func(count, from, to Op), count Op) {
			taken := x.vector()
			back(count, mask, taken)
			repeat(label, number("rows"), geometry.MaxLanes, func() {
				for at := 0; at < 8*geometry.MaxLanes; at += x.bytes() {
					v, kept := x.vector(), x.vector()
					x.and(Mem{Base: from, Disp: at}, taken, v)
					shift(count, v, v)
					x.andNot(Mem{Base: to, Disp: at}, mask, kept)
					x.or(kept, v, v)
					x.move(v, Mem{Base: to, Disp: at})
				}
				ADDQ(U8(8*geometry.MaxLanes), from)
				ADDQ(U8(8*geometry.MaxLanes), to)
			})
		}
		right, left := func(a, b, c Op) { VPSRLVQ(a, b, c) }, func(a, b, c Op) { VPSLLVQ(a, b, c) }
		CMPQ(field(2), U8(0))
		JEQ(LabelRef("up"))
		rows("downRows", right, left, down)
		JMP(LabelRef("moved"))
		Label("up")
		rows("upRows", left, right, up)
		Label("moved")
		ADDQ(U8(40), move)
	})
	finish()
}
