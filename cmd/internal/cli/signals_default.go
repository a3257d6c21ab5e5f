//go:build !unix

package cli

func dieOfCtrlC()      {}
func dieOfClosedPipe() {}
