//go:build purego || !(amd64 || arm64)

package kernel

func vectorKernels() []*Kernel { return nil }
