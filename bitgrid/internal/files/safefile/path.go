package safefile

import (
	"os"
	"path/filepath"
)

// standardStream returns standard output or error if path leads to the same
// file, as /dev/stdout does. What the shell has put there must stay.
func standardStream(path string) *os.File {
	file, err := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, fault := stream.Stat(); err == nil && fault == nil && os.SameFile(file, info) {
			return stream
		}
	}
	return nil
}

// resolve follows links as the system does, also to a file that is yet to be
// made. So ".." may not be cleaned away before the links ahead of it are followed.
func resolve(path string) string {
	const mostLinks = 255
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return path // writing will find what is wrong
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return path
}

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	if sameExisting(a, b) {
		return true
	}
	a, b = resolve(a), resolve(b)
	return filepath.Base(a) == filepath.Base(b) && sameExisting(filepath.Dir(a), filepath.Dir(b))
}

func sameExisting(a, b string) bool {
	aInfo, _ := os.Stat(a) // a missing file is the same as no other
	bInfo, _ := os.Stat(b)
	return os.SameFile(aInfo, bInfo)
}
