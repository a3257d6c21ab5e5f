package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lifeboard/bitgrid"
)

var (
	rleCells = regexp.MustCompile(`^([\dboOA-F.$ p-z]+)(!.*|#.*)?$`)
	// Of those, a word such as "boy" has none of these.
	rleSigns = regexp.MustCompile(`\$|\d[bBA]|[oOA]!`)
	wholeRLE = regexp.MustCompile(`^[\dboBOAxyz. ]*\$[\dboBOAxyz.$ ]*!`)
)

func recogniseRLE(m *sample) reader {
	if m.announces(rleHeaderLine) {
		at := m.lastOfHeaders()
		size, cells := rleSize.FindStringSubmatch(m.lines[at].text), cellLines(m.lines[at+1:])
		if size != nil && strings.Trim(size[2], "01") != "" && lacksRowEnds(cells) {
			return refusal(at+1, noRowEnds)
		}
		if title := doubtfulTitle(cells); title >= 0 {
			return refusal(at+1+title, titleOrCells)
		}
		return func(to *sink) error { return m.atLine(readRLE(m.scanner, to)) }
	}
	for top := 0; top < len(m.lines); top++ {
		if text := m.lines[top].text; !rleCells.MatchString(text) || strings.Contains(text, "z") && !strings.ContainsAny(text, "0123456789$!") { // such as "buzz"
			continue
		}
		lines := cellLines(m.lines[top:])
		cells := strings.Join(lines, "")
		below := m.lines[top+len(lines):]
		switch {
		case !strings.ContainsAny(cells, "oOA") && !wholeRLE.MatchString(cells) || !rleSigns.MatchString(cells):
		case !strings.Contains(cells, "$") && !strings.ContainsAny(cells, "0123456789") && slices.ContainsFunc(below, isCellLine): // a title
		case lacksRowEnds(lines):
			return refusal(top, noRowEnds)
		case doubtfulTitle(lines) >= 0:
			return refusal(top+doubtfulTitle(lines), titleOrCells)
		default:
			m.commentOut(top, isTitle)
			return func(to *sink) error { return m.atLine(readBareRLE(m.scanner, to)) }
		}
		top += len(lines) - 1
	}
	return nil
}

// lastOfHeaders returns the index of the first RLE header or, if it is repeated, of its last copy.
func (m *sample) lastOfHeaders() int {
	last := m.first(rleHeaderLine)
	for i := last + 1; i < len(m.lines); i++ {
		switch l := m.lines[i]; {
		case l.kind == rleHeaderLine:
			last = i
		case l.text != "" && l.text[0] != '#':
			return last
		}
	}
	return last
}

func isCellLine(l line) bool { return l.kind.hasCells() || wholeRLE.MatchString(l.text) }

// cellLines returns the cells of the first lines, as far as those could be RLE.
func cellLines(lines []line) (cells []string) {
	for _, l := range lines {
		match := rleCells.FindStringSubmatch(l.text)
		switch {
		case match != nil && strings.HasPrefix(match[2], "!"):
			return append(cells, match[1]+"!")
		case match != nil:
			cells = append(cells, match[1])
		case l.kind == pictureLine && l.text[0] != '#':
			cells = append(cells, l.text)
		case l.kind == blankLine || strings.HasPrefix(l.text, "#"):
			cells = append(cells, "")
		default:
			return cells
		}
	}
	return cells
}

const noRowEnds = "it seems to be RLE with a line for each row; RLE ends a row with $, and plaintext has no header"

// lacksRowEnds reports whether lines are too short to be one row that was wrapped.
func lacksRowEnds(lines []string) bool {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	return len(lines) > 1 && len(lines[0]) < lineLength/2 && !strings.Contains(strings.Join(lines, ""), "$")
}

const titleOrCells = "this line could be a title or cells of the RLE; start a title with #C"

// doubtfulTitle returns the index of a first line such as "p30" or "toy", or -1. Its
// letters are cells, but it is too short to be part of a row that was wrapped.
func doubtfulTitle(lines []string) int {
	first := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	if first < 0 || len(lines[first]) >= lineLength/2 || strings.ContainsAny(lines[first], "$!") || !strings.ContainsAny(lines[first], "pqrstuvwxyz") {
		return -1
	}
	return first
}

// readRLE reads RLE that has a header line. Whatever is above that is a comment.
func readRLE(s *scanner, to *sink) error {
	var h header
	for ignored := false; ; {
		first := s.skipQuotes()
		if first == endOfText {
			return errors.New("the RLE header is missing")
		}
		s.back(first)
		if isRLEHeader(unquote(s.peekLine())) {
			if ignored {
				to.warn("there is another RLE above the one with a header, and it was ignored")
			}
			if err := h.readRLEHeaders(s, to); err != nil {
				return err
			}
			return readRLECells(s, to, h)
		}
		line := unquote(s.restOfLine())
		ignored = ignored || wholeRLE.MatchString(line)
		if strings.HasPrefix(line, "#") {
			if err := h.readRLEComment(line, to); err != nil {
				return err
			}
		}
	}
}

// readBareRLE reads RLE that has no header line.
func readBareRLE(s *scanner, to *sink) error {
	var h header
	for {
		switch first := s.skipQuotes(); first {
		case '\n':
		case '!':
			to.comment("! " + s.restOfLine())
		case '#':
			if err := h.readRLEComment("#"+s.restOfLine(), to); err != nil {
				return err
			}
		default:
			s.back(first)
			return readRLECells(s, to, h)
		}
	}
}

func readRLECells(s *scanner, to *sink, h header) error {
	if err := to.begin(h); err != nil {
		return err
	}
	runs, marked := runBuffer{to: to}, h.hasMarks()
	var row, column, count int64
	var counted, alive, titled bool
	var lettered, capitalB bool // B is dead in upper case, and state 2 beside "." and "A"
	for {
		tag := s.next()
		if isDigit(tag) {
			count, counted = count*10+int64(tag-'0'), true
			if count > widestSaved {
				return fmt.Errorf("a count is above %d, the most cells that a side may have", bitgrid.MaxSide)
			}
			continue
		}
		n := max(count, 1)
		if marked && tag >= 'A' && tag <= 'X' && tag != 'O' {
			lives, err := isAlive(tag - 'A' + 1)
			if err != nil {
				return err
			}
			tag = 'b'
			if lives {
				tag = 'o'
			}
		}
		switch tag {
		case 'b', 'B', '.':
			column += n
		case 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y':
			// Before a capital, such a letter is the first digit of a high state.
			if next := s.peek(); next >= 'A' && next <= 'X' {
				return fmt.Errorf("it has cells in the state %c%c, and only two-state patterns are supported", tag, next)
			}
			fallthrough
		case 'o', 'O', 'A', '*', 'z':
			if err := runs.draw(row, column, n); err != nil {
				return err
			}
			read, more := runs.drawShortRuns(s.text[s.at:])
			s.at, column, alive = s.at+read, column+n+more, true
		case '$':
			row, column = row+n, 0
		case '!':
			if row == 0 && column == 0 && h.rows > 0 && word.MatchString(s.peekLine()) {
				to.comment("! " + s.restOfLine()) // a title under the header, if cells follow
				titled = true
				continue
			}
			if err := runs.flush(); err != nil {
				return err
			}
			return checkRest(s, to, alive)
		case endOfText:
			if titled && !counted && row+column == 0 {
				return nil
			}
			if !alive && (counted || row+column > 0 || h.rows > 0) {
				return errors.New(`the RLE has no live cell and no final "!", so it is cut short or is no RLE`)
			}
			to.warn(`the RLE has no final "!", so it may be cut short`)
			return runs.flush()
		case '#':
			line := "#" + s.restOfLine()
			if ruleIn(line) != "" {
				return errLateRule
			}
			continue
		default:
			if isBlank(tag) || strings.IndexByte(quoteMarks, byte(tag)) >= 0 {
				continue // even within a count
			}
			return fmt.Errorf("%q is not a cell of a two-state pattern; RLE has b for dead, o for alive and $ for a new row", rune(tag))
		}
		if counted && count == 0 {
			return errors.New("a count is 0")
		}
		count, counted = 0, false
		if tag < 'a' && tag != '$' {
			lettered, capitalB = lettered || tag == 'A' || tag == '.', capitalB || tag == 'B'
			if lettered && capitalB {
				return errors.New("it has cells in the state B beside . or A, and only two-state patterns are supported")
			}
		}
	}
}

// checkRest looks for more cells in the text that follows the final "!".
func checkRest(s *scanner, to *sink, alive bool) error {
	const furthest = 1 << 20 // bytes
	for read := 0; read < furthest && s.peek() != endOfText; read++ {
		line := unquote(s.partOfLine())
		switch {
		case !alive && (isRLEHeader(line) || rleCells.MatchString(line) && rleSigns.MatchString(line)):
			return errors.New(`there are cells after the "!" that ends the RLE, and none before it`)
		case isRLEHeader(line) || wholeRLE.MatchString(line):
			to.warn(fmt.Sprintf("line %d: a second RLE follows the first, and was ignored", s.line()))
			return nil
		}
		read += len(line)
	}
	return nil
}
