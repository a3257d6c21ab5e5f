package main

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
)

// A point is the rates that were measured for one size.
type point struct {
	chart, kernel string
	columns       int
	rates         []float64
}

func (p point) median() float64 { return slices.Sorted(slices.Values(p.rates))[len(p.rates)/2] }

// points reads the lines of any number of runs of BenchmarkChart.
func points(results []result) (all []point) {
	index := map[string]int{}
	for _, r := range results {
		if _, known := index[r.name]; !known {
			p, rows, text := point{}, 0, strings.NewReplacer("/", " ", "=", " ").Replace(r.name)
			if _, err := fmt.Sscanf(text, "%s kernel %s rows %d columns %d", &p.chart, &p.kernel, &rows, &p.columns); err != nil {
				log.Fatalf("%s: %v", r.name, err)
			}
			index[r.name], all = len(all), append(all, p)
		}
		p := &all[index[r.name]]
		p.rates = append(p.rates, r.figures["Gcells/s"])
	}
	return all
}

// drawRates draws the squares above the shapes.
func drawRates(points []point) {
	begin(610, "Billions of cells a second on a soup, one worker")
	for i, axis := range [][2]string{{"squares", "side of a square grid"}, {"shapes", "columns of a grid of 32 million cells"}} {
		drawLines(slices.DeleteFunc(slices.Clone(points), func(p point) bool { return p.chart != axis[0] }), 50+280*i, axis[1])
	}
	fmt.Println("</svg>")
}

// drawLines draws a line for each kernel.
func drawLines(points []point, top int, axis string) {
	const left, right, height = 50, 590, 210
	var highest float64
	for _, p := range points {
		highest = max(highest, p.median())
	}
	step, bottom := 50*math.Ceil(highest/400), top+height
	first, last := points[0].columns, points[len(points)-1].columns
	x := func(columns int) float64 {
		return left + (right-left)*math.Log(float64(columns)/float64(first))/math.Log(float64(last)/float64(first))
	}
	y := func(rate float64) float64 { return float64(bottom) - height*rate/(step*math.Ceil(highest/step)) }

	fmt.Printf(`<text x="320" y="%d" text-anchor="middle">%s</text>`+"\n", bottom+40, axis)
	for rate := 0.0; rate < highest+step; rate += step {
		fmt.Printf(`<path d="M%d %.1fH%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%.0f</text>`+"\n", left, y(rate), right, left-8, y(rate)+4, rate)
	}
	for columns := first; columns <= last; columns *= 4 {
		fmt.Printf(`<text x="%.1f" y="%d" text-anchor="middle">%d</text>`+"\n", x(columns), bottom+18, columns)
	}
	colours := []string{"#173a6b", "#2f7de1", "#c2620a"}
	for n := 0; len(points) > 0; n++ {
		var line []string
		end, colour := points[0], colours[n%len(colours)]
		for ; len(points) > 0 && points[0].kernel == end.kernel; points = points[1:] {
			end = points[0]
			line = append(line, fmt.Sprintf("%.1f,%.1f", x(end.columns), y(end.median())))
			fmt.Printf(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"><title>%d: %.0f</title></circle>`+"\n", x(end.columns), y(end.median()), colour, end.columns, end.median())
		}
		fmt.Printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", strings.Join(line, " "), colour)
		fmt.Printf(`<text x="%d" y="%.1f" fill="%s">%s</text>`+"\n", right+8, y(end.median())+4, colour, end.kernel)
	}
}
