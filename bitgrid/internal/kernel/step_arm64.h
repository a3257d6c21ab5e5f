// These move the cursors between sweeps, whether those were compiled ahead or by package jit.

#define RESULT R8
#define CENTRE R9
#define AHEAD R10
#define LAST R11
#define SPARE R12

// AT goes by WAY through a window's table of columns, from the entry of the first result to END, that of the last word.
#define AT R4
#define END R5
#define WAY R6

// BEFORE_FIRST_WORD reads the Window at R0, and leaves in R1 whether it has moved.
#define BEFORE_FIRST_WORD \
	MOVD Window_columns(R0), SPARE;     \
	MOVD Window_words(R0), END;         \
	MOVD Window_moved(R0), R1;          \
	MOVD $24, WAY;                      \
	ADD  $(Window_columns+24), R0, R7;  \
	MADD END, R7, WAY, END;             \
	CMP  $0, R1;                        \
	CSEL EQ, R7, END, AT;               \
	CSEL EQ, END, R7, END;              \
	CNEG NE, WAY, WAY;                  \
	MOVD (END), LAST

#define NEXT_WORD \
	MOVD (AT), RESULT; \
	ADD  WAY, AT;      \
	MOVD (AT), CENTRE; \
	MOVD (AT)(WAY), AHEAD
