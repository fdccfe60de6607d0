//go:build window

package main

import (
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

type member struct {
	ID     int
	At     ai.Vec2
	Person *struct{ Name string }
	Thing  *struct {
		Kind string
		Uses int
	}
}

type hamlet struct {
	Speed, Selected int
	Members         []member
	Counts          struct{ Interactions, Tools, Screams, Placed, Removed, Wolves, LeakedClaims int }
}

const mapTop = 44 // on the screen

func TestVillage(t *testing.T) {
	d := open(t, "-seed", "1")
	d.pick("village")
	until := func(what string, done func(hamlet) bool) hamlet {
		t.Helper()
		return await(d, what, func(l line[hamlet]) bool { return done(l.State) }).State
	}

	// A villager may walk out from under the pointer, so click until one is hit.
	until("a click to select a villager", func(h hamlet) bool {
		if h.Selected != h.Members[4].ID {
			d.click(h.Members[4].At.X, h.Members[4].At.Y+mapTop-10)
		}
		return h.Selected == h.Members[4].ID
	})
	d.press("n")
	until("N to select another", func(h hamlet) bool { return h.Selected != h.Members[4].ID })

	d.click(1092, 564) // the second on the palette
	d.click(80, 336+mapTop)
	placed := until("a bed to be placed", func(h hamlet) bool { return h.Counts.Placed == 1 })
	bed := placed.Members[len(placed.Members)-1]
	if bed.Thing == nil || bed.Thing.Kind != "bed" || bed.At != (ai.Vec2{X: 80, Y: 336}) {
		t.Fatalf("the newest member is %+v, want a bed at 80, 336", bed)
	}
	d.xdotool("click", "3")
	until("a right click to remove it", func(h hamlet) bool {
		return !slices.ContainsFunc(h.Members, func(m member) bool { return m.ID == bed.ID })
	})

	d.pointAt(432, 336+mapTop)
	d.press("w")
	until("a wolf to make someone scream", func(h hamlet) bool { return h.Counts.Wolves == 1 && h.Counts.Screams > 0 })

	d.press("4")
	busy := until("life to go on at eight times the speed", func(h hamlet) bool { return h.Speed == 8 && h.Counts.Interactions > 20 })
	if busy.Counts.LeakedClaims != 0 {
		t.Errorf("%d claims leaked", busy.Counts.LeakedClaims)
	}
	d.click(1120, 22)
	until("the button to set the speed", func(h hamlet) bool { return h.Speed == 1 })
}

func TestTheCrafterUsesAWorkplaceFromThePalette(t *testing.T) {
	d := open(t, "-scene", "village")
	until := func(what string, done func(hamlet) bool) hamlet {
		t.Helper()
		return await(d, what, func(l line[hamlet]) bool { return done(l.State) }).State
	}
	isRack := func(m member) bool { return m.Thing != nil && m.Thing.Kind == "tool_rack" }
	members := until("the village", func(hamlet) bool { return true }).Members
	rack := members[slices.IndexFunc(members, isRack)]
	d.pointAt(rack.At.X, rack.At.Y+mapTop-10)
	d.xdotool("click", "3")
	before := until("the rack to go", func(h hamlet) bool { return !slices.ContainsFunc(h.Members, isRack) }).Counts.Tools

	d.click(1052, 666) // the first of the palette's last row
	d.click(656, 336+mapTop)
	d.press("4")
	until("a tool on the new rack", func(h hamlet) bool {
		i := slices.IndexFunc(h.Members, isRack)
		return i >= 0 && h.Members[i].Thing.Uses > 0 && h.Counts.Tools > before
	})
}

func TestEscPutsDownAToolBeforeItLeavesTheVillage(t *testing.T) {
	d := open(t, "-scene", "village")
	look := func() line[hamlet] { return await(d, "a look", func(line[hamlet]) bool { return true }) }
	for tool, button := range map[string]ai.Vec2{"the palette": {X: 1092, Y: 564}, "the wolf": {X: 1140, Y: 508}, "removing": {X: 1225, Y: 508}} {
		d.click(button.X, button.Y)
		d.press("Escape")
		if l := look(); l.Scene != "village" {
			t.Fatalf("Esc with %s chosen went to the %s", tool, l.Scene)
		}
		d.click(80, 336+mapTop)
		if counts := look().State.Counts; counts.Placed+counts.Wolves+counts.Removed > 0 {
			t.Fatalf("%s was still in use after Esc: %+v", tool, counts)
		}
	}
	d.press("Escape")
	d.until("Esc with no tool to leave", func(l line[any]) bool { return l.Scene == "menu" })
}
