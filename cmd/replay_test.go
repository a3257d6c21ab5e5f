//go:build unix && compatible

package cmd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// A documented command is an indented line that runs life or playlife, with the lines that go on from it.
	documented = regexp.MustCompile(`(?m)^    (?:\$ |go run \./cmd/)?((?:(?:life|playlife|python3) |if \[.* life .*\n)(?:.*[\\|]\n)*.*)`)
	windowed   = regexp.MustCompile(`^life (view|lab)\b`)

	// The longest jobs are cut down, so that all take under a minute.
	shortened = strings.NewReplacer("0-999999", "0-999", "0-99999", "0-999", "--size 8192", "--size 512", "--seeds 1-50 ", "--seeds 1-3 ",
		"--size 2048", "--size 512", "go run ./cmd/", "", "python3 ", "/usr/bin/python3 ")

	// These may differ: timings, the algorithm that they chose, the version of a checkpoint, and what a census says below its table.
	unpromised = regexp.MustCompile(`(?m)^(Speed|Algorithm) .*|"(seconds|cells_per_second|algorithm)":[^,}]*|,[\d.]+,[\d.]+,(portable|avx2|avx512|neon),|` +
		`^#C? (lifeboard checkpoint|start|frames|checksum) .*\n|\n(It evolves in this way|Growing:|Longest-lived:)(?s:.*)`)
)

// withoutAdditions takes away what comes after the columns and the keys of release 2: in the CSV
// of "life check", with the last sentence of its message, and in the lines of "life objects --each".
func withoutAdditions(text string) string {
	for _, addition := range []string{
		`(?m)^(file,verdict,generation,message),.*()`,
		`(?m)^(\S+\.results,.*?)(?:\. [A-Z][^"]*("))?(?:,\d*){6}$`,
		`(?m)(\]),"stop":"settled",.*(\})$`,
	} {
		text = regexp.MustCompile(addition).ReplaceAllString(text, "$1$2")
	}
	return text
}

// replay runs commands in a new folder, with the programs in another first on the PATH. It returns
// what each printed, and the files that they left.
func replay(t *testing.T, commands []string, programs string) map[string]string {
	folder, results := t.TempDir(), map[string]string{}
	must(0, os.CopyFS(folder+"/testdata", os.DirFS(os.Getenv("LIFEBOARD_RELEASE")+"/testdata")))
	for i, line := range commands {
		shell := command(t.Context(), "sh", "-c", "PATH="+programs+":$PATH\n"+line)
		shell.Dir = folder
		output, err := shell.Output()
		if statusOf(err) > 1 {
			t.Errorf("%s: %v", line, err)
		}
		results[fmt.Sprintf("command %d, %s", i+1, line)] = fmt.Sprint(statusOf(err), "\n", string(output))
	}
	for _, path := range must(filepath.Glob(folder + "/*.*")) {
		results[filepath.Base(path)] = textOf(path)
	}
	return results
}

// LIFEBOARD_RELEASE is a checkout of release 2, with its commands in bin/. "make compatible" makes one.
func TestRelease2DocumentedCommandsGiveTheSameResults(t *testing.T) {
	release, count := os.Getenv("LIFEBOARD_RELEASE"), 0
	for _, page := range append(must(filepath.Glob(release+"/docs/*.md")), release+"/README.md") {
		var commands []string
		for _, match := range documented.FindAllStringSubmatch(textOf(page), -1) {
			if !windowed.MatchString(match[1]) {
				commands = append(commands, shortened.Replace(match[1]))
			}
		}
		count += len(commands)
		got := replay(t, commands, "/nonexistent")
		for name, want := range replay(t, commands, release+"/bin") {
			if unpromised.ReplaceAllString(withoutAdditions(got[name]), "") != unpromised.ReplaceAllString(want, "") {
				t.Errorf("%s: %s:\n got %.500q\nwant %.500q", filepath.Base(page), name, got[name], want)
			}
		}
	}
	if count < 30 {
		t.Errorf("only %d commands were found", count)
	}
}
