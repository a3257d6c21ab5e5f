package run

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifeboard/bitgrid"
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

// checkpointVersion is the newest form of a checkpoint's comments, which
// docs/long-runs.md describes. Every earlier form must stay readable.
const checkpointVersion = 1

// lines returns the plan as a checkpoint's comments.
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
