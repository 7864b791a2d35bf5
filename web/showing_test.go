package web_test

import (
	"fmt"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"gridsolve/internal/launch"
	"gridsolve/internal/workload"
)

func TestShowing(t *testing.T) {
	inBrowser(t, map[string]func(page){
		"a held request": heldRequest, "player": player, "links": links, "curl": curl, "markup": markup,
		"marks": marks, "a large map": largeMap, "screens": screens, "docs": docs,
	})
}

func heldRequest(p page) {
	p.open("wait", "S.T ...", "", "Cost 2")
	p.run(`((real) => (window.fetch = (_, { signal }) => new Promise((_, fail) => {
		window.fetch = real;
		signal.addEventListener("abort", fail);
	})))(window.fetch)`)
	p.drag(cell{0, 1})
	p.await(`["#busy", "#headline"].map((part) => getComputedStyle($(part)).opacity)`, "1,0.35")
	p.drag(cell{1, 1})
	p.awaitHeadline("No route")
}

func player(p page) {
	const walker = `((at) => [at.e, at.f].map((n) => +n.toFixed(1) + 0) + getComputedStyle($("#walker")).visibility)` +
		`($("#board").getScreenCTM().inverse().multiply($("#walker").getScreenCTM()))`
	p.open("wait", "S|T ***", "", "Cost 2")
	p.do(chromedp.Click("#back"), chromedp.Click("#back"))
	for step, place := range []string{"0,0", "0,0", "2,0"} {
		p.await(`$("#clock").textContent`, fmt.Sprintf("step %d of 2", step))
		p.await(walker, place+"visible")
		p.do(chromedp.Click("#forward"))
	}
	p.paste("#grid", "S....T")
	p.awaitHeadline("Cost 5")
	p.await(walker, "2,0visible")

	p.run(`($("#play").click(), $("#view").setCurrentTime(2.1), $("#play").click())`) // between minutes 3 and 4
	p.await(walker, "3,0visible")
}

func links(p page) {
	// As the first playground wrote them, the second with fields that override others.
	for link, want := range map[string][2]string{
		"rules=steer&grid=..%23%0A%7E..&options=%7B%22costs%22%3A+%7B%22.%22%3A%7B%22straight%22%3A1%2C%22left%22%3A4%2C%22right%22%3A4%7D%2C%22%7E%22%3A%7B%7D%7D%7D": {
			"Cost 10", `steer,..#` + "\n" + `~..,{"costs": {".":{"straight":1,"left":4,"right":4},"~":{}}}`,
		},
		"rules=wait&grid=S%7C%0A*T&options=%7B%22rules%22%3A%22step-on%22%2C%22start_time%22%3A2%7D": {"Cost 2", "step-on,S|\n*T," + `{"start_time":2}`},
		"rules=wait&grid=S.T&options=%7B%22unfinished":                                               {"Not solved", `wait,S.T,{"unfinished`},
	} {
		p.do(chromedp.Navigate(p.site + "/#" + link))
		p.awaitHeadline(want[0])
		p.await(`["#rules", "#grid", "#options"].map((field) => $(field).value)`, want[1])
	}

	// As the second wrote them for maps, with the grid as it was typed.
	const corners = `{"start":{"row":0,"col":0},"goal":{"row":1,"col":1}}`
	for grid, want := range map[string][2]string{
		"\"10\";2\n300;4": {"Cost 6", "10,2\n300,4"},
		"type octile\nheight 2\nwidth 2\nmap\n.@\nG.": {"Cost 2", ".@\nG."},
		"3,2\n1,2\n3,4\n5,6":                          {"Not solved", "3,2\n1,2\n3,4\n5,6"},
		"\"1,200\",3\n4,5":                            {"Not solved", "\"1,200\",3\n4,5"},
	} {
		p.do(chromedp.Navigate(p.site + "/#" + url.Values{"rules": {"terrain"}, "grid": {grid}, "options": {corners}}.Encode()))
		p.await(`$("#grid").value`, want[1])
		p.awaitHeadline(want[0])
	}

	p.open("wait", "S*T ...", "", "Cost 4")
	p.await(`/&v=1$/.test(location.hash) && !/[*_]/.test(location.hash)`, "true")
	trimmed := strings.TrimRight(p.value("location.href"), ".,;:!?*-_")
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(trimmed))
	p.awaitGrid("S*T ...")
}

// runCurl runs the page's command as a script, as pasting it would.
func (p page) runCurl(want string) {
	p.Helper()
	launch.Tool(p.T, "curl")
	p.run(`(navigator.clipboard.writeText = async (text) => (window.copiedText = text), $("#copy-curl").click())`)
	shell := exec.CommandContext(p.Context(), launch.Tool(p.T, "sh"))
	shell.Stdin = strings.NewReader(p.value("copiedText"))
	if printed, err := shell.Output(); err != nil || !strings.Contains(string(printed), want) {
		p.Errorf("the curl command gave %.200s: %v", printed, err)
	}
}

func curl(p page) {
	p.open("terrain", ".", `{"start":{"row":0,"col":0},"goal":{"row":511,"col":511}}`, "Not solved")
	p.paste("#rows", "512")
	p.paste("#cols", "512")
	p.do(chromedp.Click("#empty"))
	p.awaitHeadline("Cost 1022")
	p.runCurl(`"cost":1022`)
}

func markup(p page) {
	const markup = `</textarea><img/src/onerror='window.hacked=1'>$(false)`
	costs := map[rune]bool{}
	options := `{"costs":{`
	for _, symbol := range markup {
		if !costs[symbol] {
			costs[symbol], options = true, options+fmt.Sprintf(`"%c":{"straight":1},`, symbol)
		}
	}
	p.open("steer", markup, strings.TrimSuffix(options, ",")+"}}", fmt.Sprint("Cost ", len(markup)))
	p.runCurl(fmt.Sprint(`"cost":`, len(markup)))

	p.open("terrain", markup, fmt.Sprintf(`{"terrain":{%q:1}}`, markup), "Not solved")
	p.await(`$("#grounds label:nth-of-type(2) kbd").textContent`, markup)
	p.open(markup, markup, "", "Not solved")
	p.await(`[window.hacked, document.images.length]`, ",1") // the logo
}

// marks adds up only the sums that are on top where they stand, and large enough to read.
func marks(p page) {
	const table = `{"terrain":{".":3,"#":"wall"},"turn":{"right":100000},"start":{"row":1,"col":0,"heading":"right"},"goal":{"row":0,"col":1,"heading":"right"}}`
	p.open("terrain", "#.# ... #..", table, "Cost 400018") // the route crosses itself
	p.await(`[...document.querySelectorAll("#board .sum")].filter((sum) => {
		const { x, y, width, height } = sum.getBoundingClientRect();
		return document.elementFromPoint(x + width / 2, y + height / 2) === sum && height > 10;
	}).reduce((total, sum) => total + Number(sum.textContent), 0)`, "400018")

	p.do(chromedp.EmulateViewport(1366, 750), chromedp.Navigate("about:blank"), chromedp.Navigate(p.site+"/#rules=steer&grid=AB"))
	p.awaitHeadline("Cost 1")
	p.paste("#rows", "512")
	p.paste("#cols", "512")
	p.do(chromedp.Click("#empty"))
	p.awaitHeadline("Cost 2")
	p.await(`$("#board .paid").getAttribute("stroke-width") * $("#board").getScreenCTM().a > 4`, "true")
}

func largeMap(p page) {
	p.open("wait", "ST", "", "Cost 1")
	p.upload(workload.Fill(1024, 1024, func(row, col int) byte { return "1111111117"[(row*row+col)%10] }).String())
	p.await(`$("[aria-busy=false] #board .goal")?.dataset.row`, "1023")
	p.await(`document.querySelectorAll("#board .index").length`, "0")
	p.run(`[...Array(10)].forEach(() => $("#zoom-in").click())`)
	p.await(`["511", "7"].every((text) => [...document.querySelectorAll("#board text")].some((label) => label.textContent === text))`, "true")
	p.await(`[...document.querySelectorAll("#board .index")].filter((label) => label.getBoundingClientRect().left < $("#view").getBoundingClientRect().left)`, "")
	p.drag(cell{511, 511})
	p.await(`$("[aria-busy=false] #board [stroke='#3b4658']") !== null`, "true")
}

func screens(p page) {
	const allOnTop = `[...document.querySelectorAll("#tools :is(label, button, select)")].filter((tool) => tool.checkVisibility()).every((tool) => {
		const { left, right, top, height } = tool.getBoundingClientRect();
		return right - left >= 28 && [left + 4, right - 4].every((x) => tool.contains(document.elementFromPoint(x, top + height / 2)));
	})`
	const smallestLabel = `Math.min(...[...document.querySelectorAll("#board .minute, #board .index")].map((label) =>
		parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a)) >= 9`
	for _, size := range [][2]int64{{390, 750}, {820, 750}, {1280, 700}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]), chromedp.Navigate("about:blank"), chromedp.Navigate(p.site))
		p.awaitHeadline("Cost 16")
		p.await(smallestLabel, "true")
		p.await(`document.documentElement.scrollWidth <= innerWidth`, "true")
		p.awaitInView("#headline", "#aim", "#surface", "#player")

		terrain := `{"diagonal":1,"stay":true,"start":{"row":0,"col":0},"goal":{"row":0,"col":1},"terrain":{"1":1`
		for id := range 100 {
			terrain += fmt.Sprintf(`,"%d":%[1]d`, 100+id)
		}
		p.open("terrain", "11", terrain+"}}", "Cost 1")
		p.await(allOnTop, "true")
		p.do(chromedp.Click("#try"))
		p.await(`$("#pad .wait").checkVisibility() && `+allOnTop, "true")
	}
}

func docs(p page) {
	p.do(chromedp.Navigate(p.site + "/docs/"))
	// Swagger UI draws itself again as it loads, and can lose a click. So each is tried until it shows.
	p.await(`Boolean($("button.execute") ?? $("#operations-ladder-solveLadder [aria-expanded=false]")?.click())`, "true")
	p.await(`$(".live-responses-table .microlight")?.textContent.includes('"moves": "WR"') ?? $("button.execute")?.click()`, "true")
	p.await(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(origin))`, "true")
}
