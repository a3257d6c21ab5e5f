package objects

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/rule"
)

const someIslands = 5

// randomStrait deals the neighbours of a cell that stays dead among some islands.
func randomParts(r *rand.Rand) (islandParts []islandPart) {
	var blocks [someIslands]int
	for _, place := range r.Perm(8)[:4+r.IntN(4)] {
		place += place / 4 // past the cell itself
		blocks[r.IntN(someIslands)] |= rule.Bit(place/3-1, place%3-1)
	}
	for island, block := range blocks {
		if block != 0 {
			islandParts = append(islandParts, islandPart{island, block})
		}
	}
	return islandParts
}

// causesBirth reports whether any part alone has three cells around a shared dead cell.
func causesBirth(sharedCells []sharedCell, partOf []int) bool {
	return slices.ContainsFunc(sharedCells, func(cell sharedCell) bool {
		var cells [someIslands]int
		for _, s := range cell.parts {
			cells[partOf[s.island]] += bits.OnesCount(uint(s.block))
		}
		return slices.Contains(cells[:], 3)
	})
}

// mostParts tries every part for each island that has none yet.
func mostParts(sharedCells []sharedCell, partOf []int, parts int) (most int) {
	if len(partOf) == someIslands {
		if causesBirth(sharedCells, partOf) {
			return 0
		}
		return parts
	}
	for part := range parts + 1 {
		most = max(most, mostParts(sharedCells, append(partOf, part), max(parts, part+1)))
	}
	return most
}

func TestASplitHasTheMostPartsOfAny(t *testing.T) {
	life, err := rule.Parse("B3/S23")
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		sharedCells := make([]sharedCell, 1+r.IntN(8))
		for i := range sharedCells {
			sharedCells[i].parts = randomParts(r)
		}
		search := splitting{steps: life.Steps(), sharedCells: sharedCells, effort: mostSplitting}
		partOf, parts := search.split(t.Context(), sets(nil).reset(someIslands))
		if want := mostParts(sharedCells, nil, 0); parts != want || causesBirth(sharedCells, partOf) {
			t.Fatalf("%v is split as %v, and can have %d parts", sharedCells, partOf, want)
		}
	}
}
