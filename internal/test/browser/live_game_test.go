package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/browser"
)

// A visitor knows the page only by the words on it.
type visitor struct{ *browser.Page }

// reads waits until the visible text matches a regular expression.
func (v visitor) reads(pattern string) {
	browser.Await[bool](v.Page, "new RegExp(%s, 'm').test(document.body.innerText)", pattern)
}

func (v visitor) noLongerReads(pattern string) {
	browser.Await[bool](v.Page, "!new RegExp(%s, 'm').test(document.body.innerText)", pattern)
}

func (v visitor) readsTick(tick int) { v.reads(fmt.Sprintf(`tick %d\b`, tick)) }

// button waits for a button whose text begins with a label, and returns its middle.
func (v visitor) button(label string) browser.Point {
	return browser.Await[browser.Point](v.Page, `[...document.querySelectorAll('button')]
		.filter((button) => button.checkVisibility() && !button.disabled && button.innerText.trim().startsWith(%s))
		.slice(0, 1).map((button) => (button.scrollIntoView({ block: 'nearest' }), button.getBoundingClientRect()))
		.map((box) => ({ X: box.x + box.width / 2, Y: box.y + box.height / 2 }))[0]`, label)
}

func (v visitor) presses(label string) { v.ClickAt(v.button(label)) }

func TestTheEditorFollowsAGameInARealWindow(t *testing.T) {
	paused, playing := func(l gameLine) bool { return l.Paused }, func(l gameLine) bool { return !l.Paused }
	game := openGameWindow(t, "-scene", "duel")
	page := visitor{browser.Open(t, game.editorURL)}
	page.reads(`warlock\.yaml`)
	page.presses("Live")
	page.presses("Knight")
	page.reads(`tick [1-9]`) // so the game is running, and listens to keys

	t.Log("Either side can end the other's pause")
	page.presses("Pause")
	held := game.until("the page to pause the game", paused)
	page.readsTick(held.Inspector.Tick)
	page.button("Play")
	page.presses("Step")
	page.readsTick(held.Inspector.Tick + 1)
	if l := game.until("a look", paused); l.Inspector.Tick != held.Inspector.Tick+1 {
		t.Fatalf("a step took the game from tick %d to %d", held.Inspector.Tick, l.Inspector.Tick)
	}
	game.press("p", "P to end the page's pause", playing)
	page.button("Pause")
	saved := game.press("p", "P to pause", paused)
	page.button("Play")
	page.readsTick(saved.Inspector.Tick)
	game.press("F5", "a save", func(l gameLine) bool { return strings.HasPrefix(l.Notice, "Saved") })
	page.presses("Play")
	game.until("the page to end the game's pause", playing)

	t.Log("F9 undoes a turn, and the page goes on watching the same agent")
	game.press("4", "a turn", func(l gameLine) bool { return l.Turns == 1 })
	page.reads("Block started")
	game.press("p", "P to pause", paused)
	game.press("F9", "the save to load, still paused", func(l gameLine) bool { return l.Hash == saved.Hash && l.Paused })
	page.noLongerReads("Block started")
	page.presses("Play")
	game.until("the page to play the loaded game", playing)
	game.press("2", "another first turn", func(l gameLine) bool { return l.Turns == 1 })
	page.reads("Shoot started")
	page.noLongerReads("Block started")

	t.Log("Another scene brings its own files, agents and pause")
	page.presses("Pause")
	game.until("the page to pause the game", paused)
	game.press("Escape", "the menu", func(l gameLine) bool { return l.Scene == "menu" })
	game.press("3", "the village, not paused", func(l gameLine) bool { return l.Scene == "village" && !l.Paused && l.Inspector.Tick > 0 })
	page.reads(`villager\.yaml`)
	page.noLongerReads(`warlock\.yaml|Knight|Shoot started`)
	page.presses("Live")
	page.presses("Ulla")
	page.reads(` started$`) // in her history
	page.presses("Pause")
	held = game.until("the page to pause the village", paused)
	page.readsTick(held.Inspector.Tick)
	game.press("p", "P to end the page's pause", playing)
	page.button("Pause")
}
