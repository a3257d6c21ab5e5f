//go:build unix

package cmd_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"
)

// These are the flags, keys, columns and statuses in the docs of release 2, on which
// "make compatible" runs them too. To change one takes an upgrade step in CHANGELOG.md.

const (
	sizeFlags   = "--size=9 --size=9x8 --max-memory=8GiB --max-memory=512M "
	ruleFlags   = "--pattern=acorn --rule=B36/S23 --rule=23/3:T9,8 --edges=hard --edges=torus --edges=open "
	sourceFlags = sizeFlags + ruleFlags + "--random=0.5 --seed=7 --workers=2 --kernel=auto --kernel=portable --kernel=avx2 --kernel=avx512 --kernel=neon " +
		"--algorithm=auto --algorithm=tiles --algorithm=hashlife "
	limitFlags = sourceFlags + "-n5 --generations=5 --stop=static --stop=cycle --stop=never --json --no-hash " +
		"-n1e9 -n2^30 -n1,000 -n1_000 --stats=a.csv --every=2 --per-decade=10 --progress=60s --progress=60 "
	jobFlags    = limitFlags + "-oa.rle --output=a.rle --checkpoint=a.pbm --checkpoint-every=1h --resume=a.pbm --frames=- --crop=-1,2,3,4"
	windowFlags = "--port=8080 --no-browser "

	summaryKeys = "rows:number columns:number rule:text edges:text generation:number population:number stop:text hash:text " +
		"seconds:number cells_per_second:number kernel:text workers:number algorithm:text"
	summaryColumns = "rows,columns,top,left,rule,edges,generation,population,stop,period,hash,seconds,cells_per_second,kernel,workers,error"
)

// flagLines returns arguments that succeed only while each flag takes its value,
// or none.
func flagLines(flags string) []string {
	valued := func(flag string) bool { return strings.Contains(flag, "=") || flag[1] != '-' && len(flag) > 2 }
	lines := []string{"--help"}
	for flag := range strings.FieldsSeq(flags + " -h") {
		if valued(flag) {
			lines[0] = flag + " " + lines[0]
		} else {
			lines = append(lines, flag+" --help")
		}
	}
	return lines
}

func TestRelease2Flags(t *testing.T) {
	for name, flags := range map[string]string{
		"life":          "--version -v",
		"life run":      jobFlags,
		"life batch":    limitFlags + "--seeds=3,7,20-29 --csv --random=0.1,0.2 --rules=Life,B36/S23",
		"life objects":  sourceFlags + "-n5 --generations=5 --seeds=1-9 --catagolue=root --csv --json --each --progress=60s",
		"life rules":    "",
		"life view":     sourceFlags + windowFlags,
		"life lab":      windowFlags + "--delay=50ms",
		"life patterns": "--objects",
		"life convert":  sizeFlags + ruleFlags + "--format=rle --format=init --format=cells --format=pbm --format=rle.gz --format=mc --format=npy --crop=1,2,3,4",
		"life check":    sizeFlags + "-n5 --generations=5 --stop=never --csv",
		"playlife":      sizeFlags + windowFlags + "--stop=never --compact --no-repeat --version -v",
	} {
		for _, line := range flagLines(flags) {
			if output, err := command(t.Context(), strings.Fields(name+" "+line)...).CombinedOutput(); err != nil || !strings.Contains(string(output), "Usage:\n  "+name) {
				t.Errorf("%s %s: %v\n%s", name, line, err, output)
			}
		}
	}
}

// hasKeys checks a JSON object for keys, each with the kind of its value.
func hasKeys(t *testing.T, text, keys string) {
	t.Helper()
	var object map[string]any
	must(0, json.Unmarshal([]byte(text), &object))
	kinds := map[string]string{"float64": "number", "string": "text", "bool": "truth", "[]interface {}": "list", "map[string]interface {}": "object"}
	for key := range strings.FieldsSeq(keys) {
		if name, kind, _ := strings.Cut(key, ":"); kinds[fmt.Sprintf("%T", object[name])] != kind {
			t.Errorf("there is no %s in %s", key, text)
		}
	}
}

func TestRelease2KeysAndColumns(t *testing.T) {
	const soup, tooLarge = "--size 9 --random 0.5 -n 1", "--size 50 --random 0.5 --edges open --rule B2/S -n 9999 --max-memory 1M"
	printed := func(args string) string {
		output, _ := command(t.Context(), strings.Fields("life "+args)...).Output() // some fail, and say so there
		return string(output)
	}
	for args, keys := range map[string]string{
		"run --json " + soup:                              summaryKeys + " seed:number density:number",
		"run --json --pattern diehard -n 200":             summaryKeys + " top:number left:number period:number",
		"batch " + soup:                                   summaryKeys + " seed:number density:number",
		"batch ../testdata/simple.init -n 9 --stop cycle": summaryKeys + " file:text period:number",
		"batch missing -n 1":                              "file:text error:text",
		"batch " + tooLarge:                               "seed:number error:text",
		"objects --json --pattern glider":                 "universes:number unsettled:list lifespan:number objects:list",
		"objects --json --pattern gosper-gun -n 99":       "standing_alone:list",
		"objects --each --catagolue root":                 "seed:number objects:list",
		"objects --each missing":                          "file:text error:text",
	} {
		hasKeys(t, printed(args), keys)
	}
	for args, columns := range map[string]string{
		"batch --csv " + soup:                              "seed,density," + summaryColumns,
		"batch --csv ../testdata/simple.init -n 1":         "file," + summaryColumns,
		"run --stats /dev/stdout " + soup:                  "generation,population",
		"batch --stats /dev/stdout " + soup:                "seed,density,rule,generation,population",
		"objects --csv --pattern glider":                   "apgcode,count,period,first,name,moves,speed,wall,wraps",
		"check ../testdata/simple.init missing -n 1 --csv": "file,verdict,generation,message",
	} {
		header, _, _ := strings.Cut(printed(args), "\n")
		if !strings.HasPrefix(header+",", columns+",") {
			t.Errorf("%s has the columns %s", args, header)
		}
	}
}

func TestRelease2Statuses(t *testing.T) {
	for line, want := range map[string]int{
		"life run simple.init -n 1": 0, "life run missing -n 1": 1, "life run simple.init": 2, "life walk": 2,
		"life run simple.init -n 1 -o missing/a.rle": 1, "life run --size 9000 --random 1 -n 1 --max-memory 1M": 1, "life run --resume simple.init": 1,
		"life batch simple.init -n 1": 0, "life batch simple.init missing -n 1": 1, "life batch -n 1": 2,
		"life convert simple.init - --format rle": 0, "life convert missing - --format rle": 1, "life convert simple.init -": 2,
		"life check simple.init simple.results -n 5": 0, "life check simple.init simple.results -n 6": 1, "life check simple.init missing -n 5": 2,
		"life objects simple.init": 0, "life objects missing": 1, "life objects": 2, "life rules": 0,
		"life view missing": 1, "life view --seed 1": 2, "life lab 1": 2, "life patterns": 0, "life completion bash": 0,
		"playlife simple.init 1 Text": 0, "playlife missing 1 Text": 1, "playlife simple.init 1": 2,
	} {
		life := command(t.Context(), strings.Fields(line)...)
		life.Dir = "../testdata"
		if got := statusOf(life.Run()); got != want {
			t.Errorf("%s has status %d, want %d", line, got, want)
		}
	}
	for signal, want := range map[syscall.Signal]int{syscall.SIGHUP: 129, syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		life, out := startRun(t, "--size", "4000", "--random", "0.5", "-n", "1000000000")
		must(0, life.Process.Signal(signal))
		if got := statusOf(life.Wait()); got != want || !strings.Contains(out.String(), `"stop":"interrupted"`) {
			t.Errorf("%v: status %d and %s", signal, got, out)
		}
	}
}
