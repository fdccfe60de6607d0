package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const fuzzyGuard = `root:
  blend:
    - do: Attack
      score:
        rules:
          - if distance is near then mood is bold # first
          - if distance is very far then mood is shy
        inputs:
          distance:
            value: Distance
            sets:
              near: {falling: [0, 1]} # tuned
              far: {rising: [0.2, 1.2]}
        output: {shy: {constant: 0}, bold: {constant: 1}}
`

const fuzzyRules = "/root/blend/0/score"

func TestFuzzySetsAreDraggedAndRulesAreTyped(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": fuzzyGuard})
	d.click(node(fuzzyRules))
	d.Sees("[data-of=output] figcaption", "bold")
	d.Drag(d.Find(`[data-of=distance] [data-handle="near 1"]`, 0.5, 0.5), d.Find("[data-of=distance] rect", 0.5, 0.5))
	d.settle()
	dragged := strings.Replace(fuzzyGuard, "[0, 1]", "[0, 0.6]", 1)
	d.saves("a.yaml", dragged)

	d.click(`[id="rule 3"]`)
	d.press("if distance is fra then mood is shy" + kb.Enter)
	d.Sees("#form .problem", `rule 3, column 16: found "fra" where a set of distance should be; did you mean "far"?`)
	d.saves("a.yaml", strings.Replace(dragged, "        inputs:", "          - if distance is fra then mood is shy\n        inputs:", 1))
	d.press("zz", ctrl)
	d.saves("a.yaml", fuzzyGuard)
}

func TestADryRunShowsWhichFuzzyRulesFire(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": fuzzyGuard})
	d.click("#tab-dry")
	d.click("#step")
	d.click("[data-name=Distance] [type=range]")
	d.click("#step")
	d.click(node(fuzzyRules))
	d.Sees(`[id="rule 1"] + .live`, "0.5")
	d.Sees(`[id="rule 2"] + .live`, "0.09")
	d.Sees("[data-of=distance] figcaption", "far0.3")
}
