package enginetest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/lifetest"
)

// RunRules is the suite for an engine with calls of its own. It runs a seeded test on every kernel, with rules of
// each kind that has no B0. The test is given the reference with that rule and no cells.
func RunRules(t *testing.T, test func(t *testing.T, k *kernel.Kernel, reference lifetest.Universe, r *rand.Rand)) {
	for i, k := range kernels {
		for seed := range repeats(6) {
			t.Run(fmt.Sprint("sequences ", k.Name, " ", seed), func(t *testing.T) {
				t.Parallel()
				r := seeded(100*i + seed)
				test(t, k, ruleKinds[max(seed%6-3, 0)](r), r)
			})
		}
	}
}
