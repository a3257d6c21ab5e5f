// Package apgcode writes and reads the codes by which Catagolue knows objects, and has
// the names of the commonest. docs/objects.md explains the codes.
package apgcode

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lifeboard/bitgrid/internal/space"
)

const (
	digits    = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripRows = 5
	// A "y" and a digit stand for this many empty columns, and as many more as the digit says.
	leastGap = 4
	mostGap  = leastGap + len(digits) - 1
	// As on Catagolue, an object is oversized if each phase has a longer text, or a larger box with a border of one cell.
	mostLength, mostArea = 1280, 40_000
)

// Of returns the code of an object, given its period and the views that it offers, such as
// its phases. It considers the orientations in turns.
func Of(ctx context.Context, views [][]space.Point, period int, moves bool, turns []space.Motion) (string, error) {
	var best string
	var turned []space.Point
	for _, cells := range views {
		if box := space.BoxOf(cells); float64(box.Rows+2)*float64(box.Columns+2) > mostArea {
			continue
		}
		for _, turn := range turns {
			if err := ctx.Err(); err != nil {
				return "", err
			}
			turned = turned[:0]
			for _, p := range cells {
				turned = append(turned, turn.Of(p))
			}
			if text := spell(turned); len(text) <= mostLength && (best == "" || len(text) < len(best) || len(text) == len(best) && text < best) {
				best = text
			}
		}
	}
	kind := fmt.Sprint("s", len(views[0]))
	if moves {
		kind = fmt.Sprint("q", period)
	} else if period > 1 {
		kind = fmt.Sprint("p", period)
	}
	if best == "" {
		return "ov_" + kind, nil
	}
	return "x" + kind + "_" + best, nil
}

// spell writes some cells as they lie.
func spell(cells []space.Point) string {
	box := space.BoxOf(cells)
	strips := make([][]byte, space.CeilDiv(box.Rows, stripRows))
	for _, p := range cells {
		p = p.Minus(box.Corner())
		strip := &strips[p.Row/stripRows]
		*strip = append(*strip, make([]byte, max(p.Column+1-len(*strip), 0))...)
		(*strip)[p.Column] |= 1 << (p.Row % stripRows)
	}
	var text []byte
	for _, strip := range strips {
		gap := 0
		for _, column := range strip {
			if column == 0 {
				gap++
				continue
			}
			text, gap = append(appendGap(text, gap), digits[column]), 0
		}
		text = append(text, 'z')
	}
	return string(text[:len(text)-1])
}

func appendGap(text []byte, gap int) []byte {
	for gap >= leastGap {
		part := min(gap, mostGap)
		text, gap = append(text, 'y', digits[part-leastGap]), gap-part
	}
	return append(text, [leastGap]string{"", "0", "w", "x"}[gap]...)
}

var (
	prefix = regexp.MustCompile(`^(?i)x([spq])(\d+)_`)
	// Catagolue has codes for growing and oversized objects too.
	cellless = regexp.MustCompile(`^(?i)(yl\d+_\d+_|ov_[spq]\d+$|zz_[a-z])`)
)

// Begins reports whether a text begins as a code does.
func Begins(text string) bool { return prefix.MatchString(text) || cellless.MatchString(text) }

// Cells returns the cells that a code stands for, in any letter case.
func Cells(code string) (cells []space.Point, err error) {
	code = strings.ToLower(code)
	kind := prefix.FindStringSubmatch(code)
	if kind == nil {
		return nil, errors.New("only an apgcode that begins with xs, xp or xq describes cells")
	}
	var at space.Point
	inGap := false
	for _, c := range code[len(kind[0]):] {
		value := strings.IndexRune(digits, c)
		switch {
		case value < 0:
			return nil, fmt.Errorf("an apgcode cannot have %q in it", c)
		case inGap:
			at.Column, inGap = at.Column+leastGap+value, false
		case c == 'w' || c == 'x':
			at.Column += 2 + int(c-'w')
		case c == 'y':
			inGap = true
		case c == 'z':
			at = space.Point{Row: at.Row + stripRows}
		default:
			for row := range stripRows {
				if value>>row&1 != 0 {
					cells = append(cells, at.Plus(space.Point{Row: row}))
				}
			}
			at.Column++
		}
	}
	switch population := strconv.Itoa(len(cells)); {
	case inGap || strings.HasSuffix(code, "_"):
		return nil, errors.New("the apgcode is cut short")
	case kind[1] == "s" && kind[2] != population:
		return nil, fmt.Errorf("the apgcode begins with a population of %.20s, but has %s", kind[2], population)
	}
	return cells, nil
}
