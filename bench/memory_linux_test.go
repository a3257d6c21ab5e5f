package bench

import (
	"strconv"
	"testing"
)

// peak returns the most memory that a run of life has resident, in bytes. A
// child's own account starts from its parent's, so a small parent takes it.
func peak(b *testing.B, args ...any) float64 {
	return 1024 * execute(b, "time", append([]any{"-f", "peak %M"}, args...)...).figure(b, "peak ")
}

func BenchmarkMemory(b *testing.B) {
	for _, workers := range []int{2, 64} {
		b.Run("soup-65536/workers="+strconv.Itoa(workers), func(b *testing.B) {
			sample(b, "bits/cell", 65536.0*65536/8, func(b *testing.B) float64 {
				return peak(b, "life", "run", "--size", 65536, "--random", 0.5, "-n", 48, "--workers", workers)
			})
		})
	}
	for _, side := range []int{65536, 1e9} {
		b.Run("acorn-"+strconv.Itoa(side), func(b *testing.B) {
			sample(b, "MiB", 1<<20, func(b *testing.B) float64 { return peak(b, acornCommand(b, side)...) })
		})
	}
}
