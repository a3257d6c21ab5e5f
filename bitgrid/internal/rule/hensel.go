package rule

import "sync"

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
func lettersFor(count int) string {
	return [...]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}[min(count, 8-count)]
}

// letters holds the letter of each block, or 0 if all its neighbours are alike.
var letters = sync.OnceValue(func() *[Blocks]byte {
	all := new([Blocks]byte)
	for count, ofCount := range shapes {
		for letter, block := range ofCount {
			for turn := range 8 {
				all[block], all[block|centre] = letter, letter
				if count < 4 {
					all[block^int(Moore)], all[block^int(Moore)|centre] = letter, letter
				}
				block = reflect(block, turn%2 == 0)
			}
		}
	}
	return all
})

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
