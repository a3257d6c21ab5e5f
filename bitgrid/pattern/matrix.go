package pattern

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid/internal/words"
)

// A matrix is rows of 0 and 1, as programs and spreadsheets write them. It is all
// of a grid.
type matrix struct {
	size       []int64 // one or two numbers above the rows, if there are any
	separator  int     // of the fields; ' ' is any white space
	packed     bool    // each digit is a field
	blanksDead bool    // an empty field is a dead cell, as there is no 0
	labels     int64   // how many columns a header has named, if there is one
	indexed    bool    // each row begins with its number
}

var (
	sizeLine      = regexp.MustCompile(`^([1-9]\d{0,9})(?:\.0)?(?:"?[\s,;]+"?([1-9]\d{0,9})(?:\.0)?)?[\s,;"]*(#.*)?$`)
	packedRow     = regexp.MustCompile(`^[01]{2,}$`)
	twoValues     = regexp.MustCompile(`\b[01]\b.*\b[01]\b`)
	onlySpacers   = regexp.MustCompile(`^[\s,;"\[\](){}]*$`)
	failedFormula = regexp.MustCompile(`^#(N/A|[A-Z/0]{3,6}[!?])"?[\t,;]`)
	innerDivider  = regexp.MustCompile(`;[^\n]*[^;\s]`)
)

// recogniseMatrix tells a matrix from an .init file, which is numbers too. Where
// one pair of 0 and 1 stands in each line, a file can be either.
func recogniseMatrix(m *sample) reader {
	top := m.first(numbersLine)
	if top < 0 {
		return nil
	}
	if failed := slices.IndexFunc(m.lines, func(l line) bool { return failedFormula.MatchString(l.text) }); failed >= 0 {
		return refusal(failed, "it starts with a spreadsheet's error, and not with a number")
	}
	var x matrix
	body := x.readSize(m.lines, top)
	x.findStyle(m.lines[body:])
	rows, whole := x.sampleRows(m.lines[body:])
	if len(rows) == 0 {
		return nil
	}
	whole = whole && m.whole

	width := len(rows[0])
	isCells := func(row []string) bool {
		return !slices.ContainsFunc(row, func(field string) bool { _, err := x.cellOf([]byte(field)); return err != nil })
	}
	complete := rows[:max(len(rows)-1, 1)]
	if whole {
		complete = rows
	}
	shaped := !slices.ContainsFunc(complete, func(row []string) bool { return len(row) != width }) &&
		(x.fits(int64(len(rows)), int64(width)) || !whole && (len(rows) == 1 || slices.Contains(x.size, int64(width))))
	listsCells, repeats := m.asInit()

	var doubt string
	perfect := shaped && isCells(slices.Concat(complete...))
	switch {
	case perfect && (!listsCells || x.blanksDead && width > 2 && len(rows) > 1):
	case perfect && x.packed:
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[0] == "0" }) {
			doubt = "it was read as a matrix of 0 and 1; if it is an .init file, put its rows and columns on one line"
		}
	case perfect && !repeats && (width <= 2 || len(rows) == 1 && x.size == nil):
		return nil
	case perfect && (width <= 2 || !repeats):
		return refusal(top, "it could be an .init file or a matrix of 0 and 1; write an .init file with each cell once, on a line of its own, and a matrix with nothing between its digits")
	case perfect:
	case listsCells && (!repeats || x.size != nil && !slices.Contains(x.size, int64(width))), len(rows) == 1:
		return nil
	case width <= 2 && (x.size != nil || len(rows[1]) <= 2):
		return nil
	case isCells(rows[0]) && isCells(rows[1]), x.size != nil && shaped, x.size == nil && isCells(rows[0][:1]):
		// It is a matrix with a fault, which reading will name.
	default:
		return nil
	}

	m.commentOut(body, func(l line) bool {
		return l.kind == numbersLine || l.kind != commentLine && !onlySpacers.MatchString(l.text) && !twoValues.MatchString(l.text)
	})
	return func(to *sink) error {
		if doubt != "" {
			to.warn(doubt)
		}
		return x.read(m.scanner, to)
	}
}

// readSize takes any size from the lines at top, and returns where the rows begin.
func (x *matrix) readSize(lines []line, top int) int {
	for ; top < len(lines); top++ {
		text := lines[top].text
		match := sizeLine.FindStringSubmatch(text)
		if lines[top].kind == blankLine || lines[top].kind == commentLine {
			continue
		}
		if match == nil || len(x.size) == 2 || len(x.size) == 1 && match[2] != "" || match[1] == "1" && strings.Trim(match[2], "1") == "" && len(match[2]) < 2 {
			break
		}
		if packedRow.MatchString(text) && (top+1 == len(lines) || x.size != nil || len(lines[top+1].text) == len(text)) {
			break
		}
		for _, digits := range match[1:3] {
			if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
				x.size = append(x.size, n)
			}
		}
	}
	return top
}

// fits reports whether the size allows some rows and columns, in either order.
func (x *matrix) fits(rows, columns int64) bool {
	if x.size == nil {
		return true
	}
	first, last := x.size[0], x.size[len(x.size)-1]
	return first == rows && last == columns || first == columns && last == rows
}

// findStyle finds how the fields are written. A comma is a decimal one where
// something else separates them.
func (x *matrix) findStyle(lines []line) {
	var all strings.Builder
	for _, l := range lines {
		if l.kind == numbersLine {
			values, _, _ := strings.Cut(l.raw[:min(len(l.raw), maxLine)], "#")
			x.packed = (x.packed || all.Len() == 0 && packedRow.MatchString(l.text)) && !strings.ContainsAny(unquote(values), " \t,;")
			all.WriteString(values + "\n")
		}
	}
	text := all.String()
	tabs, commas := strings.Contains(text, "\t"), strings.Contains(text, ",")
	x.blanksDead = !strings.ContainsAny(text, "0fF")
	switch {
	case innerDivider.MatchString(text) || x.blanksDead && strings.Contains(text, ";"):
		x.separator = ';'
	case commas && (!tabs || strings.Contains(text, ",\t") || strings.HasPrefix(text, "\t")):
		x.separator = ','
	case tabs && (commas || x.blanksDead):
		x.separator = '\t'
	default:
		x.separator = ' '
	}
}

// sampleRows returns the fields of the first rows, and whether those are all.
func (x *matrix) sampleRows(lines []line) (rows [][]string, all bool) {
	const enough = 1 << 14 // bytes
	var text []byte
	for len(lines) > 0 && (len(text) < enough || bytes.Count(text, []byte("\n")) < 3) {
		text, lines = append(text, lines[0].raw...), lines[1:]
	}
	var row []string
	_ = x.scan(scannerOf(text), func(string) {}, func(field []byte) error {
		row = append(row, string(field))
		return nil
	}, func() error {
		rows, row = append(rows, row), nil
		return nil
	}) // only these two could fail
	return rows, len(lines) == 0
}

// scan gives each field to one function, and tells another where a row ends: at
// the end of its line, or of its brackets. Where dead cells are written out, empty
// fields at the sides are a margin, and are given only if they would shift a row.
func (x *matrix) scan(s *scanner, comment func(string), field func([]byte) error, endRow func() error) (err error) {
	var text []byte
	fields, separated := 0, false
	skipped, margin := 0, -1 // the empty fields before this one, and before the first row
	endField := func(evenIfEmpty bool) {
		value := bytes.TrimSpace(text)
		text = text[:0]
		if err != nil || len(value) == 0 && !evenIfEmpty {
			return
		}
		if margin < 0 {
			margin = skipped
		}
		if fields == 0 && skipped != margin || fields > 0 && skipped > 0 {
			err = field(nil)
		}
		fields, skipped, err = fields+1, 0, cmp.Or(err, field(value))
	}
	for err == nil {
		switch c := s.next(); {
		case c == endOfText, c == '\n', c == ']', c == '}', c == ')', c == '#', c == '!' && fields == 0:
			endField(x.blanksDead && separated)
			if fields > 0 && err == nil {
				err = endRow()
			}
			fields, skipped, separated = 0, 0, false
			if c == endOfText {
				return err
			}
			if err == nil && (c == '#' || c == '!') {
				comment("#" + s.restOfLine())
			}
		case c == x.separator && c != ' ':
			if len(text) == 0 && !x.blanksDead {
				skipped++
			}
			endField(x.blanksDead)
			separated = true
		case c == '[', c == '{', c == '(':
			skipped = 0
		case c == '"':
		case isBlank(c), c == ';', c == '|', c == '>', c == '`':
			if x.separator == ' ' {
				endField(false)
			} else if len(text) > 0 && len(text) < 64 {
				text = append(text, ' ')
			}
		default:
			text = append(text[:min(len(text), 64)], byte(c))
			if x.packed {
				endField(false)
			}
		}
	}
	return err
}

func (x *matrix) cellOf(field []byte) (alive bool, err error) {
	switch text := string(field); {
	case text == "" && !x.blanksDead:
		return false, errors.New("it seems to be a matrix, but a cell is empty in this row or the first; write 0 for every dead cell, or for none")
	case text == "", text == "0", strings.EqualFold(text, "false"):
		return false, nil
	case text == "1", strings.EqualFold(text, "true"):
		return true, nil
	default:
		value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		if err != nil || value != 0 && value != 1 || len(text) > 1 && !strings.ContainsAny(text, ".,eE") {
			return false, fmt.Errorf("it seems to be a matrix, but %.40q is neither 0 nor 1; rows and columns may have no labels but their numbers from 0, as pandas writes them", text)
		}
		return value == 1, nil
	}
}

func (x *matrix) read(s *scanner, to *sink) error {
	if err := to.begin(header{grid: true, unmeasured: true}); err != nil {
		return err
	}
	runs := runBuffer{to: to}
	var row, column int64
	width, atIndex := x.labels, x.indexed
	comment := func(line string) {
		if !sizeLine.MatchString(strings.TrimSpace(line[1:])) {
			to.comment(line)
		}
	}
	err := x.scan(s, comment, func(field []byte) error {
		if atIndex {
			atIndex = false
			return checkIndex(field, row)
		}
		alive, err := x.cellOf(field)
		if alive {
			err = runs.draw(row, column, 1)
		}
		column++
		return err
	}, func() error {
		if width > 0 && column != width {
			return fmt.Errorf("it seems to be a matrix, but this row has %s, and those above it have %d", words.Counted(column, "cell"), width)
		}
		row, column, width, atIndex = row+1, 0, column, x.indexed
		return nil
	})
	if err = errors.Join(err, runs.flush()); err != nil {
		return s.atLine(err)
	}
	if !x.fits(row, width) {
		return fmt.Errorf("it seems to be a matrix, but it has %s, and the size above it is %s", words.Size(row, width), strings.Trim(fmt.Sprint(x.size), "[]"))
	}
	return to.measure(row, width)
}
