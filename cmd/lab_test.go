package cmd_test

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"lifeboard/bitgrid/lifetest"
)

const labTranscript = `This program plays Conway's Game of Life

Enter width of the grid: Enter height of the grid: 
Try the walker game.
Enter the number of steps: 
Try the expander game.
Enter the number of steps: 
Try the toggle game.
Enter the number of steps: 
Click cells in the window to flip them between dead and alive.
When you are done, click cell (0,0), the green lower left corner, to start.

Click one last time to end the Game of Life.
`

func TestTheWholeLab(t *testing.T) {
	for _, size := range [][2]int{{21, 21}, {32, 19}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			width, height := size[0], size[1]
			lab := serve(t, fmt.Sprintf("%d\n%d\n", width, height), "life", "lab", "--no-browser", "--delay", "10ms")
			page := browse(t, lab.address)

			u := lifetest.New(height, width)
			u.Draw(height-3, 0, "+++", "--+", "-+-")
			page.shows(0, u)
			lab.answer("50\n")
			page.shows(50, stepped(u, 50))
			for row, column := range u.Live {
				if row > height-12 || column < 12 {
					t.Fatalf("the walker has not moved up and right:\n%s", u)
				}
			}

			page.waitFor(`text("message").includes("Click to see the expander")`)
			page.click(image.Pt(5, 5))
			u = lifetest.New(height, width)
			u.Draw(height/2-2, width/2-1, "-+-", "+++", "+-+", "-+-")
			page.shows(0, u)
			lab.answer("20\n")
			page.shows(20, stepped(u, 20))
			if u.Population() != 24 || u.Step() {
				t.Fatalf("these are not four beehives:\n%s", u)
			}

			u = lifetest.New(height, width)
			lab.answer("31\n")
			page.waitFor(`text("message").includes("green corner")`)
			empty := page.look(0, 0)
			middle := empty.middles(u)
			if button := empty.boxOf(startButton); !middle(height-1, 0).In(button) || middle(height-2, 1).In(button) {
				t.Fatalf("the start button is at %v", button)
			}
			for _, cell := range [][2]int{{4, 5}, {0, 0}, {0, 0}, {4, 6}, {4, 7}} {
				page.click(middle(cell[0], cell[1]))
			}
			if page.look(0, 3).colourAt(middle(4, 7)) != alive {
				t.Fatal("a click did not flip its cell")
			}
			page.click(middle(height-1, 0))
			u.Draw(3, 6, "+", "+", "+")
			page.shows(31, u)

			page.waitFor(`text("message").includes("one last time")`)
			page.click(middle(2, 2))
			if lab.wantStatus(t, 0); lab.out.String() != labTranscript {
				t.Errorf("it printed\n%s", &lab.out)
			}
		})
	}
}

func TestALargeLabHasAStartButtonThatCanBeHit(t *testing.T) {
	page := browse(t, serve(t, "900\n900\n0\n0\n1\n", "life", "lab", "--no-browser").address)
	page.waitFor(`text("message").includes("green corner")`)
	button := page.look(0, 0).boxOf(startButton)
	if button.Dx() < 20 {
		t.Fatalf("the start button is at %v", button)
	}
	page.click(button.Min.Add(button.Size().Div(2)))
	page.look(1, 0)
}

func TestTheLabAsksAgainUntilItsInputEnds(t *testing.T) {
	lab := serve(t, "wide\n2\n\n 5\r\n3\n99999999999999999999\n6\n-1\n1.5\n2", "life", "lab", "--no-browser", "--delay", "0")
	must(0, lab.in.Close())
	lab.wantStatus(t, 0)
	for text, want := range map[string]int{"Please enter a whole number": 3, "too large": 1, "at least 3 wide and 4 high": 2, "cannot be negative": 1, "Try the": 2} {
		if got := strings.Count(lab.out.String(), text); got != want {
			t.Errorf("%q came %d times in\n%s", text, got, &lab.out)
		}
	}
}

func TestTheLabWaitsForTheStudent(t *testing.T) {
	t.Parallel()
	lab := serve(t, "21\n21\n3\n", "life", "lab", "--no-browser", "--delay", "10ms")
	if line := must(lab.complaints.ReadString('\n')); !strings.Contains(line, "begins when the page is open") {
		t.Errorf("it said %q", line)
	}
	page := browse(t, lab.address, eavesdrop)
	u := lifetest.New(21, 21)
	u.Draw(18, 0, "+++", "--+", "-+-")
	page.waitFor(`heard.some(({shown}) => shown.generation == 0 && shown.population == 5)`)
	page.wantFirstLook()
	middle := page.shows(3, stepped(u, 3)).middles(u)
	time.Sleep(2 * time.Second)
	page.shows(3, u)
	page.photograph("lab")

	lab.answer("lots\n9999999\n")
	page.press("skip")
	page.look(9999999, 24)
	page.waitFor(`text("message").includes("Click to see the toggle")`)
	page.click(middle(5, 5))
	page.clickAgain(middle(5, 5))
	page.waitFor(`text("title") == "The toggle game"`)

	// The corner does nothing before the steps are known, and a click may slip.
	page.click(middle(20, 0))
	page.waitFor(`text("message").startsWith("First enter")`)
	page.drag(middle(8, 8), middle(8, 8).Add(image.Pt(9, 5)))
	if c := page.look(0, 1); c.colourAt(middle(8, 8)) != alive || c.middles(u)(8, 8) != middle(8, 8) {
		t.Error("a click that slipped did not flip its cell, or moved the grid")
	}
	lab.answer("0\n")
	page.waitFor(`text("message").includes("green corner")`)
	page.click(middle(20, 0))
	page.waitFor(`text("message").includes("one last time")`)
	page.clickAgain(middle(20, 0))
	time.Sleep(time.Second / 2) // for the lab to end, if it wrongly does
	page.waitFor(`text("message").includes("one last time")`)
	page.click(middle(20, 0))
	if lab.wantStatus(t, 0); !strings.Contains(lab.out.String(), "whole number, such as 20.\n") {
		t.Errorf("it printed\n%s", &lab.out)
	}
}

func TestTheGreenCornerStaysInSightAndEveryTabHearsTheEnd(t *testing.T) {
	lab := serve(t, "40\n40\n0\n0\n1\n", "life", "lab", "--no-browser")
	tabs := []*tab{browse(t, lab.address)}
	for range 5 {
		ctx, closeTab := chromedp.NewContext(tabs[0].ctx)
		t.Cleanup(closeTab)
		tabs = append(tabs, (&tab{TB: t, ctx: ctx}).open(lab.address))
	}
	page := tabs[5]
	page.waitFor(`text("message").includes("green corner")`)
	page.keys("+++")
	t.Run("corner", func(t *testing.T) {
		page := &tab{TB: t, ctx: page.ctx}
		button := page.look(0, 0).boxOf(startButton)
		if button.Dx() < 20 || button.Dy() < 20 {
			t.Fatalf("the start button is at %v", button)
		}
		page.click(button.Min.Add(button.Size().Div(2)))
		page.look(1, 0)
	})
	for _, page := range tabs {
		evaluate[bool](page, `!!(window.close = () => {})`)
	}
	must(0, lab.Process.Signal(os.Interrupt))
	for i, page := range tabs {
		const ending = `new Promise((done) => setInterval(() => /has ended|not answer/.test(message.textContent) && done(message.textContent), 50))`
		if message := evaluate[string](page, ending); !strings.Contains(message, "The game has ended") {
			t.Errorf("tab %d says %q", i, message)
		}
	}
}
