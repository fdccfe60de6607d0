package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/internal/test/browser"
)

// inSight checks that each element can be clicked in its middle, with no scrolling.
func (d designer) inSight(selector string) {
	d.t.Helper()
	d.holds(`((all) => all.length && all.every((element) => {
		const { x, y, width, height } = element.getBoundingClientRect();
		return element.parentElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
	}))([...document.querySelectorAll(%s)])`, selector)
}

func TestASmallWindowKeepsTheWorkInSight(t *testing.T) {
	files := map[string]string{"a.yaml": "root: {use: z}\n", "b.BT.txt": "tree(\"Root\")\n\tsequence" + strings.Repeat(" Fire", 12) + "\n", "z.yaml": "root: Look\n"}
	for i := range 20 {
		files[fmt.Sprintf("m%d.yaml", i)] = "root: idle\n"
	}
	d := edit(t, files)
	d.Do(chromedp.EmulateViewport(1280, 720))
	d.click(`[data-file="b.BT.txt"]`) // under a banner
	d.inSight("#boxes .body")

	d.click(`[data-file="a.yaml"]`)
	d.click(node("/root"))
	d.press("g")
	d.inSight(`[data-file="z.yaml"]`)

	d.click(node("/root"))
	for range 6 {
		d.press("w")
		d.answer("invert")
		d.inSight("#boxes .body")
	}
}

func TestUnsavedWorkOutlivesTheServer(t *testing.T) {
	dir := folderWith(t, map[string]string{"a.yaml": "root: {wait: 1s}\n", "b.yaml": "root: {wait: 1s}\r\n", "c.yaml": "root: idle\n"})
	page := serve(t, dir, editor.Options{})
	d := visit(t, dir, page)
	for _, file := range []string{"a.yaml", "b.yaml"} {
		d.click(`[data-file="` + file + `"]`)
		d.click(node("/root"))
		d.fill("duration", "2s")
	}
	if err := page.Close(); err != nil {
		t.Fatal(err)
	}
	d.Sees("#banner", "The editor has stopped")
	d.holds("!document.querySelector('#form input:enabled')")
	d.typeInText("# later") // the text needs no server
	if got, want := d.downloads("#banner"), "a.yaml|root: {wait: 2s}\n|b.yaml|root: {wait: 2s}\r\n# later"; got != want {
		t.Errorf("the downloads are %q", got)
	}
}

// unreadable lists the visible texts whose contrast with what is behind them is below WCAG's 4.5 to 1.
const unreadable = `(() => {
	const paint = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
	const luminance = (layers) => {
		for (const [colour, alpha = 1] of layers) { Object.assign(paint, { fillStyle: colour, globalAlpha: alpha }); paint.fillRect(0, 0, 1, 1); }
		const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((v) => (v <= 10 ? v / 3294 : ((v / 255 + 0.055) / 1.055) ** 2.4));
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const ancestry = (element) => (element ? [...ancestry(element.parentElement), element] : []);
	const faults = [];
	for (const element of document.querySelectorAll('body *')) {
		const words = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join('').trim() || element.placeholder;
		if (!words || !element.checkVisibility({ opacityProperty: true }) || element.closest(':disabled, title, option, #toast')) continue;
		const behind = ancestry(element).map((each) => [getComputedStyle(each).backgroundColor]);
		const shape = element instanceof SVGElement && [...element.parentElement.children].find((each) => each.matches('.body, .tag, g > circle:not(.port, .break, .now)'));
		if (shape) behind.push([getComputedStyle(shape).fill]);
		const style = getComputedStyle(element, element.placeholder ? '::placeholder' : null);
		const opacity = ancestry(element).reduce((product, each) => product * getComputedStyle(each).opacity, 1);
		const [text, ground] = [luminance([...behind, [element instanceof SVGElement ? style.fill : style.color, opacity]]), luminance(behind)];
		const ratio = Math.max(text / ground, ground / text);
		if (ratio < 4.5) faults.push(words + ': ' + ratio.toFixed(1));
	}
	return faults;
})()`

func TestEveryPanelIsReadableAndFitsIn1024Pixels(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": `blackboard: {pause: duration}
root:
  machine:
    calm:
      do: {utility: [{score: {sigmoid: Hunger}, do: {wait: $pause}}, {score: 0.2, do: {sequence: [Look, Walk]}}]}
      transitions: [{to: calm, when: Hurt}]
`, "b.yaml": "root: {wait: -1s}\n"})
	d.Do(chromedp.EmulateViewport(1024, 700))
	d.press("F")
	d.click(node("/root/machine/calm/do/utility/0/score"))
	for _, controls := range [][]string{{"#tab-problems"}, {"#tab-text"}, {"#tab-dry", "#step", "#step"}} {
		for _, control := range controls {
			d.click(control)
		}
		d.inSight(":is(header, #dock nav, #zoom, #views) button:not([hidden] *)")
		d.holds(`[...document.querySelectorAll('html, header, #left, #form, #dock nav')].every((panel) => panel.scrollWidth <= panel.clientWidth)`)
		d.holds("stage.clientWidth >= 560 && stage.clientHeight >= 400")
		if faults := browser.Await[[]string](d.Page, unreadable); len(faults) > 0 {
			t.Errorf("after %s: %q", controls, faults)
		}
	}
}

func TestFitStaysReadableAndAllShowsAll(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: {sequence: [" + strings.Repeat("Walk, ", 60) + "Rest]}"})
	d.press("F")
	d.inSight("#boxes .body")
	d.click(node("/root/sequence/40"))
	d.press("f")
	d.Sees("#zoom", "80%")
	d.inSight("#boxes .selected .body")
}
