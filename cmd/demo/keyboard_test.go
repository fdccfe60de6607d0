//go:build window

package main

import (
	"os/exec"
	"regexp"
	"testing"
)

// useLayout changes the keyboard's layout until the test ends.
func (d *demo) useLayout(name string) {
	d.t.Helper()
	setxkbmap := func(args ...string) string {
		output, err := exec.Command("setxkbmap", args...).CombinedOutput()
		if err != nil {
			d.t.Fatalf("setxkbmap %v: %v\n%s", args, err, output)
		}
		return string(output)
	}
	before := regexp.MustCompile(`layout: *(\S+)`).FindStringSubmatch(setxkbmap("-query"))[1]
	d.t.Cleanup(func() { setxkbmap(before) })
	setxkbmap(name)
}

func TestTheInspectorsKeysFollowTheKeyboardsLayout(t *testing.T) {
	// Keys by X11's codes, which are places: 16 is a US keyboard's 7, 58 its M, and 59 to 61 its comma, period and slash.
	for layout, keys := range map[string]struct{ slash, period, comma, tenBack string }{
		"us": {"61", "60", "59", "shift+59"},
		"de": {"shift+16", "60", "59", "shift+59"},
		"fr": {"shift+60", "shift+59", "58", "shift+58"},
	} {
		t.Run(layout, func(t *testing.T) {
			d := open(t, "-scene", "duel")
			d.useLayout(layout)
			d.openInspector()
			opened := d.until("a look", func(line[any]) bool { return true })
			d.until("some history", func(l line[any]) bool { return l.Frame > opened.Frame+30 })
			d.press(keys.slash)
			d.until("a look", func(line[any]) bool { return true })
			d.press("Return")
			d.until("/ and Enter to pick an agent", func(l line[any]) bool { return l.Inspector.Picked != "" })

			tick := d.pause().Inspector.Tick
			d.tickTo(keys.period, tick+1)
			d.tickTo(keys.comma, tick)
			d.press(keys.tenBack)
			d.until("Shift to go ten back", func(l line[any]) bool { return l.Inspector.Shown == tick-10 })
		})
	}
}

func TestTheSceneDoesNotHearAKeyThatTypedTheInspectorsCharacter(t *testing.T) {
	d, _ := editableTanks(t)
	d.useLayout("us(dvorak)")
	d.openInspector()
	before := d.until("a look", func(line[any]) bool { return true })
	d.press("26") // a period, where a US keyboard has the E that swaps a tank
	stepped := await(d, "a step", func(l line[battle]) bool { return l.Paused && l.Frame > before.Frame })
	if swaps := stepped.State.Counts.PlayerSwaps; swaps != 0 {
		t.Errorf("the step made %d swaps", swaps)
	}
}
