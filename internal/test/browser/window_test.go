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
	d.press("z", ctrl)
	d.click(`[data-file="a.yaml"]`)
	d.click("#tab-text")
	d.Sees("#title", "b.yaml")
	d.holds("text.readOnly && text.value.includes('2s') && !document.querySelector('#form input:enabled')")
	got := browser.Await[[]string](d.Page, "[...document.querySelectorAll('#banner a')].flatMap((link) => [link.download, atob(link.href.split(',')[1])])")
	if want := "a.yaml|root: {wait: 2s}\n|b.yaml|root: {wait: 2s}\r\n"; strings.Join(got, "|") != want {
		t.Errorf("the downloads are %q", got)
	}
}
