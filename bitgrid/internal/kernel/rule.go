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
	pass func(tiles []*Tile, phase int, changed *Directions)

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
		table, _ := rule.Parse(spelling)
		known.rules[key] = k.compile(table)
	}
	return known.rules[key]
}

// compile returns the routines of any rule. Each is made when
// it is first used: as machine code if the kernel and the system allow, and otherwise
// for the interpreter.
func (k *Kernel) compile(table rule.Table) *Rule {
	// Only the interpreter of the model has gates of three inputs.
	plain := k.gates
	if k.target != nil {
		plain = circuit.Binary
	}
	circuits := sync.Map{}
	circuitOf := func(table rule.Table, gates circuit.Gates) circuit.Circuit {
		made, _ := circuits.LoadOrStore([2]any{table, gates}, sync.OnceValue(func() circuit.Circuit { return circuit.For(table, gates) }))
		return made.(func() circuit.Circuit)()
	}

	refused := new(atomic.Bool)
	load := func(table rule.Table, backward bool, columns ...circuit.Column) *compiled {
		if k.target == nil {
			return nil
		}
		c := k.load(circuitOf(table, k.gates), backward, columns...)
		if c == nil {
			refused.Store(true)
		}
		return c
	}
	routines := func(steps [2]rule.Table) *Rule {
		var steppers [2]func() stepper // a window has moved after an odd number of generations
		for moved := range steppers {
			steppers[moved] = sync.OnceValue(func() stepper {
				table, backward := steps[moved], moved == 1
				if backward {
					table = table.Turned()
				}
				if c := load(table, backward, circuit.First, circuit.Inner); c != nil {
					return c.step
				}
				var sweeps goSweeps
				sweeps.first[moved] = k.interpreted(circuitOf(table, plain), circuit.First, backward)
				sweeps.inner[moved] = k.interpreted(circuitOf(table, plain), circuit.Inner, backward)
				return sweeps.step
			})
		}
		var blockSteppers [circuit.Shapes]func() blockStepper
		for shape := range blockSteppers {
			blockSteppers[shape] = sync.OnceValue(func() blockStepper {
				c := load(steps[0], false, circuit.Block(shape)...)
				second := c
				if steps[1] != steps[0] {
					second = load(steps[1], false, circuit.Block(shape)...)
				}
				if c != nil && second != nil {
					turns := *c
					turns.turns = [2]*compiled{c, second}
					return turns.stepBlock
				}
				var turns [2][]goSweep
				for turn, table := range steps {
					for _, column := range circuit.Block(shape) {
						turns[turn] = append(turns[turn], k.interpreted(circuitOf(table, plain), column, false))
					}
				}
				return func(block []uint64, vectors, generations int, wrap, _ uint) {
					stepBlockInGo(turns, block, vectors, generations, wrap)
				}
			})
		}
		return &Rule{
			Table: table, refused: refused,
			step: func(w *Window) { steppers[w.moved]()(w) },
			stepBlock: func(block []uint64, vectors, generations int, wrap, shape uint) {
				blockSteppers[shape]()(block, vectors, generations, wrap, shape)
			},
		}
	}
	steps := table.Steps()
	r := routines(steps)
	if table.Flashes() {
		r.odd = routines([2]rule.Table{steps[1], steps[0]})
	}
	return r
}

// compiled is up to three sweeps in machine code, which is unloaded when nothing refers to it.
type compiled struct {
	sweeps      [geometry.BlockWidth]uintptr // the assembly expects them first
	turns       [2]*compiled                 // whose sweeps advance a block in turn
	vectorBytes int
}

// load returns the code of a circuit over some columns, or nil if it cannot be had.
func (k *Kernel) load(c circuit.Circuit, backward bool, columns ...circuit.Column) *compiled {
	loaded := &compiled{vectorBytes: 8 * k.Lanes}
	for i, column := range columns {
		sweep := c.Sweep(column)
		if backward {
			sweep.Backward()
		}
		code := k.target.Compile(sweep)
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
