package run

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
	"lifeboard/bitgrid/internal/files/safefile"
)

// A frameFormat says how frames lie in their file: as raw PBM pictures, or as an array of NumPy's.
type frameFormat struct {
	rows, columns int64
	start         int64        // the bytes of an array's header, or 0
	text          *raster.Text // of an array
	header        string       // of each frame
	length        int64        // of each frame, with its header
}

func formatOfFrames(path string, area bitgrid.Rect) frameFormat {
	f := frameFormat{rows: int64(area.Rows), columns: int64(area.Columns)}
	if extension(path) == ".npy" {
		f.start, f.length, f.text = int64(len(f.arrayHeader(0))), f.rows*f.columns, raster.NewText(0, 1, "")
	} else {
		f.header = fmt.Sprintf("P4\n%d %d\n", area.Columns, area.Rows)
		f.length = int64(len(f.header)) + f.rows*raster.RowBytes(area.Columns)
	}
	return f
}

func (f frameFormat) arrayHeader(frames int64) string {
	return raster.NPYHeader(frames, f.rows, f.columns)
}

// begins reports whether a file begins as it should, as far as it goes.
func (f frameFormat) begins(file io.Reader) bool {
	start, _ := bufio.NewReader(file).Peek(max(int(f.start), len(f.header))) // a failure leaves it short
	want := f.header
	if f.start > 0 {
		_, shape, _ := strings.Cut(string(start), "(")
		first, _, _ := strings.Cut(shape, ",")
		frames, _ := strconv.ParseInt(first, 10, 64) // a wrong one will not match
		want = f.arrayHeader(frames)
	}
	return string(start) == want[:len(start)]
}

// writeCells writes a frame without its header.
func (f frameFormat) writeCells(to io.Writer, grid *bitgrid.Grid, area bitgrid.Rect) error {
	if f.start == 0 {
		return raster.WriteBits(to, grid, area)
	}
	return f.text.Write(to, grid, area)
}

// A frameWriter adds frames to a file. It may still be writing one until it has been waited for.
type frameWriter interface {
	add(grid *bitgrid.Grid, area bitgrid.Rect) error
	wait() error
}

// newWriter returns a writer for a journal that has yet to be cut.
func (f frameFormat) newWriter(j *journal) frameWriter {
	if f.start == 0 || !j.file.Regular() {
		return &pictureWriter{f.header, raster.Bits{To: j.file}}
	}
	j.kept = max(j.kept, f.start)
	w := &arrayWriter{f, j.file, (j.kept - f.start) / f.length}
	j.beforeCut = w.writeHeader
	return w
}

type pictureWriter struct {
	header string
	bits   raster.Bits
}

func (w *pictureWriter) add(grid *bitgrid.Grid, area bitgrid.Rect) error {
	return w.bits.Begin(w.header, grid, area)
}

func (w *pictureWriter) wait() error { return w.bits.Wait() }

// An arrayWriter counts a frame in the header once it is whole, so that a killed run leaves an array that loads.
type arrayWriter struct {
	frameFormat
	file   *safefile.File
	frames int64
}

func (w *arrayWriter) add(grid *bitgrid.Grid, area bitgrid.Rect) error {
	if err := w.writeCells(io.NewOffsetWriter(w.file, w.start+w.frames*w.length), grid, area); err != nil {
		return err
	}
	w.frames++
	return w.writeHeader()
}

func (w *arrayWriter) writeHeader() error {
	_, err := w.file.WriteAt([]byte(w.arrayHeader(w.frames)), 0)
	return err
}

func (*arrayWriter) wait() error { return nil }
