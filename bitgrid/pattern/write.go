package pattern

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/sys/memory"
)

func (f Format) writer() (w format, gzipped bool, err error) {
	name, gzipped := strings.CutSuffix(strings.ToLower(string(f)), ".gz")
	i := slices.IndexFunc(formats, func(known format) bool { return known.write != nil && known.ending == Format(name) })
	if i < 0 {
		return w, false, fmt.Errorf("%q is not a format that can be written; use %s, with or without .gz", string(f), listed(Writable(), "", "or"))
	}
	return formats[i], gzipped, nil
}

// FormatOf returns the format that the name of a file implies.
func FormatOf(path string) (Format, error) {
	plain, gzipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	format := Format(strings.TrimPrefix(filepath.Ext(plain), "."))
	if _, _, err := format.writer(); err != nil {
		return "", fmt.Errorf("cannot tell how to write %s: end its name in %s, with or without .gz", path, listed(Writable(), ".", "or"))
	}
	if gzipped {
		format += ".gz"
	}
	return format, nil
}

// Warning names what a file in this format cannot hold of a grid's rule, edges
// and generation, or says that Golly would misplace its cells. It is "" if neither is so.
func (f Format) Warning(name string, grid *bitgrid.Grid) string {
	w, _, err := f.writer()
	switch {
	case err != nil || !grid.Unfolds(): // and then it is not written at all
		return ""
	case w.ending == RLE && f.CheckCells(grid) == nil && beyondGolly(grid):
		return name + " has cells over 2^31 from the origin, which Golly misplaces in RLE; a macrocell file, .mc, keeps their place"
	case w.asTree && rule.Of(grid.Config().Rule.String()).Flashes():
		return "Golly cannot open " + name + ", since its HashLife does not run this rule; it can open RLE"
	case w.exact:
		return ""
	}
	var lost []string
	config := grid.Config()
	if config.Rule != (bitgrid.Rule{}) {
		lost = append(lost, fmt.Sprintf("the rule (%v)", config.Rule))
	}
	if config.Edges != w.edges {
		lost = append(lost, fmt.Sprintf("the edges (%v)", config.Edges))
	}
	if grid.Generation() != 0 {
		lost = append(lost, fmt.Sprintf("the generation (%d)", grid.Generation()))
	}
	if len(lost) == 0 {
		return ""
	}
	return fmt.Sprintf("%s cannot hold %s; RLE can", name, strings.Join(lost, " or "))
}

// Crop returns an area of a grid, to write in this format: as a grid of its own with hard
// edges or, if the edges are open and the format can say so, as the same part of the plane.
func (f Format) Crop(ctx context.Context, grid *bitgrid.Grid, area bitgrid.Rect) (*bitgrid.Grid, error) {
	if w, _, _ := f.writer(); w.plane && grid.Config().Edges == bitgrid.Open {
		return grid.Crop(ctx, area, bitgrid.Open)
	}
	return grid.Crop(ctx, area, bitgrid.Hard)
}

const smallerAsRLE = "it is nearly all dead cells, which RLE leaves out"

// SizeWarning says how large a grid would be in this format, if that is very
// large and RLE would be far smaller. Otherwise it is "".
func (f Format) SizeWarning(name string, grid *bitgrid.Grid) string {
	size := f.wastefulBytes(grid)
	if size == 0 {
		return ""
	}
	if _, gzipped, _ := f.writer(); gzipped {
		name += ", unpacked,"
	}
	return fmt.Sprintf("%s will take %s; %s", name, memory.Format(size), smallerAsRLE)
}

// wastefulBytes returns the size that SizeWarning is about, or 0.
func (f Format) wastefulBytes(grid *bitgrid.Grid) int64 {
	const large, perLiveCell = 100 << 20, 200 // bytes
	w, _, err := f.writer()
	if err != nil || shared(grid.Config()) || !grid.Unfolds() {
		return 0
	}
	size, err := w.leastBytes(grid.Config().Edges, grid.Bounds())
	if err != nil || size < large || size/perLiveCell < grid.Population() {
		return 0
	}
	return size
}

func (f Format) leastBytes(config bitgrid.Config, box bitgrid.Rect) (int64, error) {
	const bestGzipRatio = 1032
	if shared(config) && f != PBM {
		return 0, errOnlyPBM
	}
	w, gzipped, err := f.writer()
	if err != nil {
		return 0, err
	}
	size, err := w.leastBytes(config.Edges, box)
	if gzipped {
		size /= bestGzipRatio
	}
	return size, err
}

const useMacrocell = "a macrocell file, .mc, can hold it"

// CheckCells returns an error if a file in this format could not hold a grid as it is now.
func (f Format) CheckCells(grid *bitgrid.Grid) error {
	_, err := f.bytesOf(grid)
	return err
}

// bytesOf returns the least that a grid will take.
func (f Format) bytesOf(grid *bitgrid.Grid) (int64, error) {
	if w, _, err := f.writer(); err == nil && !w.asTree && !grid.Unfolds() {
		return 0, errors.New("the pattern has too many cells to write one by one; " + useMacrocell)
	}
	return f.leastBytes(grid.Config(), grid.Bounds())
}

// Write writes a grid, after some lines of comment if the format has a place for them.
func (f Format) Write(ctx context.Context, to io.Writer, grid *bitgrid.Grid, comments ...string) error {
	if err := f.CheckCells(grid); err != nil {
		return err
	}
	if shared(grid.Config()) {
		return errors.New("several processes can only save a file, and not write a stream")
	}
	w, gzipped, _ := f.writer() // it has just been found
	finish := func() error { return nil }
	if gzipped {
		packer, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // the level is valid
		to, finish = packer, packer.Close
	}
	buffered := bufio.NewWriterSize(cancellable{ctx, to}, 1<<16)
	if err := w.write(buffered, grid, comments); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return finish()
}

type cancellable struct {
	ctx context.Context
	to  io.Writer
}

func (c cancellable) Write(text []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.to.Write(text)
}

// Save writes a grid to a file: beside it first, so that a failure leaves any
// old file whole. It refuses to replace the checkpoint of a run that is not
// finished, but with a later one of that run. Every process of a [bitgrid.Cluster] must call it.
func (f Format) Save(ctx context.Context, path string, grid *bitgrid.Grid, comments ...string) error {
	size, err := f.bytesOf(grid)
	if err != nil {
		return safefile.Failure(path, err)
	}
	if shared(grid.Config()) {
		return saveTogether(ctx, path, size, grid, comments)
	}
	if w, gzipped, _ := f.writer(); w.cellBytes != nil && !gzipped {
		size += w.cellBytes(grid.Population())
	}
	var claim safefile.Claim
	defer claim.Release()
	ctx = claim.Supersede(ctx, path, comments, grid.Generation())
	err = safefile.Write(ctx, path, size, func(w io.Writer) error { return f.Write(ctx, w, grid, comments...) })
	if _, full := errors.AsType[*safefile.SpaceError](err); full && f.wastefulBytes(grid) > 0 {
		return fmt.Errorf("%w; %s", err, smallerAsRLE)
	}
	return err
}

// CheckSave finds what it can, ahead of a long run, that would stop [Format.Save].
func (f Format) CheckSave(path string, config bitgrid.Config) error {
	size, err := f.leastBytes(config, bitgrid.Rect{Rows: config.Rows, Columns: config.Columns})
	if err != nil {
		return safefile.Failure(path, err)
	}
	return safefile.Check(path, size)
}

// lineLength is the most that RLE allows.
const lineLength = 70

// writeComments writes each line of each comment after a mark, wrapped.
func writeComments(w io.Writer, mark string, comments []string) {
	for _, comment := range comments {
		for line := range strings.FieldsFuncSeq(comment, func(r rune) bool { return r == '\n' || r == '\r' }) {
			for room := lineLength - len(mark); len(line) > room; {
				end := strings.LastIndexByte(line[:room+1], ' ')
				if end <= 0 {
					end = len(strings.ToValidUTF8(line[:room], ""))
				}
				fmt.Fprintf(w, "%s%s\n", mark, line[:max(end, 1)])
				line = strings.TrimPrefix(line[max(end, 1):], " ")
			}
			fmt.Fprintf(w, "%s%s\n", mark, line)
		}
	}
}

// visibleBounds returns a grid's bounds, or one cell of an empty plane.
func visibleBounds(grid *bitgrid.Grid) bitgrid.Rect {
	box := grid.Bounds()
	box.Rows, box.Columns = max(box.Rows, 1), max(box.Columns, 1)
	return box
}
