package pattern

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// pandasStart matches the first numbers of the header that pandas gives a matrix: the columns,
// counted from 0. An empty field before them says that each row begins with its own number.
var pandasStart = regexp.MustCompile(`^(?:"")?([,;\t]?)"?0"?(?:([,;\t])"?1"?(?:[,;\t]|$)|$)`)

// recognisePandas takes a matrix as DataFrame.to_csv writes it, with or without the index.
func recognisePandas(m *sample) reader {
	top := m.first(numbersLine)
	if top < 0 || top+1 == len(m.lines) {
		return nil
	}
	header := strings.Trim(m.lines[top].raw, " \n")
	match := pandasStart.FindStringSubmatch(header)
	if match == nil {
		return nil
	}
	x := matrix{indexed: match[1] != "", separator: int((match[1] + match[2] + ",")[0])}
	labels := strings.FieldsFunc(header, func(r rune) bool { return int(r) == x.separator || r == '"' })
	for i, label := range labels {
		if label != strconv.Itoa(i) && (m.whole || i < len(labels)-1) {
			return nil
		}
	}
	// A line of cells has no 2, and a margin beside cells is empty in every line.
	if len(labels) <= 2 && (!x.indexed || !strings.HasPrefix(m.lines[top+1].text, "0")) {
		return nil
	}
	m.commentOut(top, func(l line) bool { return l.kind == proseLine })
	return func(to sink) error {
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

// checkIndex makes sure that a row begins with its own number.
func checkIndex(field []byte, row int64) error {
	if string(field) != strconv.FormatInt(row, 10) {
		return fmt.Errorf("it seems to be a table from pandas, but row %d has the index %.20q; write it with index=False and header=False", row, field)
	}
	return nil
}
