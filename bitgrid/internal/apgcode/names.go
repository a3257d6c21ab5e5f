package apgcode

import (
	_ "embed" // for the names
	"iter"
	"strings"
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

// Name returns the name of the object with a code, or "".
func Name(code string) string {
	for known, name := range Named() {
		if known == code {
			return name
		}
	}
	return ""
}
