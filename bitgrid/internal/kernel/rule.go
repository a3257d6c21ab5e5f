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
	odd   *Rule // under a rule whose empty space flashes, the routines that begin at an odd generation

	step      stepper
	stepBlock blockStepper
	// pass, if set, is [Chunk.Pass] with no block: it keeps each tile in registers.
	pass func(tiles []*Tile, phase int, changed *Directions, live *uint32)

	refused *atomic.Bool // whether machine code was wanted and could not be had; nil for Life
}

// Flashes is [rule.Table.Flashes]. Such a rule's routines take its two steps in turn, beginning with that of an even generation.
func (r *Rule) Flashes() bool { return r.odd != nil }

// From returns the routines that begin at an odd generation, or else r.
func (r *Rule) From(odd bool) *Rule {
	if odd && r.odd != nil {
		return r.odd
	}
	return r
}

// Interpreted reports whether the interpreter has had to stand in for the kernel's machine code.
func (r *Rule) Interpreted() bool { return r.refused != nil && r.refused.Load() }

type (
	stepper      func(*Window)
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
		known.rules[key] = k.compile(rule.Of(spelling))
	}
	return known.rules[key]
}

// A compiler makes the routines of one rule, each when it is first used: as machine
// code if the kernel and the system allow, and otherwise for the interpreter.
type compiler struct {
	kernel   *Kernel
	table    rule.Table
	circuits sync.Map // from a table and its gates to a function that searches for the circuit once
	refused  atomic.Bool
}

// compile returns the routines of any rule.
func (k *Kernel) compile(table rule.Table) *Rule {
	c, steps := &compiler{kernel: k, table: table}, table.Steps()
	r := c.routines(steps)
	if table.Flashes() {
		r.odd = c.routines([2]rule.Table{steps[1], steps[0]})
	}
	return r
}

// routines returns those that take two steps in turn.
func (c *compiler) routines(steps [2]rule.Table) *Rule {
	steppers := [2]func() stepper{ // a window has moved after an odd number of generations, and is then computed backward
		sync.OnceValue(func() stepper { return c.stepper(steps[0], false) }),
		sync.OnceValue(func() stepper { return c.stepper(steps[1].Turned(), true) }),
	}
	var blockSteppers [circuit.Shapes]func() blockStepper
	for shape := range blockSteppers {
		blockSteppers[shape] = sync.OnceValue(func() blockStepper { return c.blockStepper(steps, circuit.Block(shape)) })
	}
	return &Rule{
		Table: c.table, refused: &c.refused,
		step: func(w *Window) { steppers[w.moved]()(w) },
		stepBlock: func(block []uint64, vectors, generations int, wrap, shape uint) {
			blockSteppers[shape]()(block, vectors, generations, wrap, shape)
		},
	}
}

// stepper returns the routine that advances a window in one direction.
func (c *compiler) stepper(table rule.Table, backward bool) stepper {
	if code := c.load(table, backward, circuit.First, circuit.Inner); code != nil {
		return code.step
	}
	first, inner := c.interpret(table, circuit.First, backward), c.interpret(table, circuit.Inner, backward)
	sweeps := goSweeps{first: [2]goSweep{first, first}, inner: [2]goSweep{inner, inner}}
	return sweeps.step
}

// blockStepper returns the routine that advances a block of some columns.
func (c *compiler) blockStepper(steps [2]rule.Table, columns []circuit.Column) blockStepper {
	first := c.load(steps[0], false, columns...)
	second := first
	if steps[1] != steps[0] {
		second = c.load(steps[1], false, columns...)
	}
	if first != nil && second != nil {
		both := *first
		both.turns = [2]*compiled{first, second}
		return both.stepBlock
	}
	var turns [2][]goSweep
	for turn, table := range steps {
		for _, column := range columns {
			turns[turn] = append(turns[turn], c.interpret(table, column, false))
		}
	}
	return func(block []uint64, vectors, generations int, wrap, _ uint) {
		stepBlockInGo(turns, block, vectors, generations, wrap)
	}
}

func (c *compiler) circuitOf(table rule.Table, gates circuit.Gates) circuit.Circuit {
	search, _ := c.circuits.LoadOrStore([2]any{table, gates}, sync.OnceValue(func() circuit.Circuit { return circuit.For(table, gates) }))
	return search.(func() circuit.Circuit)()
}

func (c *compiler) interpret(table rule.Table, column circuit.Column, backward bool) goSweep {
	gates := c.kernel.gates
	if c.kernel.target != nil { // only the interpreter of the model has gates of three inputs
		gates = circuit.Binary
	}
	return c.kernel.interpreted(c.circuitOf(table, gates), column, backward)
}

// compiled is up to three sweeps in machine code, which is unloaded when nothing refers to it.
type compiled struct {
	sweeps      [geometry.BlockWidth]uintptr // the assembly expects them first
	turns       [2]*compiled                 // whose sweeps advance a block in turn
	vectorBytes int
}

// load returns machine code for some columns, or nil if the kernel has no target or the code cannot be had.
func (c *compiler) load(table rule.Table, backward bool, columns ...circuit.Column) *compiled {
	k := c.kernel
	if k.target == nil {
		return nil
	}
	loaded := &compiled{vectorBytes: 8 * k.Lanes}
	for i, column := range columns {
		sweep := c.circuitOf(table, k.gates).Sweep(column)
		if backward {
			sweep.Backward()
		}
		code := k.target.Compile(sweep)
		if code == nil {
			c.refused.Store(true)
			return nil
		}
		address, unload, err := jit.Load(code)
		if err != nil {
			c.refused.Store(true)
			return nil
		}
		loaded.sweeps[i] = address
		runtime.AddCleanup(loaded, func(unload func()) { unload() }, unload)
	}
	return loaded
}

func (c *compiled) step(w *Window) {
	stepCompiled(c, w, (w.vectors-1)*c.vectorBytes)
	runtime.KeepAlive(c)
}

func (c *compiled) stepBlock(block []uint64, vectors, generations int, wrap, _ uint) {
	stepBlockCompiled(c, &block[0], (vectors-1)*c.vectorBytes, generations, wrap)
	runtime.KeepAlive(c)
}

// The assembly that calls compiled sweeps takes these from go_asm.h.
const (
	frameBytes = 8 * geometry.MaxLanes * jit.FrameVectors
	blockBytes = 8 * blockWords
)
