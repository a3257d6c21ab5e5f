#include "textflag.h"

#define DOZEN \
	VPXOR Y15, Y0, Y0; VPAND Y15, Y1, Y1; VPOR Y15, Y2, Y2; \
	VPXOR Y15, Y3, Y3; VPAND Y15, Y4, Y4; VPOR Y15, Y5, Y5; \
	VPXOR Y15, Y6, Y6; VPAND Y15, Y7, Y7; VPOR Y15, Y8, Y8; \
	VPXOR Y15, Y9, Y9; VPAND Y15, Y10, Y10; VPOR Y15, Y11, Y11

// func spinLogic(rounds int)
TEXT ·spinLogic(SB), NOSPLIT, $0-8
	MOVQ rounds+0(FP), AX

round:
	DOZEN
	DOZEN
	DOZEN
	DOZEN
	DECQ AX
	JGT  round
	VZEROUPPER
	RET
