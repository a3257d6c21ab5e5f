// Package objects says what a universe settles into: the still lifes, oscillators and
// spaceships that are left once none of them will ever meet another.
//
// [Count] does that for one universe. For many, give it to [lifeboard/bitgrid/batch.Each],
// and add the results to a [Census]. docs/objects.md has the definitions and the limits.
package objects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lifeboard/bitgrid"
)

// A Kind is what all copies of an object have in common. Kinds can be compared with ==.
type Kind struct {
	Apgcode string
	Name    string // "" if it has no well-known one
	Period  int
	Moves   [2]int // the cells that a spaceship travels in a period along each axis, the larger first
	Wall    bool   // whether it lasts only because of a hard edge
	Wraps   bool   // whether it lasts only because it reaches around a torus
}

// Speed returns a spaceship's speed, such as "c/4 diagonal", and "" for what stays in place.
func (k Kind) Speed() string {
	far, near := k.Moves[0], k.Moves[1]
	direction := "orthogonal"
	switch {
	case far == 0:
		return ""
	case near == far:
		direction = "diagonal"
	case near != 0:
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, k.Period)
	}
	switch common := gcd(far, k.Period); common {
	case k.Period:
		return "c " + direction
	case far:
		return fmt.Sprintf("c/%d %s", k.Period/common, direction)
	default:
		return fmt.Sprintf("%dc/%d %s", far/common, k.Period/common, direction)
	}
}

// An Object is a kind, and how many there are of it.
type Object struct {
	Kind
	Count int64
}

// compare puts the commonest first, and equals in a fixed order.
func (o Object) compare(other Object) int {
	if order := cmp.Or(cmp.Compare(other.Count, o.Count), cmp.Compare(o.Apgcode, other.Apgcode)); order != 0 {
		return order
	}
	return cmp.Compare(fmt.Sprint(o.Kind), fmt.Sprint(other.Kind))
}

// Options say how long to wait for a universe, and what to find out.
type Options struct {
	// Generations is how many it has to settle in.
	Generations int64
	// MaxPopulation, if it is above 0, gives a universe up at the first generation that has more live cells, unless it has been seen to settle by then.
	MaxPopulation int64
	// Detail asks for the lifespan or, if it does not settle, for the objects that stand
	// alone by then. It takes up to six more copies of the grid.
	Detail bool
	// LongerThan, if set, asks for the lifespan only if that is longer. That is quicker than Detail. A shorter one may be given as any number up to this.
	LongerThan *int64
	// Rules asks for Detail, and for the range of rules.
	Rules bool
	// Progress, if set, is often told how many generations have passed.
	Progress func(generations int64)
}

// A Result is what a universe came to.
type Result struct {
	Settled bool
	// Lifespan is the first generation from which it consists of just the objects.
	Lifespan int64
	// Objects has the commonest first.
	Objects []Object
	// Growth has a Kind if it was given up because it was seen to grow.
	Growth Growth
	// Above, if it was given up for its population, is the first generation that had too many live cells.
	Above *int64
	// MinRule and MaxRule are the least and the greatest isotropic rules under which it evolves in the same way, if those were found.
	MinRule, MaxRule *bitgrid.Rule
}

// CheckEdges returns an error unless objects can be counted with some edges.
func CheckEdges(edges bitgrid.Edges) error {
	if !edges.IsPlain() {
		return fmt.Errorf("objects can be counted with open, hard or torus edges, and not with %v edges", edges)
	}
	return nil
}

// Count runs a grid until it has settled, and counts its objects. It uses the grid up:
// afterwards that may have any cells and generation. What it needs for counting is
// taken from the grid's memory limit.
func Count(ctx context.Context, grid *bitgrid.Grid, options Options) (Result, error) {
	if grid.Config().Cluster != nil {
		return Result{}, errors.New("objects cannot be counted on a grid that several processes share")
	}
	if err := CheckEdges(grid.Config().Edges); err != nil {
		return Result{}, err
	}
	s, err := takeChecker(ctx, grid)
	if err != nil {
		return Result{}, err
	}
	defer s.release()
	s.populationLimit = populationLimit{most: options.MaxPopulation, until: grid.Generation() + min(options.Generations, math.MaxInt64-grid.Generation())}
	if s.most > 0 {
		s.note(grid.Generation(), grid.Population())
	}
	result, err := s.countQuickly(grid, options)
	if !result.Settled && err == nil && s.above == nil {
		result, err = s.count(grid, options)
	}
	if s.above != nil && (err == nil || errors.Is(err, errAbove)) {
		result, err = Result{Above: s.above}, nil
	}
	if err := cmp.Or(err, s.err); err != nil {
		return Result{}, err
	}
	return result, nil
}

// objects counts those of the groups.
func (s *checker) objects() (objects []Object) {
	const usual = 8 // kinds
	objects = make([]Object, 0, usual)
	clear(s.places)
	for _, g := range s.groups {
		for _, part := range g.parts {
			place, seen := s.places[part.kind]
			if !seen {
				place, s.places[part.kind] = len(objects), len(objects)
				objects = append(objects, Object{Kind: *part.kind})
			}
			objects[place].Count++
		}
	}
	slices.SortFunc(objects, Object.compare)
	return objects
}
