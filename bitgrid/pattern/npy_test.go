package pattern_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

func array(kind, fortran, shape, values string) string {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': (%s), }\n", kind, fortran, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + values
}

func TestArrays(t *testing.T) {
	const want = "B3/S23 hard 2x3 gen 0 at 0,0 ++- --+"
	readsAs(t, array("'|b1'", "False", "2, 3", "\x01\x01\x00\x00\x00\x01"), pattern.Options{}, want)
	readsAs(t, array("'|i1'", "True", "2L, 3L", "\x01\x00\x01\x00\x00\x01"), pattern.Options{}, want)
	readsAs(t, array("'>f2'", "False", "2, 3", "\x3c\x00\x3c\x00\x80\x00\x00\x00\x00\x00\x3c\x00"), pattern.Options{}, want)
	for text, want := range map[string]string{
		"\x93NUMPY\x01\x00\x76":                                        "cut short in its header",
		"\x93NUMPY\x04\x00":                                            "format version 4",
		"\x93NUMPY\x02\x00\xff\xff\xff\xff":                            "header is damaged",
		array("'|u1'", "Maybe", "1, 1", ""):                            "header is damaged",
		array("'|u1'", "False", "2, 3", "\x01\x01\x00\x00"):            "cut short: it lacks all or part of row 1 of 2",
		array("'|u1'", "True", "2, 3", "\x01\x01\x00\x00"):             "column 2 of 3",
		array("'|u1'", "False", "1, 64", strings.Repeat("\x02", 64)):   "neither 0 nor 1",
		array("'<i2'", "False", "1, 1", "\x00\x01"):                    "neither 0 nor 1",
		array("'|u1'", "False", "4,", ""):                              "two dimensions",
		array("'|u1'", "False", "0, 5", ""):                            "each side must be",
		array("'|u1'", "False", "2000000000, 5", ""):                   "each side must be",
		array("'<U3'", "False", "1, 1", ""):                            `the type "U3"`,
		array("[('a', '<i4')]", "False", "1, 1", ""):                   "records",
		gzipped(array("'|u1'", "False", "1000000000, 1000000000", "")): "unpack it first",
	} {
		refused(t, text, pattern.Options{}, want)
	}
}

func TestReadingAPartOfARasterGivesItsCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := bitgrid.Config{Rows: rapid.SampledFrom([]int{1, 70, 600}).Draw(t, "rows"), Columns: rapid.SampledFrom([]int{3, 131, 2100}).Draw(t, "columns")}
		grid := must(bitgrid.NewSoup(t.Context(), config, bitgrid.Soup{Density: 0.5}))
		form := rapid.SampledFrom([]pattern.Format{"pbm", "npy", "fortran"}).Draw(t, "form")
		var file []byte
		if form == "fortran" {
			values := make([]byte, config.Rows*config.Columns)
			for row, column := range grid.LiveCells(grid.Bounds()) {
				values[column*config.Rows+row] = 1
			}
			file = []byte(array("'|b1'", "True", fmt.Sprintf("%d, %d", config.Rows, config.Columns), string(values)))
		} else {
			file = []byte(written(form, grid))
		}
		area := bitgrid.Rect{Top: rapid.IntRange(0, config.Rows-1).Draw(t, "top"), Left: rapid.IntRange(0, config.Columns-1).Draw(t, "left")}
		area.Rows, area.Columns = rapid.IntRange(1, config.Rows-area.Top).Draw(t, "height"), rapid.IntRange(1, config.Columns-area.Left).Draw(t, "width")
		for _, in := range []io.Reader{bytes.NewReader(file), bytes.NewBuffer(file)} { // only the first can seek
			p := must(pattern.Read(t.Context(), in, pattern.Options{Only: area}))
			if !must(p.Grid.Crop(context.Background(), area, bitgrid.Hard)).Equal(must(grid.Crop(context.Background(), area, bitgrid.Hard))) || p.Warnings != nil {
				t.Fatalf("the cells differ, or %q", p.Warnings)
			}
			if p.Grid.LiveBounds().Rows > area.Rows+7 { // it may begin with a whole byte
				t.Fatalf("it read %v", p.Grid.LiveBounds())
			}
		}
	})
}

func FuzzNPY(f *testing.F) {
	fuzzReader(f, array("'|b1'", "False", "2, 2", "\x01\x00\x00\x01"), array("'>f2'", "True", "1, 2", "\x3c\x00\x80\x00"))
}

// readStack returns the words of each universe, or the first error.
func readStack(text string) (universes [][]uint64, err error) {
	p, err := pattern.Read(context.Background(), strings.NewReader(text), pattern.Options{Stacks: true, Engine: bitgrid.Engine{MaxMemory: 1 << 20}})
	if err != nil || p.Stack == nil {
		return nil, err
	}
	defer p.Stack.Close()
	for i := int64(0); i < p.Stack.Count && err == nil; i++ {
		universes = append(universes, make([]uint64, p.Stack.Words()))
		err = p.Stack.Next(universes[i])
	}
	return universes, err
}

func TestStacks(t *testing.T) {
	const values = "\x01\x01\x00\x00\x00\x01" + "\x00\x01\x00\x01\x00\x00"
	good := array("'|u1'", "False", "2, 2, 3", values)
	damaged := []byte(gzipped(good))
	damaged[len(damaged)-6]++
	for text, want := range map[string]string{
		good:                        "[[3 4] [2 1]]",
		gzipped(good):               "[[3 4] [2 1]]",
		zipped("arr_0.npy", good):   "[[3 4] [2 1]]",
		good[:len(good)-1]:          "universe 1: the array is cut short",
		good[:len(good)-1] + "\x02": "universe 1: there is a value that is neither 0 nor 1",
		string(damaged):             "damaged",
		array("'|u1'", "True", "2, 2, 3", values):                 "ascontiguousarray",
		array("'|u1'", "False", "2, 0, 3", ""):                    "each side must be",
		array("'|u1'", "False", "2, 1000000000, 1", ""):           "memory",
		array("'|u1'", "False", "1, 2, 2, 3", values):             "two dimensions",
		array("'|u1'", "False", "99999999999999999999, 2, 3", ""): "in the array's shape",
	} {
		if universes, err := readStack(text); !strings.Contains(fmt.Sprint(universes, err), want) || (err == nil) != (want[0] == '[') {
			t.Errorf("%q gave %v and %v, want %s", text, universes, err, want)
		}
	}
	refused(t, good, pattern.Options{}, "a stack of universes")
}

func FuzzStack(f *testing.F) {
	f.Add(array("'<i2'", "False", "2, 1, 2", "\x01\x00\x00\x00\x00\x00\x01\x00"))
	f.Fuzz(func(t *testing.T, text string) {
		plain, plainErr := readStack(text)
		if packed, err := readStack(gzipped(text)); plainErr == nil && plain != nil && strings.HasPrefix(text, "\x93") && (err != nil || fmt.Sprint(plain) != fmt.Sprint(packed)) {
			t.Errorf("it is %v, and gzipped %v: %v", plain, packed, err)
		}
	})
}
