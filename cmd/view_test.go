package cmd_test

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lifeboard/bitgrid/lifetest"
)

func pentomino() *lifetest.Universe {
	u := lifetest.New(20, 30)
	u.Draw(9, 14, "-++", "++-", "-+-")
	return u
}

func (p *tab) generation() (generation int64) {
	must(fmt.Sscan(strings.ReplaceAll(p.text("generation"), ",", ""), &generation))
	return generation
}

// download presses Save, and returns the file.
func (p *tab) download() string { p.Helper(); return p.downloadBy("save") }

func (p *tab) downloadBy(button string) string {
	p.Helper()
	folder := p.TempDir()
	must(chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	p.press(button)
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if files := must(filepath.Glob(filepath.Join(folder, "generation-*.*[^d]"))); len(files) > 0 && must(os.Stat(files[0])).Size() > 0 { // and not a .crdownload
			return files[0]
		}
	}
	p.Fatal("nothing was saved")
	return ""
}

func outputOf(args ...string) string {
	return string(must(command(context.Background(), args...).Output()))
}

func TestEveryControlOfTheView(t *testing.T) {
	view := serve(t, "", "life", "view", "--pattern", "r-pentomino", "--size", "20x30", "--no-browser")
	page := browse(t, view.address)
	u := pentomino()
	middle := page.shows(0, u).middles(u)
	page.press("step")
	page.do(chromedp.KeyEvent("n"))
	page.shows(2, stepped(u, 2))

	page.press("play")
	page.waitFor(`text("generation") > 4 && text("play") == "Pause"`)
	page.reload()
	page.waitFor(`text("generation") > 8 && text("play") == "Pause"`)
	page.do(chromedp.KeyEvent(" "))
	page.waitFor(`text("play") == "Play"`)
	reached := page.generation()
	page.shows(reached, stepped(pentomino(), int(reached)))
	if points := evaluate[int64](page, `chart.querySelector("polyline").points.length`); points != min(reached+1, 240) {
		t.Errorf("the chart has %d points at generation %d", points, reached)
	}

	page.press("reset")
	page.shows(0, pentomino())
	page.do(chromedp.KeyEvent("u"))
	page.shows(reached, stepped(pentomino(), int(reached)))
	page.press("clear")
	u = lifetest.New(20, 30)
	page.shows(0, u)
	page.drag(middle(2, 3), middle(2, 8), middle(5, 8))
	page.click(middle(2, 4))
	page.click(middle(19, 29))
	u.Draw(2, 3, "+-++++", "-----+", "-----+", "-----+")
	u.Draw(19, 29, "+")
	page.shows(0, u)
	page.drag(middle(5, 8), middle(3, 8)) // from a live cell, it erases
	page.do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.ArrowLeft, chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent(kb.Enter))
	u.Cells[3][8], u.Cells[4][8], u.Cells[5][8], u.Cells[10][14] = false, false, false, true
	page.shows(0, u)
	page.press("step")
	page.waitFor(`text("generation") == 1`)
	page.press("reset") // to what was drawn
	page.shows(0, u)

	page.do(chromedp.KeyEvent("mcn"), chromedp.Click("button[value=beacon]")) // in the menu, keys are no shortcuts
	page.waitFor(`text("title") == "beacon"`)
	page.press("undo")
	page.waitFor(`text("title") == "Lifeboard"`)
	page.shows(0, u)
	page.press("pattern")
	page.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	page.waitFor(`text("title") == "expander"`)
	u = lifetest.New(20, 30)
	u.Draw(8, 14, "-+-", "+++", "+-+", "-+-")
	page.shows(0, u)
	page.do(chromedp.KeyEvent("["))
	page.waitFor(`text("rate") == "5/s"`)
	page.do(chromedp.SendKeys("#speed", kb.End))
	page.waitFor(`text("rate") == "fastest"`)
	page.press("play")
	page.waitFor(`text("message").includes("Nothing changes") && text("play") == "Play"`)
	page.shows(17, stepped(u, 17))

	if summary := outputOf("life", "run", page.download(), "-n", "0", "--json"); !regexp.MustCompile(`"rows":20,"columns":30,.*"generation":17,"population":24,`).MatchString(summary) {
		t.Errorf("the saved file gives %s", summary)
	}
	page.press("keys")
	page.waitFor(`shortcuts.open`)
	page.do(chromedp.KeyEvent(kb.Escape))
	page.press("quit")
	page.press("just-quit") // of the drawing that was played and then replaced
	page.waitFor(`text("message").includes("has ended")`)
	view.wantStatus(t, 0)
}

func TestAnEditWhileZoomedAndPanned(t *testing.T) {
	const oneBlock = "5000 7000\n1234 4321 1234 4322 1235 4321 1235 4322\n"
	file := filepath.Join(t.TempDir(), "<b>block.init")
	must(0, os.WriteFile(file, []byte(oneBlock), 0o600))
	page := browse(t, serve(t, "", "life", "view", file, "--no-browser").address, chromedp.EmulateViewport(900, 600, chromedp.EmulateScale(2)))
	if title := page.text("title"); title != "<b>block.init" {
		t.Errorf("the title is %q", title)
	}
	block := func(population int64) image.Rectangle { return page.look(0, population).boxOf(alive) }
	fitted := block(4)

	page.press("zoom-in")
	page.press("zoom-in")
	page.press("zoom-out")
	zoomed := block(4)
	page.waitFor(`!addEventListener("wheel", () => window.wheeled = true)`) // which the browser sends in its own time
	page.wheel(zoomed.Min, -400)
	page.waitFor(`window.wheeled`)
	wheeled := block(4)
	if zoomed.Dx() < 2*fitted.Dx() || wheeled.Dx() < 3*zoomed.Dx()/2 || !wheeled.Min.In(image.Rectangle{zoomed.Min, zoomed.Min}.Inset(-6)) {
		t.Errorf("the block went from %v to %v and %v", fitted, zoomed, wheeled)
	}
	page.press("pan")
	page.drag(image.Pt(600, 400), image.Pt(300, 200))
	page.do(chromedp.KeyEvent(kb.ArrowLeft))
	block(4)
	page.reload()
	moved := block(4)
	if want := wheeled.Add(image.Pt(-300+180, -200)); moved != want {
		t.Errorf("the block moved to %v, want %v", moved, want)
	}

	page.waitFor(`pan.ariaPressed == "true"`)
	page.press("draw")
	side := (moved.Dx() + 2) / 2
	page.click(moved.Min.Add(image.Pt(5*side+side/2, -side/2)))
	block(5)
	if cells := outputOf("life", "convert", page.download(), "-", "--format", "init"); !strings.HasPrefix(cells, "5000 7000\n1233 4326\n1234 4321\n") {
		t.Errorf("the cells are\n%s", cells)
	}
	page.press("fit")
	if got := block(5); got.Dy() > 2*fitted.Dy() {
		t.Errorf("Fit left the cells at %v", got)
	}
}

func TestASaveThatFailsSaysSo(t *testing.T) {
	page := browse(t, serve(t, "", "env", "TMPDIR=/no/such/folder", "life", "view", "--no-browser").address)
	page.press("save")
	page.waitFor(`text("message").startsWith("Cannot save")`)
}

func TestFitFindsTheCellsInAHugeOrThinGrid(t *testing.T) {
	for _, size := range []string{"1000000000", "5x1000000"} {
		page := browse(t, serve(t, "", "life", "view", "--pattern", "acorn", "--size", size, "--no-browser").address)
		if box := page.look(0, 7).boxOf(alive); box.Dx() < 50 {
			t.Errorf("on %s the acorn is at %v", size, box)
		}
	}
}

func TestZoomedOutAPixelShowsDensity(t *testing.T) {
	var last uint32 = 0xffff
	for _, density := range []string{"0.01", "0.5", "1"} {
		t.Run(density, func(t *testing.T) {
			page := browse(t, serve(t, "", "life", "view", "--size", "8192", "--random", density, "--no-browser").address)
			var population int64
			must(fmt.Sscan(strings.ReplaceAll(page.text("population"), ",", ""), &population))
			red, _, _, _ := page.look(0, population).At(600, 300).RGBA()
			if red > last-0x1000 {
				t.Errorf("red is %#x, after %#x for a thinner soup", red, last)
			}
			last = red
			const largest = `Math.max(...performance.getEntriesByType("resource").map((entry) => entry.decodedBodySize))`
			if size := evaluate[int](page, largest); size > 1200*700 {
				t.Errorf("the page was sent %d bytes at once", size)
			}
		})
	}
}

func TestGraphicEndsAsTextDoesAndOnceItsPageIsGone(t *testing.T) {
	t.Parallel()
	args := []string{"playlife", "../testdata/X-pattern.init", "10"}
	frames := strings.Split(strings.TrimSpace(outputOf(append(args, "Text")...)), "\n\n")
	last := strings.Split(frames[len(frames)-1], "\n")
	u := lifetest.New(len(last)-1, len(last[1]))
	u.Draw(0, 0, last[1:]...)

	game := serve(t, "", append(args, "graphic", "--no-browser")...)
	page := browse(t, game.address, eavesdrop)
	page.wantFirstLook()
	page.reload()
	page.waitFor(`text("message").includes("static")`)
	page.shows(int64(len(frames)-1), u)
	page.photograph("graphic")
	page.waitFor(`heard = []`)
	page.press("replay")
	page.waitFor(`heard.some(({shown}) => shown.generation == 0 && !shown.message) && text("message").includes("static")`)
	page.shows(int64(len(frames)-1), u)

	ended, end := context.WithCancel(t.Context())
	go func() { game.wantStatus(t, 0); end() }()
	left := time.Now()
	page.do(chromedp.Navigate("about:blank"))
	if <-ended.Done(); time.Since(left) < 9*time.Second || game.out.Len() > 0 {
		t.Errorf("it ended after %v, and printed %q", time.Since(left), &game.out)
	}
}
