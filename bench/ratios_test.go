//go:build full

package bench

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"lifeboard/bitgrid"
)

var (
	headline = soupJob(16384, 16384, 2, 240)
	oneCore  = soupJob(4096, 4096, 1, 240)
)

func (j job) with(change func(*job)) job {
	change(&j)
	return j
}

func (j job) under(b *testing.B, rule string) job {
	check(b, j.Rule.UnmarshalText([]byte(rule)))
	return j
}

// on returns the job's rate on one kernel.
func (j job) on(kernel string) rate {
	j.Kernel = kernel
	return func(b *testing.B) float64 {
		if !slices.Contains(bitgrid.Kernels(), kernel) {
			b.Skip("this processor has no", kernel)
		}
		return j.rate(b)
	}
}

// alternate measures two rates in turn, once each for each of the benchmark's
// iterations, and reports their medians and the median of their ratios.
func alternate(b *testing.B, ours, theirs func(*testing.B) float64) {
	b.Helper()
	var a, c, ratios []float64
	for b.Loop() {
		their := theirs(b)
		our := ours(b)
		a, c, ratios = append(a, our), append(c, their), append(ratios, our/their)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(a), "ours/s")
	b.ReportMetric(median(c), "theirs/s")
	b.ReportMetric(median(ratios), "ratio")
}

// A pair is two rates to compare. Theirs is measured first.
type pair struct {
	name         string
	ours, theirs rate
}

func compare(b *testing.B, pairs []pair) {
	for _, p := range pairs {
		b.Run(p.name, func(b *testing.B) { alternate(b, p.ours, p.theirs) })
	}
}

// BenchmarkRatio measures each claim as two rates in alternation. A name is
// "ours:theirs", and the ratio is above 1 where ours is faster.
func BenchmarkRatio(b *testing.B) {
	settling := soupJob(4096, 4096, 2, 100_000).with(func(j *job) { j.watch = bitgrid.Watch{} })
	compare(b, []pair{
		{"avx2-16384:ceiling", headline.on("avx2"), ceiling("avx2", 2)},
		{"avx2-4096-one-worker:ceiling", oneCore.on("avx2"), ceiling("avx2", 1)},
		{"avx2-16384:avx23", headline.on("avx2"), lifealg("avx23", headline)},
		{"portable:bitpar3", oneCore.on("portable"), lifealg("bitpar3", oneCore)},
		{"two-workers:one", headline.rate, headline.with(func(j *job) { j.Workers = 1 }).rate},
		{"4096:16384", soupJob(4096, 4096, 2, 240).rate, headline.rate},
		{"65536:16384", soupJob(65536, 65536, 2, 96).rate, headline.rate},
		{"wide:16384", soupJob(256, 1_000_000, 2, 240).rate, headline.rate},
		{"tall:16384", soupJob(1_000_000, 256, 2, 240).rate, headline.rate},
		{"settling:16384", settling.rate, headline.rate},
		{"far-goal:tiles", towardsFarGoal("auto"), towardsFarGoal("tiles")},
		{"making-soup:32-generations", makingSoup, func(b *testing.B) float64 { return soupJob(65536, 65536, 2, 32).rate(b) / 32 }},
		{"torus:hard", headline.with(func(j *job) { j.Edges = bitgrid.Torus }).rate, headline.rate},
		{"klein:torus", lifeRun("--size 4096 --random 0.5 -n 2000 --edges klein"), lifeRun("--size 4096 --random 0.5 -n 2000 --edges torus")},
		{"sideways-klein:torus", lifeRun("--size 4096 --random 0.5 -n 2000 --edges sideways-klein"), lifeRun("--size 4096 --random 0.5 -n 2000 --edges torus")},
		{"b0:like-rule", lifeRun("--size 4096 --random 0.5 -n 2000 --rule B01245/S0125"), lifeRun("--size 4096 --random 0.5 -n 2000 --rule B1245/S0125")},
		{"highlife:life", headline.under(b, "HighLife").rate, headline.rate},
		{"day-and-night:life", headline.under(b, "Day & Night").rate, headline.rate},
		{"load-rle:bgolly", loadRLE, gollyLoadRLE},
		{"save-rle:bgolly", saveRLE, gollySaveRLE},
		{"acorn:bgolly", acorn(65536), gollyAcorn},
		{"cycle-not-found:never", lifeRun("--size 4096 --random 0.5 -n 1000 --stop cycle"), lifeRun("--size 4096 --random 0.5 -n 1000 --stop never")},
		{"cycle-found-4096:never", lifeRun("--size 4096 --random 0.5 --seed 2 -n 1e6 --stop cycle"), lifeRun("--size 4096 --random 0.5 --seed 2 -n 18730 --stop never")},
		{"cycle-found-256:never", lifeRun("--size 256 --random 0.5 --seed 2 -n 1e6 --stop cycle"), lifeRun("--size 256 --random 0.5 --seed 2 -n 2138 --stop never")},
		{"cycles-on-64:16384", batch("--size 64 --edges torus --seeds 1-10000 -n 100000 --stop cycle --workers 2"), headline.rate},
		{"cycles-on-16:16384", batch("--size 16 --seeds 1-500000 -n 1000 --stop cycle --workers 2"), headline.rate},
		{"stack:cp", onStack("life batch stack.npy -n 1 -o out.npy > lines"), onStack("cp stack.npy out.npy")},
		{"every-121:every-120", lifeRun("--size 1024 --random 0.5 -n 200000 --stats STATS --every 121"), lifeRun("--size 1024 --random 0.5 -n 200000 --stats STATS --every 120")},
		{"stats:16384", lifeRun("--size 16384 --random 0.5 -n 240 --stats STATS"), lifeRun("--size 16384 --random 0.5 -n 240")},
		{"activity:populations", lifeRun("--size 4096 --random 0.5 -n 1000 --stats STATS --activity"), lifeRun("--size 4096 --random 0.5 -n 1000 --stats STATS")},
		{"avalanches-1024:100", avalanches(1024, false), avalanches(100, false)},
		{"damage-1024:100", avalanches(1024, true), avalanches(100, true)},
		{"read-soup:copy", readingRows(120, 2), copyingRows},
		{"read-ash:copy", readingRows(30_000, 2), copyingRows},
		{"series:batch", wholly(ensemble + " --stats STATS --per-decade 10"), wholly(ensemble)},
		{"batch-64:16384", batch("--size 64 --seeds 1-20000 -n 1000 --stop never --workers 2"), headline.rate},
		{"batch-100:16384", batch("--size 100 --seeds 1-8000 -n 1000 --stop never --workers 2"), headline.rate},
		{"batch-256:16384", batch("--size 256 --seeds 1-1200 -n 1000 --stop never --workers 2"), headline.rate},
		{"census-two-workers:one", wholly(census, 2), wholly(census, 1)},
		{"objects:settling", wholly("objects --size 4096 --random 0.37"), wholly("run --size 4096 --random 0.37 -n 14424 --no-hash")},
		{"two-ranks:two-workers", twoRanks(b, "--size 32768 --random 0.5 -n 240"), lifeRun("--size 32768 --random 0.5 -n 240 --workers 2")},
		{"pi-two-workers:one", lifeRate(largePattern("pi"), "-n 2^28 --workers 2"), lifeRate(largePattern("pi"), "-n 2^28 --workers 1")},
		{"waterbear-two-workers:one", lifeRate(waterbear, "-n 1024 --algorithm tiles --workers 2"), lifeRate(waterbear, "-n 1024 --algorithm tiles --workers 1")},
		{"gliders-100000:10000", eachGlider(100_000), eachGlider(10_000)},
		{"acorn-on-1e9:acorn", acorn(1e9), acorn(65536)},
	})
}

// BenchmarkChart has every kernel, size and shape on one worker, for the picture in the docs. Some
// sides are the first that need another word or another engine.
func BenchmarkChart(b *testing.B) {
	for _, kernel := range bitgrid.Kernels() {
		measure := func(chart string, rows, columns int) {
			j := soupJob(rows, columns, 1, min(240, max(48, 1<<32/int64(rows*columns)/48*48)))
			repeated := func(b *testing.B) float64 { // a small grid takes only microseconds
				rates := make([]float64, 1+(1<<20)/(rows*columns))
				for i := range rates {
					rates[i] = j.on(kernel)(b)
				}
				return median(rates)
			}
			b.Run(fmt.Sprintf("%s/kernel=%s/rows=%d/columns=%d", chart, kernel, rows, columns), func(b *testing.B) { sampleCells(b, j.cells(), repeated) })
		}
		for _, side := range []int{64, 96, 128, 129, 192, 193, 256, 257, 512, 1024, 1025, 2048, 2049, 4096, 8192, 16384, 32768} {
			measure("squares", side, side)
		}
		for _, columns := range []int{32, 64, 96, 128, 200, 256, 1000, 4000, 32_000, 125_000, 250_000, 500_000, 1_000_000} {
			measure("shapes", 32_000_000/columns, columns)
		}
	}
}

// BenchmarkHuge needs 9 GiB.
func BenchmarkHuge(b *testing.B) {
	alternate(b, soupJob(262144, 262144, 2, 48).rate, headline.rate)
}

// towardsFarGoal returns the generations a second of the dense run on its way to 10⁹, for at most five seconds.
func towardsFarGoal(algorithm string) rate {
	return func(b *testing.B) float64 {
		grid := headline.with(func(j *job) { j.Algorithm = algorithm }).grid(b)
		elapsed := seconds(func() {
			_, err := grid.AdvanceWatching(b.Context(), 1e9, bitgrid.Watch{Static: true, Within: 5 * time.Second})
			check(b, err)
		})
		return float64(grid.Generation()) / elapsed
	}
}

// lifeRate returns the runs a second of a file, by the engine's clock.
func lifeRate(file func(*testing.B) string, flags string) rate {
	return func(b *testing.B) float64 {
		return 1 / execute(b, "life", words("run %s %s --no-hash --json", file(b), flags)...).figure(b, `"seconds":`)
	}
}

// eachGlider returns how many scattered gliders a second go through 120 generations.
func eachGlider(gliders int) rate {
	return func(b *testing.B) float64 {
		return float64(gliders) * lifeRate(func(b *testing.B) string { return scatteredGliders(b, gliders) }, "-n 120 --algorithm tiles --workers 1")(b)
	}
}

func scatteredGliders(b *testing.B, gliders int) string {
	var text strings.Builder
	text.WriteString("#Life 1.06\n")
	for i := range gliders {
		for _, cell := range [][2]int{{0, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}} {
			fmt.Fprintln(&text, i%300*3001+cell[1], i/300*3001+cell[0])
		}
	}
	return temporary(b, "gliders.lif", text.String())
}

// onStack returns the runs a second of a shell command, in a folder whose stack.npy has a million universes of 32².
func onStack(command string) rate {
	return func(b *testing.B) float64 {
		folder := b.TempDir()
		defer func() { check(b, os.RemoveAll(folder)) }() // of 2 GB
		inFolder := func(command string) float64 { return execute(b, "sh", "-c", `cd "$0" && `+command, folder).seconds }
		inFolder("life batch --size 32 --random 0.5 --seeds 1-1000000 -n 0 -o stack.npy > /dev/null")
		return 1 / inFolder(command)
	}
}

func makingSoup(b *testing.B) float64 {
	return 65536.0 * 65536 / seconds(func() { soupJob(65536, 65536, 2, 0).grid(b) })
}
