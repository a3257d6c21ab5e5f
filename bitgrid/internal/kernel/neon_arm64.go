//go:build !purego

package kernel

// Every arm64 processor has NEON. Only the circuits are in assembly: the other
// routines run once a pass, or count with an instruction that Go emits itself.
func vectorKernels() []*Kernel {
	neon := helpersInGo("neon", 2)
	neon.life, neon.anyRule = circuit{stepLifeNEON, spinLifeNEON}, circuit{stepRuleNEON, spinRuleNEON}
	return []*Kernel{neon}
}

//go:noescape
func stepLifeNEON(window []uint64, vectors, words int, rule *Rule, hints *Hints)

//go:noescape
func spinLifeNEON(block []uint64, vectors, generations int, rule *Rule, wrap, shape uint)

//go:noescape
func stepRuleNEON(window []uint64, vectors, words int, rule *Rule, hints *Hints)

//go:noescape
func spinRuleNEON(block []uint64, vectors, generations int, rule *Rule, wrap, shape uint)
