//go:build !windows && !purego

#include "textflag.h"

// Both loops step by one instruction, since macOS does not let a program read the size of a cache line.

// func syncCaches(start, end uintptr)
TEXT ·syncCaches(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD end+8(FP), R1

clean:
	DC  CVAU, R0
	ADD $4, R0
	CMP R1, R0
	BLO clean
	DSB $11 // ISH

	MOVD start+0(FP), R0

invalidate:
	WORD $0xd50b7520 // IC IVAU, R0
	ADD  $4, R0
	CMP  R1, R0
	BLO  invalidate
	DSB  $11
	ISB  $15
	RET
