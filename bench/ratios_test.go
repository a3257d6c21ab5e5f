package bench

import (
	"testing"

	"lifeboard/bitgrid"
)

var (
	headline = soupJob(16384, 16384, 2, 256)
	oneCore  = soupJob(4096, 4096, 1, 256)
)

type rate = func(*testing.B) float64

// BenchmarkRatio measures each claim as two rates in alternation. A name is
// "ours:theirs", and the ratio is above 1 where ours is faster.
func BenchmarkRatio(b *testing.B) {
	settling := soupJob(4096, 4096, 2, 100_000).with(func(j *job) { j.watch = bitgrid.Watch{} })
	dayAndNight, err := bitgrid.ParseRule("B3678/S34678")
	check(b, err)
	for _, pair := range []struct {
		name         string
		ours, theirs rate
	}{
		{"16384:ceiling", headline.rate, ceiling(2)},
		{"4096-one-worker:ceiling", oneCore.rate, ceiling(1)},
		{"16384:avx23", headline.rate, lifealg("avx23", headline)},
		{"avx2-16384:ceiling", headline.on("avx2"), ceiling(2)},
		{"avx2-4096-one-worker:ceiling", oneCore.on("avx2"), ceiling(1)},
		{"avx2-16384:avx23", headline.on("avx2"), lifealg("avx23", headline)},
		{"4096-one-worker:avx23", oneCore.rate, lifealg("avx23", oneCore)},
		{"1024:avx23", soupJob(1024, 1024, 1, 256).rate, lifealg("avx23", soupJob(1024, 1024, 1, 256))},
		{"portable:bitpar3", oneCore.on("portable"), lifealg("bitpar3", oneCore)},
		{"4096-one-worker:bgolly", oneCore.rate, gollySoup(oneCore)},
		{"two-workers:one", headline.rate, headline.with(func(j *job) { j.Workers = 1 }).rate},
		{"4096:16384", soupJob(4096, 4096, 2, 256).rate, headline.rate},
		{"65536:16384", soupJob(65536, 65536, 2, 96).rate, headline.rate},
		{"wide:16384", soupJob(256, 1_000_000, 2, 256).rate, headline.rate},
		{"tall:16384", soupJob(1_000_000, 256, 2, 256).rate, headline.rate},
		{"settling:16384", settling.rate, headline.rate},
		{"making-soup:32-generations", makingSoup, func(b *testing.B) float64 { return soupJob(65536, 65536, 2, 32).rate(b) / 32 }},
		{"torus:hard", headline.with(func(j *job) { j.Edges = bitgrid.Torus }).rate, headline.rate},
		{"B3678-S34678:life", headline.with(func(j *job) { j.Rule = dayAndNight }).rate, headline.rate},
		{"load-rle:bgolly", loadRLE, gollyLoadRLE},
		{"save-rle:bgolly", saveRLE, gollySaveRLE},
		{"acorn:bgolly", acorn(65536), gollyAcorn(":P65536,65536")},
		{"acorn:bgolly-unbounded", acorn(65536), gollyAcorn("")},
		{"gun:hashlife", gun("life"), gun("bgolly")},
		{"cycle-not-found:16384", lifeRun("--size 4096 --random 0.5 -n 1000 --stop cycle"), headline.rate},
		{"cycle-found:16384", lifeRun("--size 1024 --random 0.5 -n 1000000 --stop cycle"), headline.rate},
		{"cycle-on-64:64", lifeRun("--size 64 --random 0.37 -n 100000 --stop cycle"), lifeRun("--size 64 --random 0.37 --stop never -n 500")},
		{"stats:16384", lifeRun("--size 16384 --random 0.5 -n 256 --stats STATS"), lifeRun("--size 16384 --random 0.5 -n 256")},
		{"batch:16384", batch, headline.rate},
		{"two-ranks:two-workers", twoRanks(b, "--size 32768 --random 0.5 -n 256"), lifeRun("--size 32768 --random 0.5 -n 256 --workers 2")},
		{"acorn-on-1e9:acorn", acorn(1e9), acorn(65536)},
	} {
		b.Run(pair.name, func(b *testing.B) { alternate(b, pair.ours, pair.theirs) })
	}
}

// BenchmarkHuge needs 9 GiB.
func BenchmarkHuge(b *testing.B) {
	alternate(b, soupJob(262144, 262144, 2, 48).rate, headline.rate)
}

func makingSoup(b *testing.B) float64 {
	return 65536.0 * 65536 / seconds(func() { soupJob(65536, 65536, 2, 0).grid(b) })
}
