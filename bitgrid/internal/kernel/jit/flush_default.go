//go:build !windows && (!arm64 || purego)

package jit

// flushInstructionCache has nothing to do: x86 keeps its caches consistent, and no other target runs here.
func flushInstructionCache(_, _ uintptr) error { return nil }
