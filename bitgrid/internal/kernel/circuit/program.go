// Package circuit describes the loops that compute a rule, for no processor in
// particular. The generator in _asm turns those of Life into assembly and Go. Package
// jit and the kernel's interpreter take those of any other rule, as the program runs.
package circuit

// A Value names one vector of words in a program. The zero Value is none.
type Value int

// An Op is what an instruction does.
type Op int

// The operations.
const (
	And    Op = iota // Dst = A & B
	Or               // Dst = A | B
	Xor              // Dst = A ^ B
	AndNot           // Dst = A &^ B
	Gate             // Dst = bit 4A + 2B + C of Table

	ShiftUp   // Dst = A << 1, in each lane
	ShiftDown // Dst = A >> 1
	CarryUp   // Dst = A << 63
	CarryDown // Dst = A >> 63
	WrapUp    // Dst = A << the highest bit of a block's last word
	WrapDown  // Dst = A >> that bit

	LanesUp    // lane l of Dst = lane l-1 of A, or 0
	LanesDown  // lane l of Dst = lane l+1 of A, or 0
	RotateUp   // as LanesUp, with the last lane in the first
	RotateDown // as LanesDown, with the first lane in the last
	// These are only in straight code, where they move whole vectors of a column around a ring.
	VectorsUp
	VectorsDown

	Load  // Dst = the vector at an address
	Store // the vector at an address = A

	ToLast  // moves the cursors from the first vector of their columns to the last
	ToFirst // and back
)

// A Cursor is one of the pointers that move down their columns together.
type Cursor int

// The cursors. A block has only the first two.
const (
	Result  Cursor = iota // where the next generation goes; in a window, the word before the centre
	Centre                // the word that is computed
	Ahead                 // the word after it
	Last                  // the last word of a window
	Spare                 // the column after that
	Cursors               // how many there are
)

// An Address is some words and some vectors past a cursor.
type Address struct {
	Cursor
	words, vectors int
}

// Offset returns the distance from the cursor, in words.
func (a Address) Offset(lanes int) int { return a.words + a.vectors*lanes }

// An Instruction is one step of a program.
type Instruction struct {
	Op           Op
	Dst, A, B, C Value
	Table        uint8
	At           Address
	Hold         bool // a load must happen here, and not be left to the gates that read it
}

// Inputs lists the values that the instruction reads.
func (in Instruction) Inputs() []Value {
	inputs := []Value{in.A, in.B, in.C}
	for len(inputs) > 0 && inputs[len(inputs)-1] == 0 {
		inputs = inputs[:len(inputs)-1]
	}
	return inputs
}

// Reordered returns the table of a gate whose inputs come in another order: first
// input order[0], and so on.
func Reordered(table uint8, order [3]int) (reordered uint8) {
	for bit := range 8 {
		reordered |= table >> (bit>>2<<(2-order[0]) | bit>>1&1<<(2-order[1]) | bit&1<<(2-order[2])) & 1 << bit
	}
	return reordered
}

// Gates says which gates suit a processor.
type Gates int

// The kinds of gates.
const (
	Binary  Gates = iota // of two inputs
	Ternary              // any function of three bits
	// Mixed is for AMD's processors, which start gates of two inputs faster than gates of
	// three, if they have had to wait for the inputs.
	Mixed
)

// A builder records instructions.
type builder struct {
	Gates
	straight bool
	code     []Instruction
	values   Value
	known    map[Instruction]Value
}

func (b *builder) emit(in Instruction) Value {
	b.values++
	in.Dst = b.values
	b.code = append(b.code, in)
	return in.Dst
}

func (b *builder) and(x, y Value) Value    { return b.emit(Instruction{Op: And, A: x, B: y}) }
func (b *builder) or(x, y Value) Value     { return b.emit(Instruction{Op: Or, A: x, B: y}) }
func (b *builder) xor(x, y Value) Value    { return b.emit(Instruction{Op: Xor, A: x, B: y}) }
func (b *builder) andNot(x, y Value) Value { return b.emit(Instruction{Op: AndNot, A: x, B: y}) }

func (b *builder) shift(op Op, x Value) Value { return b.emit(Instruction{Op: op, A: x}) }

func (b *builder) gate(table uint8, x, y, z Value) Value {
	return b.emit(Instruction{Op: Gate, A: x, B: y, C: z, Table: table})
}

// choose takes the bits of x where a mask is set, and elsewhere those of y.
func (b *builder) choose(mask, x, y Value) Value {
	if b.Gates == Binary {
		return b.xor(b.and(b.xor(x, y), mask), y)
	}
	return b.gate(0xca, mask, x, y)
}

func (b *builder) load(at Address, hold bool) Value {
	return b.emit(Instruction{Op: Load, At: at, Hold: hold})
}

func (b *builder) store(at Address, x Value) {
	b.code = append(b.code, Instruction{Op: Store, A: x, At: at})
}

// take returns what was recorded since the last call.
func (b *builder) take() []Instruction {
	code := b.code
	b.code = nil
	return code
}
