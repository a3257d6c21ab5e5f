package pattern_test

import (
	"testing"

	"lifeboard/bitgrid/pattern"
)

// The figures are the patterns' published ones.
func TestBuiltinsBehaveAsTheyAreKnownTo(t *testing.T) {
	facts := map[string]struct {
		generations, first, last int64
		repeats                  bool
		down, right              int
	}{
		"Glider": {4, 5, 5, true, -1, 1}, "expander": {16, 7, 24, false, 0, 0}, "blinker": {2, 3, 3, true, 0, 0},
		"beacon": {2, 8, 8, true, 0, 0}, "pulsar": {3, 48, 48, true, 0, 0}, "pentadecathlon": {15, 12, 12, true, 0, 0},
		"lightweight spaceship": {4, 9, 9, true, 0, 2}, "R-pentomino": {1103, 5, 116, false, 0, 0},
		"acorn": {5206, 7, 633, false, 0, 0}, "diehard": {130, 7, 0, false, 0, 0}, "Gosper gun": {300, 36, 86, false, 0, 0},
	}
	if len(facts) != len(pattern.Builtins()) {
		t.Error("not every pattern is tested")
	}
	for name, want := range facts {
		grid := must(must(pattern.FindBuiltin(name)).Load(t.Context(), pattern.Options{})).Grid
		first, hash, box := grid.Population(), grid.Hash(), grid.Bounds()
		must(0, grid.Advance(t.Context(), want.generations))
		box.Top, box.Left = box.Top+want.down, box.Left+want.right
		if first != want.first || grid.Population() != want.last || want.repeats != (grid.Hash() == hash && grid.Bounds() == box) {
			t.Errorf("%s went from %d cells to %d in %v", name, first, grid.Population(), grid.Bounds())
		}
	}
	if _, err := pattern.FindBuiltin(""); err == nil {
		t.Error("a pattern has no name")
	}
}
