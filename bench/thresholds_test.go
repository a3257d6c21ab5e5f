//go:build full

package bench

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const gollyJumps = "/usr/share/golly/Patterns/HashLife/"

var smallCycles = []string{
	"batch --size 16 --random 0.5 --seeds 1-300000 -n 100000 --stop cycle", "batch --size 32 --edges torus --random 0.5 --seeds 1-50000 -n 100000 --stop cycle",
}

var smallCensus = []string{"objects --catagolue lifeboard --seeds 0-2999"}

// eitherAlgorithm are jobs that HashLife does better from the start, from some age, and never.
var eitherAlgorithm = []string{
	"run --pattern gosper-gun -n 1e9", "run --pattern acorn -n 1e6", "run --size 1024 --edges open --random 0.4 -n 20000",
	"run --size 256 --edges open --random 0.4 -n 1e6", "run --size 2048 --random 0.4 -n 20000",
}

// loadedTrees are jobs whose cells come as a tree: one that is best left there, and one that is not.
var loadedTrees = []string{"run " + gollyJumps + "catacryst.mc -n 2^16", "run ASH.mc --flip 500,500 -n 3000"}

var skippedPeriods = []string{"batch --size 300 --edges torus --random 0.37 --seeds 1-30 -n 1e6 --algorithm tiles", "run --size 2048 --random 0.37 -n 1e6 --algorithm tiles"}

// thresholds are the constants that trade one time against another, by the file that has them, with jobs
// on either side of them. In a job, ASH.rle and ASH.mc are files of what a soup of 1,024² leaves.
var thresholds = []struct {
	file, names string
	jobs        []string
}{
	{"internal/engine/dense/pass.go", "workForWorker", []string{
		"run --size 700 --edges torus --random 0.5 --rule B34/S34 -n 30000", "run --size 1500 --edges torus --random 0.5 --rule B34/S34 -n 9000"}},
	{"internal/engine/dense/layout.go", "largeSide", []string{"run --size 500x8000 --random 0.5 -n 2400", "run --size 3000 --random 0.5 -n 2400"}},
	{"internal/engine/dense/layout.go", "tilesEach", []string{"run --size 2048 --random 0.5 -n 2400", "run --size 4096 --random 0.5 -n 960"}},
	{"internal/engine/dense/layout.go", "lonePass", []string{"batch --size 256 --random 0.5 --seeds 1-1200 -n 1000", "batch --size 1000 --random 0.5 --seeds 1-20 -n 6000"}},
	{"internal/engine/dense/pass.go", "generationsForCheck", []string{"run --size 4096 --random 0.5 -n 2400", "run --size 8192 --random 0.02 -n 2400"}},
	{"internal/engine/dense/static.go", "rowsForGeneration", []string{
		"run --size 200 --edges torus --random 0.5 --rule B34/S34 -n 300000", "run --size 1000 --edges torus --random 0.5 --rule B34/S34 -n 20000"}},
	{"internal/engine/dense/storage.go", "longestChunk chunksEach", []string{"run --size 4096 --random 0.5 -n 2400", "run --size 32x4000000 --random 0.5 -n 240"}},
	{"internal/engine/dense/transposed.go", "fewBits", []string{"run --size 500000x64 --random 0.5 -n 12 -o STATS.png"}},
	{"internal/engine/dense/read.go", "populationTiles", []string{"run --size 4096 --random 0.5 -n 2400 --stats STATS --every 120", "run --size 16384 --random 0.5 -n 240 --stats STATS --every 120"}},
	{"internal/engine/sparse/pass.go", "tilesInCall tilesForHelper", []string{
		"run --pattern acorn -n 200000 --algorithm tiles", "run --pattern gosper-gun -n 30000 --algorithm tiles"}},
	{"internal/engine/sparse/share.go", "TilesForWorker shardsEach reviewPasses cachedTiles", []string{
		"run --pattern gosper-gun -n 60000 --algorithm tiles", "run --size 4096 --edges open --random 0.4 -n 20000 --algorithm tiles",
		"run --size 1024 --edges open --random 0.5 -n 3000 --frames STATS.pbm --crop 0,0,8,8"}},
	{"internal/engine/sparse/pass.go", "passTiles", []string{
		"run --pattern acorn -n 20000 --algorithm tiles --stats STATS --every 7", "run --pattern acorn -n 200000 --algorithm tiles --stats STATS --every 100"}},
	{"internal/engine/sparse/repeat.go", "fewTilesForRepeat awakeShare repeatPasses", []string{
		"run ASH.rle --flip 500,500 -n 100000 --stop cycle", "run ASH.rle --flip 500,500 --flip 500,501 --flip 501,499 --flip 501,500 --flip 502,500 -n 100000 --stop cycle"}},
	{"internal/engine/sparse/cells.go", "lookUpTiles", []string{"run ASH.rle -n 12 -o STATS.rle", "run --pattern gosper-gun -n 30000 --algorithm tiles -o STATS.rle"}},
	{"internal/engine/sparse/cells.go", "drawnSide", []string{"batch --size 24x24 --edges open --random 0.4 --seeds 1-50000 -n 0", "batch --size 24x2000 --edges open --random 0.4 --seeds 1-5000 -n 0"}},
	{"internal/engine/sparse/whole.go", "prefetchAhead", []string{"run --size 4096 --edges open --random 0.4 -n 20000 --algorithm tiles --stop cycle"}},
	{"internal/engine/dense/layout.go", "mostRoom smallArea", []string{"run --size 64x100000 --edges torus --random 0.5 -n 2400", "run --size 100x400000 --edges torus --random 0.5 -n 480"}},
	{"internal/engine/dense/transposed.go", "tallRatio", []string{"run --size 400x64 --random 0.5 --rule B34/S34 -n 300000", "run --size 900x64 --random 0.5 --rule B34/S34 -n 300000"}},
	{"internal/engine/seams/seams.go", "marginShare deepestAbove deepestBeside", []string{
		"run --size 1024 --edges klein --random 0.5 -n 12000", "run --size 4096 --edges klein --random 0.5 -n 2000", "run --size 4096 --edges sideways-klein --random 0.5 -n 2000"}},
	{"internal/engine/seams/advance.go", "mostPasses cellsInCall", []string{
		"run --size 64 --edges klein --random 0.5 --rule B34/S34 -n 300000 --stop never", "run --size 4096 --edges klein --random 0.5 -n 2000 --stop never"}},
	{"internal/engine/seams/advance.go", "leastTime leastCopies", []string{"batch --size 64 --edges klein --random 0.37 --seeds 1-1000 -n 3000", "run --size 4096 --edges klein --random 0.5 -n 2000"}},
	{"internal/engine/auto/tiles.go", "narrow", []string{"batch --size 200 --random 0.4 --seeds 1-600 -n 5000", "batch --size 600 --random 0.4 --seeds 1-40 -n 10000"}},
	{"internal/engine/auto/tiles.go", "tileWork serialShare cellsForTile reviewWork worthSaving mostDoublings leastBytes", []string{
		"run --size 1024 --edges open --random 0.4 -n 24000 --algorithm tiles", "batch --size 300 --edges open --random 0.4 --seeds 1-60 -n 2400"}},
	{"internal/engine/auto/tiles.go", "firstReview", []string{"run ASH.rle -n 50000 --algorithm tiles", "batch --size 200 --edges open --random 0.4 --seeds 1-100 -n 600"}},
	{"internal/engine/auto/jump.go", "firstTrial leastGenerations pastShare futureShare farGoalShare regularRatio briefSeconds briefShare", eitherAlgorithm},
	{"internal/engine/auto/jump.go", "longLivedPastShare longLivedFutureShare longLivedSeconds settlingTime settlingPopulation soupGenerations", eitherAlgorithm},
	{"internal/engine/auto/jump.go", "buildGenerations sparseByteSeconds denseByteSeconds", eitherAlgorithm},
	{"internal/engine/auto/jump.go", "largeBytes skippingGenerations", []string{"run --size 4096 --random 0.37 -n 1e6", "run --size 8192 --random 0.02 -n 1e6"}},
	{"internal/engine/auto/jump.go", "loadedTreeSeconds usualPerSquare loadedFutureShare mostLoadedSeconds", loadedTrees},
	{"internal/engine/hashlife/step.go", "batchSize", []string{"run " + gollyJumps + "catacryst.mc -n 2^20"}},
	{"internal/engine/hashlife/advance.go", "firstStep timeForHelper", []string{"run " + gollyJumps + "catacryst.mc -n 2^18", "run " + gollyJumps + "gotts-dots.mc -n 2^24"}},
	{"internal/engine/hashlife/choose.go", "firstLook lookGrowth enoughOthers mixedWeight", []string{"run " + gollyJumps + "catacryst.mc -n 2^20", "run " + gollyJumps + "gotts-dots.mc -n 2^24"}},
	{"internal/engine/small/advance.go", "longestPass", []string{"batch --size 64 --random 0.37 --seeds 1-20000 -n 3000"}},
	{"internal/engine/cycle/search.go", "firstStride endStrides mostForSample checkStrides quickCheckStrides checkShare quickBytes", []string{
		"batch --size 64 --edges torus --random 0.37 --seeds 1-8000 -n 100000 --stop cycle", "run --size 2048 --random 0.5 -n 1e6 --stop cycle"}},
	{"internal/engine/cycle/skip.go", "leastStrides manyGenerations timeShare leastSamples", skippedPeriods},
	{"internal/engine/cycle/skip.go", "mostReplayed", []string{"run --size 64 --edges torus --random 0.37 -n 1e6 --stats STATS"}},
	{"internal/engine/dense/schedule.go", "becomesActive staysActive", []string{"run --size 2048 --random 0.37 -n 6000", "run --size 8192 --random 0.04 -n 1200"}},
	{"internal/engine/store/generic.go", "widest", []string{"run --size 4096 --edges open --random 0.4 -n 6000 --algorithm tiles"}},
	{"internal/engine/store/soup.go", "narrow", []string{"batch --size 256 --random 0.37 --seeds 1-6000 -n 0", "run --size 16384 --random 0.37 -n 0"}},
	{"internal/engine/store/store.go", "TileStride", []string{"run --size 300 --edges torus --random 0.37 -n 1e9", "run --size 512 --edges torus --random 0.5 --rule B34/S34 -n 300000"}},
	{"rows.go", "rowsForWorker bytesForWorker", []string{"run --size 2048 --random 0.5 -n 0 -o STATS.npy", "run --size 128x100000 --random 0.5 -n 0 -o STATS.npy"}},
	{"hash.go", "tinySide", []string{"batch --size 100 --random 0.37 --seeds 1-50000 -n 0 --csv", "batch --size 300 --random 0.37 --seeds 1-8000 -n 0 --csv"}},
	{"hash.go", "wordsForWorker", []string{"run --size 1024 --random 0.5 -n 0", "run --size 8192 --random 0.5 -n 0"}},
	{"strips.go", "stripRows fewWords", []string{"run ASH.rle -n 0 -o STATS.rle", "run --size 256x100000 --random 0.05 -n 0 -o STATS.rle"}},
	{"objects/quick.go", "mostStart mostAwake firstDoubling", append([]string{"objects --size 128 --edges open --random 0.37 --seeds 1-100"}, smallCensus...)},
	{"objects/ships.go", "mostShip", smallCensus},
	{"run/run.go", "rareInterval", []string{"run --size 1024 --random 0.5 -n 100000 --stats STATS --every 20", "run --size 4096 --random 0.5 -n 2400 --stats STATS --every 100"}},
	{"batch/order.go", "mostSoups chunkTime", []string{"batch --size 80 --random 0.37 --seeds 1-60000 -n 10"}},
	{"batch/order.go", "mostInLanes timeInLanes chunksInLanes", smallCycles},
	{"internal/engine/lanes/lanes.go", "passLength passesForLong mostGenerations", smallCycles},
	{"objects/settle.go", "young old oldSamples", []string{"objects --catagolue lifeboard --seeds 0-2999", "objects --size 512 --random 0.37 --seeds 1-8"}},
}

// BenchmarkThreshold builds life with one constant halved twice, and doubled twice. It reports
// the time that each build takes, as a share of the true one's: below 1, the constant should move.
func BenchmarkThreshold(b *testing.B) {
	for _, t := range thresholds {
		for name := range strings.FieldsSeq(t.names) {
			b.Run(strings.TrimSuffix(strings.TrimPrefix(t.file, "internal/engine/"), ".go")+"/"+name, func(b *testing.B) {
				builds := map[string]string{"quarter": buildWith(b, t.file, name, "/4"), "fourfold": buildWith(b, t.file, name, "*4")}
				jobs, shares := prepared(b, t.file, t.jobs), map[string][]float64{}
				for b.Loop() {
					ours := meanSeconds(b, "life", jobs)
					for unit, program := range builds {
						shares[unit] = append(shares[unit], meanSeconds(b, program, jobs)/ours)
					}
				}
				b.ReportMetric(0, "ns/op")
				for unit, samples := range shares {
					b.ReportMetric(median(samples), unit)
				}
			})
		}
	}
}

// prepared returns the jobs of a file's constants as they are run. They leave out the hash, unless it is what is timed.
func prepared(b *testing.B, file string, jobs []string) []string {
	jobs = slices.Clone(jobs)
	for i, job := range jobs {
		if !strings.HasPrefix(job, "objects") && file != "hash.go" {
			job += " --no-hash"
		}
		if strings.Contains(job, "ASH") {
			ash := filepath.Join(b.TempDir(), "ash")
			execute(b, "life", words("run --size 1024 --random 0.37 -n 1e6 --stop cycle -o %s.rle -o %s.mc", ash, ash)...)
			job = strings.ReplaceAll(job, "ASH", ash)
		}
		jobs[i] = job
	}
	return jobs
}

// meanSeconds returns the geometric mean of the times of some jobs.
func meanSeconds(b *testing.B, program string, jobs []string) float64 {
	product := 1.0
	for _, job := range jobs {
		product *= execute(b, program, words("%s", withStats(b, job))...).seconds
	}
	return math.Pow(product, 1/float64(len(jobs)))
}

func TestThresholdsExist(t *testing.T) {
	for _, row := range thresholds {
		for name := range strings.FieldsSeq(row.names) {
			if _, _, err := changedSource(row.file, name, ""); err != nil {
				t.Error(err)
			}
		}
	}
}

// changedSource returns the path of a file, and its text with an operation applied to a constant.
func changedSource(file, name, operation string) (path, text string, err error) {
	if path, err = filepath.Abs(filepath.Join("..", "bitgrid", file)); err != nil {
		return "", "", err
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return "", "", err
	}
	tree, err := parser.ParseFile(token.NewFileSet(), path, source, 0)
	if err != nil {
		return "", "", err
	}
	for node := range ast.Preorder(tree) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			if i := slices.IndexFunc(spec.Names, func(id *ast.Ident) bool { return id.Name == name }); i >= 0 {
				from, to := spec.Values[i].Pos()-tree.FileStart, spec.Values[i].End()-tree.FileStart
				return path, fmt.Sprintf("%s(%s)%s%s", source[:from], source[from:to], operation, source[to:]), nil
			}
		}
	}
	return "", "", fmt.Errorf("%s has no %s", file, name)
}

// buildWith returns a build of life in which an operation is applied to a constant.
func buildWith(b *testing.B, file, name, operation string) string {
	path, changed, err := changedSource(file, name, operation)
	check(b, err)
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{path: temporary(b, "changed.go", changed)}})
	check(b, err)
	program := filepath.Join(b.TempDir(), "life")
	finish(b, exec.CommandContext(b.Context(), "go", "build", "-overlay", temporary(b, "overlay.json", string(overlay)), "-o", program, "lifeboard/cmd/life"))
	return program
}
