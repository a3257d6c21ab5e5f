package pattern

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/safefile"
)

var errOnlyPBM = errors.New("several processes can write only PBM, and not gzipped")

// saveTogether has each process of a cluster write its band of one PBM, on a file
// system that they share. The first makes the file, and puts it in place once
// all have synced their parts.
func saveTogether(ctx context.Context, path string, size int64, grid *bitgrid.Grid, comments []string) error {
	cluster := grid.Config().Cluster
	var header bytes.Buffer
	writePBMHeader(&header, grid, comments)

	// agree makes every process fail if any has.
	agree := func(err error) error {
		failures := []uint64{0}
		if err != nil {
			failures[0] = 1
		}
		if cluster.Sum(failures); err == nil && failures[0] > 0 {
			err = safefile.Failure(path, errors.New("another process could not write its part"))
		}
		return err
	}

	var file *safefile.File
	var err error
	var temporary string
	if cluster.Rank() == 0 {
		if file, err = safefile.Create(path, size); err == nil {
			defer file.Discard()
			_, err = file.Write(header.Bytes())
			temporary, err = file.Name(), safefile.Failure(path, err)
		}
	}
	if err := agree(err); err != nil {
		return err
	}
	temporary = broadcast(cluster, temporary)
	if err = agree(safefile.Failure(path, writeBand(ctx, temporary, int64(header.Len()), grid))); err == nil && file != nil {
		err = file.Commit()
	}
	return agree(err)
}

// broadcast returns the text of the one process that has any.
func broadcast(cluster bitgrid.Cluster, text string) string {
	length := []uint64{uint64(len(text))}
	cluster.Sum(length)
	words, shared := make([]uint64, length[0]), make([]byte, length[0])
	for i := range len(text) {
		words[i] = uint64(text[i])
	}
	cluster.Sum(words)
	for i, word := range words {
		shared[i] = byte(word)
	}
	return string(shared)
}

func writeBand(ctx context.Context, path string, headerBytes int64, grid *bitgrid.Grid) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	band := grid.Band()
	w := bufio.NewWriterSize(cancellable{ctx, io.NewOffsetWriter(file, headerBytes+int64(band.Top)*pbmRowBytes(band.Columns))}, 1<<16)
	return cmp.Or(writePBMRows(w, grid, band), w.Flush(), file.Sync(), file.Close())
}

// seekBand skips the rows of a raw PBM that other processes hold, if the file
// allows it, and returns those to read. Any rows above or below the grid go to the
// processes at its edges, to check.
func seekBand(r *bufio.Reader, c *canvas, box bitgrid.Rect) (bitgrid.Rect, error) {
	seeker, ok := c.input.file.(io.Seeker)
	if c.options.Cluster == nil || c.gzipped || !ok {
		return box, nil
	}
	band, top, bottom := c.Grid.Band(), 0, box.Rows
	if band.Top > 0 {
		top = band.Top - int(c.top)
	}
	if band.Bottom() < c.Grid.Config().Rows {
		bottom = band.Bottom() - int(c.top)
	}
	rows := bitgrid.Rect{Top: top, Rows: bottom - top, Columns: box.Columns}.Intersect(box)
	if band.Empty() {
		rows = bitgrid.Rect{}
	}
	return rows, c.input.skip(r, seeker, int64(rows.Top)*pbmRowBytes(box.Columns))
}
