//go:build window

package main

import (
	"strconv"
	"testing"
)

type duel struct {
	Fight struct {
		Phase, Result string
		Turn          int
		Counts        struct{ Turns int }
	}
	Fighters [2]struct {
		Health int
		Move   string
	}
}

func TestDuel(t *testing.T) {
	d := open(t, "-seed", "1")
	d.pick("duel")
	until := func(what string, done func(duel) bool) duel {
		t.Helper()
		return await(d, what, func(l line[duel]) bool { return done(l.State) }).State
	}
	// settled waits until that many turns have been played, and the game wants a key.
	settled := func(turns int) duel {
		t.Helper()
		return until("turn "+strconv.Itoa(turns)+" to end", func(s duel) bool {
			return s.Fight.Counts.Turns >= turns && s.Fight.Phase == "choosing"
		})
	}
	expect := func(turns int, move string) {
		t.Helper()
		if s := settled(turns); s.Fight.Counts.Turns != turns || s.Fighters[0].Move != move {
			t.Fatalf("turn %d was %s, want turn %d to be %s", s.Fight.Counts.Turns, s.Fighters[0].Move, turns, move)
		}
	}

	d.press("7")
	if s := settled(0); s.Fight.Counts.Turns != 0 {
		t.Fatal("the knight healed with too little mana")
	}
	d.press("4")
	expect(1, "block")
	d.click(120, 640)
	expect(2, "sidestep")
	d.press("4")
	until("the third turn to begin", func(s duel) bool { return s.Fight.Counts.Turns == 3 })
	d.press("2") // long before that turn has been played out
	expect(4, "shoot")
	d.press("r")
	until("R to start over", func(s duel) bool { return s.Fight.Turn == 1 && s.Fighters[0].Health == 100 })
}

func TestEnterGoesOnFromADuelsResult(t *testing.T) {
	d := open(t, "-load", skipTo(t, func(s duel) bool { return s.Fight.Phase == "over" }, "-scene", "duel"))
	await(d, "the result", func(l line[duel]) bool { return l.State.Fight.Result != "" })
	await(d, "Enter to begin another duel", func(l line[duel]) bool {
		d.press("Return")
		return l.State.Fight.Phase == "choosing" && l.State.Fight.Turn == 1
	})
}
