//go:build unix || windows

package jit

import (
	"errors"
	"testing"
)

func TestLoadFlushesTheInstructionCache(t *testing.T) {
	var flushed [2]uintptr
	var failure error
	flush = func(address, size uintptr) error {
		flushed = [2]uintptr{address, size}
		return errors.Join(flushInstructionCache(address, size), failure)
	}
	defer func() { flush = flushInstructionCache }()

	address, unload, err := Load(make([]byte, 100))
	if err != nil || flushed != [2]uintptr{address, 100} {
		t.Fatalf("code at %#x, flushed %#x: %v", address, flushed, err)
	}
	unload()
	failure = errors.New("refused")
	if _, _, err := Load(make([]byte, 100)); !errors.Is(err, failure) {
		t.Errorf("code that could not be flushed gave %v", err)
	}
}
