package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
)

// emitPortable writes sweeps of two pairs a round as Go, one row at a time.
func emitPortable(sweeps []sweep) []byte {
	out := bytes.NewBufferString(header + "package kernel\n")
	for _, s := range sweeps {
		declared := map[value]bool{}
		lines := func(code []instruction) []byte { return goStatements(code, declared) }
		fmt.Fprintf(out, `
func %sPortable(window []uint64, words, rows int, rule *Rule, _, _ *uint64) {
	for row := range rows {
		rest := window[row:]
		lastPair := len(rest) - (words-2)*stride
		last := (*[3]uint64)(rest[(words-1)*stride:])
		at := (*[3]uint64)(rest)
		%s
		for ; ; rest = rest[4*stride:] {
			if len(rest) == lastPair {
				at := (*[stride + 3]uint64)(rest)
				%s
				break
			}
			at := (*[3*stride + 3]uint64)(rest)
			%s
			if len(rest) == lastPair+2*stride {
				%s
				break
			}
			{
				at := (*[4*stride + 3]uint64)(rest)
				%s
			}
		}
	}
}
`, s.name, lines(s.open), lines(s.close[0]), lines(s.pair[0]), lines(s.close[1]), lines(s.pair[1]))
	}
	text, err := format.Source(out.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	return text
}

var goForms = map[opcode]string{
	opAnd:       "v%[1]d := v%[2]d & v%[3]d",
	opOr:        "v%[1]d := v%[2]d | v%[3]d",
	opXor:       "v%[1]d := v%[2]d ^ v%[3]d",
	opAndNot:    "v%[1]d := v%[2]d &^ v%[3]d",
	opShiftUp:   "v%[1]d := v%[2]d << 1",
	opShiftDown: "v%[1]d := v%[2]d >> 1",
	opLoad:      "v%[1]d := at[%[4]d]",
	opLoadLast:  "v%[1]d := last[%[4]d]",
	opTerm:      "v%[1]d := rule.terms[%[4]d][0]",
	opStore:     "at[%[4]d] = v%[2]d",
}

func goStatements(code []instruction, declared map[value]bool) []byte {
	var lines [][]byte
	for _, in := range code {
		line := fmt.Appendf(nil, goForms[in.op], in.dst, in.a, in.b, in.offset)
		if declared[in.dst] {
			line = bytes.Replace(line, []byte(":="), []byte("="), 1)
		}
		lines, declared[in.dst] = append(lines, line), true
	}
	return bytes.Join(lines, []byte("\n"))
}
