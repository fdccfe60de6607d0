package browser_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/internal/test/browser"
)

func TestFieldsShowTheirDefaultsAndUnits(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root:\n  utility:\n    - {score: {power: {variable: Hunger}}, do: {wait: 2}}\n    - {score: 1, do: {wander: 5}, commit: 200ms}\n"})
	for _, c := range []struct{ path, field, empty, unit string }{
		{"/", "id", "a", ""},
		{"/root/utility/0/score", "dx", "0", ""},
		{"/root/utility/0/score/power", "range", "[0, 1]", ""},
		{"/root/utility/0/do", "duration", "$key or duration ≥ 0", "seconds"},
		{"/root/utility/1", "commit", "$key or duration ≥ 0", ""},
		{"/root/utility/1/do", "speed", "$key or number ≥ 0", "units/s"}, // left out, it is not zero
	} {
		d.click(node(c.path))
		got := browser.Await[[2]string](d.Page, "((field) => [field.placeholder, field.parentElement.textContent])(document.getElementById(%s))", "field "+c.field)
		if got != [2]string{c.empty, c.unit} {
			t.Errorf("%s shows %q", c.field, got)
		}
	}
}

func TestNumbersAreDraggedByTheirLabelsAndUndone(t *testing.T) {
	const text = "root:\n  sequence:\n    - {wait: 3s}\n    - Walk: {speed: 90}\n"
	d := edit(t, map[string]string{"a.yaml": text})
	for _, path := range []string{"/root/sequence/0", "/root/sequence/1"} {
		d.click(node(path))
		from := d.Find("#form .scrub", 0.1, 0.5)
		d.Drag(from, browser.Point{X: from.X + 50, Y: from.Y})
		d.settle()
	}
	d.saves("a.yaml", "root:\n  sequence:\n    - {wait: 4s}\n    - Walk: {speed: 120}\n")
	d.click("#form [name=speed]")
	d.press("zz", ctrl) // nothing has been typed there, so it is the file that goes back
	d.saves("a.yaml", text)
}

func TestAFileThatIsOnlyViewedHasAFormThatOnlyLeadsOn(t *testing.T) {
	d := edit(t, map[string]string{"a.BT.txt": "tree(\"Root\")\n\tsequence Wait(2) Fire\n"})
	d.click("#form .child button")
	d.click("#form .child button")
	d.Sees("#form h2", "wait_ticks")
	d.holds("!document.querySelector('#form :is(input:enabled, .scrub)')")
}

func TestOtherAlphabetsAreTyped(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root:\n"})
	browser.Call(d.Page, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "ф", Code: "KeyA"})
	d.Find("dialog[open] input:focus", 0, 0)
	browser.Call(d.Page, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "あるく", SelectionStart: 3, SelectionEnd: 3})
	browser.Call(d.Page, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Key: "Enter"})
	browser.Call(d.Page, input.InsertText, input.InsertTextParams{Text: "歩く"}) // what that Enter chose
	d.press(kb.Enter)
	d.saves("a.yaml", "root: 歩く\n")
}
