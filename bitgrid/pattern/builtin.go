package pattern

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifeboard/bitgrid/internal/files/apgcode"
)

// A Builtin is a pattern that needs no file.
type Builtin struct {
	Name        string `json:"name"`
	Description string `json:"description"`

	alias, text string
}

var builtins = []Builtin{
	{"walker", "the glider, which moves one cell up and right every 4 generations", "glider", "3o$2bo$bo!"},
	{"expander", "7 cells that grow into four beehives by generation 16", "small exploder", "bo$3o$obo$bo!"},
	{"blinker", "the smallest oscillator, of period 2", "", "3o!"},
	{"beacon", "two blocks that blink at their corners, with period 2", "", "2o$2o$2b2o$2b2o!"},
	{"pulsar", "an oscillator of period 3", "",
		"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
	{"pentadecathlon", "an oscillator of period 15", "", "2bo4bo$2ob4ob2o$2bo4bo!"},
	{"lightweight-spaceship", "the LWSS, which moves two cells right every 4 generations", "lwss", "o2bo$4bo$o3bo$b4o!"},
	{"r-pentomino", "5 cells that take 1,103 generations to settle", "", "b2o$2o$bo!"},
	{"acorn", "7 cells that take 5,206 generations to settle", "", "bo$3bo$2o2b3o!"},
	{"diehard", "7 cells that vanish at generation 130", "", "6bo$2o$bo3b3o!"},
	{"gosper-gun", "Bill Gosper's gun, which fires a glider every 30 generations", "gosper glider gun",
		"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
}

// Builtins lists the built-in patterns.
func Builtins() []Builtin { return slices.Clone(builtins) }

// CommonObjects lists the hundred commonest objects of Life, each described by its apgcode.
func CommonObjects() (objects []Builtin) {
	for code, name := range apgcode.Named() {
		objects = append(objects, Builtin{Name: strings.ReplaceAll(strings.ToLower(name), " ", "-"), Description: code, text: code})
	}
	return objects
}

// FindBuiltin returns the pattern of an apgcode, or of a name among [Builtins] or
// [CommonObjects], whatever its case, spaces and hyphens. A faulty apgcode gets a [*ParseError].
func FindBuiltin(name string) (Builtin, error) {
	if code := strings.TrimSpace(name); apgcode.Begins(code) {
		if _, err := apgcode.Cells(code); err != nil {
			return Builtin{}, &ParseError{Err: err}
		}
		return Builtin{Name: code, text: code}, nil
	}
	for _, b := range slices.Concat(builtins, CommonObjects()) {
		if sameName(name, b.Name) || b.alias != "" && sameName(name, b.alias) {
			return b, nil
		}
	}
	return Builtin{}, fmt.Errorf("there is no built-in pattern %q", name)
}

var unspaced = strings.NewReplacer(" ", "", "-", "", "_", "")

func sameName(a, b string) bool { return strings.EqualFold(unspaced.Replace(a), unspaced.Replace(b)) }

// Load makes the pattern, as if from a file that names no grid. Its errors name it.
func (b Builtin) Load(ctx context.Context, options Options) (*Pattern, error) {
	p, err := Read(ctx, strings.NewReader(b.text), options)
	if inLine, ok := errors.AsType[*ParseError](err); ok {
		err = inLine.Err // there is no file to look in
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.Name, err)
	}
	return p, nil
}
