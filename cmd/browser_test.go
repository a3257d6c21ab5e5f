package cmd_test

import (
	"lifeboard/testdata/testenv"

	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lifeboard/bitgrid/lifetest"
)

// A served is a command that has a window.
type served struct {
	*exec.Cmd
	address    string
	in         io.WriteCloser
	out        bytes.Buffer
	complaints *bufio.Reader
}

// serve starts a command, types some input, and waits for the window's address.
func serve(t testing.TB, typed string, args ...string) *served {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	s := &served{Cmd: command(ctx, args...)}
	s.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "BROWSER=")
	s.in, s.Stdout, s.complaints = must(s.StdinPipe()), &s.out, bufio.NewReader(must(s.StderrPipe()))
	must(0, s.Start())
	s.answer(typed)
	line, _ := s.complaints.ReadString('\n')
	if s.address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/\w{26}/`).FindString(line); s.address == "" {
		t.Fatalf("no address in %q", line)
	}
	return s
}

func (s *served) answer(text string) { must(io.WriteString(s.in, text)) }

func (s *served) wantStatus(t testing.TB, want int) {
	t.Helper()
	rest := must(io.ReadAll(s.complaints))
	if got := statusOf(s.Wait()); got != want || bytes.Contains(rest, []byte("goroutine")) {
		t.Errorf("status %d, want %d: %s", got, want, rest)
	}
}

// A tab is a page in a headless Chromium of its own.
type tab struct {
	testing.TB
	ctx     context.Context
	pressed time.Time // when the mouse's button last went down, by the mouse's own clock
}

func browse(t testing.TB, address string, first ...chromedp.Action[chromedp.Void]) *tab {
	t.Helper()
	return launch(t).open(address, first...)
}

// launch starts a browser with an empty tab.
func launch(t testing.TB, more ...chromedp.ExecAllocatorOption) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Need(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return &tab{TB: t, ctx: ctx}
}

func (p *tab) open(address string, first ...chromedp.Action[chromedp.Void]) *tab {
	p.Helper()
	p.do(chromedp.EmulateViewport(1200, 700), chromedp.Steps(first...), chromedp.Navigate(address))
	p.waitFor(`document.body?.dataset.mode`)
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// reload waits for the new page itself, since the old one's last word to its history passes for a navigation.
func (p *tab) reload() {
	p.Helper()
	p.waitFor(`window.old = true`)
	p.do(chromedp.Reload())
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if loaded, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`!window.old && !!document.body?.dataset.mode`)); loaded {
			return
		}
	}
	p.Fatal("the page did not come back")
}

func evaluate[T any](p *tab, expression string) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatal(err)
	}
	return result
}

// when waits for a condition, and returns the value that an expression has then.
func (p *tab) when(condition, expression string) string {
	p.Helper()
	return evaluate[string](p, waiting(condition, expression))
}

// waiting returns the script for that.
func waiting(condition, expression string) string {
	return fmt.Sprintf(`(async () => {
		const text = (id) => document.getElementById(id).textContent;
		for (const end = Date.now() + 30000; !(%s); await new Promise(requestAnimationFrame)) {
			if (Date.now() > end) throw new Error("gave up, with " + document.body.innerText.replace(/\s+/g, " "));
		}
		return %s;
	})()`, condition, expression)
}

func (p *tab) waitFor(condition string) { p.Helper(); p.when(condition, `""`) }

func (p *tab) text(id string) string { return p.when("true", fmt.Sprintf("text(%q)", id)) }

// press clicks on a button, by way of the menu if it is there.
func (p *tab) press(id string) {
	p.Helper()
	if evaluate[bool](p, fmt.Sprintf(`!menu.open && menu.contains(document.getElementById(%q))`, id)) {
		p.press("more")
	}
	p.clickOn("#"+id, 1)
}

// pressing stamps a press of the left button as the first of its kind, or as a later one of a double click.
// It goes by a clock of its own, so that the machine's pace does not decide which it is.
func (p *tab) pressing(count int) chromedp.MouseOption {
	switch {
	case p.pressed.IsZero():
		p.pressed = time.Now()
	case count == 1:
		p.pressed = p.pressed.Add(time.Second)
	default:
		p.pressed = p.pressed.Add(200 * time.Millisecond)
	}
	at := input.TimeSinceEpoch(p.pressed.UnixMilli()) / 1000
	return func(event *input.DispatchMouseEventParams) {
		event.Button, event.ClickCount, event.Timestamp = input.MouseButtonLeft, int64(count), at
	}
}

// clickOn clicks on the middle of an element some times, wherever that then is.
func (p *tab) clickOn(selector string, times int) {
	p.Helper()
	var x, y float64
	found := fmt.Sprintf("document.querySelector(%q)", selector)
	must(fmt.Sscan(p.when(found+"?.offsetParent", "void "+found+`.scrollIntoView({block: "nearest"}) ?? (({x, y, width, height}) => [x + width/2, y + height/2].join(" "))(`+found+".getBoundingClientRect())"), &x, &y))
	for i := range times {
		p.do(chromedp.MouseClickXY(x, y, p.pressing(i+1)))
	}
}

// keys types keys. If they end in Enter in a form, it waits for the answer.
func (p *tab) keys(keys string) {
	p.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		events[0].Text = events[len(events)-2].Text // as from a keyboard, whose text the page may refuse
		for _, event := range []*input.DispatchKeyEventParams{events[0], events[len(events)-1]} {
			must(chromedp.Call(p.ctx, input.DispatchKeyEvent, *event))
		}
	}
	p.waitFor(`!document.querySelector("form[aria-busy=true]")`)
}

// chord presses a letter with Ctrl, and with Shift if it is a capital.
func (p *tab) chord(letter string) {
	p.Helper()
	const ctrl, shift = 2, 8
	capital := strings.ToUpper(letter)
	event := input.DispatchKeyEventParams{Modifiers: ctrl, Key: letter, Code: "Key" + capital, WindowsVirtualKeyCode: int64(capital[0])}
	if letter == capital {
		event.Modifiers |= shift
	}
	for _, event.Type = range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
		must(chromedp.Call(p.ctx, input.DispatchKeyEvent, event))
	}
}

// eavesdrop has a page keep its first stream of states in "stream", and those states in "heard",
// each with the milliseconds since it began to listen, and with the words that it then showed.
var eavesdrop = chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
	_, err := cdp.Call(ctx, target, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		window.heard = [];
		EventSource = class extends EventSource {
			constructor(address) {
				const began = performance.now();
				super(address);
				window.stream ??= this;
				const note = ({data}) => heard.push({
					...JSON.parse(data), after: performance.now() - began,
					shown: {generation: generation.textContent, population: population.textContent, message: message.textContent},
				});
				if (this === stream) queueMicrotask(() => this.addEventListener("message", note)); // after the page's own listener
			}
		}`})
	return err
})

// wantFirstLook waits for a game to begin, which must leave time to see generation 0. It needs eavesdrop.
func (p *tab) wantFirstLook() {
	p.Helper()
	const first = `heard.find(({shown}) => shown.generation > 0)`
	if after := must(time.ParseDuration(p.when(first, first+`.after + "ms"`))); after < 1400*time.Millisecond {
		p.Errorf("generation 0 was shown for %v", after)
	}
}

// photograph keeps a screenshot in the folder that LIFEBOARD_SHOTS names, if any, for people to look at.
func (p *tab) photograph(name string) {
	if folder := os.Getenv("LIFEBOARD_SHOTS"); folder != "" {
		time.Sleep(200 * time.Millisecond)
		must(0, os.WriteFile(filepath.Join(folder, name+".png"), must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot())), 0o600))
	}
}

// A canvas is what the page has drawn.
type canvas struct {
	image.Image
}

// look returns the canvas once it is up to date with a generation and population.
func (p *tab) look(generation, population int64) canvas {
	p.Helper()
	address := p.when(fmt.Sprintf(`text("generation").replaceAll(",", "") == %d && text("population").replaceAll(",", "") == %d && board.ariaBusy == "false"`,
		generation, population), `board.toDataURL()`)
	_, data, _ := strings.Cut(address, ",")
	return canvas{must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data))))}
}

// The colours of the light theme.
var (
	alive, dead = color.RGBA{0x17, 0x3a, 0x6b, 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}
	border      = color.RGBA{0xaa, 0xb3, 0xc0, 0xff}
	startButton = color.RGBA{0x17, 0x92, 0x4f, 0xff}
	inHand      = color.RGBA{0xe8, 0x79, 0x0c, 0xff}
)

func (c canvas) colourAt(at image.Point) color.Color {
	return color.RGBAModel.Convert(c.At(at.X, at.Y))
}

// boxOf returns the box around the pixels of a colour.
func (c canvas) boxOf(colour color.Color) (box image.Rectangle) {
	for y := range c.Bounds().Dy() {
		for x := range c.Bounds().Dx() {
			if c.colourAt(image.Pt(x, y)) == colour {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// middles returns where the middle of each cell is, for a grid that is all on
// the canvas. It goes by the pixels, and not by what the page believes.
func (c canvas) middles(u *lifetest.Universe) func(row, column int) image.Point {
	box := c.boxOf(border).Inset(1)
	return func(row, column int) image.Point {
		return box.Min.Add(image.Pt(box.Dx()*(2*column+1)/(2*len(u.Cells[0])), box.Dy()*(2*row+1)/(2*len(u.Cells))))
	}
}

// lookUntil waits until there is no fault to find with the canvas, at a generation and population.
func (p *tab) lookUntil(generation, population int64, faultOf func(canvas) string) canvas {
	p.Helper()
	for end := time.Now().Add(20 * time.Second); ; {
		c := p.look(generation, population)
		fault := faultOf(c)
		if fault == "" {
			return c
		}
		if time.Now().After(end) {
			p.Fatalf("generation %d: %s", generation, fault)
		}
	}
}

// shows waits until the canvas has a universe's cells at a generation. On the way
// it may have others of the same population.
func (p *tab) shows(generation int64, u *lifetest.Universe) canvas {
	p.Helper()
	return p.lookUntil(generation, u.Population(), func(c canvas) string { return c.differenceFrom(u) })
}

func (c canvas) differenceFrom(u *lifetest.Universe) string {
	middle := c.middles(u)
	for row, cells := range u.Cells {
		for column, want := range cells {
			if got := c.colourAt(middle(row, column)); got != map[bool]color.Color{true: alive, false: dead}[want] {
				return fmt.Sprintf("cell (%d, %d) is %v, and should be as in\n%s", row, column, got, u)
			}
		}
	}
	return ""
}

// mouse sends an event for a point of the canvas.
func (p *tab) mouse(kind input.DispatchMouseEventType, at image.Point, options ...chromedp.MouseOption) {
	p.Helper()
	place := evaluate[[3]float64](p, `(({x, y}) => [x, y, devicePixelRatio])(board.getBoundingClientRect())`)
	p.do(chromedp.MouseEvent(kind, place[0]+float64(at.X)/place[2], place[1]+float64(at.Y)/place[2], options...))
}

// drag presses the left button at the first point, and lets go at the last.
func (p *tab) drag(points ...image.Point) {
	p.Helper()
	p.mouse(chromedp.MousePressed, points[0], p.pressing(1))
	for _, at := range points[1:] {
		p.mouse(chromedp.MouseMoved, at, chromedp.ButtonLeft)
	}
	p.mouse(chromedp.MouseReleased, points[len(points)-1], chromedp.ButtonLeft, chromedp.ClickCount(1))
}

func (p *tab) click(at image.Point) { p.Helper(); p.drag(at) }

// clickAgain makes the last click a double one.
func (p *tab) clickAgain(at image.Point) {
	p.Helper()
	second := p.pressing(2)
	p.mouse(chromedp.MousePressed, at, second)
	p.mouse(chromedp.MouseReleased, at, second)
}

func (p *tab) wheel(at image.Point, turn float64) {
	p.Helper()
	p.mouse(chromedp.MouseWheel, at, func(event *input.DispatchMouseEventParams) {
		event.DeltaX, event.DeltaY = 1, turn // a 0 would be left out, and both are needed
	})
}

func stepped(u *lifetest.Universe, n int) *lifetest.Universe {
	for range n {
		u.Step()
	}
	return u
}
