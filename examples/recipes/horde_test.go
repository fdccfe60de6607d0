package recipes

import (
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAHordeComesThroughTheDoorAndSurroundsThePlayer(t *testing.T) {
	grid, marks := worldtest.Map(`
		z.......#...........
		........#...........
		........#...........
		........#...........
		........#.....P.....
		........#...........
		....................
		....................
		........#...........`)
	g := newGame(t, "A horde", systems.Options{Grid: grid})
	player := g.body(marks['P'], Player)
	var graves []ai.Vec2
	for i := range 40 {
		graves = append(graves, marks['z'].Add(worldtest.V(float64(i%5*20), float64(i/5*20))))
	}

	target := ai.NewKey[ai.Entity]("target")
	for _, at := range graves {
		_, zombie := g.spawn("zombie", at)
		target.Set(zombie, ai.Entity(player.Entity()))
	}

	g.play(15 * time.Second)
	var places []ai.Vec2
	for zombie := range g.brains.Agents() {
		at, _ := g.brains.World().Position(zombie.Entity())
		if at.Dist(marks['P']) > 110 {
			t.Errorf("a zombie is still at %v", at)
		}
		if slices.ContainsFunc(places, func(other ai.Vec2) bool { return at.Dist(other) < 15 }) {
			t.Errorf("two zombies overlap at %v", at)
		}
		places = append(places, at)
	}
	if biters := len(g.doers("Bite")); biters < 4 {
		t.Errorf("only %d zombies bit", biters)
	}
}
