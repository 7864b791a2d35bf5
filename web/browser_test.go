package web_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	_ "gridsolve/internal/api" // so that go test does not reuse a result after the service changes
	"gridsolve/internal/launch"
)

// page is a browser tab whose console must stay free of errors.
type page struct {
	*testing.T
	tab  func() context.Context
	site string
}

func TestInABrowser(t *testing.T) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.ExecPath(launch.Tool(t, "chromium", "chromium-browser", "google-chrome")), chromedp.WindowSize(1400, 900))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	site := launch.ForTest(t).URL

	for name, test := range map[string]func(page){
		"editing": editing, "keyboard": keyboard, "stepping": stepping, "faults": faults,
		"examples": examples, "sharing": sharing, "phone": phone, "docs": docs,
	} {
		t.Run(name, func(t *testing.T) {
			browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
			defer closeBrowser()
			tab, closeTab := chromedp.NewContext(browser)
			defer closeTab()
			console := chromedp.Console(tab)
			p := page{t, func() context.Context { return tab }, site}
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

func (p page) awaitHeadline(want string) {
	p.Helper()
	p.await(`$("#picture:not(.stale) title")?.textContent`, want)
}

func (p page) open(rules, grid, options string) {
	p.Helper()
	state := url.Values{"rules": {rules}, "grid": {grid}, "options": {options}}
	p.do(chromedp.Navigate(p.site + "/#" + state.Encode()))
}

func (p page) clickCell(row, col int) {
	p.Helper()
	var x, y float64
	at := fmt.Sprintf(`((at) => at.x + " " + at.y)(new DOMPoint(%d, %d).matrixTransform($("#board").getScreenCTM()))`, col, row)
	if _, err := fmt.Sscan(p.value(at), &x, &y); err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.MouseClickXY(x, y))
}

func editing(p page) {
	p.open("wait", "S.T\n...", "")
	p.awaitHeadline("Cost 2")
	p.clickCell(0, 1)
	p.awaitHeadline("Cost 4")

	p.do(chromedp.Click(`label:has([value="T"])`))
	p.clickCell(1, 0)
	p.awaitHeadline("Cost 1")
	p.await(`$("#grid").value`, "S*.\nT..")

	p.run(`$("#grid").select()`)
	p.do(chromedp.SendKeys("#grid", "S*T"))
	p.awaitHeadline("No route")
}

func keyboard(p page) {
	p.open("mirror", "  a,a\n  a,a", "")
	p.awaitHeadline("Cost 2")
	p.do(chromedp.Focus("#picture"), chromedp.KeyEvent("B"+kb.ArrowDown+"B"))
	p.awaitHeadline("Cost 0")
	p.do(chromedp.KeyEvent(" "))
	p.awaitHeadline("Cost 1")
}

func stepping(p page) {
	p.open("wait", "S|T", "")
	p.awaitHeadline("Cost 2")
	p.do(chromedp.Click("#back"), chromedp.Click("#back"))
	const walkerCol = `Math.round($("#board").getScreenCTM().inverse().multiply($("#walker").getScreenCTM()).e) + 0`
	for step, col := range []string{"0", "0", "2"} {
		p.await(`$("#clock").textContent`, fmt.Sprintf("step %d of 2", step))
		p.await(walkerCol, col)
		p.do(chromedp.Click("#forward"))
	}
	p.await(`$("#picture svg").animationsPaused()`, "true")
	p.do(chromedp.Click("#play"))
	p.await(`$("#clock").textContent`, "step 0 of 2")
}

func faults(p page) {
	p.open("steer", "AB\nCA", "")
	p.awaitHeadline("Cost 2")
	p.do(chromedp.Focus("#picture"), chromedp.KeyEvent(kb.ArrowRight+"?"))
	p.await(`$("#error-place mark")?.textContent`, "?")
	p.await(`$("#culprit").getAttribute("d")`, "M0.5 -0.5h1v1h-1z")
	p.await(`$("#error-detail").textContent.split(";")[0]`, "row 0, col 1: '?' is not a cell")
	p.do(chromedp.KeyEvent("C"))
	p.await(`$("#error").hidden`, "true")
}

func examples(p page) {
	p.do(chromedp.Navigate(p.site))
	p.awaitHeadline("Cost 16")
	for i, want := range []string{"Cost 7", "Cost 2", "Cost 3", "Cost 2", "Cost 36"} {
		p.run(fmt.Sprintf(`($("#example").value = %d, $("#example").dispatchEvent(new Event("change")))`, i+1))
		p.awaitHeadline(want)
	}
	p.do(chromedp.Click("#random"))
	p.await(`$("#picture desc").textContent`, "turns · steer · 12×16")
}

func sharing(p page) {
	const markup = `</textarea><img/src/onerror='window.hacked=1'>$(false)`
	costs := map[rune]bool{}
	options := `{"detail":"cost","costs":{`
	for _, symbol := range markup {
		if !costs[symbol] {
			costs[symbol], options = true, options+fmt.Sprintf(`"%c":{"straight":1},`, symbol)
		}
	}
	p.open("steer", markup, strings.TrimSuffix(options, ",")+"}}")
	want := fmt.Sprint(len(markup))
	p.awaitHeadline("Cost " + want)

	launch.Tool(p.T, "curl")
	printed, err := launch.Output(exec.CommandContext(p.Context(), launch.Tool(p.T, "sh"), "-c", p.value(`$("#curl").value`)+" -s"))
	if err != nil || !strings.Contains(printed, `"cost":`+want) {
		p.Errorf("the curl command gave %s: %v", printed, err)
	}

	p.do(chromedp.Click("#copy-link"), chromedp.Reload())
	p.awaitHeadline("Cost " + want)
	p.await(`$("#grid").value`, markup)

	p.open("steer", markup, fmt.Sprintf(`{"costs":{%q:{}}}`, markup))
	p.await(`$("#brushes label:last-child").textContent`, markup)
	p.open(markup, markup, "")
	p.await(`$("#error-place mark")?.textContent`, "<")
	p.await(`[window.hacked, document.images.length]`, ",1") // the logo
}

func phone(p page) {
	p.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(p.site))
	p.awaitHeadline("Cost 16")
	p.await(`document.documentElement.scrollWidth <= 360`, "true")
}

func docs(p page) {
	p.do(chromedp.Navigate(p.site+"/docs"),
		chromedp.Click("#operations-ladder-solveLadder .opblock-summary-control"), chromedp.Click("button.execute"))
	p.await(`$(".live-responses-table .microlight")?.textContent.includes('"moves": "WR"')`, "true")
	p.await(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(origin))`, "true")
}
