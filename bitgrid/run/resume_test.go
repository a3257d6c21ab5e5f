package run_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/render"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/kernel/jit"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
)

// until runs a grid, or resumes if that is nil, and interrupts it at the first sample from some generation on.
func until(generation int64, grid *bitgrid.Grid, options run.Options) (run.Summary, error) {
	ctx, interrupt := context.WithCancel(background)
	defer interrupt()
	options.Sample = func(at, _ int64) {
		if at >= generation {
			interrupt()
		}
	}
	if grid == nil {
		return run.Resume(ctx, bitgrid.Engine{}, options)
	}
	return run.Run(ctx, grid, options)
}

// shown returns what each frame of a GIF looks like.
func shown(path string) (pictures []string) {
	frames := must(gif.DecodeAll(strings.NewReader(textOf(path)))).Image
	screen := image.NewRGBA(frames[0].Rect)
	for _, frame := range frames {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		pictures = append(pictures, string(screen.Pix))
	}
	return pictures
}

func TestAResumedAnimationEqualsAnUnbrokenOne(t *testing.T) {
	folder := t.TempDir()
	checkpoint, path, unbroken := filepath.Join(folder, "a.rle"), filepath.Join(folder, "a.gif"), filepath.Join(folder, "unbroken.gif")
	must(run.Run(background, builtin("glider", pattern.Options{}), run.Options{Generations: 50, Every: 8, Outputs: []string{unbroken}}))
	options := run.Options{Generations: 50, Every: 8, Checkpoint: checkpoint, Outputs: []string{path}}
	must(until(16, builtin("glider", pattern.Options{}), options))
	early := textOf(checkpoint)
	must(until(32, nil, options))
	// A kill leaves an earlier checkpoint, and may cut a frame short.
	must(0, errors.Join(os.WriteFile(checkpoint, []byte(early), 0o600), os.Truncate(path, int64(len(textOf(path))-9))))

	// This one has the same plan and population, and other cells.
	others := filepath.Join(folder, "other.gif")
	must(until(16, builtin("r-pentomino", pattern.Options{}), run.Options{Generations: 50, Every: 8, Checkpoint: filepath.Join(folder, "other.rle"), Outputs: []string{others}}))
	for _, other := range []run.Options{{Outputs: []string{unbroken}}, {Outputs: []string{others}}, {Outputs: []string{path}, Crop: bitgrid.Rect{Rows: 5, Columns: 5}}} {
		other.Checkpoint = checkpoint
		before := textOf(other.Outputs[0])
		if _, err := until(99, nil, other); err == nil || textOf(other.Outputs[0]) != before {
			t.Errorf("%v gave %v", other, err)
		}
	}
	options.Warn = func(warning string) { t.Error(warning) }
	must(until(99, nil, options))
	if got, want := shown(path), shown(unbroken); len(want) != 8 || !slices.Equal(got, want) {
		t.Errorf("there are %d frames, want %d; or they differ", len(got), len(want))
	}
}

func TestAKilledRunLeavesAWholeAnimationUpToItsCheckpoint(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.gif")
	options := run.Options{Generations: 3, Checkpoint: filepath.Join(folder, "a.rle"), CheckpointEvery: 1, Outputs: []string{path}}
	var frames []int
	options.Sample = func(generation, _ int64) { // the checkpoint is of the generation before
		if generation >= 2 {
			frames = append(frames, len(shown(path)))
		}
	}
	must(run.Run(background, builtin("blinker", pattern.Options{}), options))
	if !slices.Equal(frames, []int{1, 2}) {
		t.Errorf("it had %v frames", frames)
	}
}

func FuzzMarks(f *testing.F) {
	var path strings.Builder
	animation := render.NewGIF(&path, render.View{})
	animation.Run = "key"
	must(0, errors.Join(animation.Add(gradingTest()), animation.Close()))
	f.Add(path.String())
	f.Fuzz(func(t *testing.T, content string) {
		var last int64
		_ = render.ReadMarks(strings.NewReader(content), func(_ render.Mark, end int64) error {
			if end <= last || content[end-1] != 0 {
				t.Errorf("a frame ends at %d, after %d", end, last)
			}
			last = end
			return nil
		})
	})
}

func TestFramesBegunAtAResumptionCanBeResumed(t *testing.T) {
	folder := t.TempDir()
	checkpoint, frames, original := filepath.Join(folder, "a.rle"), filepath.Join(folder, "frames"), filepath.Join(folder, "original")
	all := plainFrames(referenceOf(gradingTest()), gradingTest().Bounds(), run.Options{Generations: 200, Every: 7})
	length := len(all) / 30
	must(0, errors.Join(os.WriteFile(checkpoint, []byte(kept("rle")), 0o600), os.WriteFile(original, []byte(all[:14*length]), 0o600)))

	options := run.Options{Checkpoint: checkpoint, Frames: frames}
	var atStart string // as a kill soon after the resumption leaves it
	options.Progress = func(run.Progress) { atStart = cmp.Or(atStart, textOf(checkpoint)) }
	must(until(120, nil, options))
	if _, err := until(999, nil, run.Options{Checkpoint: checkpoint, Frames: original}); err == nil || textOf(original) != all[:14*length] {
		t.Errorf("a file that lacks frames gave %v", err)
	}
	if link := filepath.Join(t.TempDir(), "link"); os.Symlink(folder, link) == nil {
		options.Checkpoint = filepath.Join(link, "a.rle")
	}
	for _, content := range []string{textOf(checkpoint), atStart, ""} {
		if content != "" {
			must(0, os.WriteFile(checkpoint, []byte(content), 0o600))
		}
		if must(until(999, nil, options)); textOf(frames) != all[14*length:] {
			t.Fatalf("there are %d frames, want 16; or they differ", len(textOf(frames))/length)
		}
	}
}

func TestAFrameThatCannotFitIsRefusedBeforeItIsBegun(t *testing.T) {
	defer func(system func(string) int64) { safefile.FreeSpace = system }(safefile.FreeSpace)
	const frame = 4096*4096/8 + len("P4\n4096 4096\n")
	for disk, want := range map[int]int{frame - 1: 0, 2*frame + 999: 2 * frame} {
		path := filepath.Join(t.TempDir(), "frames")
		written := func() int { text, _ := os.ReadFile(path); return len(text) }
		safefile.FreeSpace = func(string) int64 { return int64(disk - written()) }
		_, err := run.Run(background, builtin("glider", pattern.Options{Rows: 4096, Columns: 4096}), run.Options{Generations: 5, Frames: path})
		if !errors.As(err, new(*safefile.SpaceError)) || written() != want {
			t.Errorf("on a disk of %d bytes, it wrote %d: %v", disk, written(), err)
		}
	}
}

// On SMB, only the descriptor that holds a lock can read the file.
func TestLockedFilesAreReadThroughTheirLocks(t *testing.T) {
	folder := t.TempDir()
	safefile.SystemOpen = func(path string) (*os.File, error) {
		var claim safefile.Claim
		defer claim.Release()
		if claim.Take(path) != nil {
			return nil, syscall.EACCES
		}
		return os.Open(path)
	}
	defer func() { safefile.SystemOpen = os.Open }()
	wantEnd, wantStats := plainRun(referenceOf(gradingTest()), 0, run.Options{Generations: 200, Every: 7})
	options := run.Options{Generations: 200, Every: 7, Checkpoint: filepath.Join(folder, "a.pbm"), Stats: filepath.Join(folder, "stats.csv")}
	for range 2 { // the second run replaces a finished one
		must(until(50, gradingTest(), options))
		if _, err := run.Run(background, gradingTest(), options); !errors.Is(err, pattern.ErrUnfinished) {
			t.Fatalf("a new run over an unfinished one gave %v", err)
		}
		if got := endOf(must(until(999, nil, options))); got != wantEnd || textOf(options.Stats) != wantStats {
			t.Fatalf("it ended with %s", got)
		}
	}
}

func TestResumingAFinishedRunRemovesLeftovers(t *testing.T) {
	folder := t.TempDir()
	options := run.Options{Checkpoint: filepath.Join(folder, "a.rle"), Outputs: []string{filepath.Join(folder, "b.png")}}
	must(run.Run(background, gradingTest(), options))
	must(0, errors.Join(
		os.Link(options.Checkpoint, filepath.Join(folder, ".a.rle.partial-AAAAAAAA")),
		os.WriteFile(filepath.Join(folder, ".a.rle.partial-BBBBBBBB"), nil, 0o600),
		os.WriteFile(filepath.Join(folder, ".b.png.partial-CCCCCCCC"), nil, 0o600)))
	must(run.Resume(background, bitgrid.Engine{}, options))
	if left := must(os.ReadDir(folder)); len(left) != 2 {
		t.Errorf("there are %v", left)
	}
}

func TestTheSummaryNamesTheInterpreterWhereItStandsIn(t *testing.T) {
	const side = 500 // for dense tiles, since an engine for small grids need not use a kernel
	system := jit.Load
	defer func() { jit.Load = system }()
	kernel := bitgrid.Kernels()[0]
	for i, refused := range []bool{false, true} {
		if refused {
			jit.Load = func([]byte) (uintptr, func(), error) { return 0, nil, syscall.EACCES }
		}
		want := kernel
		if refused && kernel != "portable" {
			want = "interpreter"
		}
		rule := must(bitgrid.ParseRule([]string{"B3678/S1457", "B3678/S1456"}[i])) // which no other test has compiled
		if got := must(run.Run(background, soup(bitgrid.Config{Rows: side, Columns: side, Rule: rule}, 1), run.Options{Generations: 5})); got.Kernel != want {
			t.Errorf("the kernel is %s, want %s", got.Kernel, want)
		}
	}
}

// A checkpoint in the middle of a run, in each format and with each kind of edges, goes on as the reference does.
func TestAnInterruptedRunResumesToTheReferencesEnd(t *testing.T) {
	for i, format := range checkpointFormats {
		config := bitgrid.Config{Rows: 70, Columns: 150 * (1 + i%3), Edges: bitgrid.Edges(i % 2)}
		options := run.Options{Generations: 90, Checkpoint: filepath.Join(t.TempDir(), "a."+format), Frames: os.DevNull}
		wantEnd, _ := plainRun(referenceOf(soup(config, 1)), 0, options)
		if middle := must(until(31, soup(config, 1), options)); middle.Generation != 31 {
			t.Fatalf("%s was interrupted at %d", format, middle.Generation)
		}
		if got := endOf(must(until(999, nil, options))); got != wantEnd {
			t.Errorf("%s ended with %s want %s", format, got, wantEnd)
		}
	}
}

// The run is interrupted before its cycle, on it, and at its first repeat.
func TestAResumedRunFindsTheFirstRepeat(t *testing.T) {
	config := bitgrid.Config{Rows: 17, Columns: 13, Edges: bitgrid.Torus}
	for seed := range uint64(40) {
		var end int64
		text, _ := plainRun(referenceOf(soup(config, seed)), 0, run.Options{Generations: 3000, Stop: run.StopCycle})
		must(fmt.Sscan(text, &end))
		folder := t.TempDir()
		options := run.Options{Generations: end - int64(seed%3) + 1, Stop: run.StopCycle, Checkpoint: filepath.Join(folder, "a."+checkpointFormats[seed%6]), Stats: filepath.Join(folder, "stats")}
		wantEnd, wantStats := plainRun(referenceOf(soup(config, seed)), 0, options)
		must(until(end/3, soup(config, seed), options))
		for _, generation := range []int64{end - 60, end, end + 1, end + 1} {
			text = endOf(must(until(generation, nil, options)))
		}
		if text != wantEnd || textOf(options.Stats) != wantStats || len(must(os.ReadDir(folder))) != 2 {
			t.Errorf("seed %d ended with %s want %s", seed, text, wantEnd)
		}
	}
}

// A glider comes back after 4 × 101 × 103 generations. The kept checkpoint is half way there.
func TestAKeptSearchForACycleGoesOnWithItsOwnStart(t *testing.T) {
	const kept = "../../testdata/checkpoint-4-cycle.rle"
	for start, want := range map[string]string{
		textOf(kept + ".start"): "41612 5 cycle 41612", "": "needs the run's first generation",
		strings.Replace(textOf(kept+".start"), "3o", "2o", 1): "is damaged, or from another run",
	} {
		folder := t.TempDir()
		must(0, os.WriteFile(filepath.Join(folder, "checkpoint.start"), []byte(start), 0o600))
		if got, err := resume(folder, textOf(kept), run.Options{}); !strings.Contains(fmt.Sprint(endOf(got), err), want) {
			t.Errorf("it ended with %s%v, want %s", endOf(got), err, want)
		}
	}
}

func TestAnotherFileIsNotTakenForTheStart(t *testing.T) {
	options := run.Options{Generations: 9, Stop: run.StopCycle, Checkpoint: filepath.Join(t.TempDir(), "a.rle")}
	must(0, os.WriteFile(options.Checkpoint+".start", []byte("3o!"), 0o600))
	if _, err := run.Run(background, builtin("glider", pattern.Options{}), options); err == nil || textOf(options.Checkpoint+".start") != "3o!" {
		t.Errorf("it gave %v", err)
	}
}

func TestResumedFramesOfAnArrayAreCutBackOrRefused(t *testing.T) {
	folder := t.TempDir()
	options := run.Options{Generations: 200, Every: 7, Frames: filepath.Join(folder, "frames.npy")}
	must(run.Run(background, gradingTest(), options))
	want, other := textOf(options.Frames), plainFrames(referenceOf(gradingTest()), gradingTest().Bounds(), options)
	area, samples := gradingTest().Bounds(), 0
	must(resume(folder, kept("rle"), run.Options{Frames: options.Frames, Sample: func(generation, _ int64) { // as a kill would leave it
		text := textOf(options.Frames)
		if samples++; !strings.Contains(text[:128], fmt.Sprintf("(%d, ", (len(text)-128)/area.Rows/area.Columns)) {
			t.Errorf("at generation %d, %d bytes have the header %q", generation, len(text), text[:128])
		}
	}}))
	if samples == 0 {
		t.Error("there was no sample")
	}
	for content, kept := range map[string]bool{want[:len(want)-1000]: true, want: true, want[:1000]: false, other: false, want + want: false} {
		must(0, os.WriteFile(options.Frames, []byte(content), 0o600))
		_, err := resume(folder, textOf("../../testdata/checkpoint-1.rle"), run.Options{Frames: options.Frames})
		if got := textOf(options.Frames); kept && (err != nil || got != want) || !kept && (err == nil || got != content) {
			t.Errorf("%d bytes became %d: %v", len(content), len(got), err)
		}
	}
}
