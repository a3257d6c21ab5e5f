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

func vectorKernels() []*Kernel {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	return []*Kernel{&avx2}
}

//go:noescape
func stepLifeAVX2(window []uint64, words, rows int, rule *Rule, ahead, target []uint64)

//go:noescape
func stepRuleAVX2(window []uint64, words, rows int, rule *Rule, ahead, target []uint64)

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
