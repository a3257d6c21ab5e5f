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
	case n == Hexagonal && count >= 2 && count <= 4:
		return "omp"
	}
	return ""
}

// letter returns that of a block, or 0 if its count of neighbours has no letters.
func (n Neighbourhood) letter(block int) byte { return letters()[n][block&int(n)] }

var letters = sync.OnceValue(func() map[Neighbourhood]*[Blocks]byte {
	all := map[Neighbourhood]*[Blocks]byte{Moore: {}, Hexagonal: {}, VonNeumann: {}}
	// Two mirrors in turn give all views. The first is the diagonal.
	add := func(n Neighbourhood, shapes []map[byte]int, mirror func(down, right int) (int, int)) {
		for count, ofCount := range shapes {
			for letter, block := range ofCount {
				for turn := range 12 {
					if all[n][block] = letter; 2*count < n.count(Blocks-1) {
						all[n][block^int(n)] = letter
					}
					if turn%2 == 0 {
						block = reflect(block, true)
					} else {
						block = mapBlock(block, mirror)
					}
				}
			}
		}
	}
	add(Moore, shapes[:], func(down, right int) (int, int) { return down, -right })
	add(Hexagonal, hexagonalShapes[:], func(down, right int) (int, int) { return down, down - right })
	return all
})

// IsIsotropic reports whether a rule is the same in all eight views of a square.
func (t Table) IsIsotropic() bool {
	return t == t.Transposed() && t == tableOf(func(block int) bool { return t.Lives(reflect(block, false)) })
}

// Range returns the least and the greatest isotropic rules that agree with an isotropic one on some blocks.
func (t Table) Range(fixed *[Blocks]bool) (least, greatest Table) {
	isFixed := func(block int) bool {
		for view := range 8 {
			if block = reflect(block, view%2 == 0); fixed[block] {
				return true
			}
		}
		return false
	}
	return tableOf(func(block int) bool { return t.Lives(block) && isFixed(block) }), tableOf(func(block int) bool { return t.Lives(block) || !isFixed(block) })
}

// reflect mirrors a block in its diagonal, or from left to right. The two in turn give all eight views.
func reflect(block int, diagonal bool) (mirrored int) {
	for cell := range 9 {
		row, column := cell/3, 2-cell%3
		if diagonal {
			row, column = cell%3, cell/3
		}
		mirrored |= block >> cell & 1 << (3*row + column)
	}
	return mirrored
}
