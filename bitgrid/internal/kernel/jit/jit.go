// Package jit turns a sweep into machine code, as the program runs.
//
// The code is a routine of its own, which the kernel calls from assembly. It is given its
// cursors, which it leaves as they were, the bytes from the first vector to the last, and a frame. The frame
// holds the count of a wrap, and then room for vectors.
package jit

import (
	"maps"
	"slices"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// FrameVectors is the size of a frame.
const FrameVectors = 128

// A base is one of the registers that addresses count from: a cursor, or the frame.
type base = circuit.Cursor

const frame = circuit.Cursors

// An assembler writes the instructions of one kind of processor.
type assembler interface {
	// shape returns the words in a vector, and how many registers there are for vectors.
	shape() (lanes, registers int)

	load(to int, from base, bytes int)
	store(from int, to base, bytes int)
	move(to, from int)
	// compute writes any other instruction. A gate's result replaces its first input.
	compute(op circuit.Op, table uint8, to int, from [3]int)

	// seek writes a ToLast or a ToFirst.
	seek(op circuit.Op)

	// sweep wraps its parts in the loop that circuit.Sweep describes, and returns the code.
	sweep(head, pair, closing func()) []byte
}

// A Target is a kind of processor.
type Target func(used []circuit.Cursor, way int) assembler

// Compile returns the code of a sweep, or nil if its frame would be too small.
func (t Target) Compile(s *circuit.Sweep) []byte {
	c := &compiler{assembler: t(s.Cursors(), s.Way), homes: map[circuit.Value]home{}, slots: 1}
	c.lanes, c.registers = c.shape()
	var carried []circuit.Move
	for _, move := range s.Carry {
		c.settle(move.To, c.registers > 16)
		carried = append(carried, circuit.Move{To: move.To, From: move.To})
	}
	for _, v := range s.Parked {
		c.settle(v, false)
		carried = append(carried, circuit.Move{To: v, From: v})
	}
	part := func(code []circuit.Instruction, moves []circuit.Move) func() {
		return func() { c.part(code, moves) }
	}
	code := c.sweep(part(s.Head, carried), part(s.Pair[0], s.Carry), part(s.Close[0], nil))
	if c.mostSlots > FrameVectors {
		return nil
	}
	return code
}

// A home is where a value is between the parts of a sweep: a register, or else a slot of the frame.
type home struct{ register, slot int }

type compiler struct {
	assembler
	lanes     int
	registers int // that are free for temporary values
	slots     int // that the wrap and the homes take
	mostSlots int
	homes     map[circuit.Value]home
}

func (c *compiler) settle(v circuit.Value, inRegister bool) {
	if inRegister {
		c.registers--
		c.homes[v] = home{register: c.registers}
	} else {
		c.homes[v] = home{register: none, slot: c.slots}
		c.slots++
	}
}

// part writes some code, and then moves values to the homes of others, as far as it has made them.
func (c *compiler) part(code []circuit.Instruction, moves []circuit.Move) {
	a := &allocator{compiler: c, places: maps.Clone(c.homes), uses: map[circuit.Value][]int{}, holds: make([]circuit.Value, c.registers), nextSlot: c.slots}
	moves = slices.DeleteFunc(slices.Clone(moves), func(m circuit.Move) bool {
		return m.From == 0 || !slices.ContainsFunc(code, func(in circuit.Instruction) bool { return in.Dst == m.From })
	})
	for i, in := range code {
		for _, v := range in.Inputs() {
			a.uses[v] = append(a.uses[v], i)
		}
	}
	for i, m := range moves {
		a.uses[m.From] = append(a.uses[m.From], len(code)+i)
	}

	for _, in := range code {
		a.instruction(in)
	}
	for _, m := range moves {
		from, to := a.fetch(m.From)[0], c.homes[m.To]
		if to.register == none {
			c.store(from, frame, 8*c.lanes*to.slot)
		} else {
			c.move(to.register, from)
		}
		a.used(m.From)
	}
	c.mostSlots = max(c.mostSlots, a.nextSlot)
}
