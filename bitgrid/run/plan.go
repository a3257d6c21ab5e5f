package run

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/pattern"
)

// A plan is what a run has set out to do, and so what a checkpoint must keep.
type plan struct {
	schedule.Schedule
	goal          int64  // a generation
	population    int64  // at first, to know the statistics by; only with a checkpoint
	start         string // a checksum of the first generation, to know the animation by, or "none"
	stop          Stop
	maxPopulation int64
	interval      time.Duration // between checkpoints
	soup          *bitgrid.Soup
	ending        Ending // "" until the run is finished
	lateFrames    lateFrames

	step    step  // the last that has been counted
	period  int64 // that has been found
	history bitgrid.CycleHistory
}

// A step is the births and deaths that lead to a generation.
type step struct{ generation, births, deaths int64 }

// version is that of the checkpoints that are written. docs/long-runs.md describes it, and
// the earlier ones, which must all stay readable.
const version = 4

func isTree(format pattern.Format) bool {
	return strings.TrimSuffix(string(format), ".gz") == string(pattern.Macrocell)
}

// lines returns the plan as a checkpoint's comments.
func (p *plan) lines() []string {
	samples := fmt.Sprint("every ", p.Every)
	if p.PerDecade > 0 {
		samples = fmt.Sprint("per-decade ", p.PerDecade)
	}
	soup, ending, frames := "none", "none", "none"
	if p.lateFrames != (lateFrames{}) {
		frames = fmt.Sprintf("%d %08x", p.lateFrames.from, p.lateFrames.file)
	}
	if p.soup != nil {
		soup = fmt.Sprint(p.soup.Seed, p.soup.Density)
	}
	if p.ending != "" {
		ending = string(p.ending)
	}
	lines := []string{
		fmt.Sprint("lifeboard checkpoint ", version),
		fmt.Sprint("first ", p.First), fmt.Sprint("population ", p.population),
		fmt.Sprint("goal ", p.goal), "stop " + p.stop.String(), samples,
		"interval " + p.interval.String(), "soup " + soup, "ending " + ending, "start " + p.start, "frames " + frames,
	}
	if p.maxPopulation > 0 {
		lines = append(lines, fmt.Sprint("max-population ", p.maxPopulation))
	}
	if p.step.generation > 0 {
		lines = append(lines, fmt.Sprint("step ", p.step.generation, p.step.births, p.step.deaths))
	}
	switch {
	case p.ending == Cycle:
		lines = append(lines, fmt.Sprint("period ", p.period))
	case p.ending == "" && p.stop == StopCycle:
		text, _ := p.history.MarshalText() // it cannot fail
		lines = append(lines, strings.Split(string(text), "\n")...)
	}
	return lines
}

// checksum returns the line that ties the others to the universe. The cells of a
// macrocell file may be too many to hash.
func checksum(lines []string, grid *bitgrid.Grid, format pattern.Format) (string, error) {
	config, box, sum := grid.Config(), grid.Bounds(), sha256.New()
	spelling := rule.InFiles(config.Rule.String()) // as the file has it
	fmt.Fprintln(sum, strings.Join(lines, "\n"))
	var err error
	if !isTree(format) {
		fmt.Fprintln(sum, spelling, config.Edges, grid.Generation(), box.Top, box.Left, grid.Hash())
	} else {
		fmt.Fprintln(sum, spelling, config.Edges, grid.Generation(), config.Rows, config.Columns)
		err = grid.ReadTree(func(n bitgrid.Node) error {
			_, err := fmt.Fprintln(sum, n.Level, n.Cells, n.Quarters[0], n.Quarters[1], n.Quarters[2], n.Quarters[3])
			return err
		})
	}
	if _, short := errors.AsType[*bitgrid.MemoryError](err); short {
		err = fmt.Errorf("an irregular pattern takes many times its memory as an .mc checkpoint, and no more as RLE or PBM: %w", err)
	}
	return fmt.Sprintf("checksum %.16x", sum.Sum(nil)), err
}

// parsePlan reads the lines of a checkpoint of some version, and reports whether they make sense.
func parsePlan(lines []string, written int) (p plan, ok bool) {
	if written < 4 {
		lines = append(slices.Clip(lines), "start none", "frames none")
	}
	field := map[string]string{}
	for _, line := range lines {
		name, value, _ := strings.Cut(line, " ")
		field[name] = value
	}
	// Parse errors can be ignored here: at the end, the plan must give the same lines again.
	first, _ := strconv.ParseInt(field["first"], 10, 64)
	p.population, _ = strconv.ParseInt(field["population"], 10, 64)
	p.goal, _ = strconv.ParseInt(field["goal"], 10, 64)
	every, _ := strconv.ParseInt(field["every"], 10, 64)
	perDecade, _ := strconv.Atoi(field["per-decade"])
	var err error
	p.Schedule, err = schedule.New(first, every, perDecade)
	p.interval, _ = time.ParseDuration(field["interval"])
	_ = p.stop.UnmarshalText([]byte(field["stop"]))
	if field["soup"] != "none" {
		p.soup = new(bitgrid.Soup)
		_, _ = fmt.Sscan(field["soup"], &p.soup.Seed, &p.soup.Density)
	}
	p.start = field["start"]
	p.maxPopulation, _ = strconv.ParseInt(field["max-population"], 10, 64)
	_, _ = fmt.Sscan(field["step"], &p.step.generation, &p.step.births, &p.step.deaths)
	_, _ = fmt.Sscanf(field["frames"], "%d %x", &p.lateFrames.from, &p.lateFrames.file)
	if ending := Ending(field["ending"]); slices.Contains([]Ending{Limit, Static, Cycle, Population}, ending) {
		p.ending = ending
	}
	p.period, _ = strconv.ParseInt(field["period"], 10, 64)
	if i := slices.Index(lines, "stride "+field["stride"]); i >= 0 && err == nil {
		err = p.history.UnmarshalText([]byte(strings.Join(lines[i:], "\n")))
	}
	return p, err == nil && len(lines) > 0 && slices.Equal(p.lines()[1:], lines[1:]) && first >= 0 && p.interval > 0
}
