package main

// A value names one vector of words in a program.
type value int

type opcode int

const (
	opAnd       opcode = iota // dst = a & b
	opOr                      // dst = a | b
	opXor                     // dst = a ^ b
	opAndNot                  // dst = a &^ b
	opGate                    // dst = truth(a, b, c)
	opShiftUp                 // dst = a << 1
	opShiftDown               // dst = a >> 1
	opLoad                    // dst = the word at offset from the cursor
	opLoadLast                // dst = the word at offset from the row's last word
	opTerm                    // dst = term number offset of the rule
	opStore                   // the word at offset from the cursor = a
)

// A truth is a function of three bits, applied to eight sets of them at once.
type truth func(x, y, z uint8) uint8

// An instruction is one step of a program, on no processor in particular.
type instruction struct {
	op           opcode
	dst, a, b, c value
	truth        truth
	offset       int
	hold         bool // a load must happen here, and not be left to the gates that read it
}

// inputs lists the values that the instruction reads.
func (in instruction) inputs() []value {
	switch in.op {
	case opAnd, opOr, opXor, opAndNot:
		return []value{in.a, in.b}
	case opGate:
		return []value{in.a, in.b, in.c}
	case opShiftUp, opShiftDown, opStore:
		return []value{in.a}
	default:
		return nil
	}
}

// A builder records instructions.
type builder struct {
	code    []instruction
	values  value
	ternary bool // whether the processor has gates of three inputs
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
func (b *builder) term(i int) value        { return b.emit(instruction{op: opTerm, offset: i}) }

func (b *builder) gate(x, y, z value, f truth) value {
	return b.emit(instruction{op: opGate, a: x, b: y, c: z, truth: f})
}

func (b *builder) store(offset int, x value) {
	b.code = append(b.code, instruction{op: opStore, a: x, offset: offset})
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
