package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Words allocates n words of zeros. A large allocation asks for huge pages,
// which spare page faults and address translations.
func Words(n int) []uint64 {
	words := make([]uint64, n)
	if bytes := 8 * n; bytes >= 4<<20 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), bytes), unix.MADV_HUGEPAGE) // only advice
	}
	return words
}
