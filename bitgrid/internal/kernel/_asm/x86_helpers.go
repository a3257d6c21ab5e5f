package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func emitIsAMD() {
	routine("isAMD", "() bool")
	XORL(reg.EAX, reg.EAX)
	CPUID()
	CMPL(reg.EBX, U32(0x68747541)) // the start of "AuthenticAMD"
	result := GP8()
	SETEQ(result)
	Store(result, ReturnIndex(0))
	RET()
}

// Keep and Shuffle take little of the time, and AVX-512 uses those of AVX2.

func emitKeep() {
	routine("keepAVX2", "(column []uint64, rows int, mask uint64)")
	column, mask := base("column"), avx2.broadcast(number("mask"))
	repeat("rows", number("rows"), 16, func() {
		for at := 0; at < 4*quadBytes; at += quadBytes {
			v := YMM()
			VPAND(Mem{Base: column, Disp: at}, mask, v)
			VMOVDQU(v, Mem{Base: column, Disp: at})
		}
		ADDQ(U32(4*quadBytes), column)
	})
	finish()
}

func emitShuffle() {
	routine("shuffleAVX2", "(block []uint64, rows int, swaps []Swap)")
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
