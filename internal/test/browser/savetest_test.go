package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/editor/filetest"
)

func TestADryRunIsSavedAsATest(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: {priority: [{when: Hurt, do: Flee}, {do: Walk}]}\n"})
	d.click("#tab-dry")
	d.click("#step")
	d.seesRunning("/root/priority/1/do")
	d.click("[data-name=Hurt] input")
	d.click("#step")
	d.seesRunning("/root/priority/0/do")
	d.click("#save-test")
	d.answer("flees when hurt")
	d.Sees("#toast", "Saved a.aitest")
	const want = `format: 1
behaviour: a.yaml
cases:
  flees when hurt:
    - ticks: 1
      expect: {running: Walk}
    - answer: {Hurt: true}
      ticks: 1
      expect: {running: Flee, interrupted: Walk}
`
	if got := d.read("a.aitest"); got != want {
		t.Fatal(got)
	}

	d.click("#save-test")
	d.Find("dialog[open] input:focus", 0, 0)
	d.Type("flees when hurt" + kb.Enter)
	d.Sees("dialog .error", `has a case "flees when hurt" already`)
	d.answer(", again")
	d.Sees("#toast", "Added as case 2 of a.aitest")
	var said strings.Builder
	if err := filetest.Run(&said, filetest.Options{}, d.dir); err != nil || !strings.Contains(said.String(), "2 passed") || !strings.HasPrefix(d.read("a.aitest"), want) {
		t.Errorf("%v\n%s%s", err, &said, d.read("a.aitest"))
	}
	d.misses("#file-list", "aitest")
}
