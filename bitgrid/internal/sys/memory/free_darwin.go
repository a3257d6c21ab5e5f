package memory

import (
	"math"

	"golang.org/x/sys/unix"
)

// macOS keeps almost nothing free, so this is a share of the whole.
func free() int64 {
	total, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return math.MaxInt64
	}
	return int64(total / 4 * 3)
}
