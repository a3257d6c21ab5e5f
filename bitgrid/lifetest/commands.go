package lifetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Install builds Go packages into a new folder, and puts that first on the PATH,
// for tests that use commands as users do. The arguments are those of "go build".
func Install(args ...string) (remove func(), err error) {
	folder, err := os.MkdirTemp("", "lifeboard")
	if err != nil {
		return nil, err
	}
	remove = func() { _ = os.RemoveAll(folder) }
	build := exec.Command("go", append([]string{"build", "-o", folder + string(filepath.Separator)}, args...)...)
	if output, err := build.CombinedOutput(); err != nil {
		remove()
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}
	return remove, os.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
}
