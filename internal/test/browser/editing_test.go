package browser_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/internal/test/browser"
)

const ctrl = chromedp.ModifierCtrl

func (d designer) runs(file, want string) {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), "go", "run", "./cmd/ebimiso", "run", filepath.Join(d.dir, file), "--frames", "4")
	cmd.Dir = "../../.."
	if out, err := cmd.CombinedOutput(); string(out) != want {
		d.t.Errorf("%s ran as\n%s%v", file, out, err)
	}
}

func TestATreeIsBuiltFromNothingAndRuns(t *testing.T) {
	d := edit(t, nil)
	d.click("#new")
	d.answer("guard")
	d.drag("[data-kind=sequence]", ".hole", 0.5)
	d.Sees("#problems", "the list is empty")
	d.click(".hole")
	d.answer("Fire")
	d.drag("[data-kind=wait]", node("/root/sequence/0"), 0.1)
	d.fill("duration", "-1s")
	d.Sees(`#world .error[data-id="/root/sequence/0"]`, "wait -1s")
	d.Sees("#form .problem", "use zero or more")
	d.fill("duration", "200ms")
	d.press("a")
	d.answer("Aim")
	d.drag(node("/root/sequence/1"), node("/root/sequence/0"), 0.1)
	d.Sees("#problems", "nothing wrong")
	d.saves("guard.yaml", "format: 1\nroot:\n  sequence:\n    - Aim\n    - {wait: 200ms}\n    - Fire\n")
	d.runs("guard.yaml", "0 running Aim\n1 running\n2 success Fire\n3 running Aim\n")
}

const door = `# A door.
root:
  machine:
    shut:
      do: Creak # now and then
    open:
      transitions:
        - {to: shut, when: {after: 1s}}
`

func TestATransitionIsDrawnAndUndone(t *testing.T) {
	original := "\ufeff" + strings.ReplaceAll(door, "\n", "\r\n")
	d := edit(t, map[string]string{"door.yaml": original})
	d.drag(`[data-id="/root/machine/shut"] .port`, node("/root/machine/open"), 0.5)
	d.click("[data-slot=when] h3 button")
	d.answer("Pushed")
	d.Sees(".arrow", "when Pushed")
	edited := strings.Replace(original, "then\r\n", "then\r\n      transitions:\r\n        - {to: open, when: Pushed}\r\n", 1)
	d.saves("door.yaml", edited)
	d.press("zz", ctrl)
	d.saves("door.yaml", original)
	d.press("yy", ctrl)
	d.saves("door.yaml", edited)
}

func TestCurvesAreDragged(t *testing.T) {
	const mood = "root:\n  utility:\n    - do: Eat\n      score:\n        product:\n          - {points: Hunger, through: [[0, 0], [0.5, 0.5]]} # tuned\n          - {linear: Rest}\n"
	d := edit(t, map[string]string{"mood.yaml": mood})
	pull := func(handle int, x, y float64) {
		d.Drag(d.Find(fmt.Sprintf(`#plot [data-handle="%d"]`, handle), 0.5, 0.5), d.Find("#plot rect", x, 1-y))
		d.settle()
	}
	d.click(node("/root/utility/0/score/product/0"))
	pull(1, 0.75, 0.9)
	d.click(node("/root/utility/0/score/product/1"))
	pull(0, 0, 0.4)
	points := strings.Replace(mood, "[0.5, 0.5]", "[0.75, 0.9]", 1)
	d.saves("mood.yaml", strings.Replace(points, "Rest}", "Rest, slope: 0.6, intercept: 0.4}", 1))
	d.press("z", ctrl) // a whole drag
	d.saves("mood.yaml", points)
}

func TestTheKeysCopyWrapMoveAndOpenInPlace(t *testing.T) {
	d := edit(t, map[string]string{
		"a.yaml":      "root:\n  sequence:\n    # Look first.\n    - Look\n    - use: errand\n",
		"errand.yaml": "root: {wait: 1s} # short\n",
	})
	d.press(kb.ArrowRight + kb.ArrowRight)
	d.Sees("#form .comment", "Look first.")
	d.press("cv", ctrl)
	d.press(kb.ArrowDown, chromedp.ModifierAlt)
	d.press("w")
	d.answer("invert")
	d.press(kb.ArrowUp + kb.ArrowUp + kb.Delete + " ")
	d.click(node("/root/sequence/0>/root"))
	d.fill("duration", "2s")
	d.click(node("/root/sequence/0"))
	d.click("#form .comment")
	d.press("Then this." + kb.Enter)
	d.saves("a.yaml", "root:\n  sequence:\n    # Then this.\n    - use: errand\n    # Look first.\n    - invert: Look\n")
	d.saves("errand.yaml", "root: {wait: 2s} # short\n")
}

func TestAChangeOfKindSaysWhenItDropsChildren(t *testing.T) {
	const steps = "root:\n  sequence:\n    - Aim\n    - Fire\n"
	d := edit(t, map[string]string{"a.yaml": steps})
	d.click(node("/root"))
	d.press("r")
	d.answer("selector")
	d.Sees("#world", "selector")
	d.holds(`document.getElementById('toast').textContent === ''`)
	d.press("r")
	d.answer("invert")
	d.Sees("#toast", "invert has no place for all that was in selector")
	d.press("zz", ctrl)
	d.saves("a.yaml", steps)
}

func TestAFileThatChangedOnDiskIsNotOverwritten(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: Mine\n"})
	d.write("a.yaml", "root: {wait: 1s}\n")
	d.Sees("#world", "wait 1s") // nothing was unsaved, so the page follows
	d.click(node("/root"))
	d.fill("duration", "2s")
	d.write("a.yaml", "root: Theirs\n")
	d.Type("s", ctrl)
	d.Sees("dialog[open]", "a.yaml has changed on disk")
	if got := d.read("a.yaml"); got != "root: Theirs\n" {
		t.Fatal(got)
	}
	d.click("#overwrite")
	d.saves("a.yaml", "root: {wait: 2s}\n")
}

func TestAPandaScriptIsSavedAsANativeCopy(t *testing.T) {
	const script = "tree(\"Root\")\n\tsequence Aim Wait(2) Fire\n"
	d := edit(t, map[string]string{"hunter.BT.txt": script})
	d.Sees("#world", "wait_ticks 2")
	d.click("#convert")
	d.answer("")
	d.Sees("#toast", "Saved hunter-copy.yaml")
	d.runs("hunter-copy.yaml", "0 running Aim\n1 running\n2 success Fire\n3 running Aim\n")
	d.saves("hunter.BT.txt", script)
}

const markup = `<img src=x id=injected><script>throw 1</script>`

func TestMarkupInNamesIsText(t *testing.T) {
	text := strings.ReplaceAll(`{id: M, blackboard: {M: int}, root: {machine: {M: {do: {sequence: [M, {log: M}]}, transitions: [{to: M, event: M}]}}}}`, "M", `"`+markup+`"`)
	d := edit(t, map[string]string{"a.yaml": text, "b&amp;.yaml": `root: {use: "` + markup + `!"}`})
	d.click("#world .state > text")
	for _, place := range []string{"#palette", "#problems", "#form"} {
		d.Sees(place, markup)
	}
	d.Sees("#files", "b&amp;.yaml")
	d.Sees("#world .state", "<img src=x")
	d.click("#tab-dry")
	d.click("#step")
	d.Sees("#history", markup)
	d.Sees("#cast", markup)
	if found := browser.Await[[]int](d.Page, "[document.querySelectorAll('#injected, body script').length]"); found[0] != 0 {
		t.Errorf("%d elements came from names", found[0])
	}
}

func thousandNodes() map[string]string {
	text := "root:\n  selector:\n"
	for i := range 200 {
		text += fmt.Sprintf("    - sequence: [Look%d, {wait: 1s}, {loop: Walk}]\n", i)
	}
	return map[string]string{"big.yaml": text}
}

func TestAnEditToALargeGraphRedrawsLittle(t *testing.T) {
	d := edit(t, thousandNodes())
	d.press("f", ctrl)
	d.answer("Look150")
	browser.Await[bool](d.Page, "(window.before = new Set(document.querySelectorAll('#boxes > *'))).size > 1000")
	d.press("a")
	d.answer("Run")
	d.Sees(`#world [data-id="/root/selector/150/sequence/1"]`, "Run")
	if made := browser.Await[int](d.Page, "[...document.querySelectorAll('#boxes > *')].filter((box) => !before.has(box)).length"); made != 1 {
		t.Errorf("%d boxes were made", made)
	}
}

// BenchmarkThousandNodes times a step of panning, a step of zooming and an edit, each until the next frame.
func BenchmarkThousandNodes(b *testing.B) {
	for _, step := range [][2]string{
		{"pan", "camera.panBy(0, i & 64 ? 20 : -20)"},
		{"zoom", "camera.zoomBy(i & 16 ? 1.04 : 1 / 1.04)"},
		{"edit", "await desk.edit(state.model.byId.get('/root/selector/100/sequence/1'), { op: 'set', values: { duration: i + 'ms' } })"},
	} {
		b.Run(step[0], func(b *testing.B) {
			b.StopTimer()
			d := edit(b, thousandNodes())
			b.StartTimer()
			browser.Await[bool](d.Page, `(async (camera, desk, { state }) => {
				for (let i = 0; i < %s; i++) { `+step[1]+`; await new Promise(requestAnimationFrame); }
				return true;
			})(await import('./camera.js'), await import('./desk.js'), await import('./state.js'))`, b.N)
			b.StopTimer()
		})
	}
}
