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
	// A form is given the result, the three inputs, the table, a cursor and an offset in bytes.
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
	circuit.Load:       "v%[1]d := *(*uint64)(unsafe.Add(%[6]s, %[7]d))",
	circuit.Store:      "*(*uint64)(unsafe.Add(%[6]s, %[7]d)) = v%[2]d",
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
	circuit.Load:       "v%[1]d := *(*vector)(unsafe.Add(%[6]s, %[7]d))",
	circuit.Store:      "*(*vector)(unsafe.Add(%[6]s, %[7]d)) = v%[2]d",
}}

func (r rendering) emit(s sweeps) []byte {
	out := bytes.NewBufferString(header + "package kernel\n\nimport \"unsafe\"\n")
	name := s.name + r.name
	for i, way := range []string{"Forward", "Backward"} {
		r.emitSweep(out, "first"+way+name, s.first[i])
		r.emitSweep(out, "inner"+way+name, s.inner[i])
	}
	list := ""
	for shape, words := range s.blocks {
		var names []string
		for word, column := range words {
			names = append(names, fmt.Sprint("shape", shape, "Word", word, name))
			r.emitSweep(out, names[word], column)
		}
		list += "{" + strings.Join(names, ", ") + "},\n"
	}
	fmt.Fprintf(out, "\nvar sweeps%[1]s = goSweeps{[2]goSweep{firstForward%[1]s, firstBackward%[1]s}, [2]goSweep{innerForward%[1]s, innerBackward%[1]s}, [%[3]d][]goSweep{\n%[2]s}}\n", name, list, circuit.Shapes)
	text, err := format.Source(out.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	return text
}

// emitSweep writes a sweep whose cursors are bare pointers, which leaves the registers to the circuit.
func (r rendering) emitSweep(out *bytes.Buffer, name string, s *circuit.Sweep) {
	declared := map[circuit.Value]bool{}
	seeks, begin, onward := map[circuit.Op]string{}, "", ""
	lines := func(code []circuit.Instruction) string { return r.statements(code, declared, seeks) }
	for _, cursor := range s.Cursors() {
		begin += fmt.Sprintf("c%[1]d := unsafe.Pointer(&c[%[1]d][0])\n", cursor)
		seeks[circuit.ToLast] += fmt.Sprintf("c%[1]d = unsafe.Add(c%[1]d, (vectors-1)*%[2]d)\n", cursor, 8*r.lanes)
		seeks[circuit.ToFirst] += fmt.Sprintf("c%[1]d = unsafe.Pointer(&c[%[1]d][0])\n", cursor)
		onward += fmt.Sprintf("c%[1]d = unsafe.Add(c%[1]d, %[2]d)\n", cursor, 4*8*r.lanes*s.Way)
	}
	fmt.Fprintf(out, `
func %s(c cursors, vectors int, wrap uint) {
	%s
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
`, name, begin+lines(s.Head), lines(s.Close[0]), lines(s.Pair[0]), lines(s.Close[1]), lines(s.Pair[1]), onward)
}

func (r rendering) statements(code []circuit.Instruction, declared map[circuit.Value]bool, seeks map[circuit.Op]string) string {
	var lines []string
	for _, in := range code {
		if seek, ok := seeks[in.Op]; ok {
			lines = append(lines, seek)
			continue
		}
		cursor := fmt.Sprint("c", in.At.Cursor)
		line := fmt.Sprintf(r.forms[in.Op], in.Dst, in.A, in.B, in.C, in.Table, cursor, 8*in.At.Offset(r.lanes))
		if declared[in.Dst] {
			line = strings.Replace(line, ":=", "=", 1)
		}
		lines, declared[in.Dst] = append(lines, line), true
	}
	return strings.Join(lines, "\n")
}
