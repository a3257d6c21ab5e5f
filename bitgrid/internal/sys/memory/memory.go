// Package memory asks the operating system about memory, and for it.
package memory

import (
	"fmt"
	"math"
)

// Available returns the bytes that this process can safely give to cells, as one of some that share the machine.
func Available(processes int) int64 {
	free := min(free()/int64(processes), ownRoom(), math.MaxInt) // a 32-bit address space is the tighter limit
	return max(free-free/20-24<<20, free/4, 1)
}

// Format writes a number of bytes for people to read.
func Format(bytes int64) string {
	size, unit := float64(bytes), -1
	for ; size >= 1024; unit++ {
		size /= 1024
	}
	if unit < 0 {
		return fmt.Sprintf("%d bytes", bytes)
	}
	return fmt.Sprintf("%.4g %ciB", size, "KMGTPE"[unit])
}
