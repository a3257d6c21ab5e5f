package space

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid/internal/words"
)

// Edges says what lies beyond the sides of a universe. It holds a kind, whether that is turned sideways, and a shift.
type Edges int64

// The kinds of edges. Every engine but one knows only the first three.
const (
	Hard Edges = iota
	Torus
	Open
	Klein
	CrossSurface
	Sphere
	Tube
	Strip

	kindBits   Edges = 1<<4 - 1
	sideways   Edges = 1 << 4
	shiftPlace       = 8
)

var edgeNames = []string{Hard: "hard", Torus: "torus", Open: "open", Klein: "klein", CrossSurface: "cross-surface", Sphere: "sphere", Tube: "tube", Strip: "strip"}

const sidewaysPrefix = "sideways-"

// Kind returns the edges with no shift, and not sideways.
func (e Edges) Kind() Edges { return e & kindBits }

// Sideways returns the edges with rows and columns exchanged. What held for the top and bottom sides then holds for the left and right ones.
func (e Edges) Sideways() Edges { return e ^ sideways }

// IsSideways reports whether the edges have been turned by [Edges.Sideways].
func (e Edges) IsSideways() bool { return e&sideways != 0 }

// Shifted returns the edges of a torus or a Klein bottle whose top and bottom sides are joined some cells further along.
func (e Edges) Shifted(cells int) Edges { return e&(1<<shiftPlace-1) | Edges(cells)<<shiftPlace }

// Shift returns the cells of [Edges.Shifted].
func (e Edges) Shift() int { return int(e >> shiftPlace) }

// IsPlain reports whether the edges are hard, open or those of a torus with no shift.
func (e Edges) IsPlain() bool { return e >= Hard && e <= Open }

// Endless reports whether the rows go on without end, and whether the columns do.
func (e Edges) Endless() (down, across bool) {
	oneWay := e.Kind() == Tube || e.Kind() == Strip
	return e == Open || oneWay && e.IsSideways(), e == Open || oneWay && !e.IsSideways()
}

// IsFinite reports whether neither is endless.
func (e Edges) IsFinite() bool {
	down, across := e.Endless()
	return !down && !across
}

func (e Edges) isKnown() bool {
	shifts := e.Kind() == Torus || e.Kind() == Klein
	turns := shifts || e.Kind() == Tube || e.Kind() == Strip
	return e.Shifted(0)&^sideways <= Strip && (shifts || e.Shift() == 0) && (turns || !e.IsSideways())
}

// For returns the simplest edges that do the same on a grid of some size, or an error if there is no such grid. As in
// Golly, a Klein bottle is shifted by one cell or not at all, and only along an even side.
func (e Edges) For(rows, columns int) (Edges, error) {
	side := columns
	if e.IsSideways() {
		side = rows
	}
	switch {
	case !e.isKnown():
		return e, fmt.Errorf("unknown edges: %v", e)
	case e == Sphere && rows != columns:
		return e, fmt.Errorf("a sphere must be square, and this has %s", words.Size(rows, columns))
	case e.Shift()%max(side, 1) == 0 && e.Kind() == Torus:
		return Torus, nil
	case e.Shift()%max(side, 1) != 0 && e.Kind() == Klein:
		return e.Shifted(1 - side%2), nil
	}
	return e.Shifted(e.Shift() % max(side, 1)), nil
}

// String returns a name such as "hard", "torus+5" or "sideways-klein".
func (e Edges) String() string {
	if !e.isKnown() {
		return fmt.Sprintf("Edges(%d)", int64(e))
	}
	name := edgeNames[e.Kind()]
	if e.IsSideways() {
		name = sidewaysPrefix + name
	}
	if e.Shift() != 0 {
		name += fmt.Sprintf("%+d", e.Shift())
	}
	return name
}

// MarshalText returns the same as String.
func (e Edges) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads what String returns, in any letter case.
func (e *Edges) UnmarshalText(text []byte) error {
	whole, turned := strings.CutPrefix(strings.ToLower(string(text)), sidewaysPrefix)
	name := strings.TrimRight(whole, "+-0123456789")
	read := Edges(slices.Index(edgeNames, name))
	if turned {
		read = read.Sideways()
	}
	shift, err := strconv.ParseInt(whole[len(name):], 10, 32)
	if read < 0 || name != whole && (err != nil || !strings.ContainsAny(whole[len(name):], "+-")) || !read.Shifted(int(shift)).isKnown() {
		return errors.New("use hard, torus or open; or klein, cross-surface, sphere, tube or strip, with a shift or sideways as in sideways-torus+5")
	}
	*e = read.Shifted(int(shift))
	return nil
}
