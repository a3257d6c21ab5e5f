//go:build unix

package jit

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func mapExecutable(code []byte) (address uintptr, unload func(), err error) {
	memory, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return 0, nil, err
	}
	copy(memory, code)
	unload = func() { _ = unix.Munmap(memory) } // it is mapped
	if err := unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		unload()
		return 0, nil, err
	}
	return uintptr(unsafe.Pointer(&memory[0])), unload, nil
}
