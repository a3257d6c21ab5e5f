package run

import (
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
	"lifeboard/bitgrid/internal/files/safefile"
)

// frames is the recorder of a stream of frames, all of one length. The first process of a cluster writes them.
type frames struct {
	*runner
	*journal
	area bitgrid.Rect
	frameFormat
	writer frameWriter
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

func (o Options) checkFrames(config bitgrid.Config) error {
	switch {
	case o.Frames == "":
		return nil
	case !config.Edges.IsFinite() && o.Crop.Empty():
		return errors.New("frames are all of one area, and an endless universe has none; give a crop")
	case o.Frames == "-":
		return nil
	}
	format := formatOfFrames(o.Frames, cmp.Or(o.Crop, bitgrid.Rect{Rows: config.Rows, Columns: config.Columns}))
	need := format.length
	if old, err := os.Stat(o.Frames); err == nil {
		if format.start > 0 && !old.Mode().IsRegular() && !old.IsDir() {
			return fmt.Errorf("%s is not a file, and the header of an array must be written again as its frames are added", o.Frames)
		}
		need -= old.Size()
	}
	return safefile.Check(o.Frames, need)
}

// newFrames begins the file or, in a resumed run, cuts it back to the checkpoint.
func (r *runner) newFrames(ctx context.Context) (_ *frames, err error) {
	f := &frames{runner: r, area: r.view(), last: -1}
	f.frameFormat = formatOfFrames(r.options.Frames, f.area)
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
	if slices.Contains(strings.Fields(".gz .gif .png .npz .mp4 .webm .mkv .avi .mov"), extension(f.path)) {
		r.options.warnf("%s gets raw PBM frames, whatever its name", f.path)
	}
	if r.from > r.First && f.kept == 0 {
		r.options.warnf(noEarlierFrames, f.path, r.from)
	}
	if r.group.Any(r.from > r.First && f.kept == 0 && f.file.Regular()) {
		r.lateFrames = lateFrames{r.from, r.options.framesKey()}
	}
	f.writer, r.needsGrid = f.newWriter(f.journal), true
	f.flush = func() error { return safefile.Failure(f.path, f.writer.wait()) }
	return f, nil
}

// withCells gives use a grid and the area of it that the frame shows. In a cluster that is a crop.
func (f *frames) withCells(ctx context.Context, use func(*bitgrid.Grid, bitgrid.Rect) error) error {
	if !f.group.Joined() {
		return use(f.grid, f.area)
	}
	crop, err := f.grid.Crop(context.WithoutCancel(ctx), f.area, bitgrid.Hard)
	if err != nil {
		return fmt.Errorf("each process must hold a whole frame: %w", err)
	}
	return f.useCrop(crop, func(crop *bitgrid.Grid) error { return use(crop, crop.Bounds()) })
}

// bytesToKeep returns the length of the frames from before the checkpoint. It checks their
// size and number, and the cells of the checkpoint's own frame if that is sure to come next.
func (f *frames) bytesToKeep(in *io.SectionReader, grid *bitgrid.Grid, area bitgrid.Rect) (int64, error) {
	count, earlier := max(in.Size()-f.start, 0)/f.length, f.Before(f.from)
	if f.lateFrames.file == f.options.framesKey() {
		earlier -= f.Before(f.lateFrames.from)
	}
	if f.ending != "" && count == 1 { // begun after the run had finished
		earlier = 0
	}
	ours := count >= earlier && count <= f.Before(f.goal)+1 && f.begins(in)
	if ours && count > earlier && (f.Due(f.from) || f.ending != "") {
		saved, present := crc32.NewIEEE(), crc32.NewIEEE()
		_, err := io.Copy(saved, io.NewSectionReader(in, f.start+earlier*f.length+int64(len(f.header)), f.length-int64(len(f.header))))
		if err := cmp.Or(err, f.writeCells(present, grid, area)); err != nil {
			return 0, err
		}
		ours = saved.Sum32() == present.Sum32()
	}
	if !ours {
		return 0, fmt.Errorf("it does not hold all the frames of this run up to generation %d; name the run's own file and crop, or a new file", f.from)
	}
	return min(earlier, 1)*f.start + earlier*f.length, nil
}

func (f *frames) record(ctx context.Context) error {
	if !f.Due(f.grid.Generation()) {
		return nil
	}
	return f.interruptOnClosedPipe(f.addFrame(ctx))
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
	if f.length >= large {
		if err := cmp.Or(f.writer.wait(), f.file.CheckSpace(f.length)); err != nil {
			f.last = -1
			return safefile.Failure(f.path, err)
		}
	}
	return safefile.Failure(f.path, f.writer.add(grid, area))
}

func (f *frames) finish(ctx context.Context) error {
	return cmp.Or(f.addFrame(ctx), f.flush(), f.sync())
}
