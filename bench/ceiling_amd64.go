package bench

import "golang.org/x/sys/cpu"

var haveCeiling = cpu.X86.HasAVX2

// spinLogic does 48 AVX2 logic operations a round, in 12 independent chains.
func spinLogic(rounds int)
