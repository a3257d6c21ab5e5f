package circuit

import "slices"

// A truth is a set of the cases of some inputs, of which there are up to nine.
type truth [8]uint64

func (t *truth) add(i int) { t[i/64] |= 1 << (i % 64) }

// A signal is an input, or a function of three earlier signals. Every one is 0 where all
// inputs are.
type signal struct {
	truth
	table uint8
	of    [3]int
}

// A network is the inputs, and then the signals that are made from them.
type network struct {
	inputs, words int // of a truth that are in use
	signals       []signal
	costs         *[256]int
}

func newNetwork(inputs int, costs *[256]int) *network {
	n := &network{inputs: inputs, words: max(1<<inputs/64, 1), signals: make([]signal, inputs), costs: costs}
	for i := range inputs << inputs {
		if input, row := i%inputs, i/inputs; row>>input&1 != 0 {
			n.signals[input].add(row)
		}
	}
	return n
}

// fresh returns a network of the same inputs alone.
func (n *network) fresh() *network {
	other := *n
	other.signals = slices.Clone(n.signals[:n.inputs])
	return &other
}

// class returns the cases, in one word, in which three signals have the bits of a number.
func (n *network) class(of [3]int, bits, word int) uint64 {
	cases := ^uint64(0)
	for i, s := range of {
		cases &= n.signals[s].truth[word] ^ (uint64(bits>>(2-i)&1) - 1)
	}
	return cases
}

func (n *network) addSignal(table uint8, of [3]int) int {
	s := signal{table: table, of: of}
	for bits := range 8 {
		for word := 0; word < n.words && table>>bits&1 != 0; word++ {
			s.truth[word] |= n.class(of, bits, word)
		}
	}
	n.signals = append(n.signals, s)
	return len(n.signals) - 1
}

// A task is to tell some cases from some others. The rest do not matter, and nor does
// it which of the two gets 1.
type task struct{ on, off truth }

// solvedBy reports whether a signal does the task.
func (n *network) solvedBy(t *task, s *truth) bool {
	var straight, inverted uint64 // the cases that are wrong
	for word := 0; word < n.words && (straight == 0 || inverted == 0); word++ {
		straight |= t.on[word]&^s[word] | t.off[word]&s[word]
		inverted |= t.on[word]&s[word] | t.off[word]&^s[word]
	}
	return straight == 0 || inverted == 0
}

// fit returns the cheapest function of three signals that does a task, if any does.
func (n *network) fit(t *task, of [3]int) (table uint8, ok bool) {
	var on, off uint8
	for bits := 0; bits < 8 && on&off == 0; bits++ {
		for word := range n.words {
			cases := n.class(of, bits, word)
			on |= uint8(min(cases&t.on[word], 1)) << bits
			off |= uint8(min(cases&t.off[word], 1)) << bits
		}
	}
	if on&off != 0 {
		return 0, false
	}
	for free := ^(on | off); ; free = (free - 1) &^ (on | off) {
		try := on | free
		if try&1 != 0 {
			try = ^try
		}
		if !ok || n.costs[try] < n.costs[table] {
			table, ok = try, true
		}
		if free == 0 {
			return table, true
		}
	}
}

// solve returns a signal that does a task, given some that suffice for it. If no three of
// them do, it splits the cases by the first, and solves each half. To correct is to take
// the first half's signal in both, and solve only for where that is wrong in the second.
func (n *network) solve(t *task, using []int, correct bool) int {
	for i := range n.signals {
		if n.solvedBy(t, &n.signals[i].truth) {
			return i
		}
	}
	if t.on == (truth{}) || t.off == (truth{}) {
		return 0 // any will do for the gate that reads it
	}
	if s := n.solveInOne(t, using); s >= 0 {
		return s
	}
	by := n.signals[using[0]].truth
	var low, high task
	for word := range n.words {
		low.on[word], low.off[word] = t.on[word]&^by[word], t.off[word]&^by[word]
		high.on[word], high.off[word] = t.on[word]&by[word], t.off[word]&by[word]
	}
	of := [3]int{using[0], n.solve(&low, using[1:], correct)}
	for word := 0; word < n.words && correct; word++ {
		swapped := (high.on[word] | high.off[word]) & n.signals[of[1]].truth[word]
		high.on[word], high.off[word] = high.on[word]^swapped, high.off[word]^swapped
	}
	of[2] = n.solve(&high, using[1:], correct)
	table, _ := n.fit(t, of) // those three tell every case
	return n.addSignal(table, of)
}

// solveInOne adds the cheapest signal of three that does a task, or returns -1.
func (n *network) solveInOne(t *task, using []int) int {
	var best signal
	found := false
	for a := range using {
		for b := a + 1; b < len(using); b++ {
			for c := b + 1; c < len(using); c++ {
				of := [3]int{using[a], using[b], using[c]}
				if table, ok := n.fit(t, of); ok && (!found || n.costs[table] < n.costs[best.table]) {
					best.table, best.of, found = table, of, true
				}
			}
		}
	}
	if !found {
		return -1
	}
	return n.addSignal(best.table, best.of)
}

// reads reports whether a table depends on one of its inputs.
func reads(table uint8, input int) bool {
	with := [3]uint8{tableA, tableB, tableC}[input]
	return table&with>>(4>>input) != table&^with
}

// cost returns that of a signal and all that it depends on.
func (n *network) cost(output int) (total int) {
	used := make([]bool, len(n.signals))
	used[output] = true
	for i := output; i >= n.inputs; i-- {
		if s := &n.signals[i]; used[i] {
			total += n.costs[s.table]
			for input, from := range s.of {
				used[from] = used[from] || reads(s.table, input)
			}
		}
	}
	return total
}

// build emits the signals up to one, and returns that.
func (n *network) build(b *builder, output int, inputs ...Value) Value {
	b.known = map[Instruction]Value{}
	values := inputs
	for _, s := range n.signals[n.inputs:max(output+1, n.inputs)] {
		values = append(values, b.function(s.table, values[s.of[0]], values[s.of[1]], values[s.of[2]]))
	}
	return values[output]
}
