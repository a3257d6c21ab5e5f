package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector keeps garbage to a tenth of the heap, or to a few megabytes if
// that is more, unless the user has set GOGC. A large heap is nearly all cells,
// which the collector never scans or frees, and at its usual setting it would let
// as much again pile up.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		retune(0)
	}
}

// retune sets the collector's percentage, and does so again after the next collection.
func retune(percent int) {
	const leastPercent, leastGarbage, leastHeap = 10, 8 << 20, 4 << 20 // the runtime counts a smaller heap as leastHeap
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	wanted := max(leastPercent, int(100*leastGarbage/max(live[0].Value.Uint64(), leastHeap)))
	if wanted != percent {
		debug.SetGCPercent(wanted)
	}
	runtime.AddCleanup(new(*byte), retune, wanted)
}
