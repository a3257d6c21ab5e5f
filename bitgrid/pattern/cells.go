package pattern

import (
	"bufio"
	"fmt"
	"regexp"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/raster"
)

// readCells reads plaintext: a picture, with "!" before each comment.
func readCells(s *scanner, c *canvas) error { return readPicture(s, c, true) }

var blockComment = regexp.MustCompile(`^#[PR]\s*(-?\d[^\s,]*)[\s,]*(\S*)`)

// readPicture reads rows of "." and "O" or "*", as plaintext and Life 1.05 have
// them. An empty line is an empty row in the first, and nothing in the second.
func readPicture(s *scanner, c *canvas, emptyRows bool) error {
	var h header
	var row, left int64
	indents := map[int]bool{}
	for {
		first := s.skipQuotes()
		switch first {
		case endOfText:
			if len(indents) > 1 {
				c.Warnings = append(c.Warnings, `the rows are indented unevenly, and that was ignored; a dead cell is a "."`)
			}
			return s.blame(c.beginOnce(h))
		case '\n':
			if emptyRows {
				row++
			}
		case '!':
			c.comment("! " + s.restOfLine())
			if c.Grid == nil {
				row = 0
			}
		case '#':
			line := "#" + s.restOfLine()
			if match := blockComment.FindStringSubmatch(line); match != nil && !ruleComment.MatchString(line) {
				var err error
				if row, left, err = parsePosition(match[1], match[2]); err != nil {
					return s.blame(err)
				}
				h.positioned = true
			} else if err := h.readLifeComment(line, c); err != nil {
				return s.blame(err)
			}
		default:
			s.back(first)
			indents[min(s.indent, maxLine)] = true
			if err := c.beginOnce(h); err != nil {
				return s.blame(err)
			}
			if err := readPictureRow(s, c, row, left); err != nil {
				return s.blame(err)
			}
			row++
		}
	}
}

func readPictureRow(s *scanner, c *canvas, row, column int64) error {
	for ; ; column++ {
		switch mark := s.next(); mark {
		case '.':
		case 'O', 'o', '*', 'X', 'x':
			if err := c.add(row, column, 1); err != nil {
				return err
			}
		default:
			s.back(mark)
			if end := s.skipQuotes(); end != '\n' && end != endOfText {
				return fmt.Errorf("%q is not a cell; a row has . for dead, and O or * for alive", rune(mark))
			}
			return nil
		}
	}
}

func writeCells(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error {
	writeComments(w, "!", comments)
	box := grid.Bounds()
	if box.Empty() {
		box.Rows, box.Columns = 1, 1
	}
	return raster.NewText('.', 'O').Write(w, grid, box)
}

func cellsBytes(_ bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	return int64(box.Rows) * (int64(box.Columns) + 1), nil
}
