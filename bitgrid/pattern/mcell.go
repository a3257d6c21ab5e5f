package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"lifeboard/bitgrid"
)

// An MCell file is lines that each begin with a keyword. Those that begin with "#L" hold the
// cells, in runs: "." is dead, "A" is alive and "$" ends a row.

var (
	mcellStart = regexp.MustCompile(`(?i)^#MCell\b`)
	mcellBoard = regexp.MustCompile(`^(\d+)\s*[xX]\s*(\d+)$`)
)

func recogniseMCell(m *sample) reader {
	for _, l := range m.lines {
		if mcellStart.MatchString(l.text) {
			return func(to *sink) error { return m.atLine(readMCell(m.scanner, to)) }
		}
		if l.kind != blankLine && l.kind != proseLine {
			break
		}
	}
	return nil
}

// mcell is what has been read of such a file.
type mcell struct {
	rule, size string // as Golly spells them
	wraps      bool

	runs               runBuffer
	row, column, count int64
}

func readMCell(s *scanner, to *sink) error {
	file := mcell{runs: runBuffer{to: to}}
	for first := s.skipQuotes(); first != endOfText; first = s.skipQuotes() {
		s.back(first)
		var err error
		if keyword, _ := cutKeyword(s.peekLine()); keyword == "#L" {
			s.at += len(keyword)
			if err = to.begin(file.header()); err == nil {
				err = file.readCells(s)
			}
		} else {
			err = file.readSetting(unquote(s.restOfLine()), to)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(to.begin(file.header()), file.runs.flush())
}

func cutKeyword(line string) (keyword, value string) {
	end := strings.IndexAny(line+" ", " \t")
	return strings.ToUpper(line[:end]), strings.TrimSpace(line[end:])
}

func (f *mcell) header() header {
	switch {
	case f.size == "":
		return header{rule: f.rule}
	case f.wraps:
		return header{rule: f.rule + ":T" + f.size, centred: true}
	default:
		return header{rule: f.rule + ":P" + f.size, centred: true}
	}
}

// readSetting reads any line but one of cells. It ignores those about colours and speed.
func (f *mcell) readSetting(line string, to *sink) error {
	before := f.header()
	switch keyword, value := cutKeyword(line); keyword {
	case "#GAME":
		if !strings.EqualFold(value, "Life") && !strings.EqualFold(value, "Generations") {
			return fmt.Errorf("it is of MCell's game %.40q, and only two-state rules of its game Life are supported", value)
		}
	case "#RULE", "#GOLLY":
		f.rule = cmp.Or(f.rule, value)
	case "#BOARD":
		sides := mcellBoard.FindStringSubmatch(value)
		if sides == nil {
			return fmt.Errorf("the board %.40q should be like 200x100", value)
		}
		f.size = sides[1] + "," + sides[2]
	case "#WRAP":
		if value != "0" && value != "1" {
			return fmt.Errorf("#WRAP must be 0 or 1, not %.40q", value)
		}
		f.wraps = value == "1"
	case "#D":
		to.comment(line)
	case "#DIV":
		if !strings.Contains(strings.ToLower(value), "act=0") && !strings.HasPrefix(strings.ToUpper(value), "#SYSTEM") {
			to.warn("its #DIV line, which adds cells as the game goes, was ignored")
		}
	default:
		if to.begun() && rleCells.MatchString(line) {
			return errors.New("a line of cells must begin with #L")
		}
	}
	if to.begun() && f.header() != before {
		return errors.New("the rule and the board must come before the cells")
	}
	return nil
}

// readCells reads the rest of a line of runs.
func (f *mcell) readCells(s *scanner) error {
	for tag := s.next(); tag != '\n' && tag != endOfText; tag = s.next() {
		n := max(f.count, 1)
		switch {
		case isDigit(tag):
			f.count = 10*f.count + int64(tag-'0')
			if f.count > bitgrid.MaxSide {
				return fmt.Errorf("a count is above %d, the most cells that a side may have", bitgrid.MaxSide)
			}
			continue
		case isBlank(tag) || strings.IndexByte(quoteMarks, byte(tag)) >= 0:
			continue
		case tag == '.':
			f.column += n
		case tag == '$':
			f.row, f.column = f.row+n, 0
		case tag == 'A':
			if err := f.runs.draw(f.row, f.column, n); err != nil {
				return err
			}
			f.column += n
		default:
			return fmt.Errorf("%q is not a cell of a two-state pattern; MCell has . for dead, A for alive and $ for a new row", rune(tag))
		}
		f.count = 0
	}
	return nil
}

// mcellOffset returns where the file's cell 0 lies along one side of a board, given the first
// live cell and the length of the live cells. Golly rounds in this way, to agree with MCell.
// Where that would put a live cell outside the board, the cells end at its edge.
func mcellOffset(first, length, side int) int { return min((side+1-length)/2, side-length-first) }
