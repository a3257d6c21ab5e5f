package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/kernel/geometry"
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

// Keep and Spread take little of the time, and AVX-512 uses those of AVX2.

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

func (x extension) emitShuffle() {
	routine("shuffle"+x.name, "(block *Scratch, rows int, swaps []Swap)")
	block, rows := number("block"), number("rows")
	swaps := func(label string, rows int) {
		swap := base("swaps")
		repeat(label, length("swaps"), 1, func() {
			column := func(field int) reg.Register {
				start := times(8*geometry.ScratchRows, Mem{Base: swap, Disp: field})
				ADDQ(block, start)
				return start
			}
			high, low := column(0), column(8)
			shift, mask := x.broadcast(Mem{Base: swap, Disp: 16}), x.broadcast(Mem{Base: swap, Disp: 24})
			for at := 0; at < 8*rows; at += x.bytes() {
				x.swap(Mem{Base: high, Disp: at}, Mem{Base: low, Disp: at}, shift, mask)
			}
			ADDQ(U8(32), swap)
		})
		finish()
	}
	CMPQ(rows, U8(geometry.MaxLanes))
	JLE(LabelRef("few"))
	swaps("many", geometry.ScratchRows)
	Label("few")
	swaps("swap", geometry.MaxLanes)
}

// swap exchanges the bits under a mask in one vector with those a shift higher in another.
func (x extension) swap(high, low Mem, shift, mask Op) {
	h, l, difference := x.copyOf(high), x.copyOf(low), x.vector()
	if VPSRLVQ(shift, h, difference); x.ternary {
		VPTERNLOGQ(U8(0x28), mask, l, difference)
	} else {
		x.xor(l, difference, difference)
		x.and(mask, difference, difference)
	}
	x.xor(difference, l, l)
	VPSLLVQ(shift, difference, difference)
	x.xor(difference, h, h)
	x.move(l, low)
	x.move(h, high)
}

func emitSpread() {
	const columnBytes = 8 * geometry.ScratchRows
	routine("spreadAVX2", "(to []uint64, stride int, from []uint64, rows, shift int)")
	to, from, stride, up := base("to"), base("from"), times(8, number("stride")), numberOf(U32(64))
	SUBQ(number("shift"), up)
	down, upward := avx2.broadcast(number("shift")), avx2.broadcast(up)
	repeat("quad", number("rows"), geometry.Quad, func() {
		var words []reg.VecVirtual
		for word := range geometry.Quad {
			v, next := avx2.copyOf(Mem{Base: from, Disp: word * columnBytes}), avx2.copyOf(Mem{Base: from, Disp: (word + 1) * columnBytes})
			VPSRLVQ(down, v, v)
			VPSLLVQ(upward, next, next)
			VPOR(next, v, v)
			words = append(words, v)
		}
		for _, row := range avx2.deinterleaver()(words) {
			VMOVDQU(row, Mem{Base: to})
			ADDQ(stride, to)
		}
		ADDQ(U8(quadBytes), from)
	})
	finish()
}
