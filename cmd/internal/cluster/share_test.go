package cluster

import "testing"

func TestARankSharesOnlyTheCoresThatOthersMayUseToo(t *testing.T) {
	for name, test := range map[string]struct {
		ranks [][2]int // the first core of each, and how many
		want  int      // for the first
	}{
		"all unbound":            {[][2]int{{0, 64}, {0, 64}, {0, 64}}, 21},
		"thirds that are whole":  {[][2]int{{0, 6}, {0, 6}, {0, 6}}, 2},
		"a large cpuset":         {[][2]int{{0, 48}, {48, 16}}, 48},
		"one cpuset for the job": {[][2]int{{8, 8}, {8, 8}}, 4},
		"two ranks on a socket":  {[][2]int{{0, 16}, {0, 16}, {16, 16}}, 8},
		"more ranks than cores":  {[][2]int{{0, 1}, {0, 1}}, 1},
	} {
		var own, all coreSet
		for rank, cores := range test.ranks {
			for core, one := range firstCores(cores[1]) {
				all[(cores[0]+core)%mostCores] += one
			}
			if rank == 0 {
				own = all
			}
		}
		if got := share(&own, &all); got != test.want {
			t.Errorf("%s: got %d cores, want %d", name, got, test.want)
		}
	}
}
