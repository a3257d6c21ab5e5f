//go:build mpi

package cluster

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// usableCores returns the cores that this thread is bound to, and those that its cpuset would
// allow it if it were not bound. The goroutine must be locked to the thread.
func usableCores() (bound, allowed coreSet) {
	var own, all, widest unix.CPUSet
	if unix.SchedGetaffinity(0, &own) != nil {
		return firstCores(runtime.NumCPU()), firstCores(runtime.NumCPU())
	}
	all.Fill()
	// The system narrows such a request to the cpuset.
	if unix.SchedSetaffinity(0, &all) != nil || unix.SchedGetaffinity(0, &widest) != nil {
		widest = own
	}
	_ = unix.SchedSetaffinity(0, &own) // it was so a moment ago
	for core := range mostCores {
		if own.IsSet(core) {
			bound[core] = 1
		}
		if widest.IsSet(core) {
			allowed[core] = 1
		}
	}
	return bound, allowed
}
