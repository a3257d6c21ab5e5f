//go:build !purego

package kernel

// Every arm64 processor has NEON. Only stepping is in assembly: the other
// routines run once a pass, or count with an instruction that Go emits itself.
func vectorKernels() []*Kernel {
	neon := portable
	neon.Name, neon.life, neon.anyRule = "neon", stepLifeNEON, stepRuleNEON
	return []*Kernel{&neon}
}

//go:noescape
func stepLifeNEON(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)

//go:noescape
func stepRuleNEON(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)
