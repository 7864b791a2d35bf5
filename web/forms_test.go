package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestForms(t *testing.T) {
	inBrowser(t, map[string]func(page){"goals and steps": goalsAndSteps, "costs": costs, "clocks": clocks, "jobs": jobs, "examples": examples})
}

const threeRows, acrossThem = "..... ..... .....", `{"start":{"row":0,"col":0},"goal":{"row":2,"col":4}}`

func goalsAndSteps(p page) {
	p.open("terrain", threeRows, acrossThem, "Cost 6")
	p.await(`[...document.querySelectorAll("details:not([hidden])[open] summary")].map((summary) => summary.textContent.split(",")[0])`, "Ground,Grid")
	p.useBrush("more")
	p.drag(cell{1, 1})
	p.awaitHeadline("Cost 2")
	p.choose("#diagonal", "1.5")
	p.awaitHeadline("Cost 1.5")
	p.useBrush("#")
	p.drag(cell{0, 1})
	p.awaitHeadline("Cost 2")
	p.choose("#corners", "cut")
	p.awaitHeadline("Cost 1.5")
	p.do(chromedp.Click("#goals > :last-child .remove"))
	p.choose("#diagonal", "false")
	p.awaitHeadline("Cost 6")
}

func costs(p page) {
	p.open("steer", "AB", "", "Cost 1")
	p.paste(`#costs [data-symbol="B"] [name="straight"]`, "9")
	p.awaitHeadline("Cost 9")
}

func clocks(p page) {
	p.open("wait", "S|T", "", "Cost 2")
	p.paste("#start_time", "1")
	p.awaitHeadline("Cost 1")

	p.open("terrain", "..... ##.##", `{"start":{"row":0,"col":0},"goal":{"row":0,"col":4}}`, "Cost 4")
	p.useBrush("door")
	p.drag(cell{0, 1})
	p.awaitHeadline("Cost 7")
	p.paste(`#closed [name="until"]`, "6")
	p.awaitHeadline("Cost 9")
	p.drag(cell{0, 1})
	p.awaitHeadline("Cost 4")
	p.useBrush("patrol")
	p.drag(cell{0, 2}, cell{1, 2})
	p.awaitHeadline("Cost 5")
	p.await(`$("#others [name=moves]").value`, "DU")
}

func jobs(p page) {
	p.open("terrain", threeRows, acrossThem, "Cost 6")
	p.choose("#job", "reach")
	p.paste("#within", "1")
	p.awaitHeadline("3 cells within 1")
	p.useBrush("more")
	p.drag(cell{1, 3})
	p.awaitHeadline("8 cells within 1")
	p.choose("#job", "fleet")
	p.awaitHeadline("Total 6")
	p.drag(cell{2, 0}, cell{2, 1})
	p.awaitHeadline("Total 7")
	p.runCurl(`"makespan":6`)
}

func examples(p page) {
	p.do(chromedp.Navigate(p.site))
	p.awaitHeadline("Cost 16")
	for i, want := range []string{"Cost 16.0710678119", "35 cells within 6", "Cost 21", "Cost 21", "Total 45"} {
		p.choose("#example", fmt.Sprint(8+i))
		p.awaitHeadline(want)
		p.await(`$("#play").disabled || /^(step|tick) [1-9]/.test($("#clock").textContent)`, "true")
	}
}
