package kernel

import (
	"math/rand/v2"
	"testing"

	"lifeboard/bitgrid/internal/kernel/geometry"
)

const side = geometry.SparseSide

// around are the rows and columns of tiles in each direction.
var around = [9][2]int{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}, {2, 2}, {1, 1}}

// randomTiles returns a tile amid eight others, and their cells side by side from the corner of its halo on.
func randomTiles(rng *rand.Rand, phase int, whole bool) (*Tile, map[[2]int]bool) {
	var sizes [2][3]int
	for i := range 6 {
		if sizes[i/3][i%3] = side; !whole {
			sizes[i/3][i%3] = halo + rng.IntN(side-halo+1)
		}
	}
	var near [9]*Tile
	alive := map[[2]int]bool{}
	for direction, at := range around {
		t := &Tile{Height: uint8(sizes[0][at[0]]), Width: uint8(sizes[1][at[1]])}
		top, left := halo+[]int{-sizes[0][0], 0, sizes[0][1]}[at[0]], halo+[]int{-sizes[1][0], 0, sizes[1][1]}[at[1]]
		for row := range int(t.Height) {
			for column := range int(t.Width) {
				cell := rng.Uint32N(2)
				t.Cells[phase][halo+row] |= cell << (halo + column)
				alive[[2]int{top + row, left + column}] = cell != 0
			}
		}
		near[direction] = t
	}
	near[Itself].Near = near
	return near[Itself], alive
}

func TestTilesArePackedWithTheirHalosAndUnpackedWithout(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		c := k.NewChunk()
		cells, slots := c.block.Begin(64)
		for round := range 20 {
			tiles := make([]*Tile, 4+round%8*4, 2*chunkTiles)
			var alive [chunkTiles]map[[2]int]bool
			phase, whole := round%2, round < 8
			for i := range tiles {
				tiles[i], alive[i] = randomTiles(rng, phase, whole)
			}
			c.Pack(tiles, phase, whole)
			c.Unpack(cells, 1-phase, new([chunkTiles]Directions))
			for i, tile := range tiles {
				for row := range int(tile.Height) + 2*halo {
					for column := range int(tile.Width) + 2*halo {
						if got := cells[i/4*64+int(slots[i%4/2*32+row])]>>(i%2*32+column)&1 != 0; got != alive[i][[2]int{row, column}] {
							t.Fatalf("round %d: cell (%d, %d) of tile %d is %v", round, row, column, i, got)
						}
					}
				}
				if tile.Cells[0] != tile.Cells[1] {
					t.Fatalf("round %d: tile %d has come back as %x, from %x", round, i, tile.Cells[1-phase], tile.Cells[phase])
				}
			}
		}
	})
}

func TestEachChangedCellReachesTheTilesThatHaveItInTheirHalo(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		c := k.NewChunk()
		cells, _ := c.block.Begin(64)
		for round := range 8 {
			tiles := make([]*Tile, 8, 2*chunkTiles)
			whole, i := round < 4, round%4*5%8
			for i := range tiles {
				tiles[i], _ = randomTiles(rng, 0, whole)
			}
			c.Pack(tiles, 0, whole)
			height, width := int(tiles[i].Height), int(tiles[i].Width)
			for cell := range height * width {
				var got, want [chunkTiles]Directions
				row, column := cell/width, cell%width
				for direction, at := range around {
					if []bool{row < halo, true, row >= height-halo}[at[0]] && []bool{column < halo, true, column >= width-halo}[at[1]] {
						want[i] |= 1 << direction
					}
				}
				tiles[i].Cells[0][halo+row] ^= 1 << (halo + column)
				if c.Unpack(cells, 0, &got); got != want {
					t.Fatalf("cell (%d, %d) of %d × %d: got %b, want %b", row, column, height, width, got, want)
				}
			}
		}
	})
}

// Of each three tiles, one is dead with its halo, and one has a single live cell in a corner of its halo.
func TestAPassFindsTheDeadTiles(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		c := k.NewChunk()
		for count := 1; count <= chunkTiles; count++ {
			tiles := make([]*Tile, count, 2*chunkTiles)
			for i := range tiles {
				tiles[i], _ = randomTiles(rng, 0, true)
				for _, other := range tiles[i].Near {
					if (i+count)%3 != 0 {
						other.Cells[0] = Rows{}
					}
				}
				if (i+count)%3 == 1 {
					tiles[i].Near[SouthEast].Cells[0][2*halo-1] = 1 << (2*halo - 1)
				}
			}
			c.Pass(tiles, 0, halo, k.Life(), new([chunkTiles]Directions), nil)
			for i, live := range c.Live[:count] {
				if (live == 0) != ((i+count)%3 == 2) {
					t.Fatalf("tile %d of %d has Live %x", i, count, live)
				}
			}
		}
	})
}
