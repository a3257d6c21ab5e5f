//go:build !linux

package memory

import "math"

func ownRoom() int64 { return math.MaxInt64 }
