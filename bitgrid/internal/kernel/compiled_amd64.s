//go:build !purego

#include "go_asm.h"

#define FRAME LEAQ 63(SP), BX; ANDQ $-64, BX

#define RESULT SI
#define CENTRE DI
#define AHEAD R8
#define LAST R9
#define SPARE R10

// The bytes of an entry in a window's table of columns.
#define ENTRY 24

// func stepCompiled(c *compiled, w *Window, toLast int)
TEXT ·stepCompiled(SB), $8256-24
	FRAME
	MOVQ    w+8(FP), R13
	MOVQ    toLast+16(FP), DX
	MOVQ    Window_columns(R13), SPARE
	LEAQ    Window_columns+ENTRY(R13), R11
	IMUL3Q  $ENTRY, Window_words(R13), R12
	ADDQ    R11, R12
	MOVQ    $ENTRY, CX
	CMPQ    Window_moved(R13), $0
	JEQ     begin
	XCHGQ   R11, R12
	NEGQ    CX

begin:
	// R11 goes by CX from the entry of the first result to R12, that of the last word.
	MOVQ (R12), LAST
	MOVQ c+0(FP), AX
	MOVQ compiled_sweeps(AX), R15

word:
	MOVQ  Window_Lines(R13), RESULT
	TESTQ RESULT, RESULT
	JEQ   fetched
	MOVQ  Window_Prefetch(R13), AX

fetch:
	PREFETCHT1 (AX)
	ADDQ       $64, AX
	DECQ       RESULT
	JNE        fetch
	MOVQ       AX, Window_Prefetch(R13)

fetched:
	MOVQ (R11), RESULT
	MOVQ (R11)(CX*1), CENTRE
	MOVQ (R11)(CX*2), AHEAD
	CALL R15
	MOVQ c+0(FP), AX
	MOVQ compiled_sweeps+8(AX), R15
	ADDQ CX, R11
	CMPQ R11, R12
	JNE  word
	VZEROUPPER
	RET

// func stepBlockCompiled(c *compiled, block *uint64, toLast, generations int, wrap uint)
TEXT ·stepBlockCompiled(SB), $8256-40
	FRAME
	MOVQ    block+8(FP), CENTRE
	LEAQ    const_blockBytes(CENTRE), RESULT
	MOVQ    toLast+16(FP), DX
	MOVQ    generations+24(FP), R12
	VMOVQ   wrap+32(FP), X0
	VMOVDQU X0, (BX)

generation:
	MOVQ  c+0(FP), R13
	MOVQ  compiled_turns(R13), AX
	CMPQ  CENTRE, RESULT
	CMOVQHI compiled_turns+8(R13), AX
	MOVQ  compiled_sweeps(AX), R13
	MOVQ  compiled_sweeps+8(AX), R15
	MOVQ  compiled_sweeps+16(AX), R11
	CALL  R13
	TESTQ R15, R15
	JEQ   turn
	CALL  R15
	TESTQ R11, R11
	JEQ   turn
	CALL  R11

turn:
	XCHGQ CENTRE, RESULT
	DECQ  R12
	JNE   generation
	VZEROUPPER
	RET
