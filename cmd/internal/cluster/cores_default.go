//go:build mpi && !linux

package cluster

import "runtime"

// usableCores returns all cores twice, since only Linux binds ranks.
func usableCores() (bound, allowed coreSet) {
	return firstCores(runtime.NumCPU()), firstCores(runtime.NumCPU())
}
