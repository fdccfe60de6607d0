package browser_test

import (
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/internal/test/browser"
	"github.com/ebimiso/ebimiso/systems"
)

func (d designer) seesRunning(path string) {
	d.t.Helper()
	d.Sees(`#world [data-id="`+path+`"][data-status=running]`, "")
}

func TestADryRunFollowsItsInputs(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": `
root:
  priority:
    - {when: Hurt, do: Flee}
    - do:
        utility:
          - {score: 0.3, do: Idle}
          - {do: Eat, score: {linear: Hunger}}
`})
	const options = "/root/priority/1/do/utility/"
	d.click("#tab-dry")
	d.click("#step")
	d.seesRunning(options + "0/do")
	d.click("[data-name=Hunger] [type=range]")
	d.click("#step")
	d.seesRunning(options + "1/do")
	d.Sees(`[data-id="`+options+`1/score"] .marks`, "0.5")

	d.click(node(options + "1/score"))
	d.fill("slope", "0.2") // the run goes on in the edited graph
	d.click("#step")
	d.Sees(`[data-id="`+options+`1/score"] .marks`, "0.1")
	d.seesRunning(options + "0/do")

	d.click("[data-name=Hurt] input")
	d.click("#step")
	d.seesRunning("/root/priority/0/do")
	d.Sees("#history", "Idle interrupted")
	d.Sees("#clock", "tick 4")
	d.Click("#timeline")
	d.Sees("#clock.past", "tick 2")
	d.seesRunning(options + "1/do")
}

func TestADryRunsKeysAreSetAsTheyAreShownAndCleared(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "blackboard: {home: vec2}\nroot: {move_to: $home}\n"})
	d.click("#tab-dry")
	for _, c := range [][2]string{{"[1, 2]", "[1, 2]"}, {"3,4", "[3, 4]"}} {
		d.click("#keys input")
		d.press(c[0] + kb.Enter)
		d.Sees(`#keys [placeholder="`+c[1]+`"]`, "")
	}
	d.click("#keys button")
	d.Sees(`#keys [placeholder="not set"]`, "")
}

func TestADryRunOfAnObjectTriesTheFirstOfferOrTheSelected(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "object:\n  slots: 1\n  offers:\n    rest: {amount: 1, do: Sit}\n    fun: {amount: 1, do: Chat}\n"})
	d.click("#tab-dry")
	d.Sees("#cast", "Sit")
	d.click(node("/object/offers/fun"))
	d.click("#restart")
	d.Sees("#cast", "Chat")
}

func TestEveryKindIsPairedWithItsRunningNode(t *testing.T) {
	everything, err := os.ReadFile("../reference/testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	d := edit(t, map[string]string{"everything.yaml": string(everything)})
	d.click("#tab-dry")
	d.Sees("#views", "Agent")
	// Groups aside: a kind need not show those.
	unpaired := browser.Await[[]string](d.Page, `import('./state.js').then(({ state, run }) => state.model.parts
		.filter((part) => !run.twins.has(part) && (part.isState || part.kind.role !== 'group') && part.slot.name !== 'plus').map(({ id }) => id))`)
	if len(unpaired) > 0 {
		t.Error(unpaired)
	}
}

const sentry = `blackboard:
  alerts: {type: int, default: 0}
root:
  machine:
    watch:
      transitions:
        - {to: fight, when: Sees}
    fight:
      enter: {set: $alerts, to: 7}
      do: {wait: 1h}
`

func TestALiveAgentIsWatchedPausedEditedAndSwapped(t *testing.T) {
	var sees atomic.Bool
	var ticks atomic.Int64
	dir := folderWith(t, map[string]string{"sentry.yaml": sentry, "asleep.yaml": "root: idle\n"})
	lib := systems.NewLibrary(ai.Check("Sees", func(*ai.Context) bool { return sees.Load() }))
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{Library: lib})
	if err := lib.Load(os.DirFS(dir)).Err(); err != nil || brains.SwapID(world.Create(components.Behaviour), "sentry") != nil {
		t.Fatal(err)
	}
	page := serve(t, dir, editor.Options{Library: lib, Brains: brains, Name: func(donburi.Entity) string { return markup }})
	var game sync.WaitGroup
	t.Cleanup(game.Wait)
	game.Go(func() {
		for frames := time.Tick(time.Second / 30); t.Context().Err() == nil; <-frames {
			if page.Update() {
				brains.Update(time.Second / 30)
				ticks.Add(1)
			}
		}
	})

	d := visit(t, dir, page)
	d.Sees("#palette", "Sees")
	d.click("#tab-live")
	d.Sees("#cast", markup)
	d.click("#cast .line")
	d.seesRunning("/root/machine/watch")

	d.ClickAt(d.Find(node("/root/machine/fight"), 0.2, 0.1))
	d.press("b")
	d.click("#send") // once this arrives, so has the breakpoint
	d.answer("ping")
	d.Sees("#history", "event ping")
	sees.Store(true)
	d.seesRunning("/root/machine/fight")
	d.Sees("#notice", "Breakpoint: fight started")
	d.Sees("#history", "watch → fight")
	d.Sees("#keys", "alerts7")

	paused := ticks.Load()
	d.click("#step")
	browser.Await[bool](d.Page, "document.querySelector('#clock').textContent === 'tick ' + %s", paused+1)
	d.Sees("#play", "Play")

	d.click(node("/root/machine/fight/do"))
	d.fill("name", "brace")
	d.press("s", ctrl)
	d.Sees("#toast", "reloaded the game")
	if d.settle(); ticks.Load() != paused+1 {
		t.Errorf("the game ran %d ticks in one step", ticks.Load()-paused)
	}
	d.click("#play")
	d.Sees("#history", "brace started")

	d.click("#swap")
	d.answer("asleep")
	d.Sees("#title", "asleep.yaml")
	d.seesRunning("/root")
}
