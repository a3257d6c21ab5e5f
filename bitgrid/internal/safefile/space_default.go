//go:build !linux && !darwin && !windows

package safefile

import "math"

func freeSpace(string) int64 { return math.MaxInt64 }
