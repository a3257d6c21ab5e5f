package game

import (
	"bytes"
	"fmt"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/words"
)

// From the first difference on, only the cells of the results are compared, whatever lies between them.
//
//   - A row is a line of as many "+" and "-" as the grid has columns. It may have blanks anywhere.
//   - A frame is as many rows as the grid has. Any other line between them begins it anew.
//   - But a line that begins with "Generation" says that a frame follows. If that has some rows and not all when the next such line comes, it is malformed.

// Cells say how the cells of some results compare with those of the game.
type Cells struct {
	Frames, RightFrames int64 // of the game, and those for which the results have just the right cells
	Malformed           int64 // the frames of the results that lack rows
	// First is the first wrong cell, and Wrong how many its frame has. If that is 0, there is none.
	First WrongCell
	Wrong int64
}

// A WrongCell is one that the results have as alive and the game as dead, or the other way around.
type WrongCell struct {
	Generation  int64
	Row, Column int
	Alive       bool // in the game
}

// String says in a sentence whether the cells are right.
func (c Cells) String() string {
	frames := fmt.Sprintf("the cells are right in %d of the game's %s", c.RightFrames, words.Counted(c.Frames, "frame"))
	switch {
	case c.Wrong > 0:
		return fmt.Sprintf("The first wrong cell is in generation %d, at row %d, column %d, and should be %s; that frame has %d wrong, and %s",
			c.First.Generation, c.First.Row, c.First.Column, map[bool]string{true: "'+'", false: "'-'"}[c.First.Alive], c.Wrong, frames)
	case c.RightFrames == c.Frames:
		return "Every cell is right"
	case c.RightFrames == 0:
		return "No frame of + and - has the size of the grid"
	case c.Malformed > 0:
		return "No whole frame has a wrong cell, but some lack rows; " + frames
	}
	return "No cell is wrong, but the results end early; " + frames
}

// A frame is the rows of the results that have been compared with one generation.
type frame struct {
	announced bool
	rows      int
	first     WrongCell
	wrong     int64
}

// mostText is how many bytes of other lines may lie between two rows. After that the results count as ended.
const mostText = 1 << 20

// compareCells reads on to the end of a frame. It reports false if the results have ended.
func (c *checker) compareCells(f frame) (more bool, err error) {
	for text := 0; f.rows < c.game.Rows(); {
		if text >= mostText || !c.unread && !c.results.next(c.longestLine()) {
			return false, nil
		}
		c.unread = false
		line := bytes.Join(bytes.Fields(c.results.line), nil)
		announces := len(line) >= len(generationWord) && bytes.EqualFold(line[:len(generationWord)], []byte(generationWord))
		switch {
		case len(line) == c.game.Columns() && len(bytes.Trim(line, "+-")) == 0:
			if err := c.compareRow(&f, line); err != nil {
				return false, err
			}
			text = 0
			continue
		case announces && f.announced && f.rows > 0:
			c.unread = true
			c.cells.Malformed++
			return true, nil
		case announces || !f.announced:
			f = frame{announced: announces}
		}
		text += len(c.results.line) + 1
	}
	if f.wrong == 0 {
		c.cells.RightFrames++
	} else if c.cells.Wrong == 0 {
		c.cells.First, c.cells.Wrong = f.first, f.wrong
	}
	return true, nil
}

func (c *checker) compareRow(f *frame, line []byte) (err error) {
	grid := c.game.Grid()
	if c.words, err = grid.ReadRows(bitgrid.Rect{Top: f.rows, Rows: 1, Columns: len(line)}, c.words); err != nil {
		return err
	}
	for column, mark := range line {
		if alive := c.words[column/64]>>(column%64)&1 != 0; alive != (mark == '+') {
			f.wrong++
			if f.wrong == 1 {
				f.first = WrongCell{grid.Generation(), f.rows, column, alive}
			}
		}
	}
	f.rows++
	return nil
}
