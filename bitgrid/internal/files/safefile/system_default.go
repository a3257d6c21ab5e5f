//go:build !linux && !darwin && !windows

package safefile

import (
	"errors"
	"io/fs"
	"math"
	"os"
)

func freeSpace(string) int64 { return math.MaxInt64 }

func systemLock(*os.File) error { return errors.ErrUnsupported }

func systemUnlock(*os.File) {}

func copyOwner(*os.File, fs.FileInfo) {}

func lockRange(*os.File, int64, int64) error { return nil }
