package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// atOnce is how many tiles fit in the registers.
const atOnce = 3

// emitPass writes the routine that advances sparse tiles by a whole pass, each in two registers.
func (x extension) emitPass(life circuit.Circuit) {
	routine("passLife"+x.name, "(tiles []*Tile, phase int, changed *Directions, live *uint32)")
	tiles, changed, live, from := base("tiles"), number("changed"), number("live"), times(phaseBytes, number("phase"))
	to := numberOf(from)
	XORQ(U32(phaseBytes), to)
	apart := x.permutation(func(row int) int { return row%16*2 + row/16 })
	together := x.permutation(func(row int) int { return row%2*16 + row/2 })
	code := life.InRegisters(halo)
	loads, gates, stores := code[:2], code[2:len(code)-2], code[len(code)-2:]

	// Each gate waits for the one before it, so the gates of several tiles take turns. Each tile lags a part of a
	// generation behind the one before it, so that they do not all need the most registers at the same time.
	advance := func(count int) {
		pointers, sweepers := make([]reg.Register, count), make([]x86Sweeper, count)
		for i := range count {
			pointers[i] = numberOf(Mem{Base: tiles, Disp: 8 * i})
			rows := apart(x.withHalo(pointers[i], from, 0), x.withHalo(pointers[i], from, 1))
			either, alive := x.vector(), K()
			x.or(rows[0], rows[1], either)
			VPTESTMD(either, either, alive)
			KMOVD(alive, Mem{Base: live, Disp: rowBytes * i})
			sweepers[i] = x86Sweeper{extension: x, narrow: true, operands: map[circuit.Value]Op{loads[0].Dst: rows[0], loads[1].Dst: rows[1]}}
		}
		lag := len(gates) / halo / count
		for turn := range len(gates) + lag*count {
			for i := range sweepers {
				if at := turn - lag*i; at >= 0 && at < len(gates) {
					sweepers[i].emit(gates[at:at+1], code[len(loads)+at+1:])
				}
			}
		}
		for i, e := range sweepers {
			var differences [2]Op
			for part, cells := range together(e.operands[stores[0].A], e.operands[stores[1].A]) {
				differences[part] = x.storePart(cells, indexed(pointers[i], to), part)
			}
			x.directionsAVX512(differences[0], differences[1], Mem{Base: changed, Disp: 2 * i})
		}
	}
	left := length("tiles")
	for count := atOnce; count > 0; count-- {
		label := fmt.Sprint("tiles", count)
		Label(label)
		CMPQ(left, U8(count))
		JLT(LabelRef(label + "Done"))
		advance(count)
		ADDQ(U8(8*count), tiles)
		ADDQ(U8(2*count), changed)
		ADDQ(U8(rowBytes*count), live)
		SUBQ(U8(count), left)
		JMP(LabelRef(label))
		Label(label + "Done")
	}
	finish()
}

// permutation returns what puts the rows of two vectors in another order, given the source of each.
func (x extension) permutation(source func(row int) int) func(first, second Op) [2]Op {
	return func(first, second Op) (halves [2]Op) {
		for half := range halves {
			halves[half] = x.copyOf(x.table(func(lane int) uint32 { return uint32(source(16*half + lane)) }))
			VPERMI2D(second, first, halves[half])
		}
		return halves
	}
}
