package cmd_test

import (
	"lifeboard/testdata/testenv"

	"os"
	"path/filepath"
	"strings"
	"testing"
)

// numpy returns a Python that has NumPy. The system's may be hidden behind another.
func numpy(t *testing.T) string {
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if command(t.Context(), python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	testenv.Lack(t, "NumPy")
	return ""
}

func TestNumPyAndLifeReadEachOthersArrays(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"arrays.py", "stacks.py"} {
		script := command(t.Context(), numpy(t), must(filepath.Abs("testdata/"+name)))
		script.Dir = t.TempDir()
		if output, err := script.CombinedOutput(); err != nil {
			t.Errorf("%s: %v: %s", name, err, output)
		}
	}
}

func TestFFmpegReadsFramesAndGIFs(t *testing.T) {
	t.Parallel()
	ffmpeg, folder := testenv.Need(t, "ffmpeg"), t.TempDir()
	life := command(t.Context(), "life", "run", "../testdata/grading-test.init", "-n", "200", "--frames", "-", "-o", filepath.Join(folder, "a.gif"), "-o", filepath.Join(folder, "a.png"))
	must(0, os.WriteFile(filepath.Join(folder, "frames"), must(life.Output()), 0o600))
	pixels := func(args ...string) string {
		decode := command(t.Context(), append(append([]string{ffmpeg, "-v", "error"}, args...), "-vsync", "passthrough", "-f", "rawvideo", "-")...)
		decode.Dir = folder
		return string(must(decode.Output()))
	}

	var want strings.Builder
	for line := range strings.Lines(textOf("../testdata/grading-test.results")) {
		if !strings.HasPrefix(line, "Generation") {
			want.WriteString(strings.NewReplacer("+", "\x00", "-", "\xff", "\n", "").Replace(line))
		}
	}
	if got := pixels("-f", "pbm_pipe", "-i", "frames", "-pix_fmt", "gray"); got != want.String() {
		t.Errorf("the frames have %d pixels, want %d, or they differ", len(got), want.Len())
	}

	last, still := pixels("-i", "a.gif", "-vf", "select=eq(n\\,200)", "-pix_fmt", "rgb24"), pixels("-i", "a.png", "-pix_fmt", "rgb24")
	if plot := len(still) * 3 / 4; len(last) != len(still) || last[:plot] != still[:plot] {
		t.Error("the GIF does not end with the PNG")
	}
}
