package run

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/safefile"
	"lifeboard/bitgrid/pattern"
)

// checkpointVersion is the newest form of a checkpoint's comments, which
// docs/long-runs.md describes. Every earlier form must stay readable.
const checkpointVersion = 1

// A checkpoint is a pattern file whose comments hold a plan.
type checkpoint struct {
	path   string
	format pattern.Format
	saved  time.Time
}

// newCheckpoint makes sure that a new run can keep its checkpoint at path.
func newCheckpoint(path string, config bitgrid.Config) (*checkpoint, error) {
	format, _ := pattern.FormatOf(path) // the next line catches the rest too
	if plain := pattern.Format(strings.TrimSuffix(string(format), ".gz")); plain != pattern.RLE && plain != pattern.PBM {
		return nil, fmt.Errorf("%s cannot be a checkpoint: end its name in .pbm or .rle, with or without .gz", path)
	}
	return &checkpoint{path: path, format: format}, cmp.Or(checkUnclaimed(path), format.CheckSave(path, config))
}

// checkUnclaimed makes sure that writing a file would not destroy a run.
func checkUnclaimed(path string) error {
	if head, _, err := readHead(path); err == nil && versionLine.Match(head) && unfinishedLine.Match(head) {
		return fmt.Errorf("%s holds a run that is not finished; go on with --resume, or remove it", path)
	}
	return nil
}

func (c *checkpoint) save(grid *bitgrid.Grid, p plan) error {
	lines := p.lines()
	err := c.format.Save(context.Background(), c.path, grid, append(lines, checksum(lines, grid))...)
	c.saved = time.Now()
	return err
}

func (p plan) lines() []string {
	soup, ending := "none", "none"
	if p.soup != nil {
		soup = fmt.Sprint(p.soup.Seed, p.soup.Density)
	}
	if p.ending != "" {
		ending = string(p.ending)
	}
	return []string{
		fmt.Sprint("lifeboard checkpoint ", checkpointVersion),
		fmt.Sprint("first ", p.first), fmt.Sprint("population ", p.population),
		fmt.Sprint("goal ", p.goal), "stop " + p.stop.String(), fmt.Sprint("every ", p.every),
		"interval " + p.interval.String(), "soup " + soup, "ending " + ending,
	}
}

// checksum returns the line that ties the others to the universe.
func checksum(lines []string, grid *bitgrid.Grid) string {
	config, box := grid.Config(), grid.Bounds()
	universe := fmt.Sprintln(config.Rule, config.Edges, grid.Generation(), box.Top, box.Left, grid.Hash())
	return fmt.Sprintf("checksum %.16x", sha256.Sum256([]byte(strings.Join(lines, "\n")+"\n"+universe)))
}

// parsePlan reads what lines wrote, and reports whether it makes sense.
func parsePlan(lines []string) (p plan, ok bool) {
	field := map[string]string{}
	for _, line := range lines {
		name, value, _ := strings.Cut(line, " ")
		field[name] = value
	}
	// What does not parse will not read the same at the end.
	p.first, _ = strconv.ParseInt(field["first"], 10, 64)
	p.population, _ = strconv.ParseInt(field["population"], 10, 64)
	p.goal, _ = strconv.ParseInt(field["goal"], 10, 64)
	p.every, _ = strconv.ParseInt(field["every"], 10, 64)
	p.interval, _ = time.ParseDuration(field["interval"])
	_ = p.stop.UnmarshalText([]byte(field["stop"]))
	if field["soup"] != "none" {
		p.soup = new(bitgrid.Soup)
		_, _ = fmt.Sscan(field["soup"], &p.soup.Seed, &p.soup.Density)
	}
	if ending := Ending(field["ending"]); ending == Limit || ending == Static {
		p.ending = ending
	}
	return p, slices.Equal(p.lines(), lines) && p.first >= 0 && p.every > 0 && p.interval > 0 && p.stop != StopCycle
}

// These are looked for before a file is loaded, which may take long.
var (
	versionLine    = regexp.MustCompile(`[\r\n]#C? lifeboard checkpoint (\d{1,9})\s`)
	unfinishedLine = regexp.MustCompile(`[\r\n]#C? ending none\s`)
)

// readHead returns the start of a file, unpacked, and its format if it is a checkpoint.
func readHead(path string) (head []byte, format pattern.Format, err error) {
	if info, err := os.Stat(path); err != nil {
		return nil, "", errors.Unwrap(err)
	} else if !info.Mode().IsRegular() {
		return nil, "", errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", errors.Unwrap(err)
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	var in io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		if in, err = gzip.NewReader(buffered); err != nil {
			return nil, "", errDamaged
		}
		format = ".gz"
	}
	head, _ = io.ReadAll(io.LimitReader(in, 1024)) // loading finds any fault
	if bytes.HasPrefix(head, []byte("P4")) {
		return head, pattern.PBM + format, nil
	}
	return head, pattern.RLE + format, nil
}

var errDamaged = errors.New("the checkpoint is damaged or cut short")

// Resume goes on with the run in options.Checkpoint, and keeps saving there. The
// run keeps its own Generations, Stop, Soup, Every and CheckpointEvery.
func Resume(ctx context.Context, engine bitgrid.Engine, options Options) (Summary, error) {
	path := options.Checkpoint
	fail := func(err error) (Summary, error) { return Summary{}, fmt.Errorf("cannot resume %s: %w", path, err) }
	head, format, err := readHead(path)
	if err != nil {
		return fail(err)
	}
	match := versionLine.FindSubmatch(head)
	if match == nil {
		return fail(errors.New("it is not a checkpoint, or it is damaged"))
	}
	if version, _ := strconv.Atoi(string(match[1])); version > checkpointVersion {
		return fail(fmt.Errorf("it has format version %d, and this release reads up to %d; use a later release", version, checkpointVersion))
	}

	file, err := pattern.Load(ctx, path, pattern.Options{Engine: engine})
	if _, short := errors.AsType[*bitgrid.MemoryError](err); short || err != nil && ctx.Err() != nil {
		return Summary{}, err
	} else if err != nil {
		return fail(fmt.Errorf("%w: %w", errDamaged, errors.Unwrap(err)))
	}
	grid, lines := file.Grid, file.Comments[:max(len(file.Comments)-1, 0)]
	p, ok := parsePlan(lines)
	if !ok || len(file.Warnings) > 0 || file.Comments[len(lines)] != checksum(lines, grid) || grid.Generation() < p.first || grid.Generation() > p.goal {
		return fail(fmt.Errorf("%w: it does not match its checksum", errDamaged))
	}

	options.Stop = p.stop
	if err := options.checkOutputs(grid.Config()); err != nil {
		return Summary{}, err
	}
	r := &runner{plan: p, options: options, grid: grid, from: grid.Generation()}
	if p.ending == "" {
		if leads(grid.Config()) {
			safefile.RemoveLeftovers(path)
			if options.Output != "" {
				safefile.RemoveLeftovers(options.Output)
			}
		}
		if err := format.CheckSave(path, grid.Config()); err != nil {
			return Summary{}, err
		}
		r.checkpoint = &checkpoint{path, format, time.Now()}
	}
	return r.run(ctx, true)
}
