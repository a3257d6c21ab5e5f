package kernel

import "lifeboard/bitgrid/internal/kernel/circuit"

// Model returns a slow kernel in plain Go that has the circuits and the eight lanes
// of the AVX-512 one, so that tests can try those on any processor.
func Model() *Kernel {
	k := inGo("model", len(vector{}), sweepsLifeModel)
	k.gates = circuit.Ternary
	return k
}

type vector [8]uint64

// gate gives, for each three bits, bit 4x + 2y + z of a table.
func gate(table uint8, x, y, z vector) (out vector) {
	choose := func(by, zero, one uint64) uint64 { return zero ^ by&(zero^one) }
	var bit [8]uint64
	for i := range bit {
		bit[i] = -uint64(table >> i & 1)
	}
	for l := range out {
		out[l] = choose(x[l],
			choose(y[l], choose(z[l], bit[0], bit[1]), choose(z[l], bit[2], bit[3])),
			choose(y[l], choose(z[l], bit[4], bit[5]), choose(z[l], bit[6], bit[7])))
	}
	return out
}

func (v vector) shifted(up, down uint) vector {
	for l := range v {
		v[l] = v[l] << up >> down
	}
	return v
}

// align returns the lanes of low from one on, and then the first of high.
func align(low, high vector, from int) (out vector) {
	copy(out[copy(out[:], low[from:]):], high[:])
	return out
}
