package recipes

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func TestASquadMarchesInAWedgeAndAttacksWhatOneOfThemSees(t *testing.T) {
	g := newGame(t, "A squad", systems.Options{})
	var guards []*donburi.Entry
	for i := range 5 {
		at := worldtest.V(float64(-30*i), 0)

		guard, _ := g.spawn("guard", at, components.Senses, tactics.Member)
		tactics.Member.Get(guard).Team = "guards"

		guards = append(guards, guard)
	}
	g.play(6 * time.Second)
	leader, left, right := positionOf(guards[0]), 0, 0
	for _, guard := range guards[1:] {
		switch at := positionOf(guard).Sub(leader); {
		case at.X > 0 || at.X < -120:
			t.Errorf("a follower is %v from the leader", at)
		case at.Y < -8:
			left++
		case at.Y > 8:
			right++
		}
		components.Senses.Get(guard).Sight = 30 // so only the leader will see the player
	}
	if leader.X < 200 || left != 2 || right != 2 {
		t.Errorf("the leader is at %v, with %d on the left and %d on the right", leader, left, right)
	}

	player := g.body(leader.Add(worldtest.V(0, 250)), Player)
	g.play(6 * time.Second)
	for _, guard := range guards {
		if at := positionOf(guard); at.Dist(positionOf(player)) > 50 {
			t.Errorf("a guard is at %v, and the player at %v", at, positionOf(player))
		}
	}
	if len(g.doers("Strike")) < 2 {
		t.Errorf("the blows were %v", g.deeds)
	}
}
