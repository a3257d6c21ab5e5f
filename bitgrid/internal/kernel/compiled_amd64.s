//go:build !purego

#include "go_asm.h"

#define FRAME LEAQ 63(SP), BX; ANDQ $-64, BX

// func stepCompiled(c *compiled, window *uint64, toLast, words int, hints *Hints)
TEXT ·stepCompiled(SB), $8256-40
	FRAME
	MOVQ   window+8(FP), SI
	MOVQ   toLast+16(FP), DX
	MOVQ   words+24(FP), DI
	IMUL3Q $const_strideBytes, DI, DI
	ADDQ   SI, DI
	MOVQ   hints+32(FP), R13
	MOVQ   Hints_Tiles(R13), R10
	MOVQ   Hints_Tiles+8(R13), R11
	MOVQ   Hints_Rows(R13), R12
	MOVQ   c+0(FP), R9
	MOVQ   compiled_sweeps(R9), R15

word:
	MOVQ $const_fetched, AX

fetch:
	PREFETCHT1 (R10)
	PREFETCHT1 (R11)
	ADDQ       $64, R10
	ADDQ       $64, R11
	DECQ       AX
	JNE        fetch
	PREFETCHT1 (R12)
	ADDQ       Hints_Pitch(R13), R12

	CALL R15
	MOVQ compiled_sweeps+8(R9), R15
	ADDQ $const_strideBytes, SI
	CMPQ SI, DI
	JNE  word
	VZEROUPPER
	RET

// func stepBlockCompiled(c *compiled, block *uint64, toLast, generations int, wrap uint)
TEXT ·stepBlockCompiled(SB), $8256-40
	FRAME
	MOVQ    block+8(FP), SI
	LEAQ    const_blockBytes(SI), DI
	MOVQ    toLast+16(FP), DX
	MOVQ    generations+24(FP), R11
	VMOVQ   wrap+32(FP), X0
	VMOVDQU X0, (BX)
	MOVQ    c+0(FP), AX
	MOVQ    compiled_sweeps(AX), R9
	MOVQ    compiled_sweeps+8(AX), R10

generation:
	CALL  R9
	TESTQ R10, R10
	JEQ   turn
	CALL  R10

turn:
	XCHGQ SI, DI
	DECQ  R11
	JNE   generation
	VZEROUPPER
	RET
