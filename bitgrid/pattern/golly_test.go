package pattern_test

import (
	"cmp"
	"errors"

	"lifeboard/testdata/testenv"

	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/pattern"
)

// Where Debian's golly installs its collection, and what version 3.3 has there.
const (
	gollyFiles, gollySupported = 308, 208
)

var (
	// GOLLY_PATTERNS names another release's collection. Its bgolly must then come first in the PATH.
	gollyPatterns = cmp.Or(os.Getenv("GOLLY_PATTERNS"), "/usr/share/golly/Patterns")

	patternFile = regexp.MustCompile(`\.(rle|lif|mc)(\.gz)?$`)
	namedReason = regexp.MustCompile(`line \d+: (rule ".+"|the grid ":.+") (is|has|uses) `)
)

// The two largest files take bgolly minutes. LIFEBOARD_ALL_PATTERNS=1 adds them.
func TestGollysCollection(t *testing.T) {
	testenv.Need(t, "bgolly")
	if _, err := os.Stat(gollyPatterns); err != nil {
		testenv.Lack(t, gollyPatterns)
	}
	if !testenv.Long() {
		t.Skip("it is in the long suite")
	}
	var files, supported atomic.Int64
	t.Cleanup(func() {
		if os.Getenv("GOLLY_PATTERNS") != "" {
			t.Logf("%d of %d files load", supported.Load(), files.Load())
		} else if files.Load() != gollyFiles || supported.Load() != gollySupported {
			t.Errorf("%d of %d files load, want %d of %d", supported.Load(), files.Load(), gollySupported, gollyFiles)
		}
	})
	must(0, filepath.WalkDir(gollyPatterns, func(path string, _ fs.DirEntry, err error) error {
		if !patternFile.MatchString(path) {
			return err
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			files.Add(1)
			ours, err := pattern.Load(t.Context(), path, pattern.Options{})
			if err != nil {
				if !namedReason.MatchString(err.Error()) {
					t.Error(err)
				}
				return
			}
			supported.Add(1)
			if ours.Grid.Population() < 50e6 || os.Getenv("LIFEBOARD_ALL_PATTERNS") != "" {
				compareWithGolly(t, path, ours)
			}
		})
		return nil
	}))
}

func compareWithGolly(t *testing.T, path string, ours *pattern.Pattern) {
	algorithm, name := []string{"-h"}, "golly.mc"
	if table, _ := rule.Parse(ours.Grid.Config().Rule.String()); table.Flashes() { // which its HashLife refuses
		algorithm, name = nil, "golly.rle"
	}
	marked := slices.ContainsFunc(ours.Warnings, func(warning string) bool { return strings.Contains(warning, "marks") })
	tables := filepath.Join(gollyPatterns, "..", "Rules") + "/"
	if _, err := os.Stat(tables + "LifeHistory.rule"); marked && err != nil { // bgolly counts the marks too
		algorithm = []string{"-a", "Super"}
	} else if marked || strings.Contains(path, "Banks-I") { // it knows those names only from tables
		algorithm = []string{"-a", "RuleLoader", "-s", tables}
	}
	for _, n := range []int64{0, 64} {
		must(0, ours.Grid.Advance(t.Context(), n))
		saved := filepath.Join(t.TempDir(), name)
		population := testenv.Golly(t, path, ours.Grid.Generation(), append(algorithm, "-o", saved)...)
		if got := ours.Grid.Population(); got != population && !marked {
			t.Fatalf("%d cells after %d generations, and bgolly has %d", got, n, population)
		}
		placed := name == "golly.mc" && !strings.Contains(path, "31January2023") // whose Pos is below other comments, where Golly ignores it
		if n > 0 && !sameCells(ours.Grid, must(pattern.Load(t.Context(), saved, pattern.Options{})).Grid, placed) {
			t.Fatalf("the cells differ after %d generations", n)
		}
	}
}

// sameCells compares a grid with one that bgolly has saved, in their places if that has them. Its RLE does not.
func sameCells(ours, theirs *bitgrid.Grid, placed bool) bool {
	if placed {
		return ours.Equal(theirs)
	}
	a, b := ours.LiveBounds(), theirs.LiveBounds()
	return a.Rows == b.Rows && slices.Equal(must(ours.ReadRows(a, nil)), must(theirs.ReadRows(b, nil)))
}

// Golly goes on from our file of an odd or an even generation, under a random rule of each kind on each grid.
func TestEveryRuleAndGridEqualsGolly(t *testing.T) {
	testenv.Need(t, "bgolly")
	r := rand.New(rand.NewPCG(1, 1))
	some := func(terms string) (text string) {
		for term := range strings.FieldsSeq(terms) {
			if r.IntN(2) == 0 {
				text += term
			}
		}
		return text
	}
	rules := []func() string{
		func() string { return "B3" + some("5 6 7 8") + "/S23" + some("4 5 8") },
		func() string { return "B0" + some("1 2 3 4 5 6 7 8") + "/S" + some("0 1 2 3 4 5 6 7") },
		func() string { return "B0" + some("1c 2ak 3 4tw 5 6 7e") + "/S" + some("0 1 2-i 3 4q 5 6 7") + "8" },
		func() string { return "W" + strconv.Itoa(2*r.IntN(128)) },
		func() string { return "B0" + some("1 2 3 4") + "/S" + some("0 1 2 3 4") + "V" },
		func() string {
			return "B" + some("0") + "2o" + some("2m 3op 4m 5") + "/S" + some("1 2p 3m 4-o 6") + "H"
		},
	}
	for i, suffix := range strings.Fields(": :P30,20 :T30,20 :T0,20 :T21,0 :P0,20 :P21,0 :T30+5,20 :T30,21-8 :K30*,20 :K31,20* :K30*+1,20 :K21,30*+1 :K31*+1,20 :C30,21 :S30") {
		for j, makeRule := range rules {
			text := makeRule() + suffix
			t.Run(text, func(t *testing.T) {
				t.Parallel()
				options := must(pattern.OptionsOfRule(text))
				config := bitgrid.Config{Rows: cmp.Or(options.Rows, 25), Columns: cmp.Or(options.Columns, 25), Rule: *options.Rule, Edges: *cmp.Or(options.Edges, new(bitgrid.Open))}
				grid, path := must(bitgrid.NewSoup(t.Context(), config, bitgrid.Soup{Seed: uint64(i), Density: 0.4})), filepath.Join(t.TempDir(), "ours.rle")
				must(0, grid.Advance(t.Context(), int64(i+j)%4))
				must(0, pattern.RLE.Save(t.Context(), path, grid))
				again, saved := must(pattern.Load(t.Context(), path, pattern.Options{})).Grid, filepath.Join(t.TempDir(), "golly.rle")
				n := int64(30 + (i+j)/4%2)
				must(0, errors.Join(grid.Advance(t.Context(), n), again.Advance(t.Context(), n)))
				population := testenv.Golly(t, path, grid.Generation(), "-o", saved)
				theirs := must(pattern.Load(t.Context(), saved, pattern.Options{Edges: new(bitgrid.Open)})).Grid
				if population != grid.Population() || !sameCells(grid, theirs, false) || !again.Equal(grid) {
					t.Errorf("%d cells, %d from the file, and bgolly has %d", grid.Population(), again.Population(), population)
				}
			})
		}
	}
}

func TestGollyContinuesOurMacrocellFiles(t *testing.T) {
	testenv.Need(t, "bgolly")
	for _, job := range []struct {
		options pattern.Options
		n       int64
	}{{pattern.Options{}, 1 << 30}, {pattern.Options{Rows: 51, Columns: 60}, 256}} {
		grid := must(must(pattern.FindBuiltin("gosper-gun")).Load(t.Context(), job.options)).Grid
		ours, theirs := filepath.Join(t.TempDir(), "ours.mc"), filepath.Join(t.TempDir(), "theirs.mc")
		must(0, grid.Advance(t.Context(), job.n))
		must(0, pattern.Macrocell.Save(t.Context(), ours, grid, "a comment"))
		must(0, grid.Advance(t.Context(), job.n))
		testenv.Golly(t, ours, 2*job.n, "-h", "-i", strconv.FormatInt(job.n, 10), "-o", theirs)
		if want := must(pattern.Load(t.Context(), theirs, pattern.Options{})).Grid; !grid.Equal(want) {
			t.Errorf("%d cells, and bgolly has %d", grid.Population(), want.Population())
		}
	}
}
