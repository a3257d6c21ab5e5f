// Chart draws the output of BenchmarkChart or of BenchmarkPeer, from standard
// input, as an SVG. "make chart" and "make peers-chart" run it.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// A result is a line of a benchmark's output.
type result struct {
	name    string             // without the function's, or the count of processors
	figures map[string]float64 // by unit
}

var resultLine = regexp.MustCompile(`^Benchmark(Chart|Peer)/(\S+?)(?:-\d+)?\s+\d+\s(.*)`)

func main() {
	var benchmark string
	var results []result
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		match := resultLine.FindStringSubmatch(lines.Text())
		if match == nil {
			continue
		}
		r, fields := result{match[2], map[string]float64{}}, strings.Fields(match[3])
		for ; len(fields) >= 2; fields = fields[2:] {
			figure, err := strconv.ParseFloat(fields[0], 64)
			if err != nil {
				log.Fatal(err)
			}
			r.figures[fields[1]] = figure
		}
		benchmark, results = match[1], append(results, r)
	}
	switch benchmark {
	case "Chart":
		drawRates(points(results))
	case "Peer":
		drawPeers(bestPeers(results))
	default:
		log.Fatal("the input has no lines of BenchmarkChart or BenchmarkPeer")
	}
}

func begin(height int, title string) {
	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 %d" font-family="sans-serif" font-size="13" fill="#333">`+"\n", height)
	fmt.Printf(`<rect width="680" height="%d" fill="#fff"/><text x="16" y="26" font-size="15">%s</text>`+"\n", height, title)
}
