package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// emitNEON writes sweeps as arm64 assembly. R0 and R1 are where the two cursors
// start, and R2 the bytes from the first vector to the last.
func emitNEON(s sweeps) []byte {
	out := bytes.NewBufferString(header + "//go:build !purego\n\n#include \"textflag.h\"\n")
	const begin = `
	MOVD vectors+24(FP), R2
	SUB $1, R2
	LSL $4, R2
	VEOR V31.B16, V31.B16, V31.B16
`
	fmt.Fprintf(out, `
// func step%[1]sNEON(window []uint64, vectors, words int, hints *Hints)
TEXT ·step%[1]sNEON(SB), NOSPLIT, $0-48%[2]s	MOVD window_base+0(FP), R0
	MOVD words+32(FP), R4
	MOVD $%[3]d, R9
	MADD R4, R0, R9, R1
%[4]s	SUB $1, R4

word:
	ADD R9, R0
%[5]s	SUBS $1, R4
	BGT word
	RET
`, s.name, begin, 8*stride, neonSweep("first", s.first), neonSweep("inner", s.inner))

	fmt.Fprintf(out, `
// func stepBlock%[1]sNEON(block []uint64, vectors, generations int, wrap, shape uint)
TEXT ·stepBlock%[1]sNEON(SB), NOSPLIT, $0-56%[2]s	MOVD block_base+0(FP), R0
	ADD $%[3]d, R0, R1
	MOVD wrap+40(FP), R4
	VDUP R4, V30.D2
	NEG R4, R4
	VDUP R4, V29.D2
	MOVD generations+32(FP), R4
	MOVD shape+48(FP), R10
`, s.name, begin, 8*geometry.BlockWords)
	for shape := 1; shape < len(s.blocks); shape++ {
		fmt.Fprintf(out, "\tCMP $%[1]d, R10\n\tBEQ shape%[1]d\n", shape)
	}
	for shape, words := range s.blocks {
		fmt.Fprintf(out, "\nshape%d:\n", shape)
		for word, column := range words {
			out.WriteString(neonSweep(fmt.Sprint("shape", shape, "Word", word), column))
		}
		fmt.Fprintf(out, "\tMOVD R0, R9\n\tMOVD R1, R0\n\tMOVD R9, R1\n\tSUBS $1, R4\n\tBGT shape%d\n\tRET\n", shape)
	}
	return out.Bytes()
}

func neonSweep(label string, s *circuit.Sweep) string {
	registers := allocate(s)
	lines := func(code []circuit.Instruction) []byte { return neonLines(code, registers) }
	return fmt.Sprintf(`	ADD R2, R0, R5
	ADD R2, R1, R6
	SUB $16, R5, R7
	SUB $48, R5, R8
%[2]s	MOVD R0, R5
	MOVD R1, R6
%[3]s
%[1]sPairs:
	CMP R5, R7
	BEQ %[1]sClose0
%[4]s	CMP R5, R8
	BEQ %[1]sClose1
%[5]s	ADD $64, R5
	ADD $64, R6
	B %[1]sPairs

%[1]sClose0:
%[6]s	B %[1]sDone

%[1]sClose1:
%[7]s
%[1]sDone:
`, label, lines(s.Tail), lines(s.Head), lines(s.Pair[0]), lines(s.Pair[1]), lines(s.Close[0]), lines(s.Close[1]))
}

// A form is given the result, two inputs, an offset in words and a cursor.
var neonForms = map[circuit.Op]string{
	circuit.And:        "VAND V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	circuit.Or:         "VORR V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	circuit.Xor:        "VEOR V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	circuit.AndNot:     "WORD $(0x4e601c00 | %[3]d<<16 | %[2]d<<5 | %[1]d) // BIC, which the assembler lacks",
	circuit.ShiftUp:    "VSHL $1, V%[2]d.D2, V%[1]d.D2",
	circuit.ShiftDown:  "VUSHR $1, V%[2]d.D2, V%[1]d.D2",
	circuit.CarryUp:    "VSHL $63, V%[2]d.D2, V%[1]d.D2",
	circuit.CarryDown:  "VUSHR $63, V%[2]d.D2, V%[1]d.D2",
	circuit.WrapUp:     "WORD $(0x6ee04400 | 30<<16 | %[2]d<<5 | %[1]d) // USHL, likewise",
	circuit.WrapDown:   "WORD $(0x6ee04400 | 29<<16 | %[2]d<<5 | %[1]d)",
	circuit.LanesUp:    "VEXT $8, V%[2]d.B16, V31.B16, V%[1]d.B16",
	circuit.LanesDown:  "VEXT $8, V31.B16, V%[2]d.B16, V%[1]d.B16",
	circuit.RotateUp:   "VEXT $8, V%[2]d.B16, V%[2]d.B16, V%[1]d.B16",
	circuit.RotateDown: "VEXT $8, V%[2]d.B16, V%[2]d.B16, V%[1]d.B16",
	circuit.Load:       "FMOVQ (8*%[4]d)(%[5]s), F%[1]d",
	circuit.Store:      "FMOVQ F%[2]d, (8*%[4]d)(%[5]s)",
}

func neonLines(code []circuit.Instruction, register map[circuit.Value]int) (text []byte) {
	for _, in := range code {
		cursor := map[bool]string{false: "R5", true: "R6"}[in.At.Far]
		text = fmt.Appendf(text, "\t"+neonForms[in.Op]+"\n", register[in.Dst], register[in.A], register[in.B], in.At.Offset(2), cursor)
	}
	return text
}

// allocate gives each value one of the first 29 vector registers, from where it is
// made to where it is last read. Those that outlive the head keep theirs
// throughout, as the loop may come back to them.
func allocate(s *circuit.Sweep) map[circuit.Value]int {
	code, opening := s.From(0), len(s.Tail)+len(s.Head)
	lastRead := map[circuit.Value]int{}
	for i, in := range code {
		for _, v := range in.Inputs() {
			lastRead[v] = i
		}
	}
	for _, in := range code[:opening] {
		if lastRead[in.Dst] >= opening {
			lastRead[in.Dst] = len(code)
		}
	}
	register := map[circuit.Value]int{}
	var holds [29]circuit.Value
	for i, in := range code {
		if _, placed := register[in.Dst]; placed || in.Op == circuit.Store {
			continue
		}
		free := slices.IndexFunc(holds[:], func(v circuit.Value) bool { return lastRead[v] <= i })
		if free < 0 {
			log.Fatal("a sweep needs too many registers")
		}
		holds[free], register[in.Dst] = in.Dst, free
	}
	return register
}
