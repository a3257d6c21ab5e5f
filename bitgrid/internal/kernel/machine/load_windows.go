package machine

import "golang.org/x/sys/windows"

// Load puts code in memory that can be executed and not written, if the system allows that.
func Load(code []byte) (address uintptr, unload func(), err error) {
	size := uintptr(len(code))
	if address, err = windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE); err != nil {
		return 0, nil, err
	}
	unload = func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) } // it is allocated
	if err = windows.WriteProcessMemory(windows.CurrentProcess(), address, &code[0], size, nil); err == nil {
		err = windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, new(uint32))
	}
	if err != nil {
		unload()
		return 0, nil, err
	}
	return address, unload, nil
}
