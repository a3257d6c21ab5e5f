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

func (x extension) emitDiffer() {
	routine("differ"+x.name, "(a, b, c *Cells, vectors int, mask uint64) (fromB, fromC uint64)")
	a, mask, zero := number("a"), x.broadcast(number("mask")), x.zero()
	others, found := []reg.Register{number("b"), number("c")}, []reg.VecVirtual{x.zero(), x.zero()}
	rows := x.copyOf(x.constant("lanes"+x.name, 0, 1, 2, 3, 4, 5, 6, 7)) // the bit of each lane's row
	VPMULUDQ(x.broadcast(number("vectors")), rows, rows)
	VPSLLVQ(rows, x.broadcast(numberOf(U32(1))), rows)
	at := numberOf(U32(0))
	repeat("vector", number("vectors"), 1, func() {
		cells := x.copyOf(indexed(a, at))
		for i, other := range others {
			difference := x.vector()
			x.xor(indexed(other, at), cells, difference)
			if x.ternary {
				differs := K()
				VPTESTMQ(mask, difference, differs)
				VPORQ(rows, found[i], differs, found[i])
				continue
			}
			x.and(mask, difference, difference)
			VPCMPEQQ(zero, difference, difference)
			x.andNot(rows, difference, difference)
			x.or(difference, found[i], found[i])
		}
		VPADDQ(rows, rows, rows)
		ADDQ(U8(x.bytes()), at)
	})

	pairs := x.unpack(found[0], found[1])
	both, half := pairs[0], YMM()
	x.or(pairs[1], both, both)
	if x.ternary {
		VEXTRACTI64X4(U8(1), both, half)
		x.or(half, both.AsY(), both.AsY())
	}
	VPERMQ(U8(0x4e), both.AsY(), half)
	x.or(half, both.AsY(), both.AsY())
	for i, name := range []string{"fromB", "fromC"} {
		result := GP64()
		VPEXTRQ(U8(i), both.AsX(), result)
		Store(result, Return(name))
	}
	finish()
}
