package recipes

import (
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestSwordsmenAttackTwoAtATimeAndAllGetATurn(t *testing.T) {
	g := newGame(t, "Taking turns to attack", systems.Options{})

	player := g.body(ai.Vec2{}, Player, smartobjects.Object)
	smartobjects.Object.SetValue(player, must(smartobjects.FromLibrary(g.lib, "player")))

	for i := range 6 {
		g.spawn("swordsman", worldtest.V(200, float64(30*i)))
	}
	most := 0
	g.play(20*time.Second, func() {
		attackers := slices.DeleteFunc(g.brains.Claims(), func(c smartobjects.Claim) bool { return c.Queued })
		most = max(most, len(attackers))
	})
	worldtest.Equal(t, "the most attackers at once", most, 2)
	worldtest.Equal(t, "the number who struck", len(g.doers("Strike")), 6)
	for _, blow := range g.deeds {
		if blow.at.Dist(positionOf(player)) > 40 {
			t.Errorf("a blow landed from %v", blow.at)
		}
	}
}
