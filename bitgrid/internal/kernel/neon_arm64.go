//go:build !purego

package kernel

// Every arm64 processor has NEON. Only the circuits are in assembly: the other
// routines run once a pass, or count with an instruction that Go emits itself.
func vectorKernels() []*Kernel {
	neon := helpersInGo("neon", 2)
	neon.life, neon.anyRule = circuit{stepLifeNEON, flatLifeNEON, ringLifeNEON}, circuit{stepRuleNEON, flatRuleNEON, ringRuleNEON}
	return []*Kernel{neon}
}

//go:noescape
func stepLifeNEON(window []uint64, vectors, words int, rule *Rule, hints *Hints)

//go:noescape
func flatLifeNEON(block []uint64, vectors, generations int, rule *Rule, wrap uint)

//go:noescape
func ringLifeNEON(block []uint64, vectors, generations int, rule *Rule, wrap uint)

//go:noescape
func stepRuleNEON(window []uint64, vectors, words int, rule *Rule, hints *Hints)

//go:noescape
func flatRuleNEON(block []uint64, vectors, generations int, rule *Rule, wrap uint)

//go:noescape
func ringRuleNEON(block []uint64, vectors, generations int, rule *Rule, wrap uint)
