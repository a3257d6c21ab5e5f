package kernel

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/jit"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/lifetest"
)

var systemLoad = jit.Load

func replaceLoader(t *testing.T, load func([]byte) (uintptr, func(), error)) {
	jit.Load = load
	t.Cleanup(func() { jit.Load = systemLoad })
}

func TestWithoutExecutableMemory(t *testing.T) {
	replaceLoader(t, func([]byte) (uintptr, func(), error) { return 0, nil, errors.New("refused") })
	TestStepAtEveryWidth(t)
	TestBlocksOfEveryHeight(t)
}

func TestCodeIsLoadedOnceAndUnloaded(t *testing.T) {
	var loaded atomic.Int64
	replaceLoader(t, func(code []byte) (uintptr, func(), error) {
		address, unload, err := systemLoad(code)
		loaded.Add(1)
		return address, func() { unload(); loaded.Add(-1) }, err
	})
	k, rng := Available()[0], rand.New(rand.NewPCG(1, 1))
	l := testRuleOf(k, randomTable(rng))
	for range 3 {
		checkStep(t, k, randomWords(rng, 2*stride), quad, 2, l)
	}
	if want := map[bool]int64{true: 4}[k.target != nil]; loaded.Load() != want {
		t.Fatalf("%d sweeps are loaded, want %d", loaded.Load(), want)
	}
	runtime.KeepAlive(l)
	for deadline := time.Now().Add(time.Minute); loaded.Load() > 0; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("the code is still loaded")
		}
	}
}

// BenchmarkCompile makes the routines that a run uses, and counts their gates.
func BenchmarkCompile(b *testing.B) {
	for _, k := range everyForm() {
		for name, random := range map[string]func(*rand.Rand) lifetest.Universe{"counts": randomCounts, "table": randomTable} {
			b.Run("kernel="+k.Name+"/rule="+name, func(b *testing.B) {
				rng, gates, most := rand.New(rand.NewPCG(1, 1)), 0, 0
				for b.Loop() {
					l := testRuleOf(k, random(rng))
					window := windowOn(make([]uint64, 2*stride), quad, 2)
					window.Step(l.Rule)
					window.Step(l.Rule)
					block := k.NewBlock(64, false)
					block.Begin(64)
					block.Step(1, l.Rule)

					b.StopTimer()
					table, _ := rule.Parse(l.Universe.Rule())
					n := len(slices.DeleteFunc(circuit.For(table, k.gates).Sweep(circuit.Inner).Pair[0], func(in circuit.Instruction) bool { return in.Op >= circuit.Load }))
					gates, most = gates+n, max(most, n)
					b.StartTimer()
				}
				b.ReportMetric(float64(gates)/2/float64(b.N), "gates/word")
				b.ReportMetric(float64(most)/2, "most-gates/word")
			})
		}
	}
}
