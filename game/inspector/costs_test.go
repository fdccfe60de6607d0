package inspector

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/components"
)

func TestTheTimePanelProfilesOnlyWhileItShows(t *testing.T) {
	u, _ := newUserOn(t, twoRooms...)
	u.pickWalker(centre(0, 0), 2, components.MoveTo(centre(8, 0)))
	expect := func(when string, want bool) {
		t.Helper()
		if _, on := u.brains.Profile(); on != want {
			t.Errorf("%s, profiling is %v", when, on)
		}
	}
	u.SetOpen(true)
	u.wait(2)
	expect("at first", false)
	u.key(ebiten.KeyF4)
	u.wait(5)
	for _, text := range []string{"All the AI", "Think", "movement", "g/move_to"} {
		u.sees(text)
	}
	u.SetOpen(false)
	u.wait(1)
	expect("with the overlay closed", false)

	u.brains.SetProfiling(true)
	u.SetOpen(true)
	u.wait(1)
	u.key(ebiten.KeyF4)
	u.wait(1)
	expect("in a game that profiles by itself", true)
}
