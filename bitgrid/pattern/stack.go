package pattern

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/words"
)

// A Stack is an array of NumPy's with the shape (Count, Rows, Columns), which is read one universe at a time.
type Stack struct {
	Count         int64
	Rows, Columns int

	array  array
	r      *bufio.Reader
	in     *input
	read   int64    // universes
	flat   []uint64 // the cells of one, with no gap between rows
	name   string   // of the file, and a colon
	closes []func()
}

func (c *sink) beginStack(r *bufio.Reader, in *input, a array) error {
	switch {
	case !c.options.Stacks:
		return fmt.Errorf("the array has the shape (%d, %d, %d), and a grid has two dimensions: %w", a.count, a.rows, a.columns, ErrStack)
	case a.fortran:
		return errors.New("the stack is in Fortran order, in which its universes are mixed; save numpy.ascontiguousarray of it")
	}
	if err := checkSides(a.rows, a.columns); err != nil {
		return err
	}
	s := &Stack{Count: a.count, Rows: int(a.rows), Columns: int(a.columns), array: a, r: r, in: in}
	cells := float64(a.rows) * float64(a.columns)
	c.Stack, in.explained = s, func() int64 { return int64(min(float64(s.read+1)*cells*float64(len(a.one)), 1<<62)) }
	return c.reserve(int64(cells/8) + 8*a.rows*int64(space.WordsFor(s.Columns))) // with the caller's words for one
}

// Words returns how many words the cells of a universe take.
func (s *Stack) Words() int { return s.Rows * space.WordsFor(s.Columns) }

// Next reads a universe into so many words, in the form that [bitgrid.Grid.WriteRows] takes. An
// error names the universe, counted from 0, and ends the stack.
func (s *Stack) Next(cells []uint64) error {
	if s.read == s.Count {
		return io.EOF
	}
	if s.flat == nil {
		s.flat = make([]uint64, space.WordsFor(s.Rows*s.Columns))
	}
	err := s.array.readLine(s.r, s.flat, s.Rows*s.Columns)
	s.read++
	if err == nil && s.read == s.Count {
		s.in.drain()
	}
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the array is cut short: its header promises %s", words.Counted(s.Count, "universe"))
	}
	if s.in.failure != nil && (err != nil || s.read == s.Count) {
		err = s.in.failure
		if s.in.packing != "" {
			err = fmt.Errorf("%w; the universes before it cannot be checked either", err)
		}
	}
	if err != nil {
		failed := s.read - 1
		s.read = s.Count
		return fmt.Errorf("%suniverse %d: %w", s.name, failed, err)
	}
	flat, stride := space.Bitmap{Rect: bitgrid.Rect{Rows: 1, Columns: s.Rows * s.Columns}, Stride: len(s.flat), Cells: s.flat}, space.WordsFor(s.Columns)
	for word := range stride {
		from, n := flat.At(0, 64*word), uint(min(s.Columns-64*word, 64))
		for row := range s.Rows {
			cells[row*stride+word] = from.Read(n)
			from.Bit += uint(s.Columns)
		}
	}
	return nil
}

// Close closes the file that [Load] has opened, and gives up the memory for reading it.
func (s *Stack) Close() {
	for _, finish := range s.closes {
		finish()
	}
	s.closes = nil
}
