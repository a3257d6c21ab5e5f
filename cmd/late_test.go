package cmd_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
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

// deafen keeps any later state from being shown, also one in an answer, which it makes seem old. It needs eavesdrop.
func (p *tab) deafen() {
	p.waitFor(`stream.onmessage = () => {}`)
	p.waitFor(`Response.prototype.json = async function () {
		const answer = JSON.parse(await this.text());
		answer.state.serial = 0;
		return answer;
	}`)
}

func TestQuitAsksAboutADrawingThatIsNotYetShown(t *testing.T) {
	d := newDesk(t, eavesdrop)
	d.deafen()
	d.drag(d.middle(2, 2), d.middle(2, 4))
	d.keys("n")
	d.press("quit")
	if saved := textOf(d.downloadBy("save-and-quit")); !strings.Contains(saved, "3o!") || d.text("population") != "0" {
		t.Errorf("with %s cells on show, it saved %s", d.text("population"), saved)
	}
	d.view.wantStatus(t, 0)
}

func TestCopyTakesCellsThatAreNotYetShown(t *testing.T) {
	d := newDesk(t, eavesdrop)
	d.deafen()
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

func TestSelectAllFollowsTheLiveCells(t *testing.T) {
	for name, erase := range map[string]func(desk){"cut": func(d desk) { d.chord("x") }, "delete": func(d desk) { d.keys(kb.Delete) }} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, eavesdrop)
			d.drag(d.middle(2, 2), d.middle(2, 4))
			d.shows(0, drawn(2, 2, "+++"))
			d.clipboard(`writeText("")`)
			d.chord("a")
			d.keys("n")
			d.waitFor(`text("place").startsWith("3 × 1 selected")`)
			d.deafen()
			d.keys("n")
			erase(d)
			d.waitFor(`heard.at(-1).population == 0`)
			if got := d.clipboard("readText()"); got != map[string]string{"cut": "x = 3, y = 1, rule = B3/S23\n3o!\n"}[name] {
				t.Errorf("the clipboard has %q", got)
			}
		})
	}
}
