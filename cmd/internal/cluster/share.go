// Package cluster is the processes of an MPI job, as a [lifeboard/bitgrid.Cluster]. Its calls
// of MPI are behind the build tag mpi, and are built with MPI's own compiler, mpicc, as CC.
package cluster

// mostCores is how many a set of cores can name.
const mostCores = 1024

// A coreSet has, for each core of a machine, how many ranks it counts there: for one rank, 0 or 1.
type coreSet [mostCores]int32

// share returns a rank's fair number of cores, given the sum of the sets of all ranks on its
// machine. Each of its cores is split evenly among the ranks that may use that core.
func share(own, all *coreSet) int {
	const rounding = 1e-6
	var cores float64
	for core, usable := range own {
		if usable != 0 {
			cores += 1 / float64(all[core])
		}
	}
	return max(1, int(cores+rounding))
}

func firstCores(n int) (cores coreSet) {
	for core := range min(n, mostCores) {
		cores[core] = 1
	}
	return cores
}
