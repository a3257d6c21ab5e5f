package pattern

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/sys/collective"
)

var errOnlyPBM = errors.New("several processes can write only PBM, and not gzipped, unless it is a crop")

// shared reports whether several processes share a grid.
func shared(config bitgrid.Config) bool { return collective.Of(config.Cluster).Joined() }

// saveTogether has each process of a cluster write its band of one PBM, on a file
// system that they share. The first makes the file, and puts it in place once
// all have synced their parts.
func saveTogether(ctx context.Context, path string, size int64, grid *bitgrid.Grid, comments []string) (err error) {
	group := collective.Of(grid.Config().Cluster)
	var file *safefile.File
	var temporary string
	if group.Leads() {
		if file, err = safefile.Create(ctx, path, size); err == nil {
			defer file.Discard()
			file.Share()
			temporary = file.Name()
		}
	}
	if err := group.Agree(err); err != nil {
		return err
	}
	if err := group.Agree(writeBand(ctx, group.Broadcast(temporary), grid, comments)); err != nil {
		return safefile.Failure(path, err)
	}
	if group.Leads() {
		err = file.Commit()
	}
	return group.Agree(err)
}

// writeBand writes this process's rows of a PBM, and the header if they follow it.
func writeBand(ctx context.Context, path string, grid *bitgrid.Grid, comments []string) error {
	var header bytes.Buffer
	writePBMHeader(&header, grid, comments)
	band := grid.Band()
	rowBytes := raster.RowBytes(band.Columns)
	start := int64(header.Len()) + int64(band.Top)*rowBytes
	if band.Top > 0 || band.Empty() {
		header.Reset()
	}
	return safefile.WritePart(path, start-int64(header.Len()), int64(header.Len())+int64(band.Rows)*rowBytes, func(part io.Writer) error {
		w := bufio.NewWriterSize(cancellable{ctx, part}, 1<<16)
		_, _ = header.WriteTo(w) // it keeps the first error
		return cmp.Or(raster.WriteBits(w, grid, band), w.Flush())
	})
}
