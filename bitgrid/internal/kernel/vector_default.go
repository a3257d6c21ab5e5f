//go:build purego || !(amd64 || arm64)

package kernel

func vectorKernels() []*Kernel { return nil }

// No kernel here has a target to compile for.
func stepCompiled(*compiled, *Window, int)                 { panic("unreachable") }
func stepBlockCompiled(*compiled, *uint64, int, int, uint) { panic("unreachable") }
