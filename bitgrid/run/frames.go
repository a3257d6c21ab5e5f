package run

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
	"lifeboard/bitgrid/internal/files/safefile"
)

// frames is the recorder of a stream of raw PBM pictures, all of one length. The first process of a cluster writes them.
type frames struct {
	*runner
	*journal
	area   bitgrid.Rect
	header string
	bits   raster.Bits
	last   int64 // the generation of the last frame
}

// lateFrames is what a checkpoint keeps of a file of frames that a resumed run began. The
// frames themselves do not say which generation they begin at.
type lateFrames struct {
	from int64  // that generation
	file uint32 // the CRC-32 of the file's path from the checkpoint's folder
}

func (o Options) framesKey() uint32 {
	folderOf := func(path string) string {
		folder, _ := filepath.Abs(filepath.Dir(path)) // a failure only makes the key match less often
		folder, _ = filepath.EvalSymlinks(folder)
		return folder
	}
	path, _ := filepath.Rel(folderOf(o.Checkpoint), filepath.Join(folderOf(o.Frames), filepath.Base(o.Frames)))
	return crc32.ChecksumIEEE([]byte(filepath.ToSlash(path)))
}

func frameHeader(area bitgrid.Rect) string {
	return fmt.Sprintf("P4\n%d %d\n", area.Columns, area.Rows)
}

func frameBytes(area bitgrid.Rect) int64 {
	return int64(len(frameHeader(area))) + int64(area.Rows)*raster.RowBytes(area.Columns)
}

func (o Options) checkFrames(config bitgrid.Config) error {
	switch {
	case o.Frames == "":
		return nil
	case config.Edges == bitgrid.Open && o.Crop.Empty():
		return errors.New("frames are all of one area, and the open plane has none; give a crop")
	case o.Frames == "-":
		return nil
	}
	need := frameBytes(cmp.Or(o.Crop, bitgrid.Rect{Rows: config.Rows, Columns: config.Columns}))
	if old, err := os.Stat(o.Frames); err == nil {
		need -= old.Size()
	}
	return safefile.Check(o.Frames, need)
}

// newFrames begins the file or, in a resumed run, cuts it back to the checkpoint.
func (r *runner) newFrames(ctx context.Context) (_ *frames, err error) {
	f := &frames{runner: r, area: r.view(), last: -1}
	f.header = frameHeader(f.area)
	err = f.withCells(ctx, func(grid *bitgrid.Grid, area bitgrid.Rect) (err error) {
		if path := r.options.Frames; path == "-" {
			f.journal = &journal{path: "standard output", file: safefile.StandardOutput(ctx)}
		} else {
			f.journal, err = r.openJournal(ctx, path, func(in *io.SectionReader) (int64, error) { return f.bytesToKeep(in, grid, area) })
		}
		return err
	})
	if err == nil && !r.group.Leads() {
		f.journal, err = r.openJournal(ctx, os.DevNull, nil)
	}
	if err := r.group.Agree(err); err != nil {
		return nil, err
	}
	if slices.Contains(strings.Fields(".gz .gif .png .npy .mp4 .webm .mkv .avi .mov"), extension(f.path)) {
		r.options.warnf("%s gets raw PBM frames, whatever its name", f.path)
	}
	if r.from > r.First && f.kept == 0 {
		r.options.warnf(noEarlierFrames, f.path, r.from)
	}
	if r.group.Any(r.from > r.First && f.kept == 0 && f.file.Regular()) {
		r.lateFrames = lateFrames{r.from, r.options.framesKey()}
	}
	f.bits.To, r.pausesDue = f.file, true
	f.flush = func() error { return safefile.Failure(f.path, f.bits.Wait()) }
	return f, nil
}

// withCells gives use a grid and the area of it that the frame shows. In a cluster that is a crop, and only the first process uses it.
func (f *frames) withCells(ctx context.Context, use func(*bitgrid.Grid, bitgrid.Rect) error) error {
	if !f.group.Joined() {
		return use(f.grid, f.area)
	}
	crop, err := f.grid.Crop(context.WithoutCancel(ctx), f.area, bitgrid.Hard)
	if err != nil {
		return fmt.Errorf("each process must hold a whole frame: %w", err)
	}
	defer crop.Clear()
	if !f.group.Leads() {
		return nil
	}
	return use(crop, crop.Bounds())
}

// bytesToKeep returns the length of the frames from before the checkpoint. It checks their
// size and number, and the cells of the checkpoint's own frame if that is sure to come next.
func (f *frames) bytesToKeep(in *io.SectionReader, grid *bitgrid.Grid, area bitgrid.Rect) (int64, error) {
	length := frameBytes(f.area)
	count, earlier := in.Size()/length, f.Before(f.from)
	if f.lateFrames.file == f.options.framesKey() {
		earlier -= f.Before(f.lateFrames.from)
	}
	if f.ending != "" && count == 1 { // begun after the run had finished
		earlier = 0
	}
	start, _ := bufio.NewReader(in).Peek(len(f.header)) // a failure leaves it short
	ours := count >= earlier && count <= f.Before(f.goal)+1 && string(start) == f.header[:len(start)]
	if ours && count > earlier && (f.Due(f.from) || f.ending != "") {
		saved, present := crc32.NewIEEE(), crc32.NewIEEE()
		_, err := io.Copy(saved, io.NewSectionReader(in, earlier*length+int64(len(f.header)), length-int64(len(f.header))))
		if err := cmp.Or(err, raster.WriteBits(present, grid, area)); err != nil {
			return 0, err
		}
		ours = saved.Sum32() == present.Sum32()
	}
	if !ours {
		return 0, fmt.Errorf("it does not hold all the frames of this run up to generation %d; name the run's own file and crop, or a new file", f.from)
	}
	return earlier * length, nil
}

func (f *frames) record(ctx context.Context) error {
	if !f.Due(f.grid.Generation()) {
		return nil
	}
	return f.unlessUnread(f.addFrame(ctx))
}

// addFrame gives the current generation a frame, unless it has one.
func (f *frames) addFrame(ctx context.Context) error {
	if !f.group.Any(f.last != f.grid.Generation()) {
		return nil
	}
	f.last = f.grid.Generation()
	return f.withCells(ctx, f.writeFrame)
}

func (f *frames) writeFrame(grid *bitgrid.Grid, area bitgrid.Rect) error {
	const large = 1 << 20 // a frame whose writing takes far longer than asking the disk
	if length := frameBytes(f.area); length >= large {
		if err := cmp.Or(f.bits.Wait(), f.file.CheckSpace(length)); err != nil {
			f.last = -1
			return safefile.Failure(f.path, err)
		}
	}
	return safefile.Failure(f.path, f.bits.Begin(f.header, grid, area))
}

func (f *frames) finish(ctx context.Context) error {
	return cmp.Or(f.addFrame(ctx), f.flush(), f.sync())
}
