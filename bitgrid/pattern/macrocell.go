package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// A macrocell file is a quadtree in which equal squares are one node. It can
// describe far more cells than fit anywhere, so each node is measured as it is
// read, and the whole is unfolded only if it has a chance.

const (
	leafLevel  = 3 // a node is 2^level cells a side
	blockLevel = 6 // a row of such a node is a word
	costLevel  = 8 // such a node with life in it takes about its full share of a tile
	maxLevel   = 61
	nodeBytes  = 192 // with the slack of a growing list
)

type node struct {
	level    int
	leaf     uint64   // bit 8*row+column, of a leaf or of four states
	children [4]int32 // north-west, north-east, south-west, south-east; 0 is empty

	top, left, bottom, right int64   // the box around the live cells
	bytes                    float64 // about the least memory that they take
}

func (n *node) empty() bool { return n.bottom == 0 }

func (n *node) include(top, left, bottom, right int64) {
	if !n.empty() {
		top, left, bottom, right = min(top, n.top), min(left, n.left), max(bottom, n.bottom), max(right, n.right)
	}
	n.top, n.left, n.bottom, n.right = top, left, bottom, right
}

// A tree is the nodes of a file, after one that is empty.
type tree []node

func recogniseMacrocell(m *sample) reader {
	if !m.announces(macrocellLine) {
		return nil
	}
	return func(to sink) error { return readMacrocell(m.scanner, to) }
}

func readMacrocell(s *scanner, to sink) error {
	h, nodes, marked := header{positioned: true}, tree{{}}, false
	for first := s.skipQuotes(); first != endOfText; first = s.skipQuotes() {
		s.back(first)
		var n node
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
		case len(nodes) == math.MaxInt32:
			err = errors.New("the tree has too many nodes")
		case isDigit(int(line[0])):
			n, err = nodes.parseBranch(line, marked)
		default:
			n, err = parseLeaf(line)
		}
		if err != nil {
			return s.blame(err)
		}
		if n.level != 0 {
			nodes = append(nodes, n)
		}
	}
	if err := to.begin(h); err != nil {
		return err
	}
	return nodes.unfoldRoot(to)
}

func parseLeaf(line string) (node, error) {
	n := node{level: leafLevel}
	var row, column int64
	for _, mark := range line {
		switch {
		case mark == '$':
			row, column = row+1, 0
			continue
		case row > 7 || column > 7 || mark != '.' && mark != '*':
			return n, fmt.Errorf("%.40q is not a leaf of 8 by 8 cells", line)
		case mark == '*':
			n.leaf |= 1 << (8*row + column)
			n.include(row, column, row+1, column+1)
		}
		column++
	}
	return n, nil
}

// parseStates reads the smallest node of a rule with marks.
func parseStates(states []string) (node, error) {
	n := node{level: 1}
	for i, text := range states {
		state, err := strconv.Atoi(text)
		if err != nil {
			return n, fmt.Errorf("%.20q is not a state", text)
		}
		alive, err := isAlive(state)
		if err != nil {
			return n, err
		}
		if row, column := n.offset(i); alive {
			n.leaf |= 1 << (8*row + column)
			n.include(row, column, row+1, column+1)
		}
	}
	return n, nil
}

func (t tree) parseBranch(line string, marked bool) (n node, err error) {
	fields := strings.Fields(line)
	if n.level, err = strconv.Atoi(fields[0]); err != nil || len(fields) != 5 {
		return n, fmt.Errorf("%.40q is not a node: a level and four children", line)
	}
	if n.level == 1 && marked {
		return parseStates(fields[1:])
	}
	if n.level < 1 || n.level <= leafLevel && !marked {
		return n, errors.New("the tree is of the kind for more than two states, which is not supported")
	}
	if n.level > maxLevel {
		return n, fmt.Errorf("a node of 2^%d cells a side is too large", n.level)
	}
	for i, field := range fields[1:] {
		number, err := strconv.Atoi(field)
		if err != nil || number < 0 || number >= len(t) || number > 0 && t[number].level != n.level-1 {
			return n, fmt.Errorf("%.20q is not the number of an earlier node of level %d", field, n.level-1)
		}
		if child := &t[number]; !child.empty() {
			down, across := n.offset(i)
			n.children[i] = int32(number)
			n.include(down+child.top, across+child.left, down+child.bottom, across+child.right)
			n.bytes += child.bytes
		}
	}
	if n.level == costLevel && !n.empty() {
		n.bytes = 1 << (2 * costLevel) / 8
	}
	return n, nil
}

// offset returns where a child is in its parent.
func (n *node) offset(child int) (down, across int64) {
	return int64(child/2) << (n.level - 1), int64(child%2) << (n.level - 1)
}

func (t tree) unfoldRoot(to sink) error {
	root := &t[len(t)-1]
	for i := range t {
		if t[i].level >= root.level && i > 0 && &t[i] != root {
			return errors.New("the last node is not the root of the tree, so the file may be cut short")
		}
	}
	if root.empty() {
		return nil
	}
	if err := checkSpan(root.bottom-root.top, root.right-root.left); err != nil {
		return err
	}
	if err := to.afford(int64(root.bytes)); err != nil {
		return err
	}
	// The root's south-east child starts at x = 0, y = 1.
	half := int64(1) << (root.level - 1)
	return t.unfold(to, root, 1-half, -half)
}

func (t tree) unfold(to sink, n *node, top, left int64) error {
	if n.level <= blockLevel {
		var rows [1 << blockLevel]uint64
		t.draw(rows[:], n, 0)
		for i := range rows {
			rows[i] >>= n.left
		}
		return to.addRows(top+n.top, left+n.left, int(n.bottom-n.top), int(n.right-n.left), rows[n.top:])
	}
	for i, child := range n.children {
		if down, across := n.offset(i); child != 0 {
			if err := t.unfold(to, &t[child], top+down, left+across); err != nil {
				return err
			}
		}
	}
	return nil
}

// draw adds the cells of a small node to rows, from a column on.
func (t tree) draw(rows []uint64, n *node, left int64) {
	for row := 0; 8*row < bits.Len64(n.leaf); row++ {
		rows[row] |= n.leaf >> (8 * row) & 0xff << left
	}
	for i, child := range n.children {
		if down, across := n.offset(i); child != 0 {
			t.draw(rows[down:], &t[child], left+across)
		}
	}
}
