//go:build (amd64 || arm64) && !purego

package kernel

// These call the sweeps that package jit has made, with the registers that it describes.

//go:noescape
func stepCompiled(c *compiled, w *Window, toLast int)

//go:noescape
func stepBlockCompiled(c *compiled, block *uint64, toLast, generations int, wrap uint)

var _ = [1]bool{}[frameBytes-8192] // the size in the assembly
