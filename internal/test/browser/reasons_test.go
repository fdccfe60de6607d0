package browser_test

import (
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/internal/test/browser"
	"github.com/ebimiso/ebimiso/systems"
)

// playFile runs a game with one agent, of a file, and returns its editor.
func playFile(t *testing.T, text string, leaves ...ai.Part) (dir string, page *editor.Editor) {
	dir = folderWith(t, map[string]string{"a.yaml": text})
	lib, world := systems.NewLibrary(leaves...), donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{Library: lib})
	if err := lib.Load(os.DirFS(dir)).Err(); err != nil || brains.SwapID(world.Create(components.Behaviour), "a") != nil {
		t.Fatal(err)
	}
	page = serve(t, dir, editor.Options{Library: lib, Brains: brains})
	var game sync.WaitGroup
	t.Cleanup(game.Wait)
	game.Go(func() {
		for frames := time.Tick(time.Second / 30); t.Context().Err() == nil; <-frames {
			if page.Update() {
				brains.Update(time.Second / 30)
			}
		}
	})
	return dir, page
}

func (d designer) watchesTheAgent() {
	d.t.Helper()
	d.click("#tab-live")
	d.click("#cast .line")
	d.Sees("#why", "Doing")
}

func (d designer) misses(selector, text string) {
	d.t.Helper()
	browser.Await[bool](d.Page, "![...document.querySelectorAll(%s)].some((e) => e.textContent.includes(%s))", selector, text)
}

// steps runs ticks of a dry run, faster than the button would.
func (d designer) steps(count int) {
	d.t.Helper()
	d.Sees("#views", "Agent")
	browser.Await[bool](d.Page, "import('./run.js').then(async ({ step }) => { for (let i = 0; i < %s; i++) await step(); return true; })", count)
}

// breakAt selects a node, which need not be in sight, and presses B.
func (d designer) breakAt(path string) {
	d.t.Helper()
	browser.Await[bool](d.Page, `import('./state.js').then(({ select, state, twinOf }) =>
		twinOf(state.model.byId.get(%s)) && (select(%[1]s), stage.focus(), true))`, path)
	d.press("b")
}

func marksOf(path string) string { return `#world [data-id="` + path + `"] .marks` }

const threeWishes = `root:
  utility:
    - {score: 0.2, do: {wait: 1h}}
    - {score: 0.5, do: {wait: 2h}}
    - {score: 0.7, do: {wait: 3h}}
`

func TestScoresStayOnTheirNodesWhileTheGameRunsAnOlderVersion(t *testing.T) {
	dir, page := playFile(t, threeWishes)
	d := visit(t, dir, page)
	d.watchesTheAgent()
	d.Sees(marksOf("/root/utility/0"), "0.2")
	d.misses("#notice", "version")

	d.click(node("/root/utility/1/score")) // a node that is edited in its place stays the same node
	d.fill("value", "0.4")
	d.Sees(`#world [data-id="/root/utility/1/score"] > text`, "0.4")
	d.Sees(marksOf("/root/utility/1"), "0.5")
	d.press("z", ctrl)

	d.click(node("/root/utility/0"))
	d.press(kb.Delete)
	d.Sees("#notice", "The game runs an older version of a.yaml until you save")
	d.Sees(marksOf("/root/utility/0"), "0.5")
	d.seesRunning("/root/utility/1/do")

	d.click(node("/root/utility/1"))
	d.press(kb.ArrowUp, chromedp.ModifierAlt)
	d.Sees(marksOf("/root/utility/0"), "0.7")
	d.Sees(marksOf("/root/utility/1"), "0.5")

	d.click(node("/root/utility/0/do")) // one that is both moved and edited cannot be told from a new one
	d.fill("name", "nap")
	d.Sees("#why", "Not known")
	d.misses("#world .marks", "0.7")

	d.press("s", ctrl)
	d.misses("#notice", "version")
	d.Sees("#history", "nap started")
	d.Sees(marksOf("/root/utility/0"), "0.7")
	d.ClickAt(d.Find("#timeline", 0.01, 0.5))
	d.Sees("#notice", "At this tick the game ran another version of a.yaml")
	d.Sees(marksOf("/root/utility/1"), "0.5")
	d.misses("#world .marks", "0.2")
}

func TestAGameThatMissesAChangeOnDiskIsShownToBeBehind(t *testing.T) {
	dir, page := playFile(t, threeWishes)
	d := visit(t, dir, page)
	d.watchesTheAgent()
	d.write("a.yaml", "root: {utility: [{score: 0.9, do: {name: new, sequence: [idle]}}]}\n")
	d.Sees("#world", "new")
	d.Sees("#notice", "The game runs an older version of a.yaml than the disk has")
	d.misses("#world .marks", "0.")
	d.click("#reload")
	d.Sees(marksOf("/root/utility/0"), "0.9")
	d.misses("#notice", "version")
}

func TestTheHistoryCoversTheRunAndFollowsTheSlider(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": `root:
  reactive_sequence:
    - sequence: [succeed, succeed]
    - priority:
        - {when: Hurt, do: Flee}
        - {do: Patrol}
`})
	const patrol = `#world [data-id="/root/reactive_sequence/1/priority/1/do"]`
	d.click("#tab-dry")
	d.steps(2)
	d.click("[data-name=Hurt] input")
	d.steps(60)
	d.Sees("#history", "Patrol started")
	d.Sees("#history", "(repeated to tick 62)")
	d.misses("#history", "sequence started")

	d.click("#interruption")
	d.Sees("#clock.past", "tick 3")
	d.Sees("#why", "interrupted by priority: Hurt became true")
	d.Sees("#history", "(repeated to tick 3)")
	d.ClickAt(d.Find("#stage", 0.02, 0.5)) // since a selected node has a white outline
	d.misses("#world .selected", "")
	yellow := browser.Await[string](d.Page, "((body) => body && getComputedStyle(body).stroke)(document.querySelector(%s))", patrol+"[data-status=interrupted] > .body")
	if !strings.HasPrefix(yellow, "rgb(242, 193") {
		t.Errorf("the interrupted node is outlined in %s", yellow)
	}

	d.ClickAt(d.Find("#timeline", 0.999, 0.5))
	d.click("#noise")
	d.Sees("#history", "sequence started")
	d.misses("#history", "Patrol started")
	d.click("#earlier")
	d.Sees("#history", "Patrol started")
}

func TestBreakpointsOnRulesOptionsAndTransitionsFire(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": `root:
  any: [{to: b, when: Alarm}]
  machine:
    a:
      do: {priority: [{when: Hurt, do: Flee}, {do: {utility: [{score: 0.3, do: Rest}, {score: Hunger, do: Eat}]}}]}
    b:
      transitions: [{to: a, when: Calm}]
`})
	const rules = "/root/machine/a/do/priority/"
	d.click("#tab-dry")
	d.steps(1)
	d.breakAt(rules + "1/do/utility/1/score")
	d.Sees("#toast", "takes no breakpoint")
	d.holds("!document.querySelector('.break')")
	for _, c := range [][3]string{
		{rules + "1/do/utility/1", "[data-name=Hunger] [type=range]", "utility chose Eat at 0.5"},
		{rules + "0", "[data-name=Hurt] input", "Flee started"},
		{"/root/any/0", "[data-name=Alarm] input", "machine: a → b: when Alarm"},
		{"/root/machine/b/transitions/0", "[data-name=Calm] input", "machine: b → a: when Calm"},
	} {
		d.breakAt(c[0])
		d.click(c[1])
		d.click("#play")
		d.Sees("#notice", "Breakpoint: "+c[2])
		d.Sees("#play", "Play")
	}
}

func TestABreakpointInAGraphFiresWhereverThatIsUsed(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: {sequence: [{use: nap}, {use: nap}, idle]}\ngraphs: {nap: {root: {wait: 1s}}}\n"})
	d.click("#tab-dry")
	d.steps(1)
	d.breakAt("/graphs/nap/root")
	d.click("#play")
	d.Sees("#notice", "Breakpoint: wait 1s started")
	d.Sees("#clock", "tick 11")
}

func TestEachLeafOfADryRunHasItsOwnAnswerInEachFile(t *testing.T) {
	const needs = "root: {utility: [{score: {need: hunger}, do: {Walk: {to: inn}}}, {score: {need: rest}, do: {Walk: {to: bed}}}]}\n"
	d := edit(t, map[string]string{"a.yaml": needs, "b.yaml": needs})
	d.click("#tab-dry")
	d.click(`[data-name="need rest"] [type=range]`)
	d.click(`[data-name="Walk(to inn)"] [data-status=failure]`)
	d.steps(1)
	d.Sees(marksOf("/root/utility/1"), "0.5")
	d.seesRunning("/root/utility/1/do")

	d.click(`[data-file="b.yaml"]`)
	d.Sees("#clock", "tick 0")
	d.steps(1)
	d.seesRunning("/root/utility/0/do")
	d.click(`[data-file="a.yaml"]`)
	d.Sees(`[data-name="Walk(to inn)"] [data-status=failure][aria-pressed=true]`, "")
}

func TestADryRunAndAnotherTabLeaveTheWatchedGameAlone(t *testing.T) {
	dir, page := playFile(t, threeWishes)
	d, other := visit(t, dir, page), visit(t, dir, page)
	d.watchesTheAgent()
	d.click("#send")
	d.answer("ping")
	d.Sees("#history", "event ping")
	d.click("#play")
	d.Sees("#play", "Play")
	held := browser.Await[string](d.Page, "document.querySelector('#clock').textContent")
	d.click("#tab-dry")
	d.steps(3)

	other.click("#tab-dry")
	other.steps(1)
	other.Sees("#clock", "tick 1")
	other.click("#tab-live")
	other.Sees("#notice", "Another tab has paused the game")
	other.Sees("#history", "Pick an agent")
	other.click("#stop")

	d.steps(1)
	d.Sees("#clock", "tick 4")
	d.click("#tab-live")
	d.click("#noise") // so that what follows is from a new frame
	d.Sees("#noise[aria-pressed=true]", "")
	d.Sees("#history", "event ping")
	d.Sees("#play", "Play")
	d.holds("document.querySelector('#clock').textContent === %s", held)
}
