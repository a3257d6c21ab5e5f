//go:build full

package cmd_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// BenchmarkWindow times, in the page, from a key that pans or zooms to the new
// cells being drawn, on a soup of a billion cells.
func BenchmarkWindow(b *testing.B) {
	for _, playing := range []bool{false, true} {
		b.Run(fmt.Sprint("playing=", playing), func(b *testing.B) {
			page := browse(b, serve(b, "", "life", "view", "--size", "32768", "--random", "0.5", "--no-browser").address, chromedp.EmulateViewport(1440, 900))
			if playing {
				page.do(chromedp.KeyEvent("]]]]]] "))
			}
			var times []float64
			for b.Loop() {
				times = append(times, evaluate[[]float64](page, windowLatencies)...)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*95/100], "95th-ms")
		})
	}
}

// It waits for a frame that was asked for after the key, and for its drawing.
const windowLatencies = `(async () => {
	const times = [];
	for (const key of "+ ArrowLeft + ArrowUp + ArrowRight + + + ArrowDown - - - - - -".split(" ")) {
		const start = performance.now();
		await new Promise((arrived) => {
			const observer = new PerformanceObserver((list) => {
				if (!list.getEntries().some((entry) => entry.name.includes("frame?") && entry.startTime >= start - 0.1)) return;
				observer.disconnect();
				requestAnimationFrame(arrived);
			});
			observer.observe({ type: "resource" });
			dispatchEvent(new KeyboardEvent("keydown", { key }));
		});
		times.push(performance.now() - start);
		await new Promise((done) => setTimeout(done, 100));
	}
	dispatchEvent(new KeyboardEvent("keydown", { key: "f" }));
	await new Promise((done) => setTimeout(done, 300));
	return times;
})()`
