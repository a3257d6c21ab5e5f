// Package cmd_test tries the built commands as users do.
package cmd_test

import (
	"errors"
	"log"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"lifeboard/bitgrid/lifetest"
	_ "lifeboard/cmd/internal/cli" // so that a change to the commands' code reruns the tests
)

func TestMain(m *testing.M) {
	remove, err := lifetest.Install("./life", "./playlife")
	if err != nil {
		log.Fatal(err)
	}
	defer remove()
	m.Run()
}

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
