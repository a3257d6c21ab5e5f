package bench

var instructionSets = map[string]instructionSet{
	"avx2":   {spinAVX2, 256, 16.5},
	"avx512": {spinAVX512, 512, 7.5},
}

func spinAVX2(rounds int)
func spinAVX512(rounds int)
