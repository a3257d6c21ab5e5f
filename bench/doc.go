// Package bench measures the engine: on its own, against the logic ceiling of
// the processor, and against other programs. See docs/benchmarks.md.
package bench
