// Package bench measures the engine. Its quick suite needs only Go:
//
//	go test -bench . ./bench
//
// The build tag full adds the ratios, the peers and the huge grids. See
// docs/benchmarks.md and docs/costs.md.
package bench

// An instructionSet is what a kernel's ceiling is worked out from.
type instructionSet struct {
	logicLoop func(rounds int) // does 48 logic operations a round, in 12 independent chains
	cells     float64          // in a vector
	gates     float64          // of the shortest circuit known
}
