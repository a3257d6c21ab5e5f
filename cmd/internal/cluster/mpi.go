//go:build mpi

package cluster

/*
#include <mpi.h>
#include <stdint.h>
#include <unistd.h>

// MPI's handles and constants are macros, which cgo cannot see. A failed call
// ends the job, as MPI does by default.

// Processes meet here at the end, whatever others are still waiting for.
static MPI_Comm at_exit;

// start adds up some counts over the processes of this machine. It returns whether MPI may be
// called from any thread, one at a time.
static int start(int *rank, int *size, int *on_this_machine, int32_t *counts, int n) {
	int provided;
	MPI_Comm machine;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
	MPI_Comm_rank(MPI_COMM_WORLD, rank);
	MPI_Comm_size(MPI_COMM_WORLD, size);
	MPI_Comm_dup(MPI_COMM_WORLD, &at_exit);
	MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
	MPI_Comm_size(machine, on_this_machine);
	MPI_Allreduce(MPI_IN_PLACE, counts, n, MPI_INT32_T, MPI_SUM, machine);
	MPI_Comm_free(&machine);
	return provided >= MPI_THREAD_SERIALIZED;
}

static void sum(uint64_t *values, int n) {
	MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
}

static void shift(uint64_t *out, int n_out, int to, uint64_t *in, int n_in, int from) {
	MPI_Sendrecv(out, n_out, MPI_UINT64_T, to < 0 ? MPI_PROC_NULL : to, 0,
		in, n_in, MPI_UINT64_T, from < 0 ? MPI_PROC_NULL : from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// meet returns whether all came in time, and hands the first one's flag to them.
static int meet(int *flag, int milliseconds) {
	MPI_Request all;
	int met = 0;
	MPI_Ibarrier(at_exit, &all);
	while (MPI_Test(&all, &met, MPI_STATUS_IGNORE), !met && milliseconds-- != 0)
		usleep(1000);
	if (met)
		MPI_Bcast(flag, 1, MPI_INT, 0, at_exit);
	return met;
}

static void abort_all(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

*/
import "C"

import (
	"errors"
	"runtime"
	"slices"
	"unsafe"

	"lifeboard/bitgrid"
)

// A World is this process's part in the job.
type World struct {
	rank, size, onThisMachine C.int
	cores, unboundCores       int
	threadsAllowed            bool
	inbox                     []uint64
}

// Join starts MPI. The goroutine that calls it must be the one to leave.
func Join() *World {
	runtime.LockOSThread()
	w := new(World)
	bound, allowed := usableCores()
	all := [2]coreSet{bound, allowed}
	threads := C.start(&w.rank, &w.size, &w.onThisMachine, (*C.int32_t)(unsafe.Pointer(&all)), 2*mostCores)
	w.cores, w.unboundCores, w.threadsAllowed = share(&bound, &all[0]), share(&allowed, &all[1]), threads != 0
	return w
}

// Check returns an error if the MPI library cannot serve a program with threads.
func (w *World) Check() error {
	if !w.threadsAllowed {
		return errors.New("this MPI library does not provide MPI_THREAD_SERIALIZED; use a build of MPI that supports threads")
	}
	return nil
}

// Engine returns this process's fair share of its machine.
func (w *World) Engine() bitgrid.Engine {
	return bitgrid.Engine{
		Workers:   min(runtime.GOMAXPROCS(0), w.cores),
		MaxMemory: bitgrid.AvailableMemoryEach(int(w.onThisMachine)),
		Cluster:   w,
	}
}

// UnboundCores returns the share of the cores that this process would have if no rank were bound.
func (w *World) UnboundCores() int { return w.unboundCores }

// Rank returns the number of this process.
func (w *World) Rank() int { return int(w.rank) }

// Size returns the number of processes.
func (w *World) Size() int { return int(w.size) }

func pointer(words []uint64) *C.uint64_t { return (*C.uint64_t)(unsafe.SliceData(words)) }

// Sum adds values up over all processes.
func (w *World) Sum(values []uint64) { C.sum(pointer(values), C.int(len(values))) }

// MPI counts in an int, so long messages go in pieces.
const pieceWords = 1 << 16

// Shift sends words to one process, and receives from another.
func (w *World) Shift(words []uint64, to, from int) []uint64 {
	exchange := func(out, in []uint64) {
		receiver, sender := to, from
		if len(out) == 0 {
			receiver = -1
		}
		if len(in) == 0 {
			sender = -1
		}
		C.shift(pointer(out), C.int(len(out)), C.int(receiver), pointer(in), C.int(len(in)), C.int(sender))
	}
	length := []uint64{0}
	exchange([]uint64{uint64(len(words))}, length)
	w.inbox = slices.Grow(w.inbox[:0], int(length[0]))[:length[0]]
	for out, in := words, w.inbox; len(out)+len(in) > 0; {
		sent, received := min(len(out), pieceWords), min(len(in), pieceWords)
		exchange(out[:sent], in[:received])
		out, in = out[sent:], in[received:]
	}
	return w.inbox
}

// Leave ends MPI if all other processes come to leave too. It reports whether they
// did, and if so whether the first has failed. One that has failed waits only a
// moment, since the others may be waiting for it.
func (w *World) Leave(failed bool) (together, firstFailed bool) {
	const noLimit, afterFailure = -1, 2000 // milliseconds
	flag, milliseconds := C.int(0), C.int(noLimit)
	if failed {
		flag, milliseconds = 1, afterFailure
	}
	if C.meet(&flag, milliseconds) == 0 {
		return false, false
	}
	C.MPI_Finalize()
	return true, flag != 0
}

// Abort ends every process of the job.
func (w *World) Abort(status int) { C.abort_all(C.int(status)) }
