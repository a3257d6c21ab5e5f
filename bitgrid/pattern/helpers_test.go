package pattern_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(text string, options pattern.Options) (*pattern.Pattern, error) {
	options.MaxMemory = 64 << 20
	return pattern.Read(context.Background(), strings.NewReader(text), options)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write([]byte(text)))
	must(0, packer.Close())
	return packed.String()
}

// describe writes a grid as its rule, its edges, its size, and where its live cells are.
func describe(grid *bitgrid.Grid) string {
	config, box := grid.Config(), grid.LiveBounds()
	text := fmt.Sprintf("%v %v %dx%d gen %d at %d,%d", config.Rule, config.Edges, config.Rows, config.Columns, grid.Generation(), box.Top, box.Left)
	for row := box.Top; row < box.Bottom(); row++ {
		text += " "
		for column := box.Left; column < box.Right(); column++ {
			text += grid.Cell(row, column).String()
		}
	}
	return text
}

// readsAs checks a text, plain and gzipped, against a description.
func readsAs(t *testing.T, text string, options pattern.Options, want string) {
	t.Helper()
	for _, form := range []string{text, gzipped(text)} {
		if p, err := read(form, options); err != nil {
			t.Errorf("%.100q: %v", text, err)
		} else if got := describe(p.Grid); got != want {
			t.Errorf("%.100q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func refused(t *testing.T, text string, options pattern.Options, want string) {
	t.Helper()
	if _, err := read(text, options); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.100q:\n got %v\nwant %s", text, err, want)
	}
}

// fuzzReader checks that whatever is read at all survives being written.
func fuzzReader(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(9))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		options := pattern.Options{Rows: int(size), Columns: int(size), Engine: bitgrid.Engine{MaxMemory: 2 << 20}}
		p, err := pattern.Read(t.Context(), strings.NewReader(text), options)
		if err != nil {
			return
		}
		var saved strings.Builder
		if err := pattern.RLE.Write(context.Background(), &saved, p.Grid, p.Comments...); err != nil {
			t.Fatal(err)
		}
		if again, err := read(saved.String(), pattern.Options{}); err != nil || !again.Grid.Equal(p.Grid) {
			t.Errorf("it does not read back from %.300q: %v", saved.String(), err)
		}
	})
}
