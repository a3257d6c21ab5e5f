package pattern

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"regexp"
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

// A timeline is the frames that Golly has recorded. Each is a tree, with a line "#FRAME" after
// it. The pattern is still the last node of the file.
type timeline struct {
	missing int // how many frames are yet to come
	nodes   int // how many nodes the frames have
}

var timelineLine = regexp.MustCompile(`^#FRAMES?\s+\d`)

// read takes a line of the timeline, which has some nodes before it.
func (t *timeline) read(line string, nodes int) {
	if fields := strings.Fields(line); fields[0] == "#FRAMES" {
		t.missing, _ = strconv.Atoi(fields[1]) // Golly too takes anything else for 0
	} else {
		t.missing, t.nodes = t.missing-1, nodes
	}
}

func readMacrocell(s *sample, to *sink) error {
	h, nodes, marked := header{positioned: true}, tree{}, false
	var frames timeline
	for first := s.skipQuotes(); first != endOfText; first = s.skipQuotes() {
		s.back(first)
		var n bitgrid.Node
		var err error
		line := s.restOfLine()
		if line != "" && line[0] != '[' && line[0] != '#' {
			err = cmp.Or(to.begin(h), to.reserve(int64(len(nodes))*nodeBytes))
		}
		switch {
		case err != nil, line == "", line[0] == '[':
		case strings.HasPrefix(line, "#G"):
			h.generation, err = parseGeneration(strings.TrimSpace(line[2:]))
		case timelineLine.MatchString(line):
			frames.read(line, len(nodes))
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
			return s.atLine(err)
		}
		if n.Level != 0 {
			nodes = append(nodes, n)
		}
	}
	if err := to.begin(h); err != nil {
		return err
	}
	if frames.missing > 0 {
		return errors.New("the timeline lacks frames, so the file may be cut short")
	}
	if frames.nodes > 0 {
		to.warn("it has a timeline, of which only the last tree was read")
	}
	for i := frames.nodes; i < len(nodes)-1; i++ {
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

// parseStates reads a node of level 1, which has the states of four cells.
func parseStates(states []string, marked bool) (bitgrid.Node, error) {
	n := bitgrid.Node{Level: 1}
	for i, text := range states {
		state, err := strconv.Atoi(text)
		if err != nil {
			return n, fmt.Errorf("%.20q is not a state", text)
		}
		if !marked && state > 1 {
			return n, fmt.Errorf("it has cells in the state %d, and only two-state patterns are supported", state)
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
	case n.Level == 1:
		return parseStates(fields[1:], marked)
	case n.Level < 1:
		return n, fmt.Errorf("a node of level %d is not possible", n.Level)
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
	return grid.StreamTree(func(n bitgrid.Node) error {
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
