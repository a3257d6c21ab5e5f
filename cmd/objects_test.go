//go:build unix

package cmd_test

import (
	"lifeboard/testdata/testenv"

	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"syscall"
	"testing"
)

type census struct {
	Universes, Lifespan int
	Objects             []struct {
		Apgcode string
		Count   int
	}
	NextSeed *int `json:"next_seed"`
}

func censusOf(args ...string) (c census) {
	must(0, json.Unmarshal([]byte(outputOf(append([]string{"life", "objects", "--json"}, args...)...)), &c))
	return c
}

func TestACensusAgreesWithApgsearch(t *testing.T) {
	// These are the late collisions in two soups, which docs/objects.md explains.
	off := map[string]int{"xq4_153": 2, "xs5_253": 1, "xs6_356": 1, "xs6_696": 1, "xs8_6996": -1}
	for _, o := range censusOf("--catagolue", "lifeboard", "--seeds", "0-9999").Objects {
		off[o.Apgcode] += o.Count
	}
	for line := range strings.Lines(textOf("../testdata/census-10000.tsv")) {
		var code string
		var count int
		if _, err := fmt.Sscan(line, &code, &count); err == nil {
			off[code] -= count
		}
	}
	for code, by := range off {
		if by != 0 {
			t.Errorf("%s is off by %d", code, by)
		}
	}
}

func TestGollysPatternsHaveTheirKnownLifespans(t *testing.T) {
	// The collections have objects in many pieces, side by side with others of other periods.
	for name, want := range map[string]int{"Methuselahs/blom": 23314, "Spaceships/smallest-low-period": 0, "Oscillators/unique-high-period": 0} {
		file := "/usr/share/golly/Patterns/Life/" + name + ".rle"
		if _, err := os.Stat(file); err != nil {
			testenv.Lack(t, file)
		}
		if got := censusOf(file); got.Lifespan != want || len(got.Objects) == 0 {
			t.Errorf("%s is %v", name, got)
		}
	}
}

func TestAnInterruptedCensusHasTheTotalsUpToTheNextSeed(t *testing.T) {
	var out bytes.Buffer
	life := command(t.Context(), strings.Fields("life objects --catagolue a --seeds 7,100-1000000000 --json --progress 20ms")...)
	life.Stdout = &out
	progress := bufio.NewReader(must(life.StderrPipe()))
	must(0, life.Start())
	for range 2 {
		must(progress.ReadString('\n'))
	}
	must(0, life.Process.Signal(syscall.SIGTERM))
	said, status := string(must(io.ReadAll(progress))), statusOf(life.Wait())
	var got census
	must(0, json.Unmarshal(out.Bytes(), &got))
	next := *got.NextSeed
	got.NextSeed = nil
	if want := censusOf("--catagolue", "a", "--seeds", fmt.Sprint("7,100-", next-1)); status != 143 || !reflect.DeepEqual(got, want) || !strings.Contains(said, fmt.Sprint("next seed is ", next)) {
		t.Errorf("status %d, %s%v, but unbroken %v", status, said, got, want)
	}
}
