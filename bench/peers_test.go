//go:build full

package bench

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// BenchmarkPeer sets the engine beside other programs and the ceiling. A name is "kind/job:peer", and
// the ratio is above 1 where ours is faster. "make peers-chart" draws the least for each job.
func BenchmarkPeer(b *testing.B) {
	var pairs []pair
	both := func(name string, r race) { pairs = append(pairs, r.withLifelib(name), r.withGolly(name)) }
	regular := func(name, file string, power int) {
		both("regular/"+name, race{file: gollyFile("HashLife/" + file), generations: 1 << power, jumps: true})
	}
	dense := func(name string, j job) {
		pairs = append(pairs, pair{name + ":avx23", j.rate, lifealg("avx23", j)}, pair{name + ":ceiling", j.rate, ceiling(bitgrid.Kernels()[0], j.Workers)})
	}

	dense("dense/16384²-two-workers", headline)
	for _, side := range []int{4096, 1024} {
		name, j := fmt.Sprintf("dense/%d²", side), soupJob(side, side, 1, 240)
		dense(name, j)
		pairs = append(pairs, pair{name + ":golly", j.rate, gollySoup(j)})
	}
	both("dense/open-4096²", race{file: openSoup(4096, "Life"), generations: 240, large: true})
	both("sparse/acorn", race{file: acornFile, generations: acornGenerations})
	both("sparse/Lidka", race{file: gollyFile("Life/Methuselahs/lidka-predecessor.rle"), generations: 30_000})
	both("sparse/ash-of-1024²", race{file: openSoup(1024, "Life"), generations: 20_000})
	both("sparse/waterbear", race{file: waterbear, generations: 1024, large: true})
	regular("metapixel-galaxy", "metapixel-galaxy.mc.gz", 18)
	regular("catacryst", "catacryst.mc", 20)
	regular("jagged", "jagged.mc", 20)
	regular("unlimited-novelty", "unlimited-novelty.mc", 18)
	regular("demonoid", "demonoid-c512-hashlife-friendly.mc.gz", 20)
	regular("gotts-dots", "gotts-dots.mc", 28)
	for _, m := range machines {
		r := race{file: largePattern(m.file), generations: 1 << m.power, jumps: true, allCores: true, streams: m.name == "linear-propagator"}
		pairs = append(pairs, r.withLifelib("engineered/"+m.name))
	}
	for _, side := range []int{64, 256} {
		pairs = append(pairs, smallBatch(side)...)
	}
	pairs = append(pairs, openSoups())
	both("rules/HighLife", race{file: openSoup(2048, "HighLife"), generations: 240, large: true, build: "-b36s23"})
	const isotropic = "B2ce3-an4aiqw5cjr6-i7e/S1e2-kn3ijqry4-cetz5aeky6ck8"
	hard := soupJob(2048, 2048, 1, 240).under(b, isotropic)
	pairs = append(pairs, pair{"rules/isotropic:golly", hard.rate, gollySoup(hard)})
	pairs = append(pairs, race{file: openSoup(2048, isotropic), generations: 240, large: true}.withGolly("rules/open-isotropic"))
	compare(b, pairs)
}

// machines are large engineered patterns, each with the power of two that it is advanced by.
var machines = []struct {
	name, file string
	power      int
}{
	{"camelship", "camelship-p3948264", 20}, {"centipede", "centipede", 11}, {"waterbear", "waterbear", 12},
	{"linear-propagator", "linear-propagator-p237228340", 24}, {"loopship", "loopship2000260c40007022", 22}, {"pi", "pi", 28},
}

// A race takes the cells of a file through some generations on the open plane, on one core.
type race struct {
	file        func(*testing.B) string
	generations int64
	jumps       bool   // the peers use HashLife, and we choose; otherwise all compute every generation
	allCores    bool   // we use those, though no peer can
	streams     bool   // StreamLife is faster than lifelib's plain HashLife
	large       bool   // loading the file would be much of a process's time
	build       string // what follows LIFEALG in the name of the build for this rule
}

func (r race) life(b *testing.B) process {
	algorithm, workers := "tiles", 1
	if r.allCores {
		workers = runtime.NumCPU()
	}
	if r.jumps {
		algorithm = "auto"
	}
	return execute(b, "life", "run", r.file(b), "-n", r.generations, "--algorithm", algorithm, "--workers", workers, "--no-hash", "--json")
}

// withGolly compares whole processes or, for a large file, the advancing alone.
func (r race) withGolly(name string) pair {
	if r.large {
		return pair{
			name + ":golly",
			func(b *testing.B) float64 { return 1 / r.life(b).figure(b, `"seconds":`) },
			func(b *testing.B) float64 { return 1 / gollyAdvancing(b, r.file(b), r.generations) },
		}
	}
	var flags []any
	if r.jumps {
		flags = []any{"-h", "-i", r.generations}
	}
	return pair{
		name + ":golly",
		func(b *testing.B) float64 { return 1 / r.life(b).seconds },
		func(b *testing.B) float64 { return 1 / golly(b, r.file(b), r.generations, flags...) },
	}
}

// withLifelib compares each side's own clock, since lifealgo reads only RLE, and slowly.
func (r race) withLifelib(name string) pair {
	var theirs process
	return pair{
		name + ":lifelib",
		func(b *testing.B) float64 {
			ours := r.life(b)
			agree(b, ours.figure(b, `"population":`), theirs)
			return 1 / ours.figure(b, `"seconds":`)
		},
		func(b *testing.B) float64 {
			theirs = r.lifelib(b)
			return 1 / theirs.figure(b, " time ")
		},
	}
}

// lifelib returns a run of its HashLife, or the faster of its two sizes of tiles.
func (r race) lifelib(b *testing.B) (best process) {
	program, algorithms, rle := lifealgo(b, r.build), []string{"ulifelib", "ulifelib44"}, filepath.Join(b.TempDir(), "cells.rle")
	switch {
	case r.streams:
		algorithms = []string{"streamlife"}
	case r.jumps:
		algorithms = []string{"lifelib"}
	case bitgrid.Kernels()[0] != "avx512" || r.build != "": // the taller tiles are only for that, and for Life
		algorithms = algorithms[:1]
	}
	execute(b, "life", "convert", r.file(b), rle)
	for i, algorithm := range algorithms {
		run := execute(b, program, "-M", 8000, "-f", rle, "-m", r.generations, "-i", r.generations, algorithm)
		if i == 0 || run.figure(b, " time ") < best.figure(b, " time ") {
			best = run
		}
	}
	return best
}

func agree(b *testing.B, population float64, lifelib process) {
	if theirs := lifelib.figure(b, "Final pop is "); population != theirs {
		b.Fatalf("the population is %.0f, and lifelib's %.0f", population, theirs)
	}
}

// smallBatch compares a batch, as a whole process, with the ceiling and with one long run of each
// algorithm of lifealg's. Those take the same time whether or not the soup has settled.
func smallBatch(side int) []pair {
	const cells = 1 << 25
	name, long := fmt.Sprintf("small/%d²:", side), soupJob(side, side, 1, int64(400*cells/side/side))
	ours := batch(fmt.Sprintf("--size %d --seeds 1-%d -n 1000 --stop never --workers 1", side, cells/side/side))
	return []pair{
		{name + "avx23", ours, lifealg("avx23", long)},
		{name + "bitpar3", ours, lifealg("bitpar3", long)},
		{name + "ceiling", ours, ceiling(bitgrid.Kernels()[0], 1)},
	}
}

// openSoups compares a grid for each of some 16² soups with lifelib's tiles, which
// hold them all in one plane, too far apart to meet.
func openSoups() pair {
	const soups, side, generations = 64, 16, 2400
	var theirs process
	box := bitgrid.Rect{Rows: side, Columns: side}
	open := bitgrid.Config{Edges: bitgrid.Open, Engine: bitgrid.Engine{Workers: 1}}
	soup := func(b *testing.B, seed uint64) *bitgrid.Grid {
		grid, err := bitgrid.New(open)
		check(b, err)
		check(b, grid.FillSoup(b.Context(), box, bitgrid.Soup{Seed: seed, Density: 0.5}))
		return grid
	}
	plane := func(b *testing.B) string {
		text := bytes.NewBufferString("#Life 1.06\n")
		for seed := range soups {
			for row, column := range soup(b, uint64(seed)).LiveCells(box) {
				fmt.Fprintln(text, column+seed*3*generations, row)
			}
		}
		return temporary(b, "soups.lif", text.String())
	}
	return pair{
		"small/open-16²:lifelib",
		func(b *testing.B) float64 {
			population := 0.0
			elapsed := seconds(func() {
				for seed := range uint64(soups) {
					grid := soup(b, seed)
					check(b, grid.Advance(b.Context(), generations))
					population += float64(grid.Population())
				}
			})
			agree(b, population, theirs)
			return soups / elapsed
		},
		func(b *testing.B) float64 {
			theirs = race{file: plane, generations: generations}.lifelib(b)
			return soups / theirs.figure(b, " time ")
		},
	}
}

func lifealgo(b *testing.B, build string) string {
	if os.Getenv("LIFEALG") == "" {
		b.Skip("LIFEALG does not name a lifealgo binary")
	}
	return os.Getenv("LIFEALG") + build
}

// lifealg returns the rate of one of lifealg's algorithms, by its own clock, on
// its own soup of a job's size. It counts the population only at the end.
func lifealg(algorithm string, j job) rate {
	return func(b *testing.B) float64 {
		return execute(b, lifealgo(b, ""), "-t", j.Workers, "-w", j.Columns, "-h", j.Rows, "-m", j.generations, "-i", j.generations, "-r", algorithm).figure(b, "cgps ")
	}
}

// golly returns the seconds that bgolly takes as a whole process.
func golly(b *testing.B, file string, generations int64, flags ...any) float64 {
	return execute(b, "bgolly", append(flags, "-q", "-q", "-m", generations, file)...).seconds
}

// gollyAdvancing returns the seconds that QuickLife takes, less those to load the file.
func gollyAdvancing(b *testing.B, file string, generations int64) float64 {
	return golly(b, file, generations) - golly(b, file, 0)
}

// gollySoup returns QuickLife's rate on a job's own soup.
func gollySoup(j job) rate {
	return func(b *testing.B) float64 {
		return j.cells() / gollyAdvancing(b, savedSoup(b, j, "rle"), j.generations)
	}
}

func gollyAcorn(b *testing.B) float64 {
	file := temporary(b, "acorn.rle", "x = 7, y = 3, rule = B3/S23:P65536,65536\nbo$3bo$2o2b3o!\n")
	return acornGenerations / golly(b, file, acornGenerations)
}

func acornFile(b *testing.B) string {
	return temporary(b, "acorn.rle", "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!\n")
}

func gollyFile(name string) func(*testing.B) string {
	return func(b *testing.B) string {
		path := "/usr/share/golly/Patterns/" + name
		if _, err := os.Stat(path); err != nil {
			b.Skip(err)
		}
		return path
	}
}

// largePattern returns a file of gol_engines' collection.
func largePattern(name string) func(*testing.B) string {
	return func(b *testing.B) string {
		if os.Getenv("LARGE_PATTERNS") == "" {
			b.Skip("LARGE_PATTERNS does not name the folder of the large patterns")
		}
		return filepath.Join(os.Getenv("LARGE_PATTERNS"), name+".mc.gz")
	}
}

func waterbear(b *testing.B) string {
	rle := filepath.Join(b.TempDir(), "waterbear.rle")
	execute(b, "life", "convert", largePattern("waterbear")(b), rle)
	return rle
}

func openSoup(side int, rule string) func(*testing.B) string {
	return func(b *testing.B) string {
		path := filepath.Join(b.TempDir(), "soup.rle")
		execute(b, "life", "run", "--size", side, "--edges", "open", "--random", 0.5, "--rule", rule, "-n", 0, "-o", path)
		return path
	}
}

// The rest return files a second, for the RLE of a 4096² soup.

func loadRLE(b *testing.B) float64 { return 1 / loading(b, savedSoup(b, oneCore, "rle")) }

func gollyLoadRLE(b *testing.B) float64 { return 1 / golly(b, savedSoup(b, oneCore, "rle"), 0) }

func saveRLE(b *testing.B) float64 {
	grid, path := oneCore.grid(b), filepath.Join(b.TempDir(), "saved.rle")
	return 1 / seconds(func() { check(b, pattern.RLE.Save(b.Context(), path, grid)) })
}

func gollySaveRLE(b *testing.B) float64 {
	file := savedSoup(b, oneCore, "rle")
	return 1 / (golly(b, file, 0, "-o", filepath.Join(b.TempDir(), "saved.rle")) - golly(b, file, 0))
}
