package batch_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
)

func Example() {
	var tasks []batch.Task
	for _, name := range []string{"r-pentomino", "diehard"} {
		tasks = append(tasks, batch.Task{Name: name, Start: func(ctx context.Context, engine bitgrid.Engine) (*bitgrid.Grid, error) {
			builtin, _ := pattern.FindBuiltin(name)
			loaded, err := builtin.Load(ctx, pattern.Options{Engine: engine})
			if err != nil {
				return nil, err
			}
			return loaded.Grid, nil
		}})
	}
	_ = batch.Run(context.Background(), slices.Values(tasks), batch.Options{Generations: 1103}, func(results []batch.Outcome[run.Summary]) error {
		for _, result := range results {
			fmt.Println(result.Name, result.Value.Generation, result.Value.Population)
		}
		return nil
	})
	// Output:
	// r-pentomino 1103 116
	// diehard 131 0
}

func soups(yield func(batch.Task) bool) {
	for seed := uint64(0); yield(batch.Task{Soup: bitgrid.Soup{Seed: seed, Density: 0.5}}); {
		seed++
	}
}

// Only one of these fits at a time, and each must hand its memory back.
func TestResultsComeInOrderUntilTheReportFails(t *testing.T) {
	options := batch.Options{Generations: 2, Config: bitgrid.Config{Rows: 3000, Columns: 3000, Engine: bitgrid.Engine{Workers: 4, MaxMemory: 3 << 20}}}
	enough, next := errors.New("enough"), uint64(0)
	err := batch.Run(t.Context(), soups, options, func(results []batch.Outcome[run.Summary]) error {
		for _, result := range results {
			if result.Err != nil || result.Soup.Seed != next || result.Value.Generation != 2 {
				t.Errorf("result %d is %+v", next, result)
			}
			next++
		}
		if next > 20 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) {
		t.Errorf("got %v", err)
	}
}
