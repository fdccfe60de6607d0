package duel

import (
	"bytes"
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
