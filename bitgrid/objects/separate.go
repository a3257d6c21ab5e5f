package objects

import (
	"context"
	"slices"

	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
)

// separate returns the first phase of each of the most parts that an orbit can be split into,
// so that each runs alone as it does in the whole.
//
// Cells that touch, in one generation or from one to the next, are one island. So all the live
// neighbours of a cell that lives, or is about to, are of its island, and splitting can go
// wrong in just one way: a part may cause the birth of a cell that the whole keeps dead.
func separate(ctx context.Context, o *orbit, s geometry, steps [2]rule.Table, lattice apgcode.Lattice) (parts [][]space.Point, err error) {
	islands, count := islandsOf(ctx, o, s, lattice)
	if count == 1 || ctx.Err() != nil {
		return o.phases[:1], ctx.Err()
	}
	search := splitting{steps: steps, sharedCells: sharedCellsOf(ctx, o, s, lattice, islands), effort: mostSplitting}
	best, count := search.split(ctx, sets(nil).reset(count))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	parts = make([][]space.Point, count)
	for i, p := range o.phases[0] {
		parts[best[islands[0][i]]] = append(parts[best[islands[0][i]]], p)
	}
	return parts, nil
}

// islandsOf returns the island of each cell of each phase, and how many there are.
func islandsOf(ctx context.Context, o *orbit, s geometry, lattice apgcode.Lattice) (islands [][]int, count int) {
	starts := []int{0}
	for i, phase := range o.phases {
		starts = append(starts, starts[i]+len(phase))
	}
	all := sets(nil).reset(starts[o.period()])
	var both []numbered
	for time, phase := range o.phases {
		if ctx.Err() != nil {
			break
		}
		next, shift := o.at(time + 1)
		both = appendNumbered(appendNumbered(both[:0], phase, starts[time]), moved(next, shift), starts[(time+1)%o.period()])
		s.linkNumbered(both, 1, lattice.Apart, all.join)
		islands = append(islands, all[starts[time]:starts[time+1]])
	}
	return islands, all.number()
}

// A sharedCell is a dead cell, at some time, with more than one island around it.
type sharedCell struct {
	parts []islandPart
	time  int
}

// An islandPart is what one island has in the block of a cell.
type islandPart struct{ island, block int }

func sharedCellsOf(ctx context.Context, o *orbit, s geometry, lattice apgcode.Lattice, islands [][]int) (sharedCells []sharedCell) {
	var between []space.Point
	for time, phase := range o.phases {
		between = between[:0]
		s.link(phase, reach, 0, func(i, j int) {
			if islands[time][i] == islands[time][j] || ctx.Err() != nil {
				return
			}
			for _, offset := range space.Block {
				if cell := s.wrap(phase[i].Plus(offset)); s.Area.Holds(cell.Row, cell.Column) && s.overlap(phase[j].Square(1), cell.Square(0)) {
					between = append(between, cell)
				}
			}
		})
		if ctx.Err() != nil {
			break
		}
		slices.SortFunc(between, space.Point.Compare)
		for _, cell := range slices.Compact(between) {
			if ctx.Err() != nil {
				break
			}
			if islandParts := sharedCellAt(cell, s, lattice, phase, islands[time]); len(islandParts) > 1 {
				sharedCells = append(sharedCells, sharedCell{islandParts, time})
			}
		}
	}
	return sharedCells
}

func sharedCellAt(cell space.Point, s geometry, lattice apgcode.Lattice, phase []space.Point, islands []int) (islandParts []islandPart) {
	for _, offset := range space.Block {
		i, alive := slices.BinarySearchFunc(phase, s.wrap(cell.Plus(offset)), space.Point.Compare)
		if !alive || !lattice.Touches(offset) {
			continue
		}
		at := slices.IndexFunc(islandParts, func(known islandPart) bool { return known.island == islands[i] })
		if at < 0 {
			at, islandParts = len(islandParts), append(islandParts, islandPart{island: islands[i]})
		}
		islandParts[at].block |= rule.Bit(offset.Row, offset.Column)
	}
	return islandParts
}

// A splitting is the search for the most parts in which no shared cell comes alive.
type splitting struct {
	steps       [2]rule.Table
	sharedCells []sharedCell
	effort      int // that is left for trying other choices than the first
}

// mostSplitting is how many checks of a shared cell that effort begins with.
const mostSplitting = 1 << 22

// split joins sets of islands until they are parts. It returns the part of each island,
// and how many there are.
func (s *splitting) split(ctx context.Context, islands sets) (best sets, most int) {
	var choices []int // of an island, and of those that it could be joined with
	for joined := true; joined && ctx.Err() == nil; {
		joined, choices = false, nil
		s.effort -= len(s.sharedCells)
		for _, sharedCell := range s.sharedCells {
			needs := s.needs(sharedCell, islands)
			if len(needs) == 2 || len(needs) > 2 && s.effort < 0 {
				islands.join(needs[0], needs[1])
				joined = true
			} else if choices == nil {
				choices = needs
			}
		}
	}
	if choices == nil {
		return islands, islands.number()
	}
	for _, other := range choices[1:] {
		chosen := slices.Clone(islands)
		chosen.join(choices[0], other)
		if parts, count := s.split(ctx, chosen); count > most {
			best, most = parts, count
		}
	}
	return best, most
}

// needs returns a set that alone would cause a birth in a shared cell, and then the others around
// it, one of which it must be joined with. If there is no such set, it returns nil.
func (s *splitting) needs(cell sharedCell, islands sets) []int {
	for _, one := range cell.parts {
		needs, block := []int{islands.lowest(one.island)}, 0
		for _, other := range cell.parts {
			if set := islands.lowest(other.island); set == needs[0] {
				block |= other.block
			} else if !slices.Contains(needs, set) {
				needs = append(needs, set)
			}
		}
		if s.steps[cell.time&1].Lives(block) {
			return needs
		}
	}
	return nil
}
