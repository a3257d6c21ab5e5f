package run

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// A plan is what a run has set out to do, and so what a checkpoint must keep.
type plan struct {
	first, goal int64 // generations
	population  int64 // at first, to know the statistics by; only with a checkpoint
	stop        Stop
	every       int64
	interval    time.Duration // between checkpoints
	soup        *bitgrid.Soup
	ending      Ending // "" until the run is finished
}

// untilDue returns how far the next generation is that gets a row of statistics,
// or a frame.
func (p *plan) untilDue(generation int64) int64 { return p.every - (generation-p.first)%p.every }

func (p *plan) due(generation int64) bool { return p.untilDue(generation) == p.every }

// The forms of a checkpoint's comments, which docs/long-runs.md describes. The second is
// for a macrocell file, whose cells may be too many to hash. Every form must stay readable.
const plainVersion, treeVersion = 1, 2

func versionOf(format pattern.Format) int {
	if strings.TrimSuffix(string(format), ".gz") == string(pattern.Macrocell) {
		return treeVersion
	}
	return plainVersion
}

// lines returns the plan as a checkpoint's comments.
func (p plan) lines(version int) []string {
	soup, ending := "none", "none"
	if p.soup != nil {
		soup = fmt.Sprint(p.soup.Seed, p.soup.Density)
	}
	if p.ending != "" {
		ending = string(p.ending)
	}
	return []string{
		fmt.Sprint("lifeboard checkpoint ", version),
		fmt.Sprint("first ", p.first), fmt.Sprint("population ", p.population),
		fmt.Sprint("goal ", p.goal), "stop " + p.stop.String(), fmt.Sprint("every ", p.every),
		"interval " + p.interval.String(), "soup " + soup, "ending " + ending,
	}
}

// checksum returns the line that ties the others to the universe.
func checksum(lines []string, grid *bitgrid.Grid, version int) (string, error) {
	config, box, sum := grid.Config(), grid.Bounds(), sha256.New()
	fmt.Fprintln(sum, strings.Join(lines, "\n"))
	var err error
	if version == plainVersion {
		fmt.Fprintln(sum, config.Rule, config.Edges, grid.Generation(), box.Top, box.Left, grid.Hash())
	} else {
		fmt.Fprintln(sum, config.Rule, config.Edges, grid.Generation(), config.Rows, config.Columns)
		err = grid.ReadTree(func(n bitgrid.Node) error {
			_, err := fmt.Fprintln(sum, n.Level, n.Cells, n.Quarters[0], n.Quarters[1], n.Quarters[2], n.Quarters[3])
			return err
		})
	}
	return fmt.Sprintf("checksum %.16x", sum.Sum(nil)), err
}

// parsePlan reads what lines wrote, and reports whether it makes sense.
func parsePlan(lines []string, version int) (p plan, ok bool) {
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
	return p, slices.Equal(p.lines(version), lines) && p.first >= 0 && p.every > 0 && p.interval > 0 && p.stop != StopCycle
}
