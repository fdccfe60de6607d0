package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/internal/test/browser"
)

// withShift drags from one point to another, or clicks if they are the same, while Shift is held.
func (d designer) withShift(from, to browser.Point) {
	d.t.Helper()
	shift := chromedp.ButtonModifiers(chromedp.ModifierShift)
	d.Do(chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1), shift),
		chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft, shift),
		chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1), shift))
	d.settle()
}

func TestDraggingOnePointLeavesTheOthersAsTheyAre(t *testing.T) {
	const mood = "root:\n  utility:\n    - do: Eat\n      score: {points: Hunger, through: [[0, 0.004], [0.5, 0.5], [0.9999, 1e-3]]}\n" +
		"    - do: Rest\n      score: {linear: Rest, intercept: 0.004, slope: 0.5}\n"
	d := edit(t, map[string]string{"a.yaml": mood})
	d.click(node("/root/utility/0/score"))
	d.Drag(d.Find(`#plot [data-handle="1"]`, 0.5, 0.5), d.Find("#plot rect", 0.25, 0.1))
	d.click(node("/root/utility/1/score"))
	d.Drag(d.Find(`#plot [data-handle="1"]`, 0.5, 0.5), d.Find("#plot rect", 1, 0.196))
	d.saves("a.yaml", strings.NewReplacer("[0.5, 0.5]", "[0.25, 0.9]", "slope: 0.5", "slope: 0.8").Replace(mood))
}

func TestAChangeOfKindSaysWhichSettingsItDrops(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root:\n  wander: 50 # stay near\n  speed: 90\n"})
	d.click(node("/root"))
	d.press("r")
	d.answer("flee")
	d.Sees("#toast", "flee has no place for radius: 50")
	d.saves("a.yaml", "root:\n  # stay near\n  {flee: null, speed: 90}\n")
}

func TestAStateIsCutAndPastedWithTheTransitionsIntoIt(t *testing.T) {
	d := edit(t, map[string]string{"door.yaml": door})
	d.ClickAt(d.Find(node("/root/machine/shut"), 0.2, 0.1))
	d.press("x", ctrl)
	d.holds("!document.querySelector('#world .arrow[data-id]')")
	d.press("v", ctrl)
	d.saves("door.yaml", "# A door.\nroot:\n  machine:\n    open:\n      transitions:\n        - {to: shut, when: {after: 1s}}\n"+
		"    shut:\n      do: Creak # now and then\n  initial: shut\n")
}

func TestAKindIsPickedInAnyLetterCase(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root:\n  sequence:\n    - idle\n"})
	for _, name := range []string{"Wait", "WaitTicks", "Waiter"} {
		d.click(node("/root"))
		d.press("a")
		d.answer(name)
	}
	d.saves("a.yaml", "root:\n  sequence:\n    - idle\n    - {wait: 1s}\n    - {wait_ticks: 1}\n    - Waiter\n")
}

const patient = "blackboard:\n  pause: {type: duration, default: 200ms}\nroot:\n  sequence:\n    - Aim\n    - {wait: $pause}\n    - Fire\n"

func TestAnExtractedBranchRunsAsBefore(t *testing.T) {
	const trace = "0 running Aim\n1 running\n2 success Fire\n3 running Aim\n"
	d := edit(t, map[string]string{"a.yaml": patient})
	d.runs("a.yaml", trace)
	d.click(node("/root/sequence/1"))
	d.press(kb.ArrowDown, chromedp.ModifierShift)
	d.press("e")
	d.answer("shot")
	d.Sees("#save", "Save 2 files")
	d.press("z", ctrl)
	d.holds(`!document.querySelector('[data-file="shot.yaml"]') && !document.title.startsWith('•')`)
	d.press("y", ctrl)
	d.saves("a.yaml", strings.Replace(patient, "{wait: $pause}\n    - Fire", "{use: shot}", 1))
	d.runs(".", trace)
	d.press("z", ctrl) // the saved file stays, and is not emptied
	d.saves("a.yaml", patient)
	d.has("shot.yaml", "format: 1\nblackboard:\n  pause: {type: duration, shared: true}\nroot:\n  sequence:\n    - {wait: $pause}\n    - Fire\n")
}

func TestAKeyThatIsCutOffFromItsCallerIsPointedOut(t *testing.T) {
	const branch = "root: {wait: $pause}\n"
	d := edit(t, map[string]string{"a.yaml": strings.Replace(patient, "{wait: $pause}", "{use: b}", 1), "b.yaml": branch})
	d.open("b.yaml")
	d.click(node("/root"))
	d.click(".fix .share")
	d.Sees("#problems", "nothing wrong")
	d.press("z", ctrl)
	d.click(".fix button:not(.share)")
	d.Sees("#problems .warning", "$pause is read but never set")
	d.open("a.yaml")
	d.Sees(`#world .warning[data-id="/root/sequence/1"]`, "use b")
	d.open("b.yaml")
	d.click(node("/root"))
	d.click("#form .problem .share")
	d.Sees("#problems", "nothing wrong")
	d.saves("b.yaml", "blackboard:\n  pause: {type: duration, shared: true}\n"+branch)
}

func TestSeveralNodesAreSelectedMovedCopiedAndDeleted(t *testing.T) {
	steps := func(names string) string {
		return "root:\n  sequence:\n    - " + strings.Join(strings.Fields(names), "\n    - ") + "\n"
	}
	step := func(i string) string { return node("/root/sequence/" + i) }
	d := edit(t, map[string]string{"a.yaml": steps("A B C D")})
	d.click(step("2"))
	first := d.Find(step("0"), 0.5, 0.5)
	d.withShift(first, first)
	d.Sees("#form h2", "2 nodes")
	d.drag(step("0"), step("3"), 0.95)
	d.saves("a.yaml", steps("B D A C"))
	d.press(kb.ArrowUp, chromedp.ModifierAlt)
	d.press("cv", ctrl)
	d.saves("a.yaml", steps("B A C A C D"))

	d.press(kb.Escape)
	d.withShift(d.Find(step("0"), -0.1, -0.1), d.Find(step("2"), 1.2, 1.1))
	d.holds("document.querySelectorAll('#world .selected').length === 3")
	d.press(kb.Delete)
	d.saves("a.yaml", steps("A C D"))
	d.press("a", ctrl)
	d.press("w")
	d.answer("parallel")
	d.saves("a.yaml", "root:\n  sequence:\n    - parallel:\n        - A\n        - C\n        - D\n")
}
