package store

import (
	"math/big"
	"testing"

	"lifeboard/bitgrid/internal/space"
)

// Checkpoints keep sums, so they must stay as docs/long-runs.md defines them.
func TestASumIsAsDefined(t *testing.T) {
	area := space.Rect{Top: -40, Left: -1 << 29, Rows: 70, Columns: 192}
	cells, modulus, want := NewSoup(area, 1, 0.5).Draw(area, nil), big.NewInt(0x278dde6e5fd3483), new(big.Int)
	power := func(base int64, n int) *big.Int {
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), modulus)
	}
	for row := area.Top; row < area.Bottom(); row++ {
		for column := area.Left; column < area.Right(); column++ {
			if cells.Run(row, column, 1) != 0 {
				want.Add(want, new(big.Int).Mul(power(0x1bf58476d1ce4e5, row), power(2, column)))
			}
		}
	}
	if got := SumOf(cells); uint64(got) != want.Mod(want, modulus).Uint64() {
		t.Errorf("got %x, want %x", got, want)
	}
}
