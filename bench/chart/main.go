// Chart draws the output of BenchmarkChart, from standard input, as an SVG: a line
// for each kernel. "make chart" runs it.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math"
	"os"
	"strings"
)

type point struct {
	kernel        string
	workers, side int
	rate          float64
}

func main() {
	var points []point
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var p point
		text := strings.NewReplacer("/", " ", "=", " ").Replace(lines.Text())
		fields := strings.Fields(text)
		if _, err := fmt.Sscanf(text, "BenchmarkChart kernel %s workers %d side %d", &p.kernel, &p.workers, &p.side); err != nil {
			continue
		}
		if _, err := fmt.Sscan(fields[len(fields)-3], &p.rate); err != nil {
			log.Fatalf("no rate in %q", lines.Text())
		}
		points = append(points, p)
	}
	if len(points) == 0 {
		log.Fatal("the input has no lines of BenchmarkChart")
	}
	draw(points)
}

func draw(points []point) {
	const left, right, top, bottom = 50, 590, 50, 290
	var highest float64
	for _, p := range points {
		highest = max(highest, p.rate)
	}
	step := 50 * math.Ceil(highest/400)
	first, last := float64(points[0].side), float64(points[len(points)-1].side)
	x := func(side int) float64 { return left + (right-left)*math.Log(float64(side)/first)/math.Log(last/first) }
	y := func(rate float64) float64 { return bottom - (bottom-top)*rate/(step*math.Ceil(highest/step)) }

	fmt.Println(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 340" font-family="sans-serif" font-size="13" fill="#333">`)
	fmt.Println(`<rect width="680" height="340" fill="#fff"/>`)
	fmt.Printf(`<text x="16" y="26" font-size="15">Billions of cells a second on a soup, %d workers</text>`+"\n", points[0].workers)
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
