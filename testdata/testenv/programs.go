package testenv

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Need returns the path of a program that a test needs, or calls [Lack].
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Lack(t, program)
	}
	return path
}

// Lack ends a test that needs something that is not installed. The test is
// skipped, or fails where LIFEBOARD_NO_SKIP is set.
func Lack(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("LIFEBOARD_NO_SKIP") != "" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed", what)
}

var gollyCount = regexp.MustCompile(`(?m)^([\d,]+): ([\d,]+)$`)

// Golly runs Golly's bgolly on a file up to a generation, counted from 0 and not
// from the file's own, and returns the population there. The flags go to bgolly:
// "-o x.rle" saves the cells, cropped, and "-h -o x.mc" keeps their place too.
func Golly(t testing.TB, file string, generation int64, flags ...string) (population int64) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	args := append([]string{"-m", strconv.FormatInt(generation, 10)}, flags...)
	output, err := exec.CommandContext(ctx, Need(t, "bgolly"), append(args, file)...).CombinedOutput()
	// bgolly often reports an error with status 0, so only its last count is proof.
	counts := gollyCount.FindAllStringSubmatch(strings.ReplaceAll(string(output), ",", ""), -1)
	if err != nil || len(counts) == 0 || counts[len(counts)-1][1] != args[1] {
		t.Fatalf("bgolly %v %s: %v\n%.2000s", args, file, err, output)
	}
	if population, err = strconv.ParseInt(counts[len(counts)-1][2], 10, 64); err != nil {
		t.Fatal(err)
	}
	return population
}
