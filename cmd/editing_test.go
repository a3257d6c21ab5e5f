package cmd_test

import (
	"context"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lifeboard/bitgrid/lifetest"
)

// A desk is a view of an empty grid of 20 by 30.
type desk struct {
	*tab
	view   *served
	middle func(row, column int) image.Point
}

func newDesk(t *testing.T, first ...chromedp.Action[chromedp.Void]) desk {
	view := serve(t, "", "life", "view", "--size", "20x30", "--no-browser")
	page := browse(t, view.address, first...)
	return desk{page, view, page.shows(0, drawn(0, 0)).middles(drawn(0, 0))}
}

func drawn(top, left int, picture ...string) *lifetest.Universe {
	u := lifetest.New(20, 30)
	u.Draw(top, left, picture...)
	return u
}

func (p *tab) clipboard(call string) string {
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		must(chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: "granted"}))
	}
	return evaluate[string](p, "navigator.clipboard."+call+`.then((text) => text ?? "")`)
}

func (p *tab) paste(text string) {
	p.clipboard("writeText(`" + text + "`)")
	p.chord("v")
}

func (d desk) placeAt(row, column int) {
	d.Helper()
	d.waitFor(`!clip.hidden`)
	d.mouse(chromedp.MouseMoved, d.middle(row, column))
	d.click(d.middle(row, column))
}

func TestUndoLosesNothing(t *testing.T) {
	d := newDesk(t)
	d.drag(d.middle(5, 5), d.middle(5, 7), d.middle(5, 9))
	row := drawn(5, 5, "+++++")
	d.shows(0, row)
	d.clickOn("#clear", 2)
	d.look(0, 0)
	d.chord("z")
	d.shows(0, row)

	for _, name := range []string{"pulsar", "acorn"} {
		d.keys("m")
		d.clickOn("button[value="+name+"]", 2) // the second click must not reach a cell
		d.waitFor(`text("title") == "` + name + `"`)
	}
	d.look(0, 7)
	d.chord("z")
	d.look(0, 48)
	d.press("undo")
	d.shows(0, row)

	d.keys("g9" + kb.Enter)
	d.shows(9, stepped(drawn(5, 5, "+++++"), 9))
	d.keys("rn")
	d.look(1, 9)
	d.chord("z")
	d.chord("z")
	d.look(9, 12)
	d.chord("Z")
	d.press("redo")
	d.look(1, 9)
	for range 6 {
		d.chord("z")
	}
	d.shows(0, drawn(0, 0))
	d.waitFor(`undo.ariaDisabled == "true" && redo.ariaDisabled == "false" && !text("message")`)
}

func TestRandomEditsAreAllUndoneAndRedone(t *testing.T) {
	d := newDesk(t)
	rng := rand.New(rand.NewPCG(1, 2))
	u := drawn(0, 0)
	past := []*lifetest.Universe{drawn(0, 0)}
	for range 25 {
		row, column := rng.IntN(20), rng.IntN(25)
		switch choice := rng.IntN(4); {
		case choice == 0 && len(past) > 1:
			d.chord("z")
			past = past[:len(past)-1]
			u = drawn(0, 0, strings.Fields(past[len(past)-1].String())...)
			d.shows(0, u)
			continue
		case choice == 1:
			d.click(d.middle(row, column))
			u.Cells[row][column] = !u.Cells[row][column]
		default:
			d.drag(d.middle(row, column), d.middle(row, column+2), d.middle(row, column+4))
			for i, ink := 0, !u.Cells[row][column]; i < 5; i++ {
				u.Cells[row][column+i] = ink
			}
		}
		past = append(past, drawn(0, 0, strings.Fields(u.String())...))
		d.shows(0, u)
	}
	for i := len(past) - 2; i >= 0; i-- {
		d.chord("z")
		d.shows(0, past[i])
	}
	for range past[1:] {
		d.chord("Z")
	}
	d.shows(0, u)
}

func TestADrawingIsAFreshStart(t *testing.T) {
	d := newDesk(t)
	d.keys("m")
	d.clickOn("button[value=diehard]", 1)
	d.keys("g200" + kb.Enter)
	d.look(200, 0)
	d.keys(" ")
	d.waitFor(`text("message").includes("Nothing changes")`)
	d.drag(d.middle(2, 2), d.middle(2, 4))
	d.waitFor(`!text("message") && text("title") == "Lifeboard"`)
	d.keys("n")
	d.shows(202, drawn(1, 3, "+", "+", "+"))
	d.press("reset")
	d.shows(201, drawn(2, 2, "+++"))
	d.keys("n")

	d.press("quit")
	d.waitFor(`document.getElementById("quit-dialog").open`)
	d.photograph("quit")
	d.keys(kb.Escape)
	d.press("quit")
	if saved := d.downloadBy("save-and-quit"); !strings.Contains(textOf(saved), "3o!") {
		t.Errorf("it saved %s", textOf(saved))
	}
	d.view.wantStatus(t, 0)
}

func TestPastingAndPlacing(t *testing.T) {
	d := newDesk(t)
	d.click(d.middle(0, 0))
	u := drawn(0, 0, "+")
	d.paste("x = 3, y = 3\nbo$2bo$3o!")
	d.placeAt(5, 5)
	d.clickAgain(d.middle(5, 5))
	u.Draw(4, 4, "-+-", "--+", "+++")
	d.shows(0, u)

	d.paste("OOO\nO..")
	d.waitFor(`!clip.hidden`)
	d.keys("t")
	d.press("flip")
	d.mouse(chromedp.MouseMoved, d.middle(10, 20))
	d.lookUntil(0, u.Population(), func(c canvas) string {
		if box := c.boxOf(inHand); box.Dy() <= box.Dx() {
			return "the clip has not turned"
		}
		return ""
	})
	d.photograph("clip")
	d.placeAt(19, 29) // it stays on the grid
	u.Draw(17, 28, "++", "+-", "+-")
	d.shows(0, u)

	d.press("paste")
	d.keys("xs4_33")
	d.clickOn("#paste-dialog .primary", 1)
	d.placeAt(1, 11)
	u.Draw(0, 10, "++", "++")
	d.shows(0, u)
	d.keys("m")
	d.clickOn("button[name=blinker]", 2)
	d.waitFor(`!clip.hidden`)
	d.mouse(chromedp.MouseMoved, d.middle(15, 3))
	d.do(chromedp.KeyEvent(kb.ArrowDown, chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent(kb.Enter))
	u.Draw(16, 2, "+++")
	d.shows(0, u)

	d.paste("3o!")
	d.waitFor(`!clip.hidden`)
	d.keys(kb.Escape)
	d.waitFor(`clip.hidden`)
	d.paste("x = 1, y = 1, rule = <b>bold</b>\no!")
	d.waitFor(`clip.hidden && text("message").includes("<b>bold") && !message.firstElementChild`)
	d.photograph("refusal")
	d.paste("x = 40, y = 1, rule = HighLife\n40o!")
	d.waitFor(`!clip.hidden && text("message").includes("B36/S23")`)
	d.keys(kb.Enter)
	d.waitFor(`text("message").includes("does not fit")`)
	d.reload()
	d.press("adopt")
	d.waitFor(`text("population") == 40 && text("settings") == "Open edges · B36/S23" && clip.hidden`)
	d.chord("z")
	d.shows(0, u)
}

func TestSelectingCopyingAndMoving(t *testing.T) {
	d := newDesk(t)
	d.drag(d.middle(2, 2), d.middle(2, 4), d.middle(3, 4))
	d.click(d.middle(10, 10))
	d.clipboard(`writeText("")`)
	d.press("select")
	d.drag(d.middle(4, 6), d.middle(1, 1))
	d.photograph("selection")
	d.chord("c")
	d.waitFor(`text("message") == "Copied as RLE."`)
	if got := d.clipboard("readText()"); got != "x = 3, y = 2, rule = B3/S23\n3o$2bo!\n" {
		t.Errorf("it copied %q", got)
	}
	d.drag(d.middle(2, 2), d.middle(4, 4), d.middle(6, 22))
	d.waitFor(`text("place").startsWith("4 × 6 selected")`)
	d.chord("x")
	d.shows(0, drawn(10, 10, "+"))
	d.chord("z")
	u := drawn(6, 22, "+++", "--+")
	u.Draw(10, 10, "+")
	d.shows(0, u)
	d.chord("z")
	u = drawn(2, 2, "+++", "--+")
	u.Draw(10, 10, "+")
	d.shows(0, u)

	d.chord("a")
	d.keys("vx" + kb.Enter + "d")
	u = drawn(2, 8, "+++", "+")
	u.Draw(10, 2, "+")
	d.shows(0, u)
	d.chord("a")
	d.keys(kb.Delete)
	d.shows(0, drawn(0, 0))
}

func TestOpeningAndDroppingFiles(t *testing.T) {
	d := newDesk(t)
	folder := t.TempDir()
	array, junk := filepath.Join(folder, "pulsar.npy.gz"), filepath.Join(folder, "junk.rle")
	must(command(context.Background(), "life", "convert", "--pattern", "pulsar", array).Output())
	must(0, os.WriteFile(junk, []byte("\x89PNG"+strings.Repeat("\x00", 4<<20)), 0o600))
	drop := func(file string) {
		for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
			data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{file}, DragOperationsMask: 1}
			must(chromedp.Call(d.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 300, Y: 300, Data: data}))
		}
	}
	drop(array)
	d.waitFor(`text("title") == "pulsar.npy.gz" && text("population") == 48`)
	drop(junk)
	d.waitFor(`text("message").startsWith("Cannot read junk.rle: it is a damaged PNG") && text("population") == 48`)
	d.do(chromedp.SetUploadFiles("#file", []string{must(filepath.Abs("../testdata/grading-test.init"))}))
	d.waitFor(`text("settings").startsWith("37 × 75")`)
}

func TestNewAndGoTo(t *testing.T) {
	d := newDesk(t)
	d.press("new")
	d.keys("300x200\tT\tB36/S23\t1.5\t7" + kb.Enter)
	d.waitFor(`document.querySelector("dialog[open] .refusal").textContent.startsWith("Density: use")`)
	d.photograph("new")
	d.do(chromedp.KeyEvent("\t", chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent("0.4"+kb.Enter))
	d.waitFor(`text("title") == "Soup 7 at density 0.4" && text("settings") == "300 × 200 · torus · B36/S23" && !document.querySelector("dialog[open]")`)
	for _, generation := range []string{"500", "20"} {
		d.keys("g" + generation + kb.Enter)
		d.waitFor(`text("generation") == ` + generation + ` && text("play") == "Play" && !document.querySelector("dialog[open]")`)
		want := outputOf("life", "run", "--size", "300x200", "--edges", "torus", "--rule", "B36/S23", "--random", "0.4", "--seed", "7", "-n", generation)
		if !strings.Contains(want, "Population  "+d.text("population")+"\n") {
			t.Errorf("it has %s cells, and life run gives\n%s", d.text("population"), want)
		}
	}

	d.keys("w999\t\tB34/S34" + kb.Enter) // which never settles
	d.waitFor(`text("settings").startsWith("999") && !document.querySelector("dialog[open]")`)
	d.keys("g1e15" + kb.Enter)
	d.waitFor(`text("play") == "Stop" && text("message").includes("1,000,000,000,000,000") && text("generation") != 0`)
	d.press("play")
	d.waitFor(`text("play") == "Play" && !text("message")`)
	d.chord("z")
	d.waitFor(`text("generation") == 0`)
}

func TestSaveAndQuitStaysIfTheDrawingIsGone(t *testing.T) {
	page := browse(t, serve(t, "", "life", "view", "--size", "4096", "--random", "0.5", "--max-memory", "4MB", "--no-browser").address)
	page.keys("++++++d" + kb.Enter + kb.Enter + "nnn")
	page.press("quit")
	page.press("save-and-quit")
	page.waitFor(`text("message").includes("no room to keep the drawing")`)
	if saved := filepath.Base(page.download()); saved != "generation-3.pbm" {
		t.Errorf("it saved %s", saved)
	}
}
