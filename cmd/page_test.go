package cmd_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestADragThatPansGoesOnPanning(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--size", "2000", "--random", "0.5", "--no-browser").address)
	page.keys("d" + kb.Enter + kb.Enter)
	page.waitFor(`text("message").startsWith("Zoom in")`)
	for range 6 {
		page.drag(image.Pt(500, 300), image.Pt(560, 320))
		page.keys("+")
	}
	page.keys("d" + kb.Enter + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.Enter) // the cursor is out of sight
	page.keys("]")
	page.waitFor(`text("rate") == "20/s"`)
	if evaluate[bool](page, `undo.ariaDisabled == "false"`) {
		t.Error("a cell was edited")
	}
	page.keys("p" + kb.Enter)
	page.waitFor(`text("message").startsWith("Choose Draw")`)
	page.keys("d" + kb.Enter)
	page.waitFor(`undo.ariaDisabled == "false"`)
}

func TestResetKeepsTheCellsInSight(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--pattern", "glider", "--no-browser").address)
	page.keys("g4000" + kb.Enter)
	page.waitFor(`text("generation") == "4,000"`)
	page.keys("f+r")
	if page.look(0, 5).boxOf(alive).Empty() {
		t.Error("the view is empty")
	}
}

func TestManyTabsAndBlockedCookies(t *testing.T) {
	view := serve(t, "", "life", "view", "--pattern", "blinker", "--no-browser")
	profile := must(os.MkdirTemp("", "profile"))
	t.Cleanup(func() { _ = os.RemoveAll(profile) }) // the browser may be writing to it still
	must(0, os.Mkdir(filepath.Join(profile, "Default"), 0o700))
	must(0, os.WriteFile(filepath.Join(profile, "Default", "Preferences"), []byte(`{"profile":{"default_content_setting_values":{"cookies":2}}}`), 0o600))
	first := launch(t, chromedp.UserDataDir(profile)).open(view.address)
	if !evaluate[bool](first, `(() => { try { return !sessionStorage } catch { return true } })()`) {
		t.Fatal("storage is not blocked")
	}
	first.keys("p")
	first.reload()
	first.waitFor(`pan.ariaPressed == "true"`)
	first.look(0, 3)

	var last *tab
	for range 7 {
		ctx, closeTab := chromedp.NewContext(first.ctx)
		t.Cleanup(closeTab)
		last = (&tab{TB: t, ctx: ctx}).open(view.address)
	}
	last.keys("nn")
	last.look(2, 3)
	const caughtUp = `new Promise((done, fail) => {
		setInterval(() => generation.textContent == 2 && done(message.textContent), 50);
		setTimeout(fail, 30000, "the first tab has not caught up");
	})`
	if message := evaluate[string](first, caughtUp); message != "" {
		t.Errorf("the first tab says %q", message)
	}
}

func TestOnAPhone(t *testing.T) {
	d := newDesk(t, chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	fits := func(name string) {
		t.Helper()
		d.photograph("phone-" + name)
		const misfits = `[...document.querySelectorAll("button, input, select, textarea, dialog, dd")].filter((control) => {
			const {left, right, width, height} = control.getBoundingClientRect();
			return width > 0 && (left < 0 || right > 320 || control.scrollWidth > width + 1 || (control.tagName != "DD" && Math.min(width, height) < 44));
		}).map((control) => control.outerHTML.slice(0, 40)).join() + (document.documentElement.scrollWidth > 320 ? " the page" : "")`
		if misfits := evaluate[string](d.tab, misfits); misfits != "" {
			t.Errorf("%s has too large or small: %s", name, misfits)
		}
	}
	for name, key := range map[string]string{"new": "w", "go": "g", "patterns": "m", "keys": "?"} {
		d.keys(key)
		fits(name)
		d.keys(kb.Escape)
	}
	d.press("more")
	fits("menu")
	d.keys(kb.Escape + "m")
	d.clickOn("button[name=blinker]", 1)
	d.waitFor(`!clip.hidden`)
	at, top := d.middle(3, 4), evaluate[float64](d.tab, `board.getBoundingClientRect().top`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: float64(at.X) / 2, Y: top + float64(at.Y)/2}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		must(chromedp.Call(d.ctx, input.DispatchTouchEvent, touch))
	}
	fits("clip")
	d.do(chromedp.Focus("#land"), chromedp.KeyEvent(kb.Enter))
	d.shows(0, drawn(3, 3, "+++"))
	d.keys("g1e18" + kb.Enter)
	d.look(1e18, 3)
	fits("far")
}

func TestTheControlsOfALaptopAreOneRow(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--pattern", "gosper-gun", "--no-browser").address, chromedp.EmulateViewport(1100, 620))
	page.keys(strings.Repeat("n", 120) + "f")
	page.look(120, 56)
	page.keys("f")
	page.photograph("laptop")
	if height := evaluate[int](page, `document.querySelector("footer").offsetHeight`); height > 60 {
		t.Errorf("they are %d pixels high", height)
	}
	for _, id := range []string{"more", "pattern"} {
		page.press(id)
		page.photograph(id)
		page.keys(kb.Escape)
	}
}
