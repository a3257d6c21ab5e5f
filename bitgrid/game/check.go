package game

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/words"
)

// A Difference is the first place where some results are not those of a game.
type Difference struct {
	Line       int64 // of the results, from 1
	Generation int64
	What       string
}

func (d *Difference) Error() string {
	return fmt.Sprintf("line %d: generation %d: %s", d.Line, d.Generation, d.What)
}

// Check plays a game on a grid, and compares results with what [Text] would
// print. If they disagree the error is a [*Difference]. If they agree, fixes
// lists what would make their layout, and so their bytes, the same too.
func Check(ctx context.Context, grid *bitgrid.Grid, limit int64, results io.Reader) (fixes []string, err error) {
	report, err := Grade(ctx, grid, limit, results, false)
	return report.Fixes, err
}

// CheckToLimit is [Check] for the game that [Game.PlayToLimit] plays.
func CheckToLimit(ctx context.Context, grid *bitgrid.Grid, limit int64, results io.Reader) (fixes []string, err error) {
	report, err := Grade(ctx, grid, limit, results, true)
	return report.Fixes, err
}

// A Report is what [Grade] finds besides the first difference.
type Report struct {
	Fixes []string
	Cells Cells
}

// Grade is [Check] or [CheckToLimit]. It also says how the cells compare, even where the lines around them differ.
func Grade(ctx context.Context, grid *bitgrid.Grid, limit int64, results io.Reader, toLimit bool) (Report, error) {
	raw := bufio.NewReader(results)
	first, _ := raw.Peek(1) // a failure comes again on reading
	decoded := transform.NewReader(raw, unicode.BOMOverride(transform.Nop))
	c := &checker{results: &resultLines{reader: bufio.NewReader(decoded), recoded: len(first) > 0 && first[0] >= utf8.RuneSelf}}
	g, err := FromGrid(grid, c)
	if err != nil {
		return Report{}, err
	}
	c.game, c.text = g, NewText(c)
	c.text.Compact = true
	start, watch := g.Generation(), bitgrid.Watch{Static: !toLimit}
	err = g.play(ctx, limit, watch)
	if err == nil && c.difference == nil && c.results.next(0) {
		why := "the limit"
		if g.Static() {
			why = "static"
		}
		_ = c.differ("the game ends here (%s), but the results go on", why) // which it keeps
	}
	if errors.Is(err, errEnded) {
		err = nil
		c.noRepeat = g.Static()
		if !g.Static() { // to count the game's frames
			_, err = grid.AdvanceWatching(ctx, limit-(g.Generation()-start), watch)
		}
	}
	c.cells.Frames = g.Generation() - start + 1
	if c.noRepeat {
		c.cells.Frames--
	}
	switch {
	case c.results.err != nil:
		return Report{}, c.results.err
	case err != nil:
		return Report{}, err
	case c.difference != nil:
		return Report{Cells: c.cells}, c.difference
	}
	c.endFrame()
	return Report{c.fixes(), c.cells}, nil
}

var errEnded = errors.New("the results have ended")

// A checker is an interface that prints to itself, and compares as it goes.
type checker struct {
	game    *Game
	text    *Text
	results *resultLines

	want []byte // the line that is being printed
	row  int    // of that line, or -1 for the population line

	frames, spaced, compact int64 // in all, and followed by one and by no empty line
	strayEmpty, noRepeat    bool

	difference *Difference // the first
	cells      Cells
	unread     bool // whether the last line of the results is yet to be compared as cells
	words      []uint64
}

func (c *checker) Display(g *Game) error {
	if g.Static() && !c.unread && !c.results.more() {
		c.noRepeat = true
		return nil
	}
	var begun frame
	if c.difference == nil {
		c.row = -1
		if err := c.text.Display(g); c.difference == nil {
			c.cells.RightFrames = c.frames
			return err
		}
		begun = frame{announced: c.row >= 0, rows: max(c.row, 0)}
	}
	more, err := c.compareCells(begun)
	if !more {
		return cmp.Or(err, errEnded)
	}
	return nil
}

// generationWord begins the population line.
const generationWord = "Generation"

// longestLine returns the length of a row with a blank after each cell.
func (c *checker) longestLine() int { return 2 * c.game.Columns() }

func (c *checker) Write(text []byte) (int, error) {
	for piece := range bytes.Lines(text) {
		c.want = append(c.want, piece...)
		if want, whole := bytes.CutSuffix(c.want, []byte("\n")); whole {
			if err := c.compare(want); err != nil {
				return 0, err
			}
			c.want, c.row = c.want[:0], c.row+1
		}
	}
	return len(text), nil
}

func (c *checker) compare(want []byte) error {
	found := c.results.next(max(len(want), c.longestLine()))
	got := c.results.line
	c.unread = found && !bytes.Equal(got, want)
	switch {
	case !found && c.frames == 0:
		return c.differ("this frame is missing: the results are empty")
	case !found && c.row < 0:
		return c.differ("this frame is missing: the results end with generation %d", c.game.Generation()-1)
	case !found || c.results.unended && len(got) < len(want) && bytes.HasPrefix(want, got):
		return c.differ("the frame is half written: the results end at row %d", max(c.row, 0))
	case bytes.Equal(got, want):
	case c.row < 0:
		return c.differ("the population line should be %q, not %.80q", want, got)
	default:
		return c.differInRow(got, want)
	}
	if c.row < 0 {
		c.endFrame()
		c.frames++
	}
	c.strayEmpty = c.strayEmpty || c.results.empty > 0
	c.results.empty = 0
	return nil
}

func (c *checker) differInRow(got, want []byte) error {
	if bytes.HasPrefix(got, []byte(generationWord)) {
		return c.differ("row %d is missing: the frame should have %s", c.row, words.Counted(c.game.Rows(), "row"))
	}
	column := 0
	for column < min(len(got), len(want)) && got[column] == want[column] {
		column++
	}
	at := func(line []byte) string {
		if column == len(line) {
			return "the end of the row"
		}
		return fmt.Sprintf("%q", bytes.Runes(line[column:min(column+4, len(line))])[0])
	}
	return c.differ("row %d, column %d should be %s, not %s", c.row, column, at(want), at(got))
}

func (c *checker) differ(format string, args ...any) error {
	c.difference = &Difference{max(c.results.number, 1), c.game.Generation(), fmt.Sprintf(format, args...)}
	return c.difference
}

// endFrame accounts for the empty lines since the last frame, if there is one.
func (c *checker) endFrame() {
	switch {
	case c.frames == 0:
		return
	case c.results.empty == 0:
		c.compact++
	case c.results.empty == 1:
		c.spaced++
	}
	c.results.empty = 0
}

func (c *checker) fixes() (fixes []string) {
	compact := c.compact == c.frames
	var flags []string
	if compact {
		flags = append(flags, "--compact")
	}
	if c.noRepeat {
		flags = append(flags, "--no-repeat")
	}
	for _, fix := range []struct {
		needed bool
		text   string
	}{
		{len(flags) > 0, "run playlife with " + strings.Join(flags, " ")},
		{c.strayEmpty || !compact && c.spaced < c.frames, "put one empty line after every frame, the last too, and none elsewhere"},
		{c.results.padded, "remove the spaces at the ends of lines"},
		{c.results.sawCR, "end the lines with LF, not CRLF or CR"},
		{c.results.unended, "end the last line with LF"},
		{c.results.recoded, "save the results as plain ASCII, with no byte-order mark"},
	} {
		if fix.needed {
			fixes = append(fixes, fix.text)
		}
	}
	return fixes
}
