// Package splitmix is the generator SplitMix64, from which soups and hashes are made.
package splitmix

// Gamma is the generator's increment.
const Gamma = 0x9e3779b97f4a7c15

// Mix is the generator's output function.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
