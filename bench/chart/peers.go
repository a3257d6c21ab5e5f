package main

import (
	"fmt"
	"math"
	"strings"
)

// A bar is our speed on a job, as a multiple of a peer's.
type bar struct {
	kind, job, peer string
	ratio           float64
}

// bestPeers reads the lines of BenchmarkPeer, and keeps the least ratio of each job.
func bestPeers(results []result) (bars []bar) {
	for _, r := range results {
		kind, rest, _ := strings.Cut(r.name, "/")
		job, peer, _ := strings.Cut(rest, ":")
		next, last := bar{kind, job, peer, r.figures["ratio"]}, len(bars)-1
		switch {
		case peer == "ceiling":
		case last < 0 || bars[last].job != job:
			bars = append(bars, next)
		case next.ratio < bars[last].ratio:
			bars[last] = next
		}
	}
	return bars
}

// drawPeers draws bars on a logarithmic scale, to the left of 1 where the peer is faster.
func drawPeers(bars []bar) {
	const left, right, top, pitch = 270, 570, 44, 22
	least, most := -1.0, 1.0
	for _, b := range bars {
		least, most = min(least, math.Floor(math.Log2(b.ratio))), max(most, math.Ceil(math.Log2(b.ratio)))
	}
	x := func(ratio float64) float64 { return left + (right-left)*(math.Log2(ratio)-least)/(most-least) }
	bottom := top + pitch*len(bars)

	begin(bottom+30, "Lifeboard's speed, as a multiple of the best peer's")
	for ratio := math.Exp2(least); ratio <= math.Exp2(most); ratio *= 2 {
		fmt.Printf(`<path d="M%.1f %dV%d" stroke="#ddd"/><text x="%.1[1]f" y="%[4]d" text-anchor="middle">%g</text>`+"\n", x(ratio), top, bottom, bottom+18, ratio)
	}
	for i, b := range bars {
		y, colour := top+pitch*i, "#2f7de1"
		if i == 0 || b.kind != bars[i-1].kind {
			fmt.Printf(`<path d="M16 %dH664" stroke="#999"/><text x="16" y="%d" font-weight="bold">%s</text>`+"\n", y, y+16, b.kind)
		}
		if b.ratio < 1 {
			colour = "#c2620a"
		}
		fmt.Printf(`<text x="110" y="%d">%s</text><path d="M%.1f %dH%.1f" stroke="%s" stroke-width="14"/>`, y+16, b.job, x(1), y+11, x(b.ratio), colour)
		fmt.Printf(`<text x="%.1f" y="%d">%.2f × %s</text>`+"\n", x(max(b.ratio, 1))+6, y+16, b.ratio, b.peer)
	}
	fmt.Println("</svg>")
}
