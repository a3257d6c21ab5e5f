package pattern

import (
	"fmt"
	"strconv"
	"strings"
)

// recognisePandas takes a matrix as DataFrame.to_csv writes it. Its header numbers the columns
// from 0. An empty field before those says that each row begins with its own number, its index.
func recognisePandas(m *sample) reader {
	top := m.first(numbersLine)
	if top < 0 || top+1 == len(m.lines) {
		return nil
	}
	header := strings.Trim(m.lines[top].raw, " \n")
	x := matrix{separator: ','}
	if at := strings.IndexAny(header, ";\t"); at >= 0 {
		x.separator = int(header[at])
	}
	x.indexed = strings.HasPrefix(strings.TrimPrefix(header, `""`), string(rune(x.separator)))
	labels := strings.FieldsFunc(header, func(r rune) bool { return int(r) == x.separator || r == '"' || r == ' ' })
	for i, label := range labels {
		if !isNumber(label, int64(i)) {
			return nil
		}
	}
	// A line of cells has no 2, and a margin beside cells is empty in every line.
	if len(labels) <= 2 && (!x.indexed || !strings.HasPrefix(strings.TrimLeft(m.lines[top+1].raw, `" `), "0")) || !strings.ContainsRune(header, rune(x.separator)) {
		return nil
	}
	m.commentOut(top, func(l line) bool { return l.kind == proseLine })
	return func(to *sink) error {
		for range top {
			if line := unquote(m.restOfLine()); line != "" {
				to.comment(line)
			}
		}
		m.restOfLine()
		x.labels = int64(len(labels))
		return x.read(m.scanner, to)
	}
}

func isNumber(text string, n int64) bool {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return err == nil && value == float64(n)
}

// checkIndex makes sure that a row begins with its own number.
func checkIndex(field []byte, row int64) error {
	if !isNumber(string(field), row) {
		return fmt.Errorf("it seems to be a table from pandas, but row %d has the index %.20q; write it with index=False and header=False", row, field)
	}
	return nil
}
