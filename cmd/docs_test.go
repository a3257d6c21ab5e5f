//go:build unix

package cmd_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lifeboard/bitgrid/lifetest"
)

func TestAnotherModuleCanFollowTheRecipe(t *testing.T) {
	page, folder := textOf("../docs/library.md"), t.TempDir()
	recipe := regexp.MustCompile(`(?m)(^    go .*\n)+`).FindString(page)
	program := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(page)[1]
	must(0, os.WriteFile(filepath.Join(folder, "main.go"), []byte(program), 0o600))
	shell := command(t.Context(), lifetest.Need(t, "sh"), "-ec", strings.ReplaceAll(recipe, "PATH", must(filepath.Abs(".."))))
	shell.Dir = folder
	if output, err := shell.CombinedOutput(); err != nil || !strings.HasSuffix(string(output), "\n633\n") {
		t.Errorf("%s%v: %s", recipe, err, output)
	}
}

// These cannot be run here, and go wrong without their flags.
func TestTheDocsLinesForOtherMachinesHaveTheirFlags(t *testing.T) {
	docs := textOf("../docs/mpi.md") + textOf("../docs/window.md")
	for program, flags := range map[string]string{"mpirun": "--bind-to none", "srun": "--mpi=pmix --kill-on-bad-exit", "ssh": " -t "} {
		if line := regexp.MustCompile(`(?m)^    ` + program + ` .*`).FindString(docs); !strings.Contains(line, flags) {
			t.Errorf("%q lacks %s", line, flags)
		}
	}
}

func TestTheVersionOfAPlainBuildIsItsCommit(t *testing.T) {
	commit, err := command(t.Context(), lifetest.Need(t, "git"), "rev-parse", "HEAD").Output()
	if err != nil {
		lifetest.Lack(t, "the history")
	}
	life := filepath.Join(t.TempDir(), "life")
	must(command(t.Context(), "go", "build", "-buildvcs=true", "-o", life, "./life").Output()) // whatever GOFLAGS says
	if version := outputOf(life, "--version"); !strings.HasPrefix(version, "life "+string(commit[:7])) {
		t.Errorf("it is %s", version)
	}
}
