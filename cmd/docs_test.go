//go:build unix

package cmd_test

import (
	"lifeboard/testdata/testenv"

	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAnotherModuleCanFollowTheRecipe(t *testing.T) {
	page, folder := textOf("../docs/library.md"), t.TempDir()
	recipe := regexp.MustCompile(`(?m)(^    go .*\n)+`).FindString(page)
	program := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(page)[1]
	must(0, os.WriteFile(filepath.Join(folder, "main.go"), []byte(program), 0o600))
	shell := command(t.Context(), testenv.Need(t, "sh"), "-ec", strings.ReplaceAll(recipe, "PATH", must(filepath.Abs(".."))))
	shell.Dir = folder
	if output, err := shell.CombinedOutput(); err != nil || !strings.HasSuffix(string(output), "\n633\n") {
		t.Errorf("%s%v: %s", recipe, err, output)
	}
}

func TestTheVersionOfAPlainBuildIsItsCommit(t *testing.T) {
	commit, err := command(t.Context(), testenv.Need(t, "git"), "rev-parse", "HEAD").Output()
	if err != nil {
		testenv.Lack(t, "the history")
	}
	life := filepath.Join(t.TempDir(), "life")
	must(command(t.Context(), "go", "build", "-buildvcs=true", "-o", life, "./life").Output()) // whatever GOFLAGS says
	if version := outputOf(life, "--version"); !strings.HasPrefix(version, "life "+string(commit[:7])) {
		t.Errorf("it is %s", version)
	}
}
