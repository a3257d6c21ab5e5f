package main

// A value names one vector of words in a program.
type value int

type opcode int

const (
	opAnd    opcode = iota // dst = a & b
	opOr                   // dst = a | b
	opXor                  // dst = a ^ b
	opAndNot               // dst = a &^ b
	opGate                 // dst = bit 4a + 2b + c of table

	opShiftUp   // dst = a << 1, in each lane
	opShiftDown // dst = a >> 1
	opCarryUp   // dst = a << 63
	opCarryDown // dst = a >> 63
	opWrapUp    // dst = a << the highest bit of a block's last word
	opWrapDown  // dst = a >> that bit

	opLanesUp    // lane l of dst = lane l-1 of a, or 0
	opLanesDown  // lane l of dst = lane l+1 of a, or 0
	opRotateUp   // as opLanesUp, with the last lane in the first
	opRotateDown // as opLanesDown, with the first lane in the last

	opLoad  // dst = the vector at an address
	opStore // the vector at an address = a
	opTerm  // dst = term number table of the rule
)

// An address is some words and some vectors past one of the two cursors that move
// down a column together.
type address struct {
	far            bool
	words, vectors int
}

func (a address) offset(lanes int) int { return a.words + a.vectors*lanes }

// An instruction is one step of a program, on no processor in particular.
type instruction struct {
	op           opcode
	dst, a, b, c value
	table        uint8
	at           address
	hold         bool // a load must happen here, and not be left to the gates that read it
}

// inputs lists the values that the instruction reads.
func (in instruction) inputs() []value {
	switch in.op {
	case opAnd, opOr, opXor, opAndNot:
		return []value{in.a, in.b}
	case opGate:
		return []value{in.a, in.b, in.c}
	case opLoad, opTerm:
		return nil
	default:
		return []value{in.a}
	}
}

// A builder records instructions.
type builder struct {
	code    []instruction
	values  value
	ternary bool // whether the processor has gates of three inputs
	mixed   bool // whether those cost it more than gates of two
}

func (b *builder) emit(in instruction) value {
	b.values++
	in.dst = b.values
	b.code = append(b.code, in)
	return in.dst
}

func (b *builder) and(x, y value) value    { return b.emit(instruction{op: opAnd, a: x, b: y}) }
func (b *builder) or(x, y value) value     { return b.emit(instruction{op: opOr, a: x, b: y}) }
func (b *builder) xor(x, y value) value    { return b.emit(instruction{op: opXor, a: x, b: y}) }
func (b *builder) andNot(x, y value) value { return b.emit(instruction{op: opAndNot, a: x, b: y}) }
func (b *builder) term(i int) value        { return b.emit(instruction{op: opTerm, table: uint8(i)}) }

func (b *builder) shift(op opcode, x value) value { return b.emit(instruction{op: op, a: x}) }

func (b *builder) gate(table uint8, x, y, z value) value {
	return b.emit(instruction{op: opGate, a: x, b: y, c: z, table: table})
}

func (b *builder) load(at address, hold bool) value {
	return b.emit(instruction{op: opLoad, at: at, hold: hold})
}

func (b *builder) store(at address, x value) {
	b.code = append(b.code, instruction{op: opStore, a: x, at: at})
}

// take returns what was recorded since the last call.
func (b *builder) take() []instruction {
	code := b.code
	b.code = nil
	return code
}

// rename makes code use other values in place of some.
func rename(code []instruction, names map[value]value) {
	for i := range code {
		for _, v := range []*value{&code[i].dst, &code[i].a, &code[i].b, &code[i].c} {
			if name, ok := names[*v]; ok {
				*v = name
			}
		}
	}
}
