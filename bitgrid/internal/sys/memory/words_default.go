//go:build !linux

package memory

// Words allocates n words of zeros.
func Words(n int) []uint64 { return make([]uint64, n) }
