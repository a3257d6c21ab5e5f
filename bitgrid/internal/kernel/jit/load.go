package jit

// Load puts code in memory that can be executed and not written, if the system allows that.
// It is a variable so that tests can stand in for a system that refuses.
var Load = func(code []byte) (address uintptr, unload func(), err error) {
	if address, unload, err = mapExecutable(code); err != nil {
		return 0, nil, err
	}
	if err := flush(address, uintptr(len(code))); err != nil {
		unload()
		return 0, nil, err
	}
	return address, unload, nil
}

// flush makes the processor fetch new code, and not what once was at its address. Tests replace it.
var flush = flushInstructionCache
