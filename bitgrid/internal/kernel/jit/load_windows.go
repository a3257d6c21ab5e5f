package jit

import "golang.org/x/sys/windows"

var flushProcedure = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

// flushInstructionCache is what Windows asks of any program that makes code, on every processor.
func flushInstructionCache(address, size uintptr) error {
	if ok, _, err := flushProcedure.Call(uintptr(windows.CurrentProcess()), address, size); ok == 0 {
		return err
	}
	return nil
}

func mapExecutable(code []byte) (address uintptr, unload func(), err error) {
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
