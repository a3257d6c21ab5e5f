package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"

	"lifeboard/bitgrid/internal/geometry"
)

// emitNEON writes sweeps as arm64 assembly. R0 and R1 are where the two cursors
// start, R2 the bytes from the first vector to the last, and R3 the rule.
func emitNEON(all []sweeps) []byte {
	out := bytes.NewBufferString(header + "//go:build !purego\n\n#include \"textflag.h\"\n")
	const begin = `
	MOVD vectors+24(FP), R2
	SUB $1, R2
	LSL $4, R2
	MOVD rule+40(FP), R3
	VEOR V31.B16, V31.B16, V31.B16
`
	for _, s := range all {
		fmt.Fprintf(out, `
// func step%[1]sNEON(window []uint64, vectors, words int, rule *Rule, hints *Hints)
TEXT ·step%[1]sNEON(SB), NOSPLIT, $0-56%[2]s	MOVD window_base+0(FP), R0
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
// func spin%[1]sNEON(block []uint64, vectors, generations int, rule *Rule, wrap, shape uint)
TEXT ·spin%[1]sNEON(SB), NOSPLIT, $0-64%[2]s	MOVD block_base+0(FP), R0
	ADD $%[3]d, R0, R1
	MOVD wrap+48(FP), R4
	VDUP R4, V30.D2
	NEG R4, R4
	VDUP R4, V29.D2
	MOVD generations+32(FP), R4
	MOVD shape+56(FP), R10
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
	}
	return out.Bytes()
}

func neonSweep(label string, s *sweep) string {
	registers := allocate(s)
	lines := func(code []instruction) []byte { return neonLines(code, registers) }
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
`, label, lines(s.tail), lines(s.head), lines(s.pair[0]), lines(s.pair[1]), lines(s.close[0]), lines(s.close[1]))
}

// A form is given the result, two inputs, an offset in words, a cursor and the table.
var neonForms = map[opcode]string{
	opAnd:        "VAND V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	opOr:         "VORR V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	opXor:        "VEOR V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	opAndNot:     "WORD $(0x4e601c00 | %[3]d<<16 | %[2]d<<5 | %[1]d) // BIC, which the assembler lacks",
	opShiftUp:    "VSHL $1, V%[2]d.D2, V%[1]d.D2",
	opShiftDown:  "VUSHR $1, V%[2]d.D2, V%[1]d.D2",
	opCarryUp:    "VSHL $63, V%[2]d.D2, V%[1]d.D2",
	opCarryDown:  "VUSHR $63, V%[2]d.D2, V%[1]d.D2",
	opWrapUp:     "WORD $(0x6ee04400 | 30<<16 | %[2]d<<5 | %[1]d) // USHL, likewise",
	opWrapDown:   "WORD $(0x6ee04400 | 29<<16 | %[2]d<<5 | %[1]d)",
	opLanesUp:    "VEXT $8, V%[2]d.B16, V31.B16, V%[1]d.B16",
	opLanesDown:  "VEXT $8, V31.B16, V%[2]d.B16, V%[1]d.B16",
	opRotateUp:   "VEXT $8, V%[2]d.B16, V%[2]d.B16, V%[1]d.B16",
	opRotateDown: "VEXT $8, V%[2]d.B16, V%[2]d.B16, V%[1]d.B16",
	opLoad:       "FMOVQ (8*%[4]d)(%[5]s), F%[1]d",
	opStore:      "FMOVQ F%[2]d, (8*%[4]d)(%[5]s)",
	opTerm:       "FMOVQ (64*%[6]d)(R3), F%[1]d",
}

func neonLines(code []instruction, register map[value]int) (text []byte) {
	for _, in := range code {
		cursor := map[bool]string{false: "R5", true: "R6"}[in.at.far]
		text = fmt.Appendf(text, "\t"+neonForms[in.op]+"\n", register[in.dst], register[in.a], register[in.b], in.at.offset(2), cursor, in.table)
	}
	return text
}

// allocate gives each value one of the first 29 vector registers, from where it is
// made to where it is last read. Those that outlive the head keep theirs
// throughout, as the loop may come back to them.
func allocate(s *sweep) map[value]int {
	code, opening := s.from(0), len(s.tail)+len(s.head)
	lastRead := map[value]int{}
	for i, in := range code {
		for _, v := range in.inputs() {
			lastRead[v] = i
		}
	}
	for _, in := range code[:opening] {
		if lastRead[in.dst] >= opening {
			lastRead[in.dst] = len(code)
		}
	}
	register := map[value]int{}
	var holds [29]value
	for i, in := range code {
		if _, placed := register[in.dst]; placed || in.op == opStore {
			continue
		}
		free := slices.IndexFunc(holds[:], func(v value) bool { return lastRead[v] <= i })
		if free < 0 {
			log.Fatal("a sweep needs too many registers")
		}
		holds[free], register[in.dst] = in.dst, free
	}
	return register
}
