package recipes

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestSoldiersHideInDifferentPlacesAndMoveWhenFlanked(t *testing.T) {
	grid, marks := worldtest.Map(`
		..................
		.......a..........
		..................
		.........#........
		.P.......#......Q.
		.........#........
		..................
		.......b..........
		..................`)
	g := newGame(t, "Cover", systems.Options{Grid: grid})
	player := g.body(marks['P'], Player)
	var soldiers []*donburi.Entry
	for _, at := range []ai.Vec2{marks['a'], marks['b']} {
		soldier, _ := g.spawn("soldier", at, components.Senses)
		soldiers = append(soldiers, soldier)
	}
	for _, threat := range []ai.Vec2{marks['P'], marks['Q']} {
		transform.SetWorldPosition(player, math.Vec2(threat))
		g.play(5 * time.Second)
		a, b := positionOf(soldiers[0]), positionOf(soldiers[1])
		if grid.LineOfSight(threat, a) || grid.LineOfSight(threat, b) || a.Dist(b) < 20 {
			t.Errorf("with the player at %v, the soldiers are at %v and %v", threat, a, b)
		}
	}
}
