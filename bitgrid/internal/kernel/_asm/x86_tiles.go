package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/kernel/geometry"
)

// These routines move four sparse tiles into and out of a block. A tile's rows are 32 bits each, and
// fill two or four vectors, its parts. Eight parts are transposed at a time, into eight vectors of the block.

const (
	side, halo = geometry.SparseSide, geometry.SparsePass

	// The sizes and offsets in a kernel.Tile. With what the engine adds, it takes tileLines of the cache.
	rowBytes, phaseBytes, nearAt, tileLines = 4, 128, 256, 6

	ownColumns  = (1<<side - 1) << halo
	westColumns = (1<<halo - 1) << halo
	eastColumns = (1<<halo - 1) << side
)

// The directions, as package kernel numbers them.
const (
	northWest = iota
	north
	northEast
	west
	east
	southWest
	south
	southEast
)

func (x extension) parts() int { return phaseBytes / x.bytes() }

// partAt returns which tile and which of its parts is the i-th of the eight in a round.
func (x extension) partAt(round, i int) (tile, part int) {
	return i>>2<<1 | i&1, i>>1&1*x.parts()/2 + round
}

var tables = map[[16]uint32]Mem{}

// table returns a vector whose lanes of 32 bits are given by a function.
func (x extension) table(lane func(int) uint32) Mem {
	var lanes [16]uint32
	for i := range 2 * x.lanes {
		lanes[i] = lane(i)
	}
	if _, ok := tables[lanes]; !ok {
		tables[lanes] = GLOBL(fmt.Sprint("table", len(tables)), RODATA|NOPTR)
		for i, value := range lanes {
			DATA(4*i, U32(value))
		}
	}
	return tables[lanes]
}

// when returns a value if a condition holds, and otherwise 0.
func when(condition bool, value uint32) uint32 {
	if condition {
		return value
	}
	return 0
}

// transposeQuads transposes each square of four rows in four vectors.
func (x extension) transposeQuads(v []reg.VecVirtual) {
	for q := range slices.Chunk(v, 4) {
		for stage, ops := range [][2]func(...Op){{VPUNPCKLDQ, VPUNPCKHDQ}, {VPUNPCKLQDQ, VPUNPCKHQDQ}} {
			for _, i := range []int{0, 2 >> stage} {
				j, low, high := i+1<<stage, x.vector(), x.vector()
				ops[0](q[j], q[i], low)
				ops[1](q[j], q[i], high)
				q[i], q[j] = low, high
			}
		}
		q[1], q[2] = q[2], q[1]
	}
}

// exchangeQuads is the rest of the way from eight parts to vectors of the block, or the first of the way back.
func (x extension) exchangeQuads(v []reg.VecVirtual, back bool) {
	// With AVX-512, these are the bits of the lane that each lane of two vectors comes from, the lowest first.
	bits := map[bool][5]int{false: {0, 3, 1, 4, 2}, true: {0, 2, 4, 1, 3}}[back]
	var sources [2]reg.VecVirtual
	for half := 0; half < 2 && x.ternary; half++ {
		sources[half] = x.copyOf(x.table(func(lane int) (source uint32) {
			for i, bit := range bits {
				source |= uint32(16*half+lane) >> i & 1 << bit
			}
			return source
		}))
	}
	for i := range 4 {
		first, second := v[i], v[4+i]
		if x.ternary {
			v[4+i] = x.copyOf(first)
			VPERMT2D(second, sources[0], v[i])
			VPERMT2D(second, sources[1], v[4+i])
		} else {
			v[i], v[4+i] = YMM(), YMM()
			VPERM2I128(U8(0x20), second, first, v[i])
			VPERM2I128(U8(0x31), second, first, v[4+i])
		}
	}
}

// eachFour repeats some code for each four of the tiles, and moves on to the next 64 rows of the block.
func eachFour(body func(block, tiles, phase reg.Register)) {
	block, tiles, phase := number("block"), base("tiles"), times(phaseBytes, number("phase"))
	repeat("four", length("tiles"), 4, func() {
		body(block, tiles, phase)
		ADDQ(U8(4*8), tiles)
		ADDQ(U32(64*8), block)
	})
	finish()
}

func (x extension) emitPack() {
	routine("pack"+x.name, "(block *Cells, tiles []*Tile, phase int, live *uint32)")
	live := number("live")
	eachFour(func(block, tiles, phase reg.Register) {
		all := x.zero()
		for round := range x.parts() / 2 {
			vectors := make([]reg.VecVirtual, 8)
			for i := range vectors {
				tile, part := x.partAt(round, i)
				vectors[i] = x.withHalo(numberOf(Mem{Base: tiles, Disp: 8 * tile}), phase, part)
			}
			x.transposeQuads(vectors)
			x.exchangeQuads(vectors, false)
			for i, v := range vectors {
				if x.move(v, Mem{Base: block, Disp: (8*round + i) * x.bytes()}); i%2 == 1 {
					x.merge(vectors[i-1], v, all)
				}
			}
		}
		VMOVDQU(x.mergeLanes(all), Mem{Base: live})
		ADDQ(U8(4*rowBytes), live)
	})
}

// mergeLanes merges the words in each half of a vector, and returns those two words.
func (x extension) mergeLanes(v reg.VecVirtual) Op {
	other := x.vector()
	VPSHUFD(U8(0x4e), v, other)
	x.or(other, v, v)
	if x.ternary {
		VPERMQ(U8(0x4e), v, other)
		x.or(other, v, v)
		VSHUFI64X2(U8(0x08), v, v, v)
	}
	VPERMQ(U8(0x08), v, v)
	return v.AsX()
}

func emitPrefetch() {
	routine("prefetchLine", "(at uintptr)")
	PREFETCHT0(Mem{Base: number("at")})
	RET()

	routine("prefetchX86", "(later, next *[4]*Tile, phase int)")
	later, next, phase := number("later"), number("next"), times(phaseBytes, number("phase"))
	for tile := range 4 {
		t := numberOf(Mem{Base: later, Disp: 8 * tile})
		for line := range tileLines {
			PREFETCHT0(Mem{Base: t, Disp: 64 * line})
		}
		t = numberOf(Mem{Base: next, Disp: 8 * tile})
		for direction := range 8 {
			cells := indexed(numberOf(Mem{Base: t, Disp: nearAt + 8*direction}), phase)
			if direction >= west {
				PREFETCHT0(cells)
			}
			if direction <= east {
				PREFETCHT0(cells.Offset(64))
			}
		}
	}
	RET()
}

// withHalo returns a part of a tile, with the cells of the tiles around it.
func (x extension) withHalo(tile, phase reg.Register, part int) reg.VecVirtual {
	near := func(direction int) reg.Register { return numberOf(Mem{Base: tile, Disp: nearAt + 8*direction}) }
	join := func(cells, spare Op, offset int, west, centre, east reg.Register) {
		shift := func(instruction func(...Op), of reg.Register, to Op) {
			if x.ternary {
				instruction(U8(side), indexed(of, phase).Offset(offset), to)
			} else {
				x.move(indexed(of, phase).Offset(offset), to)
				instruction(U8(side), to, to)
			}
		}
		shift(VPSRLD, west, cells)
		shift(VPSLLD, east, spare)
		x.merge(indexed(centre, phase).Offset(offset), spare, cells)
	}
	// Writing the start of a vector clears the rest. avo does not know that, and would keep each such register for the whole routine. So there is one.
	start, whole := reg.X14, map[bool]Op{false: reg.Y14, true: reg.Z14}[x.ternary]
	cells := x.vector()
	join(cells, x.vector(), part*x.bytes(), near(west), tile, near(east))
	switch part {
	case 0:
		join(start, XMM(), side*rowBytes, near(northWest), near(north), near(northEast))
		x.or(whole, cells, cells)
	case x.parts() - 1:
		join(start, XMM(), (halo-1)*rowBytes, near(southWest), near(south), near(southEast))
		if x.ternary {
			VALIGNQ(U8(2), whole, whole, whole)
		} else {
			VPERMQ(U8(0x4e), whole, whole)
		}
		x.or(whole, cells, cells)
	}
	return cells
}

func (x extension) emitUnpack() {
	routine("unpack"+x.name, "(tiles []*Tile, phase int, block *Cells, changed *Directions)")
	changed := number("changed")
	var room Mem
	if !x.ternary { // which has too few registers for the differences
		room = x.locals(4 * x.parts())
	}
	eachFour(func(block, tiles, phase reg.Register) {
		for tile, parts := range x.unpackFour(block, tiles, phase, room) {
			if to := (Mem{Base: changed, Disp: 2 * tile}); x.ternary {
				x.directionsAVX512(parts[0], parts[1], to)
			} else {
				x.directionsAVX2(parts, to)
			}
		}
		ADDQ(U8(4*2), changed)
	})
}

// storePart stores a part of some rows without its halo, and returns how it differs from what was there.
func (x extension) storePart(cells Op, rows Mem, part int) Op {
	to, difference := rows.Offset(part*x.bytes()), x.vector()
	x.and(x.table(func(lane int) uint32 { return when(uint(part*2*x.lanes+lane-halo) < side, ownColumns) }), cells, cells)
	x.xor(to, cells, difference)
	x.move(cells, to)
	return difference
}

// unpackFour stores four tiles, and returns how each of their parts differs from what was there.
func (x extension) unpackFour(block, tiles, phase reg.Register, room Mem) (differences [4][4]Op) {
	for round := range x.parts() / 2 {
		vectors := make([]reg.VecVirtual, 8)
		for i := range vectors {
			vectors[i] = x.copyOf(Mem{Base: block, Disp: (8*round + i) * x.bytes()})
		}
		x.exchangeQuads(vectors, true)
		x.transposeQuads(vectors)
		for i, cells := range vectors {
			tile, part := x.partAt(round, i)
			difference := x.storePart(cells, indexed(numberOf(Mem{Base: tiles, Disp: 8 * tile}), phase), part)
			if differences[tile][part] = difference; !x.ternary {
				differences[tile][part] = room.Offset((tile*x.parts() + part) * x.bytes())
				x.move(difference, differences[tile][part])
			}
		}
	}
	return differences
}

// directionsAVX512 stores the directions in which a tile has changed. It tests each half of each row, and then groups of those bits.
func (x extension) directionsAVX512(upper, lower Op, to Mem) {
	// Outer has the top rows twice, for the corners and for the middle, and then the bottom rows twice.
	all, outer := x.vector(), x.copyOf(x.table(func(lane int) uint32 { return uint32([]int{halo, side, 0}[lane/(2*halo)] + lane%halo) }))
	x.or(upper, lower, all)
	VPERMI2D(lower, upper, outer)
	ofAll, ofOuter, bits := K(), K(), GP64()
	VPTESTMW(x.table(func(int) uint32 { return westColumns | eastColumns }), all, ofAll)
	VPTESTMW(x.table(func(lane int) uint32 { return []uint32{westColumns | eastColumns, ownColumns}[lane/halo%2] }), outer, ofOuter)
	KUNPCKDQ(ofOuter, ofAll, ofOuter)
	KMOVQ(ofOuter, bits)
	const low, high, both, next = 0b010101, 0b101010, 0b111111, 2 * halo
	groups := [8]uint64{low, both << next, high, 0x55555555 << 32, 0xaaaaaaaa << 32, low << (2 * next), both << (3 * next), high << (2 * next)}
	VPTESTMQ(x.table(func(lane int) uint32 { return uint32(groups[lane/2] >> (lane % 2 * 32)) }), x.broadcast(bits), ofOuter)
	KMOVW(ofOuter, to)
	VPTESTMD(all, all, ofAll)
	KORTESTW(ofAll, ofAll)
	SETNE(to.Offset(1))
}

// directionsAVX2 does the same. It merges the top rows into one, and likewise the bottom rows, and all rows.
func (x extension) directionsAVX2(parts [4]Op, to Mem) {
	top, bottom, all := x.copyOf(parts[0]), x.copyOf(parts[3]), YMM()
	VPOR(top, bottom, all)
	x.merge(parts[1], parts[2], all)
	VPAND(x.table(func(row int) uint32 { return when(row < 2*halo, ownColumns) }), top, top)
	VPAND(x.table(func(row int) uint32 { return when(24+row >= side, ownColumns) }), bottom, bottom)
	fold := func(low, high func(...Op), a, b Op) reg.VecVirtual {
		one, other := YMM(), YMM()
		low(b, a, one)
		high(b, a, other)
		VPOR(other, one, one)
		return one
	}
	merged, swapped := fold(VPUNPCKLQDQ, VPUNPCKHQDQ, fold(VPUNPCKLDQ, VPUNPCKHDQ, top, bottom), fold(VPUNPCKLDQ, VPUNPCKHDQ, all, all)), YMM()
	VPERMQ(U8(0x4e), merged, swapped)
	VPOR(swapped, merged, merged) // each half is now top, bottom, all, all
	VPTEST(merged, merged)
	SETNE(to.Offset(1))
	VPERMILPS(x.table(func(direction int) uint32 { return []uint32{0, 0, 0, 2, 2, 1, 1, 1}[direction] }), merged, merged)
	columns := []uint32{westColumns, ownColumns, eastColumns, westColumns, eastColumns, westColumns, ownColumns, eastColumns}
	VPAND(x.table(func(direction int) uint32 { return columns[direction] }), merged, merged)
	VPCMPGTD(x.table(func(int) uint32 { return 0 }), merged, merged)
	bits := GP32()
	VMOVMSKPS(merged, bits)
	MOVB(bits.As8(), to)
}
