//go:build window

package main

import "testing"

// Places on the screen.
const (
	tanksMapTop            = 44
	otherSideX, otherSideY = 1218, 26 // the inspector's button
	trackX, trackY         = 122, 634 // the start of its timeline
)

func (d *demo) openInspector() {
	d.t.Helper()
	d.press("Tab")
	d.until("the inspector", func(l line[any]) bool { return l.Inspector.Open })
}

// tickTo presses a key, and waits for the world to be at a tick.
func (d *demo) tickTo(key string, tick int) line[any] {
	d.t.Helper()
	d.press(key)
	return d.until("the key "+key+" to move the world", func(l line[any]) bool { return l.Inspector.Tick == tick })
}

func TestEverySceneCanBeInspectedSteppedAndScrubbed(t *testing.T) {
	d := open(t, "-agents", fewAgents)
	for _, scene := range scenes {
		d.pick(scene)
		d.openInspector()
		d.press("slash")
		d.until("a look", func(line[any]) bool { return true })
		d.press("Return")
		picked := d.until("the first of the list to be picked", func(l line[any]) bool { return l.Inspector.Picked != "" })

		paused := d.pause()
		stepped := d.tickTo("period", paused.Inspector.Tick+1)
		if !stepped.Paused || stepped.Frame != paused.Frame+1 {
			t.Errorf("%s: a step went from frame %d to %d", scene, paused.Frame, stepped.Frame)
		}
		if back := d.tickTo("comma", paused.Inspector.Tick); back.Hash != paused.Hash || back.Inspector.Picked != picked.Inspector.Picked {
			t.Errorf("%s: going back gave %s with %q picked, want %s and %q", scene, back.Hash, back.Inspector.Picked, paused.Hash, picked.Inspector.Picked)
		}
		if forward := d.tickTo("period", stepped.Inspector.Tick); forward.Hash != stepped.Hash {
			t.Errorf("%s: coming forward gave %s, want %s", scene, forward.Hash, stepped.Hash)
		}

		d.press("Escape")
		d.until("Esc to close the inspector", func(l line[any]) bool { return l.Scene == scene && !l.Inspector.Open })
		d.press("Escape")
	}
}

func (d *demo) pickSecondTank() line[battle] {
	d.t.Helper()
	// The enemies start behind the panel. A click counts only once what it is for has been drawn.
	return await(d, "a click to pick a tank", func(l line[battle]) bool {
		if l.Inspector.Picked != "Tank 2" {
			d.click(otherSideX, otherSideY)
			d.until("a look", func(line[any]) bool { return true })
			d.click(l.State.Enemies[1].At.X, l.State.Enemies[1].At.Y+tanksMapTop)
		}
		return l.Inspector.Picked == "Tank 2"
	})
}

func TestAClickThatMissesATankSwapsItOnlyWithTheInspectorClosed(t *testing.T) {
	d, _ := editableTanks(t)
	d.openInspector()
	at := d.pickSecondTank().State.Enemies[1].At
	clickBeside := func() int {
		d.click(at.X, at.Y+tanksMapTop+30) // too far to pick it, and near enough to swap it
		return await(d, "a look", func(line[battle]) bool { return true }).State.Counts.PlayerSwaps
	}
	if swaps := clickBeside(); swaps != 0 {
		t.Fatal("a click for the inspector swapped a tank")
	}
	d.press("Tab")
	d.until("the inspector to close", func(l line[any]) bool { return !l.Inspector.Open })
	if swaps := clickBeside(); swaps != 1 {
		t.Errorf("with the inspector closed, the click made %d swaps", swaps)
	}
}

func TestTheSceneGetsNoInputThatTheInspectorTook(t *testing.T) {
	d, _ := editableTanks(t)
	d.openInspector()
	before := d.pickSecondTank()
	d.press("slash")
	d.until("a look", func(line[any]) bool { return true })
	for _, key := range []string{"e", "r", "p", "Escape"} { // swap, restart, pause and leave
		d.press(key)
		d.until("a look", func(line[any]) bool { return true })
	}
	after := await(d, "a look", func(line[battle]) bool { return true })
	if !after.Inspector.Open || after.Paused || after.State.Counts.PlayerSwaps != 0 || after.State.Arrived != before.State.Arrived {
		t.Errorf("the game heard the inspector's input: %+v", after)
	}
	d.press("e")
	await(d, "other keys to reach the game", func(l line[battle]) bool { return l.State.Counts.PlayerSwaps == 1 })
}

func TestRewindEditAndPlayOn(t *testing.T) {
	d, writeSurvivor := editableTanks(t)
	d.openInspector()
	opened := d.pause()
	latest := d.playTo(opened.Frame + 60)

	rewound := d.until("the timeline to rewind the world", func(l line[any]) bool {
		if l.Frame == latest.Frame {
			d.click(trackX, trackY)
		}
		return l.Frame < latest.Frame
	})
	if rewound.Frame > opened.Frame {
		t.Errorf("the world went back to frame %d, want %d or earlier", rewound.Frame, opened.Frame)
	}
	writeSurvivor("Spin")
	d.awaitNotice("Behaviours reloaded")
	d.press("p")
	awaitSpin(d)
}
