package objects

import (
	"maps"
	"slices"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var squareTurns = apgcode.LatticeOf(must(rule.Parse(rule.Life))).Turns

type cellSet map[space.Point]bool

// A plain is a plain Life on a set of cells, which unlike lifetest's has the open plane too.
type plain struct {
	bitgrid.Config
	table []bool // as lifetest has it
}

func newPlain(config bitgrid.Config, table []bool) plain {
	config.Rule = must(bitgrid.ParseRule((&lifetest.Universe{Table: table}).Rule()))
	return plain{config, table}
}

// counting returns the table of a rule such as "36/23", with births first.
func counting(rule string) (table []bool) {
	for block := range 512 {
		count := '0'
		for bit := range 9 {
			if bit != 4 && block>>bit&1 != 0 {
				count++
			}
		}
		table = append(table, strings.ContainsRune(strings.Split(rule, "/")[block>>4&1], count))
	}
	return table
}

func (u plain) place(p space.Point) (_ space.Point, inside bool) {
	if u.Edges == bitgrid.Torus {
		p = space.Point{Row: (p.Row%u.Rows + u.Rows) % u.Rows, Column: (p.Column%u.Columns + u.Columns) % u.Columns}
	}
	return p, u.Edges == bitgrid.Open || p.Row >= 0 && p.Column >= 0 && p.Row < u.Rows && p.Column < u.Columns
}

func (u plain) step(cells cellSet) cellSet {
	blocks, next := make(map[space.Point]int, 4*len(cells)), cellSet{}
	for p := range cells {
		for digit := range 9 {
			if q, inside := u.place(space.Point{Row: p.Row + digit/3 - 1, Column: p.Column + digit%3 - 1}); inside {
				blocks[q] += 1 << digit
			}
		}
	}
	for p, block := range blocks {
		if u.table[block] {
			next[p] = true
		}
	}
	return next
}

// moved returns cells moved by an offset, which may take them around a torus.
func (u plain) moved(cells cellSet, by space.Point) cellSet {
	moved := cellSet{}
	for p := range cells {
		p, _ = u.place(p.Plus(by))
		moved[p] = true
	}
	return moved
}

func (u plain) grid(cells cellSet) *bitgrid.Grid {
	grid := must(bitgrid.New(u.Config))
	for p := range cells {
		must(0, grid.Set(p.Row, p.Column, true))
	}
	return grid
}

func setOf(cells []space.Point) cellSet {
	set := cellSet{}
	for _, p := range cells {
		set[p] = true
	}
	return set
}

// shapeOf returns cells in reading order, counted from their corner.
func shapeOf(cells cellSet) []space.Point {
	sorted := slices.SortedFunc(maps.Keys(cells), space.Point.Compare)
	return moved(sorted, space.BoxOf(sorted).Corner().Times(-1))
}

// drawn returns the cells of a picture, whose rows are apart by spaces.
func drawn(top, left int, picture string) (cells []space.Point) {
	for row, line := range strings.Fields(picture) {
		for column, mark := range line {
			if mark == '+' {
				cells = append(cells, space.Point{Row: top + row, Column: left + column})
			}
		}
	}
	return cells
}
