//go:build !linux && !darwin && !windows

package safefile

import (
	"io/fs"
	"math"
	"os"
)

func freeSpace(string) int64 { return math.MaxInt64 }

func tryLock(*os.File) bool { return true }

func copyOwner(*os.File, fs.FileInfo) {}

func lockRange(*os.File, int64, int64) error { return nil }
