//go:build !purego

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/jit"
	"lifeboard/bitgrid/internal/rule"
)

// Prefetch asks the cache for what lies at an address.
func Prefetch(at unsafe.Pointer) { prefetchLine(uintptr(at)) }

func vectorKernels() []*Kernel {
	avx2 := &Kernel{
		Name: "avx2", Lanes: 4,
		life:   Rule{Table: rule.LifeTable, step: stepLifeAVX2, stepBlock: stepBlockLifeAVX2},
		target: jit.AVX2, gates: circuit.Binary,
		Gather: gatherAVX2, Scatter: scatterAVX2, Count: countAVX2, CountChanges: countChangesAVX2, Compare: compareAVX2, Copy: copyAVX2, pack: packAVX2, unpack: unpackAVX2, prefetch: prefetchX86, Keep: keepAVX2, Shuffle: shuffleAVX2, Spread: spreadAVX2,
	}
	avx512 := &Kernel{
		Name: "avx512", Lanes: 8,
		life:   Rule{Table: rule.LifeTable, step: stepLifeAVX512, stepBlock: stepBlockLifeAVX512, pass: passLifeAVX512},
		target: jit.AVX512, gates: circuit.Ternary,
		Gather: gatherAVX512, Scatter: scatterAVX512, Count: countAVX512, CountChanges: countChangesAVX512, Compare: compareAVX512, Copy: copyAVX512, pack: packAVX512, unpack: unpackAVX512, prefetch: prefetchX86, Keep: keepAVX2, Shuffle: shuffleAVX512, Spread: spreadAVX2,
	}
	if cpu.X86.HasAVX512VPOPCNTDQ {
		avx512.Count, avx512.CountChanges = countVPOPCNTDQ, countChangesVPOPCNTDQ
	}
	switch {
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512BW: // every processor with VL has BW
		mixed := *avx512
		mixed.life.step, mixed.gates = stepMixedAVX512, circuit.Mixed
		if isAMD() {
			mixed.other, avx512 = avx512, &mixed
		} else {
			avx512.other = &mixed
		}
		return []*Kernel{avx512, avx2}
	case cpu.X86.HasAVX2:
		return []*Kernel{avx2}
	default:
		return nil
	}
}
