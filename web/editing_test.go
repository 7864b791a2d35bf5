package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestEditing(t *testing.T) {
	inBrowser(t, map[string]func(page){
		"strokes": strokes, "ends": ends, "faults": faults, "keyboard": keyboard, "a way back": wayBack,
		"prices": prices, "attempts": attempts, "fingers": fingers,
		"clicks": clicks, "slow replies": slowReplies, "symbols": symbols, "reload": reload, "sizes": sizes, "surprises": surprises,
	})
}

func strokes(p page) {
	p.open("wait", "ST", "", "Cost 1")
	p.paste("#grid", "S.....\n......\n.....T")
	p.awaitHeadline("Cost 7")
	p.drag(cell{0, 3}, cell{2, 3}) // so quick that there is no event in between
	p.awaitHeadline("No route")
	p.awaitGrid("S..*.. ...*.. ...*.T")
	p.await(`$("#place").textContent`, "row 2, col 3")

	p.pressUndo()
	p.awaitGrid("S..... ...... .....T")
	p.do(chromedp.Focus("#grid"))
	p.pressUndo()
	p.awaitGrid("ST")
	p.do(chromedp.Click("#redo"), chromedp.Click("#redo"))
	p.awaitGrid("S..*.. ...*.. ...*.T")
}

func ends(p page) {
	p.open("wait", "S|*. ...T", "", "Cost 4")
	p.drag(cell{0, 0}, cell{0, 1}, cell{0, 2}, cell{1, 1}, cell{0, 3})
	p.awaitGrid(".|*S ...T")

	p.open("mirror", "AAA AAA AAA", "", "Cost 2")
	p.drag(cell{0, -0.9}, cell{2, -0.9}) // the badge is outside the grid
	p.awaitHeadline("Cost 0")
	p.drag(cell{2, -0.9})
	p.await(`$("#options").value`, `{"start":{"row":2,"col":0,"heading":"up"}}`)
	p.awaitGrid("AAA AAA AAA")

	p.open("terrain", "1.. ..9", `{"turn":5,"start":{"mark":1},"goal":{"mark":9}}`, "Cost 16")
	p.drag(cell{1, 2}, cell{1, 0})
	p.awaitHeadline("Cost 1")
	p.drag(cell{0, 0})
	p.awaitHeadline("Cost 6")
	p.awaitGrid("1.. ..9")
}

func faults(p page) {
	p.open("wait", "S.T", "", "Cost 2")
	p.paste("#grid", "....\n....")
	p.awaitHeadline("Not solved")
	p.useBrush("start")
	p.drag(cell{0, 0})
	p.useBrush("goal")
	p.drag(cell{1, 3})
	p.awaitHeadline("Cost 4")

	x, y := p.pixelOf(cell{1, 1})
	p.do(chromedp.KeyEvent(kb.ArrowUp + "?"))
	p.awaitHeadline("Not solved")
	p.await(`$("#note").textContent.split(";")[0]`, "row 0, col 3: '?' is not a cell")
	p.await(`$("#culprit").getAttribute("d")`, "M2.5 -0.5h1v1h-1z")
	p.awaitInView("#note", "#player")
	if newX, newY := p.pixelOf(cell{1, 1}); newX != x || newY != y {
		p.Errorf("the error moved the board from %v, %v to %v, %v", x, y, newX, newY)
	}
}

func keyboard(p page) {
	p.open("mirror", "a,a a,a", "", "Cost 2")
	p.do(chromedp.Focus("#surface"), chromedp.KeyEvent("B"+kb.ArrowDown+"B"))
	p.awaitHeadline("Cost 0")
	p.do(chromedp.KeyEvent("#"))
	p.awaitGrid("BA #A")
	p.await(`[...$("#cursor").children].map((outline) => getComputedStyle(outline).stroke + getComputedStyle(outline).visibility)`,
		"rgb(255, 255, 255)visible,rgb(23, 32, 46)visible")
	p.do(chromedp.KeyEvent(kb.Delete))
	p.awaitHeadline("Cost 1")
	p.await(`$("#changes").innerText`, "row 1, col 0: A → B")
}

func wayBack(p page) {
	p.do(chromedp.Navigate(p.site))
	p.awaitHeadline("Cost 16")
	for i, want := range []string{"Cost 7", "Cost 2", "Cost 3", "Cost 2", "Cost 36", "Cost 27", "Cost 21"} {
		p.choose("#example", fmt.Sprint(i+1))
		p.awaitHeadline(want)
	}
	p.pressUndo()
	p.awaitHeadline("Cost 27")
	mine := p.value(`$("#options").value`)
	p.useBrush("~")
	p.do(chromedp.Click("#random"))
	p.await(`[$("#grid").value.length, $("#example").value, $("#grounds :checked").value]`, "90,-1,~")
	p.choose("#puzzle", "ladder")
	p.awaitHeadline("Cost 2")
	p.choose("#puzzle", "map")
	p.await(`["terrain", "turn", "start", "goal"].every((name) => JSON.stringify(JSON.parse($("#options").value)[name]) === JSON.stringify(`+mine+`[name]))`, "true")
	p.do(chromedp.Click("#empty"))
	p.awaitHeadline("Cost 19")
}

func prices(p page) {
	p.open("terrain", ".x. ...", `{"start":{"row":0,"col":0},"goal":{"row":0,"col":2}}`, "Not solved")
	p.paste(`[data-symbol="x"] input`, "2")
	p.awaitHeadline("Cost 3")
	p.choose(`[data-symbol="x"] select`, "left")
	p.awaitHeadline("Cost 4")
	p.awaitOptions(`{"start":{"row":0,"col":0},"goal":{"row":0,"col":2},"terrain":{".":1,"x":{"enter":{"left":2,"up":2,"down":2},"leave":{"left":0}}}}`)
	p.paste("#turn", "10")
	p.awaitHeadline("Cost 24")
	p.do(chromedp.Click("#separate"))
	p.paste("#turn-left", "1")
	p.awaitHeadline("Cost 6")
	p.await(`$("#turn-back").value`, "20")
}

func attempts(p page) {
	p.open("wait", "S|T", "", "Cost 2")
	p.do(chromedp.Click("#try"), chromedp.KeyEvent(kb.ArrowRight))
	p.awaitHeadline("Illegal, cost 0")
	p.await(`$("#note").textContent.includes("wait a minute")`, "true")
	p.do(chromedp.KeyEvent(" "))
	p.awaitHeadline("Unfinished, cost 1")
	p.do(chromedp.Click(`#pad [value="R"]`))
	p.awaitHeadline("Optimal, cost 2")

	p.open("mirror", "AA AA", "", "Cost 2")
	p.do(chromedp.Click("#try"))
	p.awaitHeadline("Unfinished, cost 0")
	p.drag(cell{0, 1})
	p.drag(cell{1, 1})
	p.awaitHeadline("Optimal, cost 2")
	p.awaitGrid("AA AA")
}

func fingers(p page) {
	const level = "S....... ........ ........ ........ ........ .......T"
	p.do(chromedp.EmulateViewport(390, 750, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.open("wait", level, "", "Cost 12")
	p.touch([2]cell{{2, 3}, {2, 1}}, [2]cell{{2, 4}, {2, 6}})
	p.await(`$("#view").classList.contains("zoomed")`, "true")
	p.run(`$("#zoom-fit").click()`)
	p.touch([2]cell{{0, 0}, {4, 7}})
	p.awaitHeadline("Cost 1")
	p.touch([2]cell{{1, 1}, {1, 1}})
	p.awaitGrid("........ .*...... ........ ........ .......S .......T")
	p.touch([2]cell{{5, 3}, {0, 3}})
	p.await(`scrollY > 0`, "true")
	p.awaitGrid("........ .*...... ........ ........ .......S .......T")
}

func clicks(p page) {
	p.open("mirror", "AA AA", "", "Cost 2")
	p.useBrush("B")
	p.drag(cell{0, 0})
	p.awaitGrid("BA AA")
	p.awaitHeadline("Cost 1")
	p.drag(cell{1, 1})
	p.awaitGrid("BA AB")
	p.awaitOptions("")

	// On a large map the badge stands some cells away from its end.
	p.open("terrain", strings.Repeat(strings.Repeat(".", 340)+" ", 160), `{"start":{"row":80,"col":90},"goal":{"row":80,"col":99}}`, "Cost 9")
	var badge cell
	if _, err := fmt.Sscan(p.value(`((box) => box.y + box.height / 2 + " " + (box.x + box.width / 2))($("#board .start rect").getBBox())`), &badge.row, &badge.col); err != nil {
		p.Fatal(err)
	}
	p.drag(badge, cell{badge.row, badge.col + 0.5})
	p.awaitOptions(`{"start":{"row":80,"col":90,"heading":"right"},"goal":{"row":80,"col":99}}`)
	p.awaitHeadline("Cost 9")
	p.drag(badge, cell{badge.row + 20, badge.col})
	p.awaitHeadline("Cost 29")
}

func slowReplies(p page) {
	p.open("wait", "S..T", "", "Cost 3")
	p.run(`((real) => (window.fetch = (...args) => new Promise((go) => setTimeout(go, 200)).then(() => real(...args))))(window.fetch)`)
	p.do(chromedp.Click("#try"), chromedp.KeyEvent(kb.ArrowUp))
	p.awaitHeadline("Illegal, cost 0")
	p.await(`$("#note").textContent.slice(0, 7)`, "Move 1:")
	p.do(chromedp.KeyEvent(kb.ArrowRight+kb.ArrowDown+kb.ArrowRight), chromedp.Click("#back"), chromedp.KeyEvent(kb.ArrowRight))
	p.awaitHeadline("Optimal, cost 3")
	p.await(`$("#undo").disabled`, "true")
}

func symbols(p page) {
	p.open("terrain", ".x. ###", `{"terrain":{".":1,"x":100},"start":{"row":0,"col":0},"goal":{"row":0,"col":2}}`, "Cost 101")
	p.do(chromedp.Focus(`[data-symbol="x"] input`), chromedp.KeyEvent(kb.Home+kb.Delete+"2"))
	p.awaitHeadline("Cost 201")
	p.paste("#new-terrain-symbol", "mud")
	p.do(chromedp.KeyEvent(kb.Enter))
	p.await(`[$("#new-terrain-symbol").validationMessage.slice(0, 25), $("#terrain").children.length]`, "A symbol is one character,2")
	p.paste("#new-terrain-symbol", "~")
	p.do(chromedp.KeyEvent(kb.Enter), chromedp.Click(`[data-symbol="x"] .remove`))
	p.awaitGrid("... ###")
	p.awaitOptions(`{"terrain":{".":1,"~":1},"start":{"row":0,"col":0},"goal":{"row":0,"col":2}}`)
}

func reload(p page) {
	p.open("wait", "S.T ...", "", "Cost 2")
	p.drag(cell{0, 1})
	p.do(chromedp.Reload())
	p.awaitGrid("S*T ...")
}

func sizes(p page) {
	p.open("wait", "ST. ...", "", "Cost 1")
	p.await(`[$("#rows").value, $("#cols").value]`, "2,3")
	p.paste("#rows", "3")
	p.do(chromedp.Click("#empty"))
	p.awaitGrid("S.. ... ..T")
}

func surprises(p page) {
	p.open("wait", "S.T ...", "", "Cost 2")
	for _, reply := range []string{`"<html>", {headers: {"Content-Type": "text/html"}}`, `"<svg/>", {headers: {"Content-Type": "image/svg+xml"}}`} {
		p.run(`((real) => (window.fetch = async () => ((window.fetch = real), new Response(` + reply + `))))(window.fetch)`)
		p.drag(cell{0, 1})
		p.awaitHeadline("Not solved")
		p.pressUndo()
		p.awaitHeadline("Cost 2")
	}
	p.upload("1 200000\n" + strings.Repeat("B", 200_000))
	p.awaitHeadline("Cost 200000")
}
