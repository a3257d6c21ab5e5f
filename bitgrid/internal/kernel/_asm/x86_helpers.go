package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These routines take little of the time, and AVX-512 uses them too.

func emitKeep() {
	TEXT("keepAVX2", NOSPLIT, "func(column []uint64, rows int, mask uint64)")
	column, mask := base("column"), avx2.broadcast(number("mask"))
	repeat("row", number("rows"), 4, func() {
		v := YMM()
		VPAND(Mem{Base: column}, mask, v)
		VMOVDQU(v, Mem{Base: column})
		ADDQ(U8(quadBytes), column)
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
		high, low, at := column(0), column(8), numberOf(U32(0))
		shift, mask := avx2.broadcast(Mem{Base: swap, Disp: 16}), avx2.broadcast(Mem{Base: swap, Disp: 24})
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
			ADDQ(U8(quadBytes), at)
		})
		ADDQ(U8(32), swap)
	})
	finish()
}
