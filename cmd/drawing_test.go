//go:build unix

package cmd_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests are of the ways in which a drawing could be lost or torn.

const askedToSave = `document.getElementById("quit-dialog").open`

// delay has the page's requests of some address, or with some text, wait before they are sent, as on a slow link.
func (p *tab) delay(pattern string, by time.Duration) {
	p.waitFor(fmt.Sprintf(`fetch = ((fetch) => async (address, options) => {
		if (/%s/.test(address + options?.body)) await new Promise((done) => setTimeout(done, %d));
		return fetch(address, options);
	})(fetch)`, pattern, by.Milliseconds()))
}

func TestASecondTapOnMenuDoesNotQuit(t *testing.T) {
	d := newDesk(t, chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	d.press("more")
	d.waitFor(`menu.open`)
	d.photograph("menu-390")
	if evaluate[bool](d.tab, `menu.getBoundingClientRect().bottom > more.getBoundingClientRect().top`) {
		t.Error("the menu lies over its button")
	}
	d.clickOn("#more", 1)
	d.keys("n")
	d.waitFor(`!menu.open && text("generation") == 1`)

	d.keys("w")
	const cutOff = `[...document.querySelector("[name=edges]").options].filter(({text, parentNode}) => {
		const {fontSize, fontFamily} = getComputedStyle(parentNode);
		const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {font: fontSize + " " + fontFamily});
		return context.measureText(text).width > parentNode.clientWidth - 40;
	}).map(({text}) => text).join()`
	if choices := evaluate[string](d.tab, cutOff); choices != "" {
		t.Errorf("these edges are cut off: %s", choices)
	}
}

func TestQuitAsksAboutEachDrawingThatOnlyUndoHas(t *testing.T) {
	d := newDesk(t)
	for _, length := range []int{3, 4} {
		d.drag(d.middle(5, 5), d.middle(5, 4+length))
		d.look(0, int64(length))
		d.keys("nc")
		d.look(0, 0)
	}
	d.press("quit")
	for _, want := range []string{"4o!", "3o!"} {
		d.waitFor(askedToSave)
		if saved := textOf(d.downloadBy("save-and-quit")); !strings.Contains(saved, want) {
			t.Errorf("it saved %s", saved)
		}
	}
	d.view.wantStatus(t, 0)
}

func TestAStrokeAfterQuitIsAskedAbout(t *testing.T) {
	d := newDesk(t)
	d.delay("step", 2*time.Second)
	d.keys("n")
	d.press("quit")
	d.drag(d.middle(5, 5), d.middle(5, 7))
	d.waitFor(askedToSave + ` && text("population") == 3`)
}

func TestADrawingThatGoToHasBroughtBackCanBeSaved(t *testing.T) {
	d := newDesk(t)
	d.drag(d.middle(5, 5), d.middle(5, 7))
	d.keys(" ")
	d.waitFor(`text("generation") > 2`)
	d.keys("g0" + kb.Enter)
	d.shows(0, drawn(5, 5, "+++"))
	d.download()
	d.press("quit")
	d.waitFor(askedToSave + ` || text("message").includes("has ended")`)
	if evaluate[bool](d.tab, askedToSave) {
		t.Error("it says that the drawing is not saved")
	}
}

func TestEachQuickPressChangesTheSpeedByANotch(t *testing.T) {
	d := newDesk(t)
	d.delay("speed", 500*time.Millisecond)
	d.keys("]]")
	d.waitFor(`text("rate") != "10/s"`)
	d.keys("]]")
	d.waitFor(`text("rate") == "1,000/s"`)
}

func TestAllOfAFlyingShipIsMoved(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--pattern", "lightweight-spaceship", "--no-browser").address)
	page.keys("]]]] ")
	page.waitFor(`text("rate") == "1,000/s" && text("generation") != 0`)
	page.delay("lift", 200*time.Millisecond)
	page.chord("a")
	page.keys("v")
	page.waitFor(`!clip.hidden`)
	page.keys(kb.Enter)
	page.waitFor(`clip.hidden && text("title").endsWith("edited")`)
	if found := outputOf("life", "objects", page.download()); !strings.Contains(found, "into 1 object.") || !strings.Contains(found, "Lightweight spaceship") {
		t.Errorf("there is %s", found)
	}
}

func TestAPasteRightAfterACutHasWhatWasCutAndResetFindsTheStart(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--pattern", "gosper-gun", "--no-browser").address)
	page.keys("g60" + kb.Enter)
	page.look(60, 46)
	page.clipboard(`writeText("3o!")`)
	t.Run("paste", func(t *testing.T) {
		page := &tab{t, page.ctx, page.pressed}
		page.delay("copy", 500*time.Millisecond)
		page.chord("a")
		page.chord("x")
		page.chord("v")
		page.waitFor(`!clip.hidden && text("population") == 0`)
		page.keys(kb.Enter)
		if population := page.when(`text("population") != 0`, `text("population")`); population != "46" {
			t.Errorf("it pasted %s cells", population)
		}
	})
	page.keys("r")
	page.look(0, 36)
	page.keys("r")
	page.waitFor(`text("message").includes("no earlier start")`)
	page.keys("nc")
	page.look(0, 0)
	page.keys("r")
	page.look(0, 36)
}

func TestAPatternOfAnotherRuleSaysSoAndCanBeOpened(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--size", "100", "--edges", "torus", "--rule", "HighLife", "--no-browser").address)
	for _, way := range []struct{ button, open string }{{"value", "reopen"}, {"name", "adopt"}} {
		page.keys("m")
		page.clickOn("button["+way.button+"=gosper-gun]", 1)
		page.waitFor(`text("message").includes("rule B3/S23")`)
		page.photograph("rule-" + way.open)
		page.press(way.open)
		page.waitFor(`text("settings") == "Open edges · B3/S23" && text("population") == 36 && !text("message")`)
		page.chord("z")
		page.waitFor(`text("settings").endsWith("B36/S23")`)
	}
}

// inMidStroke plays a blinker, and draws three more cells with the button still down.
func inMidStroke(t *testing.T) desk {
	t.Helper()
	d := newDesk(t)
	d.drag(d.middle(15, 5), d.middle(15, 7))
	d.keys(" ")
	d.waitFor(`text("generation") > 1`)
	d.mouse(chromedp.MousePressed, d.middle(5, 5), d.pressing(1))
	d.mouse(chromedp.MouseMoved, d.middle(5, 7), chromedp.ButtonLeft)
	d.waitFor(`text("population") == 6`)
	return d
}

func TestAStrokeThatRestsIsOneUndo(t *testing.T) {
	d := inMidStroke(t)
	at := d.generation()
	d.keys("]")
	time.Sleep(4 * time.Second)
	d.mouse(chromedp.MouseMoved, d.middle(5, 9), chromedp.ButtonLeft)
	if d.waitFor(`text("population") != 6`); d.generation() != at {
		t.Fatalf("it played from generation %d to %d during the stroke", at, d.generation())
	}
	d.mouse(chromedp.MouseReleased, d.middle(5, 9), chromedp.ButtonLeft, chromedp.ClickCount(1))
	d.waitFor(fmt.Sprint(`text("generation") > `, at))
	d.chord("z")
	d.look(at, 8)
	d.chord("z")
	d.look(at, 3)
}

func TestPlayGoesOnAfterAReloadDuringAStroke(t *testing.T) {
	d := inMidStroke(t)
	at := d.generation()
	d.reload()
	d.waitFor(fmt.Sprint(`text("generation") > `, at))
}

func TestCutLeavesWhatIsDrawnAfterIt(t *testing.T) {
	d := newDesk(t)
	d.drag(d.middle(15, 5), d.middle(15, 7))
	d.look(0, 3)
	d.clipboard(`writeText("o!")`)
	d.delay("copy", time.Second)
	d.chord("a")
	d.chord("x")
	d.keys("d")
	d.drag(d.middle(5, 5), d.middle(5, 12))
	d.look(0, 8)
}

func TestAnotherPatternEndsTheOfferToOpenOne(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--size", "100", "--edges", "torus", "--rule", "HighLife", "--no-browser").address)
	page.keys("m")
	page.clickOn("button[value=gosper-gun]", 1)
	page.waitFor(`!reopen.hidden`)
	page.keys("m")
	page.clickOn("button[name=walker]", 1)
	page.waitFor(`!clip.hidden && reopen.hidden`)
}

func TestStopSaysWhetherItCameInTime(t *testing.T) {
	t.Run("too late", func(t *testing.T) {
		d := newDesk(t)
		d.drag(d.middle(15, 5), d.middle(15, 7))
		d.look(0, 3)
		d.waitFor(`fetch = ((fetch) => async (address, options) => {
			const answer = await fetch(address, options);
			if (/clear/.test(options?.body)) await new Promise((done) => setTimeout(done, 1500));
			return answer;
		})(fetch)`)
		d.keys("c")
		d.waitFor(`document.body.matches(".busy")`)
		d.press("stop")
		if message := d.when(`!document.body.matches(".busy") && text("population") == 0`, `text("message")`); message != "" {
			t.Errorf("it cleared the grid, and says %q", message)
		}
	})
	t.Run("behind another page", func(t *testing.T) {
		address := serve(t, "", "life", "view", "--size", "24000", "--random", "0.1", "--no-browser").address
		page, other := browse(t, address), browse(t, address)
		population := page.text("population")
		page.keys("e")
		page.drag(image.Pt(400, 50), image.Pt(800, 550))
		page.keys(kb.Delete)
		other.waitFor(`task.offsetParent && /^Erasing… \d/.test(text("progress"))`)
		other.keys("c")
		other.waitFor(`document.body.matches(".busy")`)
		other.press("stop")
		for _, page := range []*tab{page, other} {
			page.waitFor(`text("message") == "Stopped." && !task.offsetParent && text("population") == "` + population + `"`)
		}
	})
}

func TestAHugeGunIsSavedErasedAndFittedAtOnce(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--pattern", "gosper-gun", "--no-browser").address)
	page.keys("g1e12" + kb.Enter)
	page.waitFor(`text("generation") == "1,000,000,000,000"`)
	page.keys("f")
	stream := page.look(1e12, int64(must(strconv.Atoi(strings.ReplaceAll(page.text("population"), ",", ""))))).boxOf(alive)
	if whole := evaluate[int](page, "board.height"); stream.Min.Y < whole/50 || stream.Dy() < whole*3/4 || stream.Max.Y > whole-whole/50 {
		t.Errorf("the stream is at %v", stream)
	}
	page.keys("g1e9" + kb.Enter)
	page.waitFor(`text("generation") == "1,000,000,000"`)
	t.Run("erase", func(t *testing.T) {
		page := &tab{t, page.ctx, page.pressed}
		page.chord("a")
		page.keys(kb.Delete)
		if message := page.when(`text("population") == 0 || text("message")`, `text("message")`); message != "" {
			t.Fatal(message)
		}
		page.chord("z")
		page.waitFor(`text("population") != 0`)
	})
	t.Run("save", func(t *testing.T) {
		if saved := (&tab{t, page.ctx, page.pressed}).download(); filepath.Ext(saved) != ".mc" || !strings.Contains(outputOf("life", "run", saved, "-n", "0", "--no-hash"), page.text("population")) {
			t.Errorf("it saved %s", saved)
		}
	})
}

func TestALongActionShowsProgressAndCanBeStopped(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--size", "24000", "--random", "0.1", "--no-browser").address)
	population := page.text("population")
	stops := func(name string) {
		t.Helper()
		page.waitFor(`document.getElementById("task")?.offsetParent && /^` + name + `… \d/.test(text("progress"))`)
		page.photograph("progress")
		page.press("stop")
		page.waitFor(`text("message") == "Stopped." && text("progress") == "Working…" && undo.ariaDisabled == "true" && text("population") == "` + population + `"`)
	}
	page.press("save")
	stops("Saving")
	page.keys("e")
	page.drag(image.Pt(400, 50), image.Pt(800, 550))
	page.keys(kb.Delete)
	stops("Erasing")
	page.keys("v")
	page.waitFor(`!clip.hidden`)
	page.keys("t")
	stops("Turning")
	page.keys(kb.Escape)

	file := filepath.Join(t.TempDir(), "large.rle")
	must(0, os.WriteFile(file, []byte("x = 20000, y = 12000\n"+strings.Repeat(strings.Repeat("ob", 10000)+"$\n", 12000)+"!"), 0o600))
	page.do(chromedp.SetUploadFiles("#file", []string{file}))
	stops("Reading")
}

func TestDialogsCloseWhenTheGameEnds(t *testing.T) {
	d := newDesk(t)
	d.keys("w")
	d.waitFor(`document.querySelector("dialog[open]")`)
	must(0, d.view.Process.Signal(os.Interrupt))
	d.waitFor(`text("message").includes("has ended") && !document.querySelector("dialog[open]")`)
}

func TestShortcutsWorkOnARussianKeyboard(t *testing.T) {
	d := newDesk(t)
	press := func(key, code string, modifiers int64) {
		for _, kind := range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
			must(chromedp.Call(d.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key, Code: code, Modifiers: modifiers}))
		}
	}
	press("т", "KeyN", 0)
	press("ъ", "BracketRight", 0)
	d.waitFor(`text("generation") == 1 && text("rate") == "20/s"`)
	press("я", "KeyZ", 2)
	d.waitFor(`text("generation") == 0`)
}

func TestNewTakesWhatItsHintsAndTheHeaderShow(t *testing.T) {
	d := newDesk(t)
	d.keys("w1,000\t\t\tnone" + kb.Enter)
	d.waitFor(`text("settings").startsWith("1,000 × 1,000") && text("population") == 0`)
	d.keys("w1" + kb.Enter)
	d.waitFor(`text("settings").startsWith("1 × 1")`)
	d.paste("o$o!")
	d.waitFor(`!clip.hidden`)
	d.keys(kb.Enter)
	if message := d.when(`text("message").includes("does not fit")`, `text("message")`); strings.Contains(message, "1 columns") {
		t.Error(message)
	}
}

func TestTheShortcutsOfEachWindowAreThoseThatItHas(t *testing.T) {
	for want, window := range map[string]*served{
		"+ − F,Arrows,S,Shift Arrows,Enter,Wheel or pinch,Shift or right drag": serve(t, "9\n9\n", "life", "lab", "--no-browser"),
		"+ − F,Arrows,R,Wheel or pinch,Shift or right drag":                    serve(t, "", "playlife", "../testdata/simple.init", "5", "Graphic", "--no-browser"),
	} {
		page := browse(t, window.address)
		page.keys("?")
		if got := page.when(`shortcuts.open`, `[...shortcuts.querySelectorAll("th")].filter((key) => key.offsetParent).map((key) => key.textContent).join()`); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
