package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An extension is a set of x86 vector instructions.
type extension struct {
	name                 string
	lanes                int
	ternary              bool
	vector               func() reg.VecVirtual
	move                 func(...Op)
	and, or, xor, andNot func(...Op)
}

var (
	avx2   = extension{"AVX2", 4, false, YMM, func(o ...Op) { VMOVDQU(o[0], o[1]) }, binary(VPAND), binary(VPOR), binary(VPXOR), binary(VPANDN)}
	avx512 = extension{"AVX512", 8, true, ZMM, VMOVDQU64, VPANDQ, VPORQ, VPXORQ, VPANDNQ}
)

func binary(instruction func(a, b, dst Op)) func(...Op) {
	return func(o ...Op) { instruction(o[0], o[1], o[2]) }
}

func (x extension) bytes() int { return 8 * x.lanes }

func (x extension) copyOf(from Op) reg.VecVirtual {
	to := x.vector()
	x.move(from, to)
	return to
}

func (x extension) zero() reg.VecVirtual {
	v := x.vector()
	x.xor(v, v, v)
	return v
}

func (x extension) broadcast(from Op) reg.VecVirtual {
	v := x.vector()
	if IsRegister(from) && !x.ternary {
		VMOVQ(from, v.AsX())
		from = v.AsX()
	}
	VPBROADCASTQ(from, v)
	return v
}

// merge makes to = to | a | b.
func (x extension) merge(a, b, to Op) {
	if x.ternary {
		VPTERNLOGQ(U8(0xfe), a, b, to)
		return
	}
	x.or(a, to, to)
	x.or(b, to, to)
}

// mergeWithin makes to = to | a & mask, and uses up a.
func (x extension) mergeWithin(a, mask, to Op) {
	if x.ternary {
		VPTERNLOGQ(U8(0xf8), a, mask, to)
		return
	}
	x.and(mask, a, a)
	x.or(a, to, to)
}

// constant returns a vector that repeats some words, under a name.
func (x extension) constant(name string, words ...uint64) Mem {
	if _, made := constants[name]; !made {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		for lane := range x.lanes {
			DATA(8*lane, U64(words[lane%len(words)]))
		}
	}
	return constants[name]
}

var constants = map[string]Mem{}

// locals returns room on the stack for some vectors.
func (x extension) locals(vectors int) Mem {
	at := GP64()
	LEAQ(AllocLocal(x.bytes()*(vectors+1)).Offset(x.bytes()-1), at)
	ANDQ(I8(-x.bytes()), at)
	return Mem{Base: at}
}

// repeat runs body, and again until it has taken step from count often enough
// to use it up.
func repeat(label string, count Op, step int, body func()) {
	left := numberOf(count)
	Label(label)
	body()
	SUBQ(U8(step), left)
	JGT(LabelRef(label))
}

func numberOf(from Op) reg.Register {
	n := GP64()
	MOVQ(from, n)
	return n
}

func times(factor int, n Op) reg.Register {
	product := GP64()
	IMUL3Q(U32(factor), n, product)
	return product
}

func indexed(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 1} }

func addressOf(at Mem) reg.Register {
	pointer := GP64()
	LEAQ(at, pointer)
	return pointer
}

func base(slice string) reg.Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }
func number(name string) reg.Register  { return Load(Param(name), GP64()) }

func finish() {
	VZEROUPPER()
	RET()
}

// declarations are those of the routines, in Go.
var declarations = header + "//go:build !purego\n\npackage kernel\n"

// asWords replaces the kernel's types, which avo cannot see, with words of the same size.
var asWords = strings.NewReplacer("Move", "[5]uint64", "Swap", "[4]uint64", "Report", "[2]uint64", "Window", "uint64", "Cells", "uint64", "Scratch", "uint64", "Tile", "uint64", "Directions", "uint16")

// routine begins one, and declares it.
func routine(name, signature string) {
	declarations += "\n//go:noescape\nfunc " + name + signature + "\n"
	TEXT(name, NOSPLIT, "func"+asWords.Replace(signature))
}
