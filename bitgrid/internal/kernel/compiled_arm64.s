//go:build !purego

#include "go_asm.h"
#include "step_arm64.h"

#define BEGIN ADD $16, RSP, R3; VEOR V31.B16, V31.B16, V31.B16

// func stepCompiled(c *compiled, w *Window, toLast int)
TEXT ·stepCompiled(SB), $8224-24
	BEGIN
	MOVD w+8(FP), R0
	MOVD toLast+16(FP), R2
	MOVD c+0(FP), R1
	LDP  compiled_sweeps(R1), (R19, R20)
	BEFORE_FIRST_WORD

word:
	NEXT_WORD
	CALL (R19)
	MOVD R20, R19
	CMP  AT, END
	BNE  word
	RET

// func stepBlockCompiled(c *compiled, block *uint64, toLast, generations int, wrap uint)
TEXT ·stepBlockCompiled(SB), $8224-40
	BEGIN
	MOVD block+8(FP), CENTRE
	ADD  $const_blockBytes, CENTRE, RESULT
	MOVD toLast+16(FP), R2
	MOVD wrap+32(FP), R4
	VDUP R4, V30.D2
	NEG  R4, R4
	VDUP R4, V29.D2
	MOVD generations+24(FP), R4

generation:
	MOVD c+0(FP), R1
	LDP  compiled_turns(R1), (R19, R20)
	CMP  RESULT, CENTRE
	CSEL HI, R20, R19, R1
	LDP  compiled_sweeps(R1), (R19, R20)
	MOVD compiled_sweeps+16(R1), R21
	CALL (R19)
	CBZ  R20, turn
	CALL (R20)
	CBZ  R21, turn
	CALL (R21)

turn:
	MOVD CENTRE, R1
	MOVD RESULT, CENTRE
	MOVD R1, RESULT
	SUBS $1, R4
	BGT  generation
	RET
