package pattern_test

import (
	"lifeboard/testdata/testenv"

	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"lifeboard/bitgrid/pattern"
)

// Where Debian's golly installs its collection, and what version 3.3 has there.
const (
	gollyPatterns              = "/usr/share/golly/Patterns"
	gollyFiles, gollySupported = 308, 199
)

var (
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
		if files.Load() != gollyFiles || supported.Load() != gollySupported {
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
	algorithm := []string{"-h"}
	marked := slices.ContainsFunc(ours.Warnings, func(warning string) bool { return strings.Contains(warning, "marks") })
	if marked { // which bgolly counts too
		algorithm = []string{"-a", "RuleLoader", "-s", filepath.Join(gollyPatterns, "..", "Rules") + "/"}
	}
	for _, n := range []int64{0, 64} {
		must(0, ours.Grid.Advance(t.Context(), n))
		saved := filepath.Join(t.TempDir(), "golly.mc")
		population := testenv.Golly(t, path, ours.Grid.Generation(), append(algorithm, "-o", saved)...)
		if got := ours.Grid.Population(); got != population && !marked {
			t.Fatalf("%d cells after %d generations, and bgolly has %d", got, n, population)
		}
		if n > 0 && !ours.Grid.Equal(must(pattern.Load(t.Context(), saved, pattern.Options{})).Grid) {
			t.Fatalf("the cells differ after %d generations", n)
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
