//go:build !unix && !windows

package machine

import "errors"

// Load would put code in memory that can be executed.
func Load([]byte) (address uintptr, unload func(), err error) { return 0, nil, errors.ErrUnsupported }
