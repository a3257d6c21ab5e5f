//go:build !unix && !windows

package jit

import "errors"

func mapExecutable([]byte) (address uintptr, unload func(), err error) {
	return 0, nil, errors.ErrUnsupported
}
