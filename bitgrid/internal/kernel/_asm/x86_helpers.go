package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/geometry"
)

// vectorBytes is the size of a group of rows, which the helpers work on.
const vectorBytes = 8 * geometry.Group

// emitHelpers writes the twins of the routines in the kernel's portable.go.
func emitHelpers() {
	emitGather()
	emitKeep()
	emitScatter()
	emitCount("countAVX2", lookUpNibbles)
	emitCount("countAVX512", countLanes)
	emitShuffle()
}

// repeat runs body, and again until it has taken step from count often enough
// to use it up.
func repeat(label string, count reg.Register, step uint8, body func()) {
	left := GP64()
	MOVQ(count, left)
	Label(label)
	body()
	SUBQ(U8(step), left)
	JGT(LabelRef(label))
}

func zeroVector() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

func zeroNumber() reg.Register {
	n := GP64()
	XORQ(n, n)
	return n
}

func broadcast(from Op) reg.VecVirtual {
	v := YMM()
	if IsRegister(from) {
		VMOVQ(from, v.AsX())
		from = v.AsX()
	}
	VPBROADCASTQ(from, v)
	return v
}

func indexed(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 1} }

func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

func emitGather() {
	TEXT("gatherAVX2", NOSPLIT, "func(window, west, centre, east []uint64, pitch, rows int, seams [][4]uint64)")
	window, centre, seam := base("window"), base("centre"), base("seams")
	pitch, rows := number("pitch"), number("rows")
	repeat("word", length("seams"), 1, func() {
		side := func(name string, field int) (reg.Register, reg.VecVirtual) {
			from, offset := base(name), GP64()
			MOVQ(Mem{Base: seam, Disp: field}, offset)
			LEAQ(Mem{Base: from, Index: offset, Scale: 8}, from)
			return from, broadcast(Mem{Base: seam, Disp: field + 8})
		}
		west, down := side("west", 0)
		east, up := side("east", 16)
		at := zeroNumber()
		repeat("row", rows, 4, func() {
			w, e := YMM(), YMM()
			VMOVDQU(indexed(west, at), w)
			VMOVDQU(indexed(east, at), e)
			VPSRLVQ(down, w, w)
			VPSLLVQ(up, e, e)
			VPOR(indexed(centre, at), w, w)
			VPOR(e, w, w)
			VMOVDQU(w, indexed(window, at))
			ADDQ(U8(vectorBytes), at)
		})
		ADDQ(U32(8*stride), window)
		LEAQ(Mem{Base: centre, Index: pitch, Scale: 8}, centre)
		ADDQ(U8(32), seam)
	})
	finish()
}

func emitKeep() {
	TEXT("keepAVX2", NOSPLIT, "func(column []uint64, rows int, mask uint64)")
	column, mask := base("column"), broadcast(number("mask"))
	repeat("row", number("rows"), 4, func() {
		v := YMM()
		VPAND(Mem{Base: column}, mask, v)
		VMOVDQU(v, Mem{Base: column})
		ADDQ(U8(vectorBytes), column)
	})
	finish()
}

// foldLanes combines the four lanes of v with op, into the first.
func foldLanes(op func(...Op), v reg.VecVirtual) {
	other := XMM()
	VEXTRACTI128(U8(1), v, other)
	op(other, v.AsX(), v.AsX())
	VPSHUFD(U8(0x4e), v.AsX(), other)
	op(other, v.AsX(), v.AsX())
}

func emitScatter() {
	TEXT("scatterAVX2", NOSPLIT, "func(next, old, window []uint64, pitch int, masks []uint64, reports [][2]uint64)")
	next, old, window, report := base("next"), base("old"), base("window"), base("reports")
	pitch, words := number("pitch"), length("masks")
	SHLQ(U8(3), pitch)
	repeat("group", length("reports"), 1, func() {
		live, changed := zeroVector(), zeroVector()
		at, from, mask := zeroNumber(), GP64(), base("masks")
		MOVQ(window, from)
		repeat("word", words, 1, func() {
			v := broadcast(Mem{Base: mask})
			VPAND(Mem{Base: from}, v, v)
			VPOR(v, live, live)
			difference := YMM()
			VPXOR(indexed(old, at), v, difference)
			VPOR(difference, changed, changed)
			VMOVDQU(v, indexed(next, at))
			ADDQ(pitch, at)
			ADDQ(U32(8*stride), from)
			ADDQ(U8(8), mask)
		})
		for i, v := range []reg.VecVirtual{live, changed} {
			foldLanes(func(ops ...Op) { VPOR(ops[0], ops[1], ops[2]) }, v)
			VMOVQ(v.AsX(), Mem{Base: report, Disp: 8 * i})
		}
		for _, pointer := range []reg.Register{next, old, window} {
			ADDQ(U8(vectorBytes), pointer)
		}
		ADDQ(U8(16), report)
	})
	finish()
}

// A counter adds up populations: add takes in a vector, and sum leaves the total
// spread over the four lanes.
type counter struct {
	add func(cells, total reg.VecVirtual)
	sum func(total reg.VecVirtual)
}

// lookUpNibbles looks up the population of each half of each byte. A byte's
// count over at most 31 words fits in a byte.
func lookUpNibbles() counter {
	constant := func(n uint64) reg.Register {
		held := GP64()
		MOVQ(U64(n), held)
		return held
	}
	table, low, zero := YMM(), broadcast(constant(0x0f0f0f0f0f0f0f0f)), zeroVector()
	VPUNPCKLQDQ(broadcast(constant(0x0403030203020201)), broadcast(constant(0x0302020102010100)), table)
	return counter{
		add: func(lower, total reg.VecVirtual) {
			upper := YMM()
			VPSRLQ(U8(4), lower, upper)
			for _, half := range []Op{lower, upper} {
				VPAND(low, half, half)
				VPSHUFB(half, table, half)
				VPADDB(half, total, total)
			}
		},
		sum: func(total reg.VecVirtual) { VPSADBW(zero, total, total) },
	}
}

func countLanes() counter {
	return counter{
		add: func(cells, total reg.VecVirtual) {
			VPOPCNTQ(cells, cells)
			VPADDQ(cells, total, total)
		},
		sum: func(reg.VecVirtual) {},
	}
}

func emitCount(name string, prepare func() counter) {
	TEXT(name, NOSPLIT, "func(window, masks []uint64, counts []uint16)")
	window, count, words, c := base("window"), base("counts"), length("masks"), prepare()
	repeat("group", length("counts"), 1, func() {
		total, from, mask := zeroVector(), GP64(), base("masks")
		MOVQ(window, from)
		repeat("pair", words, 2, func() {
			for word := range 2 {
				cells := broadcast(Mem{Base: mask, Disp: 8 * word})
				VPAND(Mem{Base: from, Disp: 8 * stride * word}, cells, cells)
				c.add(cells, total)
			}
			ADDQ(U32(16*stride), from)
			ADDQ(U8(16), mask)
		})
		c.sum(total)
		foldLanes(VPADDQ, total)
		VPEXTRW(U8(0), total.AsX(), Mem{Base: count})
		ADDQ(U8(vectorBytes), window)
		ADDQ(U8(2), count)
	})
	finish()
}

func emitShuffle() {
	TEXT("shuffleAVX2", NOSPLIT, "func(block []uint64, rows int, swaps [][4]uint64)")
	block, rows, swap := base("block"), number("rows"), base("swaps")
	repeat("swap", length("swaps"), 1, func() {
		column := func(field int) reg.Register {
			start := GP64()
			MOVQ(Mem{Base: swap, Disp: field}, start)
			IMULQ(rows, start)
			LEAQ(Mem{Base: block, Index: start, Scale: 8}, start)
			return start
		}
		high, low, at := column(0), column(8), zeroNumber()
		shift, mask := broadcast(Mem{Base: swap, Disp: 16}), broadcast(Mem{Base: swap, Disp: 24})
		repeat("row", rows, 4, func() {
			h, l, difference := YMM(), YMM(), YMM()
			VMOVDQU(indexed(high, at), h)
			VMOVDQU(indexed(low, at), l)
			VPSRLVQ(shift, h, difference)
			VPXOR(l, difference, difference)
			VPAND(mask, difference, difference)
			VPXOR(difference, l, l)
			VPSLLVQ(shift, difference, difference)
			VPXOR(difference, h, h)
			VMOVDQU(l, indexed(low, at))
			VMOVDQU(h, indexed(high, at))
			ADDQ(U8(vectorBytes), at)
		})
		ADDQ(U8(32), swap)
	})
	finish()
}
