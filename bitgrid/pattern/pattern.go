// Package pattern reads and writes the files that Life patterns come in.
//
// Reading finds the format, and gzip compression, from the content. Readers and
// writers stream, and need little memory besides the grid's. docs/formats.md
// describes each format, and where a pattern lands on a grid.
package pattern

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
)

// Options override what a file says. The zero value follows the file.
type Options struct {
	// Rows and Columns, if not 0, are the size of a grid to centre the pattern in.
	Rows, Columns int
	Rule          *bitgrid.Rule
	Edges         *bitgrid.Edges
	bitgrid.Engine

	// Only, unless it is empty, is the one part of the grid that is needed. Cells outside
	// it may be left out, and in a raw PBM or an .npy they are not even read.
	Only bitgrid.Rect
	// Stacks allows an array of three dimensions, which gives a [Stack] in place of a grid.
	Stacks bool
}

// A Pattern is what a file holds.
type Pattern struct {
	Grid     *bitgrid.Grid
	Stack    *Stack   // which must be closed
	Format   Format   // without any ".gz"; "" if it is one that cannot be written
	Comments []string // the first of its comment lines, without their marks
	Warnings []string // doubts about the file that did not stop it being read
}

// These are in the errors that a program can tell its user how to mend.
var (
	// ErrNoGrid says that something needs a grid, and the pattern is on the open plane.
	// The message ends by asking for one, so that a program can add how.
	ErrNoGrid = errors.New("no grid")
	// ErrNoRoom says that a pattern is larger than its grid.
	ErrNoRoom = errors.New("the pattern does not fit")
	// ErrStack says that a file holds many universes, where one is needed.
	ErrStack = errors.New("this is a stack of universes")
	// ErrUnfinished says that writing a file would destroy the checkpoint of a run.
	ErrUnfinished = safefile.ErrUnfinished
)

// A ParseError says what is wrong with a file, and where.
type ParseError struct {
	Line int64 // from 1, or 0 if the fault has none
	Err  error
}

func (e *ParseError) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

// Load reads the file at path, or standard input if path is "-". Its errors and
// warnings name the file.
func Load(ctx context.Context, path string, options Options) (p *Pattern, err error) {
	file, name := os.Stdin, "standard input"
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, safefile.WithoutPath(err))
		}
		defer func() { p.afterwards(func() { _ = file.Close() }) }() // it was only read
		name = path
	}
	if p, err = Read(ctx, file, options); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if p.Stack != nil {
		p.Stack.name = name + ": "
	}
	for i, warning := range p.Warnings {
		p.Warnings[i] = name + ": " + warning
	}
	return p, nil
}

// afterwards calls a function once the pattern, which may be nil, needs its file no longer.
func (p *Pattern) afterwards(finish func()) {
	if p != nil && p.Stack != nil {
		p.Stack.closes = append(p.Stack.closes, finish)
	} else {
		finish()
	}
}

// Read reads a pattern in any format.
func Read(ctx context.Context, r io.Reader, options Options) (p *Pattern, err error) {
	if options.Engine, err = bitgrid.Resolve(options.Engine); err != nil {
		return nil, err
	}
	if (options.Rows == 0) != (options.Columns == 0) && (options.Edges == nil || options.Edges.IsFinite()) {
		return nil, errors.New("a size needs both rows and columns")
	}
	options.Engine = bitgrid.Share(options.Engine) // with any draft
	c := &sink{options: options}
	defer func() { p.afterwards(func() { options.Release(c.reserved) }) }()
	in := &input{ctx: ctx, explained: c.explained, allowed: freelyUnpacked}
	var read reader
	if err = in.open(r); err == nil {
		read, c.Format, err = recognise(in, bufio.NewReaderSize(in, bufferSize))
	}
	if err == nil {
		err = read(c)
	}
	if err == nil && c.Stack != nil {
		return &c.Pattern, nil
	}
	if err == nil {
		in.drain()
	}
	if in.failure != nil {
		err = in.failure // whatever the parser made of the broken input comes second
	}
	if err == nil {
		err = c.finish()
	}
	if err != nil {
		if c.begun() {
			c.Grid.Clear() // its memory may be shared
		}
		return nil, err
	}
	return &c.Pattern, nil
}
