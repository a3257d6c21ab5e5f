package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"
)

// emitNEON writes sweeps of two pairs a round as arm64 assembly, two rows at a time.
func emitNEON(sweeps []sweep) []byte {
	out := bytes.NewBufferString(header + "//go:build !purego\n\n#include \"textflag.h\"\n")
	for _, s := range sweeps {
		registers := allocate(s)
		lines := func(code []instruction) []byte { return neonLines(code, registers) }
		fmt.Fprintf(out, `
// func %[1]sNEON(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)
TEXT ·%[1]sNEON(SB), NOSPLIT, $0-64
	MOVD window_base+0(FP), R0
	MOVD words+24(FP), R1
	MOVD rows+32(FP), R2
	MOVD rule+40(FP), R3
	SUB $1, R1
	MOVD $%[2]d, R4
	MADD R1, R0, R4, R1

row:
	MOVD R0, R5
	SUB R4, R1, R6
	SUB R4<<1, R6, R7
%[4]s
pairs:
	CMP R5, R6
	BEQ close0
%[5]s	CMP R5, R7
	BEQ close1
%[6]s	ADD $%[3]d, R5
	B pairs

close0:
%[7]s	B next

close1:
%[8]s
next:
	ADD $16, R0
	ADD $16, R1
	SUBS $2, R2
	BGT row
	RET
`, s.name, 8*stride, 32*stride, lines(s.open), lines(s.pair[0]), lines(s.pair[1]), lines(s.close[0]), lines(s.close[1]))
	}
	return out.Bytes()
}

var neonForms = map[opcode]string{
	opAnd:       "VAND V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	opOr:        "VORR V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	opXor:       "VEOR V%[3]d.B16, V%[2]d.B16, V%[1]d.B16",
	opAndNot:    "WORD $(0x4e601c00 | %[3]d<<16 | %[2]d<<5 | %[1]d) // BIC, which the assembler lacks",
	opShiftUp:   "VSHL $1, V%[2]d.D2, V%[1]d.D2",
	opShiftDown: "VUSHR $1, V%[2]d.D2, V%[1]d.D2",
	opLoad:      "FMOVQ (8*%[4]d)(R5), F%[1]d",
	opLoadLast:  "FMOVQ (8*%[4]d)(R1), F%[1]d",
	opTerm:      "FMOVQ (64*%[4]d)(R3), F%[1]d",
	opStore:     "FMOVQ F%[2]d, (8*%[4]d)(R5)",
}

func neonLines(code []instruction, register map[value]int) (text []byte) {
	for _, in := range code {
		text = fmt.Appendf(text, "\t"+neonForms[in.op]+"\n", register[in.dst], register[in.a], register[in.b], in.offset)
	}
	return text
}

// allocate gives each value one of the 32 vector registers, from where it is
// made to where it is last read. Those that outlive the opening part keep
// theirs throughout, as the loop may come back to them.
func allocate(s sweep) map[value]int {
	code := s.all()
	lastRead := map[value]int{}
	for i, in := range code {
		for _, v := range in.inputs() {
			lastRead[v] = i
		}
	}
	for _, in := range s.open {
		if lastRead[in.dst] >= len(s.open) {
			lastRead[in.dst] = len(code)
		}
	}
	register := map[value]int{}
	var holds [32]value
	for i, in := range code {
		if _, placed := register[in.dst]; placed || in.op == opStore {
			continue
		}
		free := slices.IndexFunc(holds[:], func(v value) bool { return lastRead[v] <= i })
		if free < 0 {
			log.Fatalf("%s needs more than 32 registers", s.name)
		}
		holds[free], register[in.dst] = in.dst, free
	}
	return register
}
