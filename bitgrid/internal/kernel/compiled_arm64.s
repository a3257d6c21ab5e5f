//go:build !purego

#include "go_asm.h"

#define BEGIN ADD $16, RSP, R3; VEOR V31.B16, V31.B16, V31.B16

// func stepCompiled(c *compiled, window *uint64, toLast, words int, hints *Hints)
TEXT ·stepCompiled(SB), $8224-40
	BEGIN
	MOVD window+8(FP), R0
	MOVD toLast+16(FP), R2
	MOVD words+24(FP), R4
	MOVD $const_strideBytes, R9
	MADD R4, R0, R9, R1
	MOVD c+0(FP), R10
	LDP  compiled_sweeps(R10), (R11, R12)

word:
	CALL (R11)
	MOVD R12, R11
	ADD  R9, R0
	SUBS $1, R4
	BGT  word
	RET

// func stepBlockCompiled(c *compiled, block *uint64, toLast, generations int, wrap uint)
TEXT ·stepBlockCompiled(SB), $8224-40
	BEGIN
	MOVD block+8(FP), R0
	ADD  $const_blockBytes, R0, R1
	MOVD toLast+16(FP), R2
	MOVD wrap+32(FP), R4
	VDUP R4, V30.D2
	NEG  R4, R4
	VDUP R4, V29.D2
	MOVD generations+24(FP), R4
	MOVD c+0(FP), R10
	LDP  compiled_sweeps(R10), (R11, R12)

generation:
	CALL (R11)
	CBZ  R12, turn
	CALL (R12)

turn:
	MOVD R0, R9
	MOVD R1, R0
	MOVD R9, R1
	SUBS $1, R4
	BGT  generation
	RET
