package main

import (
	"fmt"
	"log"
	"math"
	"strings"
)

type point struct {
	kernel        string
	workers, side int
	rate          float64
}

// points reads the lines of BenchmarkChart.
func points(results []result) (all []point) {
	for _, r := range results {
		p, text := point{rate: r.figures["Gcells/s"]}, strings.NewReplacer("/", " ", "=", " ").Replace(r.name)
		if _, err := fmt.Sscanf(text, "kernel %s workers %d side %d", &p.kernel, &p.workers, &p.side); err != nil {
			log.Fatalf("%s: %v", r.name, err)
		}
		all = append(all, p)
	}
	return all
}

// drawRates draws a line for each kernel.
func drawRates(points []point) {
	const left, right, top, bottom = 50, 590, 50, 290
	var highest float64
	for _, p := range points {
		highest = max(highest, p.rate)
	}
	step := 50 * math.Ceil(highest/400)
	first, last := float64(points[0].side), float64(points[len(points)-1].side)
	x := func(side int) float64 { return left + (right-left)*math.Log(float64(side)/first)/math.Log(last/first) }
	y := func(rate float64) float64 { return bottom - (bottom-top)*rate/(step*math.Ceil(highest/step)) }

	begin(340, fmt.Sprintf("Billions of cells a second on a soup, %d workers", points[0].workers))
	fmt.Println(`<text x="320" y="330" text-anchor="middle">side of the grid</text>`)
	for rate := 0.0; rate < highest+step; rate += step {
		fmt.Printf(`<path d="M%d %.1fH%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%.0f</text>`+"\n", left, y(rate), right, left-8, y(rate)+4, rate)
	}
	colours := []string{"#173a6b", "#2f7de1", "#c2620a"}
	for n := 0; len(points) > 0; n++ {
		var line []string
		end, colour := points[0], colours[n%len(colours)]
		for ; len(points) > 0 && points[0].kernel == end.kernel; points = points[1:] {
			end = points[0]
			line = append(line, fmt.Sprintf("%.1f,%.1f", x(end.side), y(end.rate)))
			if n == 0 {
				fmt.Printf(`<text x="%.1f" y="%d" text-anchor="middle">%d</text>`+"\n", x(end.side), bottom+18, end.side)
			}
		}
		fmt.Printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>`+"\n", strings.Join(line, " "), colour)
		fmt.Printf(`<text x="%d" y="%.1f" fill="%s">%s</text>`+"\n", right+8, y(end.rate)+4, colour, end.kernel)
	}
	fmt.Println("</svg>")
}
