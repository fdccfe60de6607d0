package duel

import (
	"bytes"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/scene"
)

func TestTheSceneGoesOnFromItsSave(t *testing.T) {
	play := func(saved []byte, frames int) []byte {
		t.Helper()
		s, err := New(scene.Config{Seed: 1, Assets: assets.FS, Saved: saved})
		if err != nil {
			t.Fatal(err)
		}
		for range frames {
			s.Autoplay()
		}
		if saved, err = s.Save(); err != nil {
			t.Fatal(err)
		}
		return saved
	}
	if got, want := play(play(nil, 600), 600), play(nil, 1200); !bytes.Equal(got, want) {
		t.Errorf("600 frames and 600 more gave\n%s\nwant\n%s", got, want)
	}
}

func TestEveryMoveAndFoeCanBeShown(t *testing.T) {
	for move := range fight.Rules {
		if moveNames[move] == "" {
			t.Errorf("%s has no name", move)
		}
	}
	for _, move := range fight.Hand {
		if cards[move].effect == "" {
			t.Errorf("%s has no card", move)
		}
	}
	if len(liveries) != len(fight.Foes) {
		t.Errorf("there are %d liveries for %d foes", len(liveries), len(fight.Foes))
	}
}

func TestTheSidebarSaysCommittedForAsLongAsTheEnemyCharges(t *testing.T) {
	f, err := fight.New(assets.FS, 1)
	if err != nil {
		t.Fatal(err)
	}
	charging := 0
	for range 6000 {
		f.Step(f.Autopilot())
		move := f.Fighter(fight.Enemy).Move
		want := move == fight.Charge || move == fight.Unleash && f.Phase != fight.Choosing
		if status := scoresStatus(f, true); (status == "committed to charge") != want {
			t.Fatalf("in frame %d, %s after the enemy's %s, the sidebar says %q", f.Frame, f.Phase, move, status)
		}
		if move == fight.Charge {
			charging++
			if status := scoresStatus(f, false); strings.Contains(status, "charge") {
				t.Fatalf("before the choice is revealed, the sidebar says %q", status)
			}
		}
	}
	if charging == 0 {
		t.Error("the enemy never charged")
	}
}

func TestAQueuedMoveIsRefusedInSightOnceManaIsShort(t *testing.T) {
	s, err := New(scene.Config{Seed: 1, Assets: assets.FS})
	if err != nil {
		t.Fatal(err)
	}
	d := s.(*duel)
	d.fight.Fighter(fight.Player).Mana = fight.Rules[fight.Heal].Cost
	d.fight.Step(fight.Input{Move: fight.Heal})
	d.fight.Step(fight.Input{Move: fight.Heal})
	for d.fight.Queued != "" {
		d.Play()
	}
	if c := d.controls; c.refused != fight.Heal || c.shaking == 0 || d.fight.Counts.Turns != 1 {
		t.Errorf("after %d turns the controls are %+v; want one turn, and the card to shake", d.fight.Counts.Turns, c)
	}
}
