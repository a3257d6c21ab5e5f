package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"strings"
)

// A rendering is a way to write sweeps as Go.
type rendering struct {
	name  string
	lanes int
	// A form is given the result, the three inputs, the table, a cursor and an offset.
	forms map[opcode]string
}

// portable has vectors of one word.
var portable = rendering{"Portable", 1, map[opcode]string{
	opAnd:        "v%[1]d := v%[2]d & v%[3]d",
	opOr:         "v%[1]d := v%[2]d | v%[3]d",
	opXor:        "v%[1]d := v%[2]d ^ v%[3]d",
	opAndNot:     "v%[1]d := v%[2]d &^ v%[3]d",
	opShiftUp:    "v%[1]d := v%[2]d << 1",
	opShiftDown:  "v%[1]d := v%[2]d >> 1",
	opCarryUp:    "v%[1]d := v%[2]d << 63",
	opCarryDown:  "v%[1]d := v%[2]d >> 63",
	opWrapUp:     "v%[1]d := v%[2]d << (wrap & 63)",
	opWrapDown:   "v%[1]d := v%[2]d >> (wrap & 63)",
	opLanesUp:    "v%[1]d := v%[2]d & 0",
	opLanesDown:  "v%[1]d := v%[2]d & 0",
	opRotateUp:   "v%[1]d := v%[2]d",
	opRotateDown: "v%[1]d := v%[2]d",
	opLoad:       "v%[1]d := %[6]s[%[7]d]",
	opStore:      "%[6]s[%[7]d] = v%[2]d",
	opTerm:       "v%[1]d := rule.terms[%[5]d][0]",
}}

// model has the vectors and gates of AVX-512.
var model = rendering{"Model", 8, map[opcode]string{
	opAnd:        "v%[1]d := gate(0xc0, v%[2]d, v%[3]d, v%[3]d)",
	opOr:         "v%[1]d := gate(0xfc, v%[2]d, v%[3]d, v%[3]d)",
	opXor:        "v%[1]d := gate(0x3c, v%[2]d, v%[3]d, v%[3]d)",
	opAndNot:     "v%[1]d := gate(0x30, v%[2]d, v%[3]d, v%[3]d)",
	opGate:       "v%[1]d := gate(%#[5]x, v%[2]d, v%[3]d, v%[4]d)",
	opShiftUp:    "v%[1]d := v%[2]d.shifted(1, 0)",
	opShiftDown:  "v%[1]d := v%[2]d.shifted(0, 1)",
	opCarryUp:    "v%[1]d := v%[2]d.shifted(63, 0)",
	opCarryDown:  "v%[1]d := v%[2]d.shifted(0, 63)",
	opWrapUp:     "v%[1]d := v%[2]d.shifted(wrap, 0)",
	opWrapDown:   "v%[1]d := v%[2]d.shifted(0, wrap)",
	opLanesUp:    "v%[1]d := align(vector{}, v%[2]d, 7)",
	opLanesDown:  "v%[1]d := align(v%[2]d, vector{}, 1)",
	opRotateUp:   "v%[1]d := align(v%[2]d, v%[2]d, 7)",
	opRotateDown: "v%[1]d := align(v%[2]d, v%[2]d, 1)",
	opLoad:       "v%[1]d := vector(%[6]s[%[7]d:])",
	opStore:      "copy(%[6]s[%[7]d:], v%[2]d[:])",
	opTerm:       "v%[1]d := vector(rule.terms[%[5]d])",
}}

func (r rendering) emit(all []sweeps) []byte {
	out := bytes.NewBufferString(header + "package kernel\n\nimport \"unsafe\"\n")
	for _, s := range all {
		name := s.name + r.name
		r.emitSweep(out, "first"+name, s.first)
		r.emitSweep(out, "inner"+name, s.inner)
		list := ""
		for shape, words := range s.blocks {
			var names []string
			for word, column := range words {
				names = append(names, fmt.Sprint("shape", shape, "Word", word, name))
				r.emitSweep(out, names[word], column)
			}
			list += "{" + strings.Join(names, ", ") + "},\n"
		}
		fmt.Fprintf(out, "\nvar sweeps%[1]s = goSweeps{first%[1]s, inner%[1]s, [4][]goSweep{\n%[2]s}}\n", name, list)
	}
	text, err := format.Source(out.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	return text
}

// emitSweep writes a sweep whose cursors are pointers to arrays. It checks their
// bounds once, at the last vector, which leaves the registers to the circuit.
func (r rendering) emitSweep(out *bytes.Buffer, name string, s *sweep) {
	declared := map[value]bool{}
	lines := func(code []instruction) string { return r.statements(code, declared) }
	var atLast, atFirst, onward string
	for _, cursor := range []string{"near", "far"} {
		reach := 0
		for _, in := range s.from(0) {
			if (in.op == opLoad || in.op == opStore) && in.at.far == (cursor == "far") {
				reach = max(reach, in.at.offset(r.lanes)+r.lanes)
			}
		}
		if reach > 0 {
			atLast += fmt.Sprintf("%[1]s := (*[%[2]d]uint64)(%[1]sWords[(vectors-1)*%[3]d:])\n", cursor, reach, r.lanes)
			atFirst += fmt.Sprintf("%[1]s = (*[%[2]d]uint64)(%[1]sWords)\n", cursor, reach)
			onward += fmt.Sprintf("%[1]s = (*[%[2]d]uint64)(unsafe.Add(unsafe.Pointer(%[1]s), %[3]d))\n", cursor, reach, 4*8*r.lanes)
		}
	}
	fmt.Fprintf(out, `
func %s(nearWords, farWords []uint64, vectors int, rule *Rule, wrap uint) {
	%s%s
	%s%s
	for ; ; vectors -= 4 {
		if vectors <= 2 {
			%s
			return
		}
		%s
		if vectors <= 4 {
			%s
			return
		}
		%s
		%s}
}
`, name, atLast, lines(s.tail), atFirst, lines(s.head), lines(s.close[0]), lines(s.pair[0]), lines(s.close[1]), lines(s.pair[1]), onward)
}

func (r rendering) statements(code []instruction, declared map[value]bool) string {
	var lines []string
	for _, in := range code {
		cursor := map[bool]string{false: "near", true: "far"}[in.at.far]
		line := fmt.Sprintf(r.forms[in.op], in.dst, in.a, in.b, in.c, in.table, cursor, in.at.offset(r.lanes))
		if declared[in.dst] {
			line = strings.Replace(line, ":=", "=", 1)
		}
		lines, declared[in.dst] = append(lines, line), true
	}
	return strings.Join(lines, "\n")
}
