package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestFiles(t *testing.T) {
	inBrowser(t, map[string]func(page){"kinds": kinds, "unreadable": unreadable, "cases": cases, "pasted": pasted})
}

func (p page) awaitReport(part string) {
	p.Helper()
	p.await(`$("#report").textContent.includes("`+part+`") || $("#report").textContent`, "true")
}

func kinds(p page) {
	p.open("wait", "ST", "", "Cost 1")
	for _, c := range [][3]string{
		{"type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n@..\r\n..T\r\n", "map", "Cost 1"},
		{"\uFEFF\"10\",\"2\"\r\n\"300\",\"4\"\r\n", "map", "Cost 6"},
		{"5 5\n**..T\n**.*.\n..|..\n.*.*.\nS....\n0 0\n", "ladder", "Cost 7"},
		{"\xff\xfeC\x00B\x00\n\x00A\x00A\x00", "turns", "Cost 2"},
	} {
		p.upload(c[0])
		p.awaitHeadline(c[2])
		p.await(`$("#puzzle").value`, c[1])
	}

	p.run(`(URL.createObjectURL = (file) => (file.text().then((text) => (window.saved = text)), "#"), HTMLAnchorElement.prototype.click = () => {})`)
	p.do(chromedp.Click("#save"))
	p.await(`window.saved?.includes("<title>Cost 2</title>")`, "true")
}

func unreadable(p page) {
	p.open("wait", "ST", "", "Cost 1")
	for file, cause := range map[string]string{"S.l.\n*..T": "'l' is not a cell", "5 5\n**..T\n**.*.\n..|..\nS....": "5 rows, but 4", "": "empty"} {
		p.upload(file)
		p.awaitReport(cause)
		p.awaitGrid("ST")
	}
}

func cases(p page) {
	const costs = `{"costs":{"A":{"straight":7},"B":{"straight":1}}}`
	p.open("steer", "A", costs, "Cost 7")
	p.upload("3\n1 2\nAA\n1 1\n?\n1 2\nAB\n")
	p.awaitReport("3 cases. Your prices were kept")
	p.paste("#case", "2")
	p.awaitReport("'?' is not a cell")
	p.awaitHeadline("Cost 14")
	p.paste("#case", "3")
	p.awaitHeadline("Cost 8")
	p.awaitOptions(costs)
	p.upload("CC")
	p.awaitReport("Your prices were dropped")
}

func pasted(p page) {
	p.open("wait", "ST", "", "Cost 1")
	paste := func(text string) {
		p.run(fmt.Sprintf(`($("#grid").value = %q, $("#grid").dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste"})))`, text))
	}
	paste("1 4\ns..t")
	p.awaitGrid("S..T")
	paste("2 2\nCB\nAA")
	p.awaitHeadline("Cost 2")
	p.await(`$("#rules").value`, "mirror")

	// Typing is left alone until it stops.
	p.paste("#grid", "A")
	p.awaitHeadline("Cost 0")
	p.do(chromedp.KeyEvent(strings.Repeat(",b", 2)))
	p.awaitHeadline("Cost 2")
	p.awaitGrid("A,b,b")
	p.drag(cell{0, 1})
	p.awaitGrid("AAB")
}
