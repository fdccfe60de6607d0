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
			return s.Fight.Counts.Turns >= turns && (s.Fight.Phase == "over" || s.Fight.Phase == "choosing" && s.Fighters[0].Move != "charge")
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
	d.press("8")
	expect(2, "steal")
	d.press("3")
	expect(4, "unleash")
	d.click(120, 640)
	expect(5, "sidestep")

	d.press("r")
	s := until("R to start over", func(s duel) bool { return s.Fight.Turn == 1 && s.Fighters[0].Health == 100 })
	for s.Fight.Phase != "over" {
		d.press("1")
		s = settled(s.Fight.Counts.Turns + 1)
	}
	if fallen := s.Fighters[0].Health == 0; fallen != (s.Fight.Result == "lost") {
		t.Errorf("the result is %q with the fighters at %+v", s.Fight.Result, s.Fighters)
	}
	until("Enter to begin another duel", func(s duel) bool {
		d.press("Return")
		return s.Fight.Phase == "choosing" && s.Fight.Turn == 1
	})
}
