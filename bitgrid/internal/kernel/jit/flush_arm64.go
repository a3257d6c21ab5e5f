//go:build !windows && !purego

package jit

// flushInstructionCache does what Arm's manual asks after instructions have been written as data.
func flushInstructionCache(address, size uintptr) error {
	syncCaches(address, address+size)
	return nil
}

// syncCaches writes back the data cache, and then invalidates the instruction cache, for a range
// that is not empty.
func syncCaches(start, end uintptr)
