package web_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	_ "gridsolve/internal/api" // so that go test does not reuse a result after the service changes
	"gridsolve/internal/launch"
)

// page is a browser tab whose console must stay free of errors.
type page struct {
	*testing.T
	tab  func() context.Context
	site string
}

// inBrowser runs each test in a new browser, on a laptop's small screen.
func inBrowser(t *testing.T, tests map[string]func(page)) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.ExecPath(launch.Tool(t, "chromium", "chromium-browser", "google-chrome")))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	site := launch.ForTest(t).URL

	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
			defer closeBrowser()
			tab, closeTab := chromedp.NewContext(browser)
			defer closeTab()
			console := chromedp.Console(tab)
			p := page{t, func() context.Context { return tab }, site}
			p.do(chromedp.EmulateViewport(1366, 650))
			test(p)

			const last = "the test is over"
			p.run(`console.log("` + last + `")`)
			for message, err := range console {
				if err != nil {
					t.Fatal(err)
				}
				if message.Text == last {
					break
				}
				// The browser itself notes a refusal, which some tests ask for.
				if message.Source != "network" || !strings.Contains(message.Text, "status of 422") {
					t.Errorf("in the console: %v", message)
				}
			}
		})
	}
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.tab(), steps...); err != nil {
		p.Fatal(err)
	}
}

// value returns a JavaScript expression as a string. In it, $ finds an element.
func (p page) value(expression string) string {
	p.Helper()
	value, err := chromedp.Run(p.tab(), chromedp.Evaluate[string](`(($) => String(`+expression+`))((s) => document.querySelector(s))`))
	if err != nil {
		p.Fatal(err)
	}
	return value
}

func (p page) run(expression string) { p.value(expression) }

func (p page) await(expression, want string) {
	p.Helper()
	launch.Await(p.T, func() error {
		if got := p.value(expression); got != want {
			return fmt.Errorf("%s is %q, want %q", expression, got, want)
		}
		return nil
	})
}

// awaitHeadline waits for the answer about the present level.
func (p page) awaitHeadline(want string) {
	p.Helper()
	p.await(`$("[aria-busy=false] #headline")?.textContent`, want)
}

func (p page) awaitGrid(rows string) {
	p.Helper()
	p.await(`$("#grid").value`, strings.ReplaceAll(rows, " ", "\n"))
}

// open follows a link of the first format, with spaces for the grid's line breaks.
func (p page) open(rules, rows, options, headline string) {
	p.Helper()
	state := url.Values{"rules": {rules}, "grid": {strings.ReplaceAll(rows, " ", "\n")}, "options": {options}}
	p.do(chromedp.Navigate(p.site + "/#" + state.Encode()))
	p.awaitHeadline(headline)
}

// awaitOptions waits until the level's other fields are some JSON.
func (p page) awaitOptions(want string) {
	p.Helper()
	p.await(`$("#options").value`, want)
}

// upload opens a file.
func (p page) upload(content string) {
	p.Helper()
	path := filepath.Join(p.TempDir(), "level.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.SetUploadFiles("#file", []string{path}))
}

func (p page) useBrush(value string) {
	p.Helper()
	p.do(chromedp.Click(fmt.Sprintf(`label:has([name="brush"][value=%q])`, value)))
}

// choose picks an option of a select.
func (p page) choose(selector, value string) {
	p.run(fmt.Sprintf(`($(%[1]q).value = %[2]q, $(%[1]q).dispatchEvent(new Event("change")))`, selector, value))
}

// paste replaces a field's text in one step.
func (p page) paste(selector, text string) {
	p.Helper()
	p.run(fmt.Sprintf(`($(%[1]q).closest("details")?.setAttribute("open", ""), $(%[1]q).focus(), $(%[1]q).select())`, selector))
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

func call[P any](p page, command cdp.Command[P, cdp.Empty], params P) {
	p.Helper()
	if _, err := chromedp.Call(p.tab(), command, params); err != nil {
		p.Fatal(err)
	}
}

func (p page) pressUndo() {
	p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// cell is a place on the board, which may lie between cells or outside them.
type cell struct{ row, col float64 }

func (p page) pixelOf(at cell) (x, y float64) {
	p.Helper()
	expression := fmt.Sprintf(`((at) => at.x + " " + at.y)(new DOMPoint(%g, %g).matrixTransform($("#board").getScreenCTM()))`, at.col, at.row)
	if _, err := fmt.Sscan(p.value(expression), &x, &y); err != nil {
		p.Fatal(err)
	}
	return x, y
}

// drag presses the mouse on the first cell, jumps to each of the others, and lets go.
func (p page) drag(cells ...cell) {
	p.Helper()
	event := input.DispatchMouseEventParams{Type: chromedp.MousePressed, Button: input.MouseButtonLeft, ClickCount: 1}
	for _, at := range cells {
		event.X, event.Y = p.pixelOf(at)
		call(p, input.DispatchMouseEvent, event)
		event.Type = chromedp.MouseMoved
	}
	event.Type = chromedp.MouseReleased
	call(p, input.DispatchMouseEvent, event)
}

// touch moves each finger from its first cell to its second.
func (p page) touch(fingers ...[2]cell) {
	p.Helper()
	const steps = 8
	var frames [steps + 1][]*input.TouchPoint
	for id, finger := range fingers {
		fromX, fromY := p.pixelOf(finger[0])
		toX, toY := p.pixelOf(finger[1])
		for i := range frames {
			share := float64(i) / steps
			frames[i] = append(frames[i], &input.TouchPoint{X: fromX + share*(toX-fromX), Y: fromY + share*(toY-fromY), ID: new(float64(id + 1))})
		}
	}
	kind := input.DispatchTouchEventTypeTouchStart
	for _, points := range frames {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
}

// awaitInView waits until all of each element is within the window.
func (p page) awaitInView(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.await(fmt.Sprintf(`((r) => r.height > 0 && r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)($(%q).getBoundingClientRect())`, selector), "true")
	}
}
