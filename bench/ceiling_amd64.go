package bench

var instructionSets = map[string]instructionSet{
	"avx2":   {logicLoopAVX2, 256, 15},
	"avx512": {logicLoopAVX512, 512, 7.5},
}

func logicLoopAVX2(rounds int)
func logicLoopAVX512(rounds int)
