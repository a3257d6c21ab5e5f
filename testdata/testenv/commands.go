package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Install builds Go packages into a new folder, and puts that first on the PATH,
// for tests that use commands as users do. The arguments are those of "go build".
// A test must call it, and not TestMain, or its result outlives the source.
func Install(args ...string) (remove func(), err error) {
	folder, err := os.MkdirTemp("", "lifeboard")
	if err != nil {
		return nil, err
	}
	remove = func() { _ = os.RemoveAll(folder) }
	if err := build(folder, nil, args...); err != nil {
		remove()
		return nil, err
	}
	return remove, os.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// build builds commands into a folder, with more of an environment. It takes
// them from the checkout that LIFEBOARD_SOURCE names, or else from this one.
func build(folder string, environment []string, args ...string) error {
	goCommand := func(args ...string) (string, error) {
		command := exec.Command("go", args...)
		command.Dir, command.Env = os.Getenv("LIFEBOARD_SOURCE"), append(os.Environ(), environment...)
		output, err := command.CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("%v: %w\n%s", command, err, output)
		}
		return strings.TrimSpace(string(output)), nil
	}
	if _, err := goCommand(append([]string{"build", "-o", folder + string(filepath.Separator)}, args...)...); err != nil {
		return err
	}
	root, err := goCommand("list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	// Go's cache of results knows of the folders that a test reads itself, and
	// not of those that its children read.
	return fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && !strings.HasPrefix(path, "cmd") && !strings.HasPrefix(path, "bitgrid") {
			return fs.SkipDir
		}
		return err
	})
}
