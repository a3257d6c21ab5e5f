package batch_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/run"
)

// statsAfter runs some soups over an old file of statistics, and returns the new one.
func statsAfter(t testing.TB, path, old string, side int, generations int64, soups []batch.Task) string {
	options := batch.Options{Config: bitgrid.Config{Rows: side, Columns: side}, Generations: generations, Every: 4, Stats: path}
	err := errors.Join(os.WriteFile(path, []byte(old), 0o600), batch.Run(context.Background(), slices.Values(soups), options, func([]batch.Outcome[run.Summary]) error { return nil }))
	text, readErr := os.ReadFile(path)
	if err != nil && strings.Contains(err.Error(), "give the same options again") && string(text) == old {
		return "refused"
	}
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	return string(text)
}

func seeds(density float64, first, last uint64) (tasks []batch.Task) {
	for seed := first; seed <= last; seed++ {
		tasks = append(tasks, batch.Task{Soup: bitgrid.Soup{Seed: seed, Density: density}})
	}
	return tasks
}

func files(names ...string) (tasks []batch.Task) {
	for _, name := range names {
		tasks = append(tasks, batch.Task{Name: name, Start: func(ctx context.Context, engine bitgrid.Engine) (*bitgrid.Grid, error) {
			grid, err := bitgrid.NewSoup(ctx, bitgrid.Config{Rows: 9, Columns: 9, Engine: engine}, bitgrid.Soup{Seed: uint64(name[0]), Density: 0.5})
			grid.SetGeneration(int64(len(name)))
			return grid, err
		}})
	}
	return tasks
}

func TestARestartedBatchGoesOnWithItsStatistics(t *testing.T) {
	path := filepath.Join(t.TempDir(), "stats.csv")
	fresh := func(tasks ...[]batch.Task) string { return statsAfter(t, path, "", 20, 10, slices.Concat(tasks...)) }
	whole := fresh(seeds(0.3, 1, 6))
	// A kill can come anywhere after the rows of the last seed that has its line.
	for length := len(fresh(seeds(0.3, 1, 3))); length <= len(whole); length += 5 {
		if got := statsAfter(t, path, whole[:length], 20, 10, seeds(0.3, 4, 6)); got != whole {
			t.Fatalf("after %d bytes:\n%s", length, got)
		}
	}
	for name, test := range map[string]struct {
		old   string
		tasks []batch.Task
		want  string
	}{
		"the same again":   {whole, seeds(0.3, 1, 6), whole},
		"fewer seeds":      {whole, seeds(0.3, 1, 2), fresh(seeds(0.3, 1, 2))},
		"earlier seeds":    {fresh(seeds(0.3, 3, 4)), seeds(0.3, 1, 6), whole},
		"seeds between":    {fresh(seeds(0.3, 1, 2), seeds(0.3, 9, 9)), seeds(0.3, 3, 4), fresh(seeds(0.3, 1, 2), seeds(0.3, 9, 9), seeds(0.3, 3, 4))},
		"the next density": {whole, seeds(0.5, 1, 2), fresh(seeds(0.3, 1, 6), seeds(0.5, 1, 2))},
		"both densities": {
			fresh(seeds(0.3, 1, 3), seeds(0.5, 1, 2)), slices.Concat(seeds(0.3, 3, 3), seeds(0.5, 3, 3)),
			fresh(seeds(0.3, 1, 3), seeds(0.5, 1, 3)),
		},
		"the next file":     {fresh(files("=a", "b,b", "ccc")), files("ccc", "d"), fresh(files("=a", "b,b", "ccc", "d"))},
		"another file":      {fresh(files("b")), files("a", "b"), fresh(files("a", "b"))},
		"a changed file":    {strings.Replace(fresh(files("a", "b")), "b,,B3/S23,1,", "b,,B3/S23,1,9", 1), files("b"), fresh(files("b"))},
		"another size":      {statsAfter(t, path, "", 30, 10, seeds(0.3, 1, 3)), seeds(0.3, 4, 6), "refused"},
		"other edges":       {strings.Replace(whole, "\n1,0.3,B3/S23,10,", "\n1,0.3,B3/S23,10,9", 1), seeds(0.3, 4, 6), "refused"},
		"fewer generations": {statsAfter(t, path, "", 20, 12, seeds(0.3, 1, 3)), seeds(0.3, 4, 6), "refused"},
		"more generations":  {statsAfter(t, path, "", 20, 8, seeds(0.3, 1, 3)), seeds(0.3, 4, 6), "refused"},
		"another batch":     {statsAfter(t, path, "", 30, 8, seeds(0.3, 1, 3)), seeds(0.5, 4, 6), fresh(seeds(0.5, 4, 6))},
		"no statistics":     {"notes\n", seeds(0.3, 1, 6), whole},
	} {
		if got := statsAfter(t, path, test.old, 20, 10, test.tasks); got != test.want {
			t.Errorf("%s:\n%.999s", name, got)
		}
	}
	if !strings.Contains(fresh(files("=a")), "\n'=a,,B3/S23,2,") {
		t.Error("a name is a formula")
	}
}

func TestSamplesCountAgainstTheMemoryLimit(t *testing.T) {
	options := batch.Options{Config: bitgrid.Config{Rows: 9, Columns: 9}, Generations: 1_000_000, Stats: os.DevNull}
	options.MaxMemory = 8 << 20
	if err := batch.Run(t.Context(), slices.Values(seeds(0.3, 1, 1)), options, func([]batch.Outcome[run.Summary]) error { return nil }); !errors.As(err, new(*bitgrid.MemoryError)) {
		t.Errorf("16 MB of samples gave %v", err)
	}
}

// Whatever the old file is, it is refused, or the new one has the batch's last row.
func FuzzRestart(f *testing.F) {
	path := filepath.Join(f.TempDir(), "stats.csv")
	_, own, _ := strings.Cut(statsAfter(f, path, "", 20, 10, seeds(0.3, 3, 4)), "\n")
	f.Add(statsAfter(f, path, "", 20, 10, seeds(0.3, 1, 3)))
	f.Fuzz(func(t *testing.T, old string) {
		if got := statsAfter(t, path, old, 20, 10, seeds(0.3, 3, 4)); got != "refused" && !strings.Contains(got, own[strings.LastIndex(own, "4,0.3,"):len(own)-1]) {
			t.Errorf("it left\n%s", got)
		}
	})
}
