//go:build !amd64

package bench

var instructionSets map[string]instructionSet
