//go:build window

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

var scenes = []string{"tanks", "duel", "village", "swarm", "raid"}

// fewAgents keeps the swarm's lines short.
const fewAgents = "200"

func (d *demo) until(what string, done func(line[any]) bool) line[any] {
	d.t.Helper()
	return await(d, what, done)
}

func (d *demo) awaitNotice(says string) line[any] {
	d.t.Helper()
	return d.until("the notice "+says, func(l line[any]) bool { return strings.Contains(l.Notice, says) })
}

func (d *demo) pause() line[any] {
	d.t.Helper()
	d.press("p")
	return d.until("the pause", func(l line[any]) bool { return l.Paused })
}

// playTo ends a pause, and pauses again at that frame or later.
func (d *demo) playTo(frame int) line[any] {
	d.t.Helper()
	d.press("p")
	d.until("play to go on", func(l line[any]) bool { return !l.Paused && l.Frame >= frame })
	return d.pause()
}

func TestEverySceneOnTheMenuSavesAndLoads(t *testing.T) {
	d := open(t, "-agents", fewAgents)
	for _, scene := range scenes {
		d.pick(scene)
		saved := d.pause()
		d.press("F9")
		d.awaitNotice("no save of this scene")
		d.press("F5")
		d.awaitNotice("Saved")
		d.playTo(saved.Frame + 20)
		d.press("F9")
		if loaded := d.awaitNotice("Loaded"); loaded.Frame != saved.Frame || loaded.Hash != saved.Hash {
			t.Errorf("%s: saved %s at frame %d, and loaded %s at %d", scene, saved.Hash, saved.Frame, loaded.Hash, loaded.Frame)
		}
		d.playTo(saved.Frame + 5)
		d.press("Escape")
	}
}

func TestQuittingSavesTheLastScene(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save.json")
	d := open(t, "-scene", "village", "-save", path)
	d.until("some play", func(l line[any]) bool { return l.Frame > 100 })
	left := d.pause()
	d.press("Escape")
	d.until("the menu", func(l line[any]) bool { return l.Scene == "menu" })
	d.press("q")
	d.awaitExit()

	if l := open(t, "-load", path).pause(); l.Scene != "village" || l.Frame < left.Frame {
		t.Errorf("left the village at frame %d, and came back to %s at %d", left.Frame, l.Scene, l.Frame)
	}
}
