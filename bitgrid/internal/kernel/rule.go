package kernel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/kernel/jit"
	"lifeboard/bitgrid/internal/rule"
)

// A Rule is the routines that compute one rule, on one kernel.
type Rule struct {
	Table rule.Table

	step      stepper
	stepBlock blockStepper

	refused *atomic.Bool // whether machine code was wanted and could not be had; nil for Life
}

// Interpreted reports whether the interpreter has had to stand in for the kernel's machine code.
func (r *Rule) Interpreted() bool { return r.refused != nil && r.refused.Load() }

type (
	stepper      func(window []uint64, vectors, words int, hints *Hints)
	blockStepper func(block []uint64, vectors, generations int, wrap, shape uint)
)

// Life returns the routines of B3/S23, which were compiled with the program.
func (k *Kernel) Life() *Rule { return &k.life }

// known holds some rules, so that a batch compiles its own once. It starts anew when full.
var known struct {
	sync.Mutex
	rules map[compilation]*Rule
}

type compilation struct {
	spelling string
	kernel   *Kernel
}

const mostKnown = 64

// Rule returns the routines of a rule, in a spelling that [rule.Parse] has read.
func (k *Kernel) Rule(spelling string) *Rule {
	if spelling == rule.Life {
		return k.Life()
	}
	known.Lock()
	defer known.Unlock()
	key := compilation{spelling, k}
	if known.rules[key] == nil {
		if known.rules == nil || len(known.rules) == mostKnown {
			known.rules = map[compilation]*Rule{}
		}
		table, _ := rule.Parse(spelling)
		known.rules[key] = k.compile(table)
	}
	return known.rules[key]
}

// compile returns the routines of any rule that leaves dead space dead. Each is made when
// it is first used: as machine code if the kernel and the system allow, and otherwise
// for the interpreter.
func (k *Kernel) compile(table rule.Table) *Rule {
	native := sync.OnceValue(func() circuit.Circuit { return circuit.For(table, k.gates) })
	plain := native
	if k.target != nil && k.gates != circuit.Binary {
		plain = sync.OnceValue(func() circuit.Circuit { return circuit.For(table, circuit.Binary) })
	}

	refused := new(atomic.Bool)
	load := func(columns ...circuit.Column) *compiled {
		c := k.load(native, columns...)
		if c == nil && k.target != nil {
			refused.Store(true)
		}
		return c
	}
	step := sync.OnceValue(func() stepper {
		if c := load(circuit.First, circuit.Inner); c != nil {
			return c.step
		}
		return goSweeps{first: k.interpreted(plain(), circuit.First), inner: k.interpreted(plain(), circuit.Inner)}.step
	})
	var blockSteppers [circuit.Shapes]func() blockStepper
	for shape := range blockSteppers {
		blockSteppers[shape] = sync.OnceValue(func() blockStepper {
			if c := load(circuit.Block(shape)...); c != nil {
				return c.stepBlock
			}
			var sweeps goSweeps
			for _, column := range circuit.Block(shape) {
				sweeps.blocks[shape] = append(sweeps.blocks[shape], k.interpreted(plain(), column))
			}
			return sweeps.stepBlock
		})
	}
	return &Rule{
		table,
		func(window []uint64, vectors, words int, hints *Hints) { step()(window, vectors, words, hints) },
		func(block []uint64, vectors, generations int, wrap, shape uint) {
			blockSteppers[shape]()(block, vectors, generations, wrap, shape)
		},
		refused,
	}
}

// compiled is one or two sweeps in machine code, which is unloaded when nothing refers to it.
type compiled struct {
	sweeps      [2]uintptr // the assembly expects them first
	vectorBytes int
}

// load returns the code of a circuit over some columns, or nil if it cannot be had.
func (k *Kernel) load(c func() circuit.Circuit, columns ...circuit.Column) *compiled {
	if k.target == nil {
		return nil
	}
	loaded := &compiled{vectorBytes: 8 * k.Lanes}
	for i, column := range columns {
		code := k.target.Compile(c().Sweep(column))
		if code == nil {
			return nil
		}
		address, unload, err := jit.Load(code)
		if err != nil {
			return nil
		}
		loaded.sweeps[i] = address
		runtime.AddCleanup(loaded, func(unload func()) { unload() }, unload)
	}
	return loaded
}

func (c *compiled) step(window []uint64, vectors, words int, hints *Hints) {
	stepCompiled(c, &window[0], (vectors-1)*c.vectorBytes, words, hints)
	runtime.KeepAlive(c)
}

func (c *compiled) stepBlock(block []uint64, vectors, generations int, wrap, _ uint) {
	stepBlockCompiled(c, &block[0], (vectors-1)*c.vectorBytes, generations, wrap)
	runtime.KeepAlive(c)
}

// The assembly that calls compiled sweeps takes these from go_asm.h.
const (
	frameBytes  = 8 * geometry.MaxLanes * jit.FrameVectors
	strideBytes = 8 * stride
	blockBytes  = 8 * blockWords
	fetched     = geometry.Fetched
)
