//go:build !purego

package kernel

import (
	"lifeboard/bitgrid/internal/kernel/jit"
	"lifeboard/bitgrid/internal/rule"
)

// Every arm64 processor has NEON. Only the circuits are in assembly: the other
// routines run once a pass, or count with an instruction that Go emits itself.
func vectorKernels() []*Kernel {
	neon := helpersInGo("neon", 2)
	neon.life, neon.target = Rule{Table: rule.LifeTable, step: stepLifeNEON, stepBlock: stepBlockLifeNEON}, jit.NEON
	return []*Kernel{neon}
}

//go:noescape
func stepLifeNEON(w *Window)

//go:noescape
func stepBlockLifeNEON(block []uint64, vectors, generations int, wrap, shape uint)
