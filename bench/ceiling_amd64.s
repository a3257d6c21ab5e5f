#include "textflag.h"

#define TWO(op, r) op Y15, r, r
#define DOZEN_AVX2 \
	TWO(VPXOR, Y0); TWO(VPAND, Y1); TWO(VPOR, Y2); TWO(VPXOR, Y3); TWO(VPAND, Y4); TWO(VPOR, Y5); \
	TWO(VPXOR, Y6); TWO(VPAND, Y7); TWO(VPOR, Y8); TWO(VPXOR, Y9); TWO(VPAND, Y10); TWO(VPOR, Y11)

#define THREE(r) VPTERNLOGQ $0x96, Z14, Z15, r
#define DOZEN_AVX512 \
	THREE(Z0); THREE(Z1); THREE(Z2); THREE(Z3); THREE(Z4); THREE(Z5); \
	THREE(Z6); THREE(Z7); THREE(Z8); THREE(Z9); THREE(Z10); THREE(Z11)

#define SPIN(dozen) \
	MOVQ rounds+0(FP), AX; \
round: \
	dozen; dozen; dozen; dozen; \
	DECQ AX; \
	JGT  round; \
	VZEROUPPER

// func logicLoopAVX2(rounds int)
TEXT ·logicLoopAVX2(SB), NOSPLIT, $0-8
	SPIN(DOZEN_AVX2)
	RET

// func logicLoopAVX512(rounds int)
TEXT ·logicLoopAVX512(SB), NOSPLIT, $0-8
	SPIN(DOZEN_AVX512)
	RET
