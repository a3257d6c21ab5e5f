package rule

import "sync"

// hexagonalShapes are like shapes, for 2 and 3 of six neighbours. Those are side by side (ortho), one apart (meta) or evenly spread (para).
var hexagonalShapes = [4]map[byte]int{
	2: {'o': 0b110_000_000, 'm': 0b100_001_000, 'p': 0b100_000_001},
	3: {'o': 0b110_001_000, 'm': 0b110_000_001, 'p': 0b100_001_010},
}

// shapes gives, for 1 to 4 live neighbours, one arrangement of each of Alan Hensel's
// letters. A letter also covers its turns and mirror images. With 5 to 7, the letter is
// that of the dead neighbours.
var shapes = [5]map[byte]int{
	1: {'c': 0b100_000_000, 'e': 0b010_000_000},
	2: {
		'a': 0b110_000_000, 'c': 0b101_000_000, 'e': 0b010_100_000,
		'i': 0b010_000_010, 'k': 0b010_000_001, 'n': 0b100_000_001,
	},
	3: {
		'a': 0b110_100_000, 'c': 0b101_000_100, 'e': 0b010_101_000, 'i': 0b111_000_000, 'j': 0b011_100_000,
		'k': 0b010_001_100, 'n': 0b101_100_000, 'q': 0b110_000_001, 'r': 0b110_000_010, 'y': 0b101_000_010,
	},
	4: {
		'a': 0b111_100_000, 'c': 0b101_000_101, 'e': 0b010_101_010, 'i': 0b101_101_000, 'j': 0b010_101_100,
		'k': 0b110_001_100, 'n': 0b111_000_100, 'q': 0b011_001_100, 'r': 0b110_101_000, 't': 0b111_000_010,
		'w': 0b011_100_100, 'y': 0b101_001_100, 'z': 0b001_101_100,
	},
}

// lettersFor returns, in order, the letters that a count of neighbours can have.
func (n Neighbourhood) lettersFor(count int) string {
	switch {
	case n == Moore:
		return [...]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}[min(count, 8-count)]
	case n == hexagonal && count >= 2 && count <= 4:
		return "omp"
	}
	return ""
}

// letter returns that of a block, or 0 if its count of neighbours has no letters.
func (n Neighbourhood) letter(block int) byte { return letters()[n][block&int(n)] }

// letters holds the letter of every arrangement of neighbours.
var letters = sync.OnceValue(func() map[Neighbourhood]*[Blocks]byte {
	all := map[Neighbourhood]*[Blocks]byte{Moore: {}, hexagonal: {}, VonNeumann: {}}
	add := func(n Neighbourhood, shapes []map[byte]int, mirrors [2]mapping) {
		for count, ofCount := range shapes {
			for letter, block := range ofCount {
				for view := range 12 { // a hexagon has twelve, and a square repeats after eight
					all[n][block] = letter
					if 2*count < n.count(Blocks-1) {
						all[n][block^int(n)] = letter
					}
					block = mapBlock(block, mirrors[view%2])
				}
			}
		}
	}
	add(Moore, shapes[:], squareMirrors)
	add(hexagonal, hexagonalShapes[:], hexagonalMirrors)
	return all
})

// The two mirrors of a pair, applied in turn, give all views of a block.
var (
	squareMirrors    = [2]mapping{transpose, func(down, right int) (int, int) { return down, -right }}
	hexagonalMirrors = [2]mapping{transpose, func(down, right int) (int, int) { return down, down - right }}
)

// IsIsotropic reports whether a rule is the same in all eight views of a square.
func (t Table) IsIsotropic() bool {
	return t == t.Mapped(squareMirrors[0]) && t == t.Mapped(squareMirrors[1])
}

// Range returns the least and the greatest isotropic rules that agree with an isotropic one on some blocks.
func (t Table) Range(fixed *[Blocks]bool) (least, greatest Table) {
	isFixed := func(block int) bool {
		for view := range 8 {
			block = mapBlock(block, squareMirrors[view%2])
			if fixed[block] {
				return true
			}
		}
		return false
	}
	return tableOf(func(block int) bool { return t.Lives(block) && isFixed(block) }),
		tableOf(func(block int) bool { return t.Lives(block) || !isFixed(block) })
}
