package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// emitNEON writes sweeps as arm64 assembly. The cursors are in the registers that step_arm64.h
// names, and R2 has the bytes from the first vector to the last.
func emitNEON(s sweeps) []byte {
	out := bytes.NewBufferString(header + "//go:build !purego\n\n#include \"textflag.h\"\n#include \"go_asm.h\"\n#include \"step_arm64.h\"\n")
	const begin = `
	SUB $1, R2
	LSL $4, R2
	VEOR V31.B16, V31.B16, V31.B16
`
	fmt.Fprintf(out, `
// func step%[1]sNEON(w *Window)
TEXT ·step%[1]sNEON(SB), NOSPLIT, $0-8
	MOVD w+0(FP), R0
	MOVD Window_vectors(R0), R2%[2]s	BEFORE_FIRST_WORD
	CBNZ R1, backward
`, s.name, begin)
	for i, label := range []string{"forward", "backward"} {
		fmt.Fprintf(out, "\n%[1]s:\n\tNEXT_WORD\n%[2]s\n%[1]sWord:\n\tNEXT_WORD\n%[3]s\tCMP AT, END\n\tBNE %[1]sWord\n\tRET\n",
			label, neonSweep(label+"First", s.first[i]), neonSweep(label+"Inner", s.inner[i]))
	}

	fmt.Fprintf(out, `
// func stepBlock%[1]sNEON(block []uint64, vectors, generations int, wrap, shape uint)
TEXT ·stepBlock%[1]sNEON(SB), NOSPLIT, $0-56
	MOVD vectors+24(FP), R2%[2]s	MOVD block_base+0(FP), R0
	ADD $%[3]d, R0, R1
	MOVD wrap+40(FP), R4
	VDUP R4, V30.D2
	NEG R4, R4
	VDUP R4, V29.D2
	MOVD generations+32(FP), R4
	MOVD shape+48(FP), R5
`, s.name, begin, 8*geometry.BlockWords)
	for shape := 1; shape < len(s.blocks); shape++ {
		fmt.Fprintf(out, "\tCMP $%[1]d, R5\n\tBEQ shape%[1]d\n", shape)
	}
	for shape, words := range s.blocks {
		fmt.Fprintf(out, "\nshape%d:\n", shape)
		for word, column := range words {
			out.WriteString("\tMOVD R0, CENTRE\n\tMOVD R1, RESULT\n" + neonSweep(fmt.Sprint("shape", shape, "Word", word), column))
		}
		fmt.Fprintf(out, "\tMOVD R0, R7\n\tMOVD R1, R0\n\tMOVD R7, R1\n\tSUBS $1, R4\n\tBGT shape%d\n\tRET\n", shape)
	}
	return out.Bytes()
}

var neonCursors = [circuit.Cursors]string{"RESULT", "CENTRE", "AHEAD", "LAST", "SPARE"}

func neonSweep(label string, s *circuit.Sweep) string {
	registers := allocate(s)
	onCursors := func(instruction string) (text string) {
		for _, c := range s.Cursors() {
			text += fmt.Sprintf("\t%s, %s\n", instruction, neonCursors[c])
		}
		return text
	}
	lines := func(code []circuit.Instruction) (text string) {
		for _, in := range code {
			if seek, ok := map[circuit.Op]string{circuit.ToLast: "ADD R2", circuit.ToFirst: "SUB R2"}[in.Op]; ok {
				text += onCursors(seek)
			} else {
				text += fmt.Sprintf("\t"+neonForms[in.Op]+"\n", registers[in.Dst], registers[in.A], registers[in.B], in.At.Offset(2), neonCursors[in.At.Cursor])
			}
		}
		return text
	}
	lastPairs := "\tADD R2, CENTRE, R7\n\tSUB $48, R7, R14\n\tSUB $16, R7\n"
	if s.Way < 0 {
		lastPairs = "\tADD $48, CENTRE, R14\n\tADD $16, CENTRE, R7\n"
	}
	return fmt.Sprintf(`%[2]s
%[1]sPairs:
	CMP CENTRE, R7
	BEQ %[1]sClose0
%[3]s	CMP CENTRE, R14
	BEQ %[1]sClose1
%[4]s	B %[1]sPairs

%[1]sClose0:
%[5]s	B %[1]sDone

%[1]sClose1:
%[6]s
%[1]sDone:
`, label, lastPairs+lines(s.Head), lines(s.Pair[0]), lines(s.Pair[1])+onCursors(fmt.Sprint("ADD $", 64*s.Way)), lines(s.Close[0]), lines(s.Close[1]))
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

// allocate gives each value one of the first 29 vector registers, from where it is
// made to where it is last read. Those that outlive the head keep theirs
// throughout, as the loop may come back to them.
func allocate(s *circuit.Sweep) map[circuit.Value]int {
	code, opening := s.From(0), len(s.Head)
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
		if _, placed := register[in.Dst]; placed || in.Dst == 0 {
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
