package apgcode

import (
	_ "embed" // for the names
	"iter"
	"strings"

	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
)

//go:embed names.tsv
var names string

// Named yields the code and the name of each common object, the commonest first.
func Named() iter.Seq2[string, string] {
	return func(yield func(code, name string) bool) {
		for line := range strings.Lines(names) {
			code, name, isObject := strings.Cut(strings.TrimSpace(line), "\t")
			if isObject && !yield(code, name) {
				return
			}
		}
	}
}

// Name returns the name of the object with a code and a period, or "". The names are those of
// Life's objects, so under another rule the cells must do just what they do in Life.
func Name(code string, period int, table rule.Table) string {
	for known, name := range Named() {
		if known == code && behavesAsInLife(code, period, table) {
			return name
		}
	}
	return ""
}

func behavesAsInLife(code string, period int, table rule.Table) bool {
	cells, _ := Cells(code) // it is built in
	life := rule.LifeTable
	for range period {
		blocks := map[space.Point]int{}
		for _, p := range cells {
			for _, offset := range space.Block {
				blocks[p.Minus(offset)] |= rule.Bit(offset.Row, offset.Column)
			}
		}
		cells = cells[:0]
		for p, block := range blocks {
			if table.Lives(block) != life.Lives(block) {
				return false
			}
			if life.Lives(block) {
				cells = append(cells, p)
			}
		}
	}
	return true
}
