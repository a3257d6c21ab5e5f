package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"strings"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// A rendering is a way to write sweeps as Go.
type rendering struct {
	name  string
	lanes int
	// A form is given the result, the three inputs, the table, a cursor and an offset.
	forms map[circuit.Op]string
}

// portable has vectors of one word.
var portable = rendering{"Portable", 1, map[circuit.Op]string{
	circuit.And:        "v%[1]d := v%[2]d & v%[3]d",
	circuit.Or:         "v%[1]d := v%[2]d | v%[3]d",
	circuit.Xor:        "v%[1]d := v%[2]d ^ v%[3]d",
	circuit.AndNot:     "v%[1]d := v%[2]d &^ v%[3]d",
	circuit.ShiftUp:    "v%[1]d := v%[2]d << 1",
	circuit.ShiftDown:  "v%[1]d := v%[2]d >> 1",
	circuit.CarryUp:    "v%[1]d := v%[2]d << 63",
	circuit.CarryDown:  "v%[1]d := v%[2]d >> 63",
	circuit.WrapUp:     "v%[1]d := v%[2]d << (wrap & 63)",
	circuit.WrapDown:   "v%[1]d := v%[2]d >> (wrap & 63)",
	circuit.LanesUp:    "v%[1]d := v%[2]d & 0",
	circuit.LanesDown:  "v%[1]d := v%[2]d & 0",
	circuit.RotateUp:   "v%[1]d := v%[2]d",
	circuit.RotateDown: "v%[1]d := v%[2]d",
	circuit.Load:       "v%[1]d := %[6]s[%[7]d]",
	circuit.Store:      "%[6]s[%[7]d] = v%[2]d",
}}

// model has the vectors and gates of AVX-512.
var model = rendering{"Model", 8, map[circuit.Op]string{
	circuit.And:        "v%[1]d := gate(0xc0, v%[2]d, v%[3]d, v%[3]d)",
	circuit.Or:         "v%[1]d := gate(0xfc, v%[2]d, v%[3]d, v%[3]d)",
	circuit.Xor:        "v%[1]d := gate(0x3c, v%[2]d, v%[3]d, v%[3]d)",
	circuit.AndNot:     "v%[1]d := gate(0x30, v%[2]d, v%[3]d, v%[3]d)",
	circuit.Gate:       "v%[1]d := gate(%#[5]x, v%[2]d, v%[3]d, v%[4]d)",
	circuit.ShiftUp:    "v%[1]d := v%[2]d.shifted(1, 0)",
	circuit.ShiftDown:  "v%[1]d := v%[2]d.shifted(0, 1)",
	circuit.CarryUp:    "v%[1]d := v%[2]d.shifted(63, 0)",
	circuit.CarryDown:  "v%[1]d := v%[2]d.shifted(0, 63)",
	circuit.WrapUp:     "v%[1]d := v%[2]d.shifted(wrap, 0)",
	circuit.WrapDown:   "v%[1]d := v%[2]d.shifted(0, wrap)",
	circuit.LanesUp:    "v%[1]d := align(vector{}, v%[2]d, 7)",
	circuit.LanesDown:  "v%[1]d := align(v%[2]d, vector{}, 1)",
	circuit.RotateUp:   "v%[1]d := align(v%[2]d, v%[2]d, 7)",
	circuit.RotateDown: "v%[1]d := align(v%[2]d, v%[2]d, 1)",
	circuit.Load:       "v%[1]d := vector(%[6]s[%[7]d:])",
	circuit.Store:      "copy(%[6]s[%[7]d:], v%[2]d[:])",
}}

func (r rendering) emit(s sweeps) []byte {
	out := bytes.NewBufferString(header + "package kernel\n\nimport \"unsafe\"\n")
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
	text, err := format.Source(out.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	return text
}

// emitSweep writes a sweep whose cursors are pointers to arrays. It checks their
// bounds once, at the last vector, which leaves the registers to the circuit.
func (r rendering) emitSweep(out *bytes.Buffer, name string, s *circuit.Sweep) {
	declared := map[circuit.Value]bool{}
	lines := func(code []circuit.Instruction) string { return r.statements(code, declared) }
	var atLast, atFirst, onward string
	for _, cursor := range []string{"near", "far"} {
		reach := 0
		for _, in := range s.From(0) {
			if (in.Op == circuit.Load || in.Op == circuit.Store) && in.At.Far == (cursor == "far") {
				reach = max(reach, in.At.Offset(r.lanes)+r.lanes)
			}
		}
		if reach > 0 {
			atLast += fmt.Sprintf("%[1]s := (*[%[2]d]uint64)(%[1]sWords[(vectors-1)*%[3]d:])\n", cursor, reach, r.lanes)
			atFirst += fmt.Sprintf("%[1]s = (*[%[2]d]uint64)(%[1]sWords)\n", cursor, reach)
			onward += fmt.Sprintf("%[1]s = (*[%[2]d]uint64)(unsafe.Add(unsafe.Pointer(%[1]s), %[3]d))\n", cursor, reach, 4*8*r.lanes)
		}
	}
	fmt.Fprintf(out, `
func %s(nearWords, farWords []uint64, vectors int, wrap uint) {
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
`, name, atLast, lines(s.Tail), atFirst, lines(s.Head), lines(s.Close[0]), lines(s.Pair[0]), lines(s.Close[1]), lines(s.Pair[1]), onward)
}

func (r rendering) statements(code []circuit.Instruction, declared map[circuit.Value]bool) string {
	var lines []string
	for _, in := range code {
		cursor := map[bool]string{false: "near", true: "far"}[in.At.Far]
		line := fmt.Sprintf(r.forms[in.Op], in.Dst, in.A, in.B, in.C, in.Table, cursor, in.At.Offset(r.lanes))
		if declared[in.Dst] {
			line = strings.Replace(line, ":=", "=", 1)
		}
		lines, declared[in.Dst] = append(lines, line), true
	}
	return strings.Join(lines, "\n")
}
