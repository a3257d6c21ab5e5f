package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"lifeboard/bitgrid"
)

// A picture has a line for each row, and a mark for each cell. Plaintext and
// Life 1.05 are pictures, and so is much that people type.
type picture struct {
	*scanner
	to *sink

	emptyRows bool // an empty line is a row
	hashes    bool // # is alive, and starts only the comments that are not rows
	spaced    bool // a space is dead, as there is no other mark for that
	margin    int  // the indentation that all rows of a spaced picture have
	gapped    bool // a space follows each cell
	counted   bool // a count may precede a mark
	framed    bool // it is all of a grid, as in a frame of a game

	dead, alive byte // the first marks that were met
}

const deadMarks, plainMarks, otherMarks = ".-_", "OoXx*", "#+@"

const cellsOrComment = "%.40q could be cells or a comment; start comments with !, and use one mark for life"

var (
	hashRow      = regexp.MustCompile(`^#[-._# ]*$`)
	doubtfulRow  = regexp.MustCompile(`^#[#OoXx*]*\.[.#OoXx*]*$`)
	labelledRow  = regexp.MustCompile(`^#[.#]*\.[.#]*\s`)
	gappedRow    = regexp.MustCompile(`^\S( \S)*$`)
	blockComment = regexp.MustCompile(`^#[PR]\s*(-?\d[^\s,]*)[\s,]*(\S*)`)
)

func (p *picture) read() error {
	h := header{grid: p.framed, unmeasured: p.framed}
	var row, left int64
	var shape outline
	for {
		first := p.skipQuotes()
		p.back(first)
		switch {
		case first == endOfText:
			return p.finish(h, shape)
		case first == '\n':
			p.next()
			if p.emptyRows && (!p.framed || shape.rows > 0) {
				row++
			}
		case first == '!':
			line := p.restOfLine()
			if p.noteSize(line) {
				continue
			}
			p.to.comment("! " + line[1:])
			if !p.to.begun() {
				row = 0
			}
		case first == '#' && (!p.hashes || !hashRow.MatchString(unquote(p.peekLine()))):
			line := p.restOfLine()
			match := blockComment.FindStringSubmatch(line)
			var err error
			if match == nil || ruleIn(line) != "" {
				err = h.readLifeComment(line, p.to)
			} else {
				row, left, err = parsePosition(match[1], match[2])
				h.positioned = true
			}
			if err != nil {
				return err
			}
		default:
			if err := p.to.begin(h); err != nil {
				return err
			}
			indent := p.indent
			width, err := p.readRow(row, left)
			if err != nil {
				return err
			}
			shape.add(indent, width)
			if p.framed && (shape.ragged || row >= shape.rows) {
				return errors.New("this row does not go with those above it; a frame is one rectangle of + and -")
			}
			row++
		}
	}
}

// An outline sums up the rows of a picture.
type outline struct {
	rows, width   int64
	first, second int // the indentation of those rows
	ragged        bool
	uneven        bool // whether the rows after the first are indented unevenly
}

func (o *outline) add(indent int, width int64) {
	switch o.rows {
	case 0:
		o.first, o.second, o.width = indent, indent, width
	case 1:
		o.second = indent
	}
	o.rows, o.ragged, o.uneven = o.rows+1, o.ragged || width != o.width, o.uneven || indent != o.second
}

func (p *picture) finish(h header, shape outline) error {
	switch {
	case p.counted && p.alive == 0:
		return errors.New("it has digits and no live cell; a row has . for dead, and O or * for alive")
	case p.framed:
		return p.to.measure(shape.rows, shape.width)
	case p.spaced:
	case shape.uneven && shape.ragged:
		return errors.New(`the rows are indented unevenly, so spaces could be dead cells or not; use "." for every dead cell`)
	case shape.uneven || shape.first != shape.second: // as pasting may leave the first
		p.to.warn(`the rows are indented unevenly, and that was ignored; a dead cell is a "."`)
	}
	return p.to.begin(h)
}

// readRow reads a line of cells, and returns its width.
func (p *picture) readRow(row, left int64) (width int64, err error) {
	if p.spaced {
		left += int64(p.indent - p.margin)
	}
	for {
		mark, count := p.next(), int64(1)
		if p.counted && isDigit(mark) {
			for count = 0; isDigit(mark) && count <= bitgrid.MaxSide; mark = p.next() {
				count = 10*count + int64(mark-'0')
			}
			if count == 0 || count > bitgrid.MaxSide || mark == endOfText || !strings.ContainsRune("."+plainMarks, rune(mark)) {
				return 0, fmt.Errorf("a count must be from 1 to %d, and stand before . or O", bitgrid.MaxSide)
			}
		}
		switch {
		case mark == int(p.dead) && mark != 0, p.spaced && isBlank(mark):
		case p.gapped && isBlank(mark):
			continue
		case mark != endOfText && strings.IndexByte(deadMarks, byte(mark)) >= 0:
			if p.dead != 0 {
				return 0, fmt.Errorf("the picture has both %q and %q; use one mark for dead cells", p.dead, rune(mark))
			}
			p.dead = byte(mark)
		case mark != endOfText && strings.IndexByte(plainMarks+otherMarks, byte(mark)) >= 0 && (mark != '#' || p.hashes):
			if err := p.noteAlive(byte(mark)); err != nil {
				return 0, err
			}
			if err := p.to.add(row, left+width, int(count)); err != nil {
				return 0, err
			}
		default:
			p.back(mark)
			if end := p.skipQuotes(); end != '\n' && end != endOfText {
				return 0, fmt.Errorf("%q is not a cell; a row has . for dead, and O or * for alive", rune(mark))
			}
			return width, nil
		}
		width += count
	}
}

// noteAlive makes sure that a mark means the same as the others for live cells. The
// usual ones do, as long as it is plain which cells are dead.
func (p *picture) noteAlive(mark byte) error {
	if p.alive == 0 {
		p.alive = mark
	}
	if mark != p.alive && (p.spaced && !bothUsual(mark, p.alive) || strings.IndexByte(otherMarks, mark) >= 0 || strings.IndexByte(otherMarks, p.alive) >= 0) {
		return fmt.Errorf("the picture has both %q and %q, and either could be life; use . for dead, and O for alive", p.alive, mark)
	}
	return nil
}

func bothUsual(a, b byte) bool { return a == 'O' && b == '*' || a == '*' && b == 'O' }

// noteSize reports whether a comment is the one that a large picture is written with.
func (p *picture) noteSize(line string) bool {
	var rows, columns int32
	if _, err := fmt.Sscanf(line, "!"+cellsSize, &rows, &columns); err != nil || p.to.begun() {
		return false
	}
	p.to.explain(0, int64(rows)*(int64(columns)+1))
	return true
}
