//go:build full

package bench

import (
	"lifeboard/testdata/testenv"

	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lifeboard/bitgrid"
)

// peak returns the most memory that a run of life has resident, in bytes. A
// child's own account starts from its parent's, so a small parent takes it.
func peak(b *testing.B, args ...any) float64 {
	if bitgrid.AvailableMemory() < 1<<30 {
		b.Skip("this needs 1 GiB of memory")
	}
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
	for _, rows := range []int{32, 512, 1 << 12, 1 << 22, 1 << 25} {
		const cells = 1 << 30
		size := fmt.Sprintf("%dx%d", rows, cells/rows)
		b.Run("soup-"+size, func(b *testing.B) {
			sample(b, "bits/cell", cells/8, func(b *testing.B) float64 {
				return peak(b, "life", "run", "--size", size, "--random", 0.5, "-n", 48)
			})
		})
	}
	b.Run("soup-32x20000000", func(b *testing.B) {
		sample(b, "MiB", 1<<20, func(b *testing.B) float64 {
			return peak(b, words("life run --size 32x20000000 --random 0.5 -n 0 --max-memory 100MiB")...)
		})
	})
	for _, gliders := range []int{10_000, 100_000} {
		b.Run("gliders-"+strconv.Itoa(gliders), func(b *testing.B) {
			file := scatteredGliders(b, gliders)
			sample(b, "MiB", 1<<20, func(b *testing.B) float64 { return peak(b, "life", "run", file, "-n", 120) })
		})
	}
	for _, side := range []int{65536, 1e9} {
		b.Run("acorn-"+strconv.Itoa(side), func(b *testing.B) {
			sample(b, "MiB", 1<<20, func(b *testing.B) float64 { return peak(b, acornCommand(b, side)...) })
		})
	}
}

// BenchmarkLimitedMemory has jobs of many workers, whose peak should be near their one limit.
func BenchmarkLimitedMemory(b *testing.B) {
	for _, command := range [][2]string{
		{"objects", "objects --size 2048 --random 0.37 --seeds 1-8"},
		{"stats", "batch --size 16 --random 0.37 --seeds 1-64 -n 100000 --stats " + os.DevNull},
	} {
		b.Run(command[0], func(b *testing.B) {
			sample(b, "MiB", 1<<20, func(b *testing.B) float64 {
				return peak(b, words("life %s --workers 8 --max-memory 24MiB", command[1])...)
			})
		})
	}
}

// BenchmarkLongMemory has pairs that should take the same memory.
func BenchmarkLongMemory(b *testing.B) {
	for _, command := range [][2]string{
		{"soup-32768", "run --size 32768 --random 0.5 -n 24"},
		{"soup-32768-checkpoint", "run --size 32768 --random 0.5 -n 24 --checkpoint " + filepath.Join(b.TempDir(), "soup.pbm")},
		{"cycle-1e6", "run --pattern glider -n 1000000 --stop cycle"},
		{"cycle-1e7", "run --pattern glider -n 10000000 --stop cycle"},
		{"batch-1000000", fmt.Sprintf(smallSoups, 1_000_000)},
		{"batch-100000", fmt.Sprintf(smallSoups, 100_000)},
		{"census-100000", "objects --catagolue lifeboard --seeds 1-100000"},
		{"census-1000000", "objects --catagolue lifeboard --seeds 1-1000000"},
	} {
		b.Run(command[0], func(b *testing.B) {
			sample(b, "MiB", 1<<20, func(b *testing.B) float64 { return peak(b, words("life %s", command[1])...) })
		})
	}
}

// BenchmarkRankMemory reports on one of two ranks that save their bands.
func BenchmarkRankMemory(b *testing.B) {
	mpi, file := testenv.BuildMPI(b), filepath.Join(b.TempDir(), "soup.pbm")
	sample(b, "bits/cell", 65536.0*65536/2/8, func(b *testing.B) float64 {
		args := append([]string{testenv.Need(b, "time"), "-f", "peak %M"}, strings.Fields("life-mpi --size 65536 --random 0.5 -n 48 -o "+file)...)
		return 1024 * finish(b, mpi(2, args...)).figure(b, "peak ")
	})
}
