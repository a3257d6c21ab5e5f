// Package cmd_test tries the built commands as users do.
package cmd_test

import (
	"lifeboard/testdata/testenv"

	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	uninstall = func() {}
	install   = sync.OnceFunc(func() { uninstall = must(testenv.Install("lifeboard/cmd/life", "lifeboard/cmd/playlife")) })
)

func TestMain(m *testing.M) {
	m.Run()
	uninstall()
}

// command prepares a program, with life and playlife on its PATH and no terminal.
func command(ctx context.Context, args ...string) *exec.Cmd {
	install()
	prepared := exec.CommandContext(ctx, args[0], args[1:]...)
	prepared.SysProcAttr = ownSession()
	return prepared
}

func TestAChangeToACommandOutdatesTheCachedResults(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log") // of what a cached result depends on
	must(command(t.Context(), os.Args[0], "-test.run=TestScripts/check", "-test.testlogfile="+log).Output())
	for _, folder := range []string{"life", "playlife", "internal/viewer/page", "../bitgrid/run"} {
		if !strings.Contains(textOf(log), "open "+must(filepath.Abs(folder))+"\n") {
			t.Errorf("the results do not depend on %s", folder)
		}
	}
}

func textOf(path string) string { return string(must(os.ReadFile(path))) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return must(0, err)
}

func TestScripts(t *testing.T) {
	install()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", must(filepath.Abs("../testdata")))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "status N command" runs a command that must exit with status N.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := statusOf(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
					ts.Fatalf("the status is %d", got)
				}
			},
		},
	})
}
