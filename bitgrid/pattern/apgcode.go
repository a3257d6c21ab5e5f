package pattern

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/space"
)

// maxApgcode is the most bytes in a file that holds an apgcode.
const maxApgcode = 1 << 20

// recogniseApgcode takes a file with a code, or a common object's name, and no other cells,
// since either may be the title of those.
func recogniseApgcode(m *sample) reader {
	at := slices.IndexFunc(m.lines, func(l line) bool { return apgcode.Begins(l.text) })
	prose := func(l line) bool { return l.kind == proseLine }
	if first := m.first(proseLine); at < 0 && first >= 0 && m.whole && !slices.ContainsFunc(m.lines[first+1:], prose) && apgcode.Begins(codeOf(m.lines[first].text)) {
		at = first
	}
	hasCells := func(l line) bool {
		return l.kind.belongsToFormat() || rleCells.MatchString(l.text) && rleSigns.MatchString(l.text)
	}
	if at < 0 || slices.ContainsFunc(m.lines, hasCells) {
		return nil
	}
	return func(to *sink) error { return readApgcode(m.scanner, at, to) }
}

// readApgcode reads the code on a line, counted from 0, and takes the lines above for comments.
func readApgcode(s *scanner, at int, to *sink) error {
	for range at {
		if line := unquote(s.restOfLine()); line != "" {
			to.comment("#" + strings.TrimLeft(line, "#!"))
		}
	}
	text, _ := io.ReadAll(io.LimitReader(s, maxApgcode+1)) // the input reports a failure
	if len(text) > maxApgcode {
		return fmt.Errorf("an apgcode may have at most %d characters", maxApgcode)
	}
	lines := strings.Split(oddBlanks.Replace(string(text)), "\n")
	cells, err := apgcode.Cells(codeOf(unquote(lines[0])))
	if err != nil {
		return &ParseError{int64(at + 1), err}
	}
	for i, line := range lines[1:] {
		if kind := kindOf(unquote(line)); kind != blankLine && kind != commentLine {
			return &ParseError{int64(at + 2 + i), errors.New("only comments may follow an apgcode: a file holds one, on one line")}
		}
	}
	box := space.BoxOf(cells)
	if err := to.begin(header{rows: int64(box.Rows), columns: int64(box.Columns)}); err != nil {
		return err
	}
	for _, p := range cells {
		if err := to.add(int64(p.Row-box.Top), int64(p.Column-box.Left), 1); err != nil {
			return err
		}
	}
	return nil
}

// codeOf returns the code of the common object that a text names, or else the text.
func codeOf(text string) string {
	for code, name := range apgcode.Named() {
		if sameName(text, name) {
			return code
		}
	}
	return text
}
