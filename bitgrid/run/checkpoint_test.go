package run_test

import (
	"lifeboard/testdata/testenv"

	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
)

var checkpointFormats = []string{"pbm", "rle", "pbm.gz", "rle.gz", "mc", "mc.gz"}

// kept returns a checkpoint of the first version that its format had. Each is at generation
// 96 on the offset from testdata/grading-test.init to generation 200, with --every 7.
func kept(format string) string {
	if strings.HasPrefix(format, "mc") {
		return textOf("../../testdata/checkpoint-2." + format)
	}
	return textOf("../../testdata/checkpoint-1." + format)
}

func resume(folder, content string, options run.Options) (run.Summary, error) {
	options.Checkpoint = filepath.Join(folder, "checkpoint")
	must(0, os.WriteFile(options.Checkpoint, []byte(content), 0o600))
	return run.Resume(background, bitgrid.Engine{MaxMemory: 16 << 20}, options)
}

func gradingTest() *bitgrid.Grid {
	return must(pattern.Load(background, "../../testdata/grading-test.init", pattern.Options{})).Grid
}

func TestKeptCheckpointsGoOnAsAnUnbrokenRunWould(t *testing.T) {
	wantEnd, wantStats := plainRun(referenceOf(gradingTest()), 0, run.Options{Generations: 200, Every: 7})
	for _, format := range checkpointFormats {
		folder := t.TempDir()
		options := run.Options{Stats: filepath.Join(folder, "stats.csv"), Warn: func(warning string) { t.Error(warning) }}
		must(0, os.WriteFile(options.Stats, []byte(wantStats[:len(wantStats)-13]), 0o600)) // it got further, and was cut
		content := kept(format)
		for range 2 { // the second time it is finished
			if got := endOf(must(resume(folder, content, options))); got != wantEnd || textOf(options.Stats) != wantStats {
				t.Errorf("%s ended with %s want %s and wrote\n%s", format, got, wantEnd, textOf(options.Stats))
			}
			if content = textOf(filepath.Join(folder, "checkpoint")); content[:2] != kept(format)[:2] {
				t.Errorf("%s changed its format", format)
			}
			if saved := must(pattern.Read(background, strings.NewReader(content), pattern.Options{})); saved.Comments[0] != "lifeboard checkpoint 4" {
				t.Errorf("%s was saved as %s", format, saved.Comments[0])
			}
		}
	}
}

func TestKeptCheckpointsOfALogarithmicRunGoOn(t *testing.T) {
	wantEnd, wantStats := plainRun(referenceOf(gradingTest()), 0, run.Options{Generations: 200, PerDecade: 10})
	for _, format := range []string{"3.pbm", "3.rle", "3.mc", "4.pbm", "4.rle", "4.mc"} {
		folder := t.TempDir()
		options := run.Options{Stats: filepath.Join(folder, "stats.csv"), Warn: func(warning string) { t.Error(warning) }}
		must(0, os.WriteFile(options.Stats, []byte(wantStats[:len(wantStats)-13]), 0o600))
		if got := endOf(must(resume(folder, textOf("../../testdata/checkpoint-"+format), options))); got != wantEnd || textOf(options.Stats) != wantStats {
			t.Errorf("%s ended with %s want %s and wrote\n%s", format, got, wantEnd, textOf(options.Stats))
		}
	}
}

func TestResumedFramesAreCutBackOrRefused(t *testing.T) {
	folder := t.TempDir()
	options := run.Options{Frames: filepath.Join(folder, "frames")}
	want := plainFrames(referenceOf(gradingTest()), gradingTest().Bounds(), run.Options{Generations: 200, Every: 7})
	for content, kept := range map[string]bool{want[:len(want)-1000]: true, want: true, want[:1000]: false, "P4\n9 9\n" + want: false, want + want: false} {
		must(0, os.WriteFile(options.Frames, []byte(content), 0o600))
		_, err := resume(folder, textOf("../../testdata/checkpoint-1.rle"), options)
		if got := textOf(options.Frames); kept && (err != nil || got != want) || !kept && (err == nil || got != content) {
			t.Errorf("%d bytes became %d: %v", len(content), len(got), err)
		}
	}
}

func TestARefusedResumptionChangesNoFile(t *testing.T) {
	folder := t.TempDir()
	checkpoint, area := textOf("../../testdata/checkpoint-3.rle"), bitgrid.Rect{Rows: 9, Columns: 9}
	frames := plainFrames(referenceOf(gradingTest()), area, run.Options{Generations: 200, PerDecade: 10})
	for _, options := range []run.Options{
		{Crop: bitgrid.Rect{Top: 1, Rows: 9, Columns: 9}},
		{Crop: area, Stats: filepath.Join(folder, "junk")},
	} {
		options.Frames = filepath.Join(folder, "frames")
		must(0, errors.Join(os.WriteFile(options.Frames, []byte(frames), 0o600), os.WriteFile(filepath.Join(folder, "junk"), []byte("junk\n"), 0o600)))
		if _, err := resume(folder, checkpoint, options); err == nil || textOf(options.Frames) != frames || textOf(filepath.Join(folder, "junk")) != "junk\n" {
			t.Errorf("%+v gave %v", options, err)
		}
	}
}

// Some bytes mean nothing, such as the padding of a PBM's rows. A change to one of
// those may pass, and must then do no harm.
func TestADamagedCheckpointIsRefused(t *testing.T) {
	folder := t.TempDir()
	want := must(resume(folder, kept("rle"), run.Options{}))
	for _, format := range checkpointFormats {
		good, passed := kept(format), 0
		for at := range len(good) {
			if testenv.LeavesOut(at, 16) {
				continue
			}
			for _, bad := range []string{good[:at], good[:at] + string([]byte{good[at] ^ 1<<(at%5)}) + good[at+1:]} {
				got, err := resume(folder, bad, run.Options{})
				if err == nil && (got.Hash != want.Hash || endOf(got) != endOf(want)) || err != nil && textOf(filepath.Join(folder, "checkpoint")) != bad {
					t.Fatalf("%s damaged at %d: %v, %v", format, at, got, err)
				}
				if err == nil {
					passed++
				}
			}
		}
		if passed > len(good)/8 {
			t.Errorf("%s: %d changes to %d bytes passed", format, passed, len(good))
		}
	}
}

func TestWhatCannotBeResumedIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		strings.Replace(kept("rle"), "checkpoint 1", "checkpoint 5", 1): "format version 5",
		strings.Replace(kept("rle"), "goal 200", "goal 300", 1):         "does not match its checksum",
		strings.Replace(kept("pbm"), "B3/S23", "B3/S25", 1):             "does not match its checksum",
		kept("pbm")[:400]: "damaged or cut short",
		"3o!":             "not a checkpoint",
	} {
		if _, err := resume(t.TempDir(), content, run.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnUnfinishedRunIsNotOverwritten(t *testing.T) {
	options := run.Options{Generations: 5206, Checkpoint: filepath.Join(t.TempDir(), "acorn.rle")}
	ended, end := context.WithCancel(background)
	end()
	if summary := must(run.Run(ended, builtin("acorn", pattern.Options{}), options)); summary.Ending != run.Interrupted {
		t.Fatal(summary)
	}
	if _, err := run.Run(background, gradingTest(), options); !errors.Is(err, pattern.ErrUnfinished) {
		t.Fatal(err)
	}
	if _, err := run.Run(background, gradingTest(), run.Options{Outputs: []string{options.Checkpoint}}); err == nil {
		t.Fatal("an output replaced it")
	}
	if got := endOf(must(run.Resume(background, bitgrid.Engine{}, options))); got != "5206 633 limit 0\n" {
		t.Error(got)
	}
	must(run.Run(background, gradingTest(), options))
}

func TestARunResumedAtItsGoalStillGetsItsLastRow(t *testing.T) {
	folder := t.TempDir()
	options := run.Options{Generations: 5, Every: 3, Checkpoint: filepath.Join(folder, "a.rle"), CheckpointEvery: 1, Stats: filepath.Join(folder, "stats.csv")}
	var atGoal string // as a kill would leave it, before the run knows that it is finished
	options.Progress = func(run.Progress) { atGoal = textOf(options.Checkpoint) }
	must(run.Run(background, builtin("blinker", pattern.Options{}), options))
	must(resume(folder, atGoal, options))
	if got := textOf(options.Stats); got != "generation,population\n0,3\n3,3\n5,3\n" || !strings.Contains(atGoal, "Gen=5") {
		t.Errorf("the statistics are\n%safter\n%s", got, atGoal)
	}
}

func FuzzResume(f *testing.F) {
	for _, format := range checkpointFormats {
		f.Add(kept(format))
	}
	folder := f.TempDir()
	want := must(resume(folder, kept("rle"), run.Options{}))
	f.Fuzz(func(t *testing.T, content string) {
		if got, err := resume(folder, content, run.Options{}); err == nil && got.Hash != want.Hash {
			t.Errorf("it resumed to %v", got)
		}
	})
}

// Resuming either refuses a statistics file and leaves it alone, or finishes it.
func FuzzStats(f *testing.F) {
	_, good := plainRun(referenceOf(gradingTest()), 0, run.Options{Generations: 200, Every: 7})
	_, rest, _ := strings.Cut(good, "\n98,") // the rows after the checkpoint
	f.Add(good)
	f.Add(strings.ReplaceAll(good[:60], "\n", "\r\n"))
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		options := run.Options{Stats: filepath.Join(folder, "stats.csv")}
		must(0, os.WriteFile(options.Stats, []byte(content), 0o600))
		_, err := resume(folder, kept("pbm"), options)
		if got := textOf(options.Stats); err != nil && got != content || err == nil && !strings.HasSuffix(got, rest) {
			t.Errorf("%v, and it left\n%s", err, got)
		}
	})
}
