package cmd_test

import (
	"context"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// The user may act before the page has heard what the last command left.

// The keys come in one burst, so that the page has let go before the states about the clip arrive.
func TestALateStateDoesNotBringASelectionBack(t *testing.T) {
	d := newDesk(t)
	d.drag(d.middle(2, 2), d.middle(2, 4), d.middle(3, 4))
	d.shows(0, drawn(2, 2, "+++", "--+"))
	d.chord("a")
	d.waitFor(`["v", ..."x".repeat(41), "Enter", "d"].map((key) => dispatchEvent(new KeyboardEvent("keydown", { key })))`)
	d.shows(0, drawn(2, 2, "+++", "+"))
}

// newDeafDesk returns a desk whose page shows no state after the first.
func newDeafDesk(t *testing.T) desk {
	d := newDesk(t, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: `EventSource = class extends EventSource { constructor(address) { super(address); window.stream ??= this; } }`,
		})
		return err
	}))
	d.waitFor(`stream.onmessage = () => {}`)
	return d
}

func TestQuitAsksAboutADrawingThatIsNotYetShown(t *testing.T) {
	d := newDeafDesk(t)
	d.drag(d.middle(2, 2), d.middle(2, 4))
	d.keys("n")
	d.press("quit")
	if saved := textOf(d.downloadBy("save-and-quit")); !strings.Contains(saved, "3o!") || d.text("population") != "0" {
		t.Errorf("with %s cells on show, it saved %s", d.text("population"), saved)
	}
	d.view.wantStatus(t, 0)
}

func TestCopyTakesLifeThatIsNotYetShown(t *testing.T) {
	d := newDeafDesk(t)
	d.press("draw") // a page needs the focus to use the clipboard
	d.clipboard(`writeText("as it was")`)
	d.chord("c")
	d.waitFor(`text("message") == "There are no live cells to copy."`)
	if got := d.clipboard("readText()"); got != "as it was" {
		t.Errorf("the clipboard has %q", got)
	}
	d.drag(d.middle(2, 2), d.middle(2, 4))
	d.keys("n")
	d.chord("c")
	d.waitFor(`text("message") == "Copied as RLE." && text("population") == 0`)
	if got := d.clipboard("readText()"); got != "x = 1, y = 3, rule = B3/S23\no$o$o!\n" {
		t.Errorf("it copied %q", got)
	}
}
