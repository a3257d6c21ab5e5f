//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var avx2 = Kernel{
	Name:    "avx2",
	life:    stepLifeAVX2,
	anyRule: stepRuleAVX2,
	Gather:  gatherAVX2,
	Keep:    keepAVX2,
	Scatter: scatterAVX2,
	Count:   countAVX2,
	Shuffle: shuffleAVX2,
}

var avx512 = func() Kernel {
	k := avx2
	k.Name, k.Count = "avx512", countAVX512
	k.life, k.anyRule = inPairsOfGroups(stepLifeAVX512, stepLifeAVX2), inPairsOfGroups(stepRuleAVX512, stepRuleAVX2)
	return k
}()

// inPairsOfGroups steps with wide, whose vectors hold two groups of rows, and
// leaves any last group to narrow.
func inPairsOfGroups(wide, narrow stepFunc) stepFunc {
	return func(window []uint64, words, rows int, rule *Rule, ahead, target *uint64) {
		paired := rows &^ group
		if paired > 0 {
			wide(window, words, paired, rule, ahead, target)
		}
		if paired < rows {
			narrow(window[paired:], words, group, rule, ahead, target)
		}
	}
}

func vectorKernels() []*Kernel {
	switch {
	// The first processors with AVX-512, which slow down for it, lack VPOPCNTDQ.
	case cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VPOPCNTDQ:
		return []*Kernel{&avx512, &avx2}
	case cpu.X86.HasAVX2:
		return []*Kernel{&avx2}
	default:
		return nil
	}
}

//go:noescape
func countAVX512(window, masks []uint64, counts []uint16)

//go:noescape
func stepLifeAVX512(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)

//go:noescape
func stepRuleAVX512(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)

//go:noescape
func stepLifeAVX2(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)

//go:noescape
func stepRuleAVX2(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)

//go:noescape
func gatherAVX2(window, west, centre, east []uint64, pitch, rows int, seams []Seam)

//go:noescape
func keepAVX2(column []uint64, rows int, mask uint64)

//go:noescape
func scatterAVX2(next, old, window []uint64, pitch int, masks []uint64, reports []Report)

//go:noescape
func countAVX2(window, masks []uint64, counts []uint16)

//go:noescape
func shuffleAVX2(block []uint64, rows int, swaps []Swap)
