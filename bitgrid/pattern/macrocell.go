package pattern

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
)

// A macrocell file is a quadtree in which equal squares are one node. It can describe far
// more cells than fit anywhere.

const (
	leafLevel = 3
	nodeBytes = 96 // with the slack of a growing list
)

// A tree is the nodes of a file.
type tree []bitgrid.Node

func recogniseMacrocell(m *sample) reader {
	if !m.announces(macrocellLine) {
		return nil
	}
	return func(to sink) error { return readMacrocell(m.scanner, to) }
}

func readMacrocell(s *scanner, to sink) error {
	h, nodes, marked := header{positioned: true}, tree{}, false
	for first := s.skipQuotes(); first != endOfText; first = s.skipQuotes() {
		s.back(first)
		var n bitgrid.Node
		var err error
		line := s.restOfLine()
		if line != "" && line[0] != '[' && line[0] != '#' {
			err = cmp.Or(to.begin(h), to.afford(int64(len(nodes))*nodeBytes))
		}
		switch {
		case err != nil, line == "", line[0] == '[':
		case strings.HasPrefix(line, "#G"):
			h.generation, err = parseGeneration(strings.TrimSpace(line[2:]))
		case line[0] == '#':
			err = h.readLifeComment(line, to)
			marked = h.hasMarks()
		case len(nodes) == math.MaxInt32-1:
			err = errors.New("the tree has too many nodes")
		case isDigit(int(line[0])):
			n, err = nodes.parseBranch(line, marked)
		default:
			n, err = parseLeaf(line)
		}
		if err != nil {
			return s.blame(err)
		}
		if n.Level != 0 {
			nodes = append(nodes, n)
		}
	}
	if err := to.begin(h); err != nil {
		return err
	}
	for i := range len(nodes) - 1 {
		if nodes[i].Level >= nodes[len(nodes)-1].Level {
			return errors.New("the last node is not the root of the tree, so the file may be cut short")
		}
	}
	return to.addTree(nodes)
}

func parseLeaf(line string) (bitgrid.Node, error) {
	n := bitgrid.Node{Level: leafLevel}
	var row, column int
	for _, mark := range line {
		switch {
		case mark == '$':
			row, column = row+1, 0
			continue
		case row > 7 || column > 7 || mark != '.' && mark != '*':
			return n, fmt.Errorf("%.40q is not a leaf of 8 by 8 cells", line)
		case mark == '*':
			n.Cells |= 1 << (8*row + column)
		}
		column++
	}
	return n, nil
}

// parseStates reads the smallest node of a rule with marks.
func parseStates(states []string) (bitgrid.Node, error) {
	n := bitgrid.Node{Level: 1}
	for i, text := range states {
		state, err := strconv.Atoi(text)
		if err != nil {
			return n, fmt.Errorf("%.20q is not a state", text)
		}
		alive, err := isAlive(state)
		if err != nil {
			return n, err
		}
		if alive {
			n.Cells |= 1 << (i/2*8 + i%2)
		}
	}
	return n, nil
}

func (t tree) parseBranch(line string, marked bool) (n bitgrid.Node, err error) {
	const maxLevel = 64
	fields := strings.Fields(line)
	if n.Level, err = strconv.Atoi(fields[0]); err != nil || len(fields) != 5 {
		return n, fmt.Errorf("%.40q is not a node: a level and four children", line)
	}
	switch {
	case n.Level == 1 && marked:
		return parseStates(fields[1:])
	case n.Level < 1 || n.Level <= leafLevel && !marked:
		return n, errors.New("the tree is of the kind for more than two states, which is not supported")
	case n.Level > maxLevel:
		return n, fmt.Errorf("a node of 2^%d cells a side is too large", n.Level)
	}
	for i, field := range fields[1:] {
		number, err := strconv.Atoi(field)
		if err != nil || number < 0 || number > len(t) || number > 0 && t[number-1].Level != n.Level-1 {
			return n, fmt.Errorf("%.20q is not the number of an earlier node of level %d", field, n.Level-1)
		}
		n.Quarters[i] = int32(number)
	}
	return n, nil
}

func writeMacrocell(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error {
	fmt.Fprintf(w, "[M2] (lifeboard)\n#R %s\n#G %d\n", ruleText(grid.Config()), grid.Generation())
	writeComments(w, "#C ", comments)
	return grid.ReadTree(func(n bitgrid.Node) error {
		line := w.AvailableBuffer()
		for cells := n.Cells; cells != 0; cells >>= 8 {
			for column := range bits.Len8(uint8(cells)) {
				line = append(line, ".*"[cells>>column&1])
			}
			line = append(line, '$')
		}
		if n.Level > leafLevel {
			line = strconv.AppendInt(line, int64(n.Level), 10)
			for _, quarter := range n.Quarters {
				line = strconv.AppendInt(append(line, ' '), int64(quarter), 10)
			}
		}
		_, err := w.Write(append(line, '\n'))
		return err
	})
}

func macrocellBytes(bitgrid.Edges, bitgrid.Rect) (int64, error) { return 0, nil }
