package testenv

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// BuildMPI builds life-mpi for a test. It returns a function that prepares a job
// of some ranks on this machine: its arguments are any of mpirun's, the word
// "life-mpi", and those of that command.
func BuildMPI(t testing.TB) func(ranks int, args ...string) *exec.Cmd {
	t.Helper()
	mpirun, folder := Need(t, "mpirun"), t.TempDir()
	if err := build(folder, []string{"CGO_ENABLED=1", "CC=" + Need(t, "mpicc")}, "-tags", "mpi", "lifeboard/cmd/life-mpi"); err != nil {
		t.Fatal(err)
	}
	return func(ranks int, args ...string) *exec.Cmd {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
		t.Cleanup(cancel)
		job := exec.CommandContext(ctx, mpirun, append([]string{"--oversubscribe", "-np", strconv.Itoa(ranks)}, args...)...)
		job.Env = append(os.Environ(), "PATH="+folder+string(filepath.ListSeparator)+os.Getenv("PATH"),
			"OMPI_MCA_btl=self,vader", "OMPI_MCA_pml=ob1", "OMPI_MCA_oob_tcp_if_include=lo", "OMPI_MCA_btl_tcp_if_include=lo")
		if os.Geteuid() == 0 {
			job.Env = append(job.Env, "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")
		}
		return job
	}
}
