package recipes

import (
	"fmt"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

type moment struct {
	brains    systems.Snapshot
	positions map[donburi.Entity]math.Vec2 // and the rest of your game's state
}

func (g *game) keep(m *moment) {
	m.positions = map[donburi.Entity]math.Vec2{}
	for e := range components.Movement.Iter(g.ecs) {
		m.positions[e.Entity()] = transform.WorldPosition(e)
	}
	check(g.brains.Snapshot(&m.brains))
}

func (g *game) rollBack(m *moment) {
	for e, at := range m.positions {
		transform.SetWorldPosition(g.ecs.Entry(e), at)
	}
	must(g.brains.Restore(&m.brains, nil))
}

func TestARollbackWithLateInputEndsAsIfTheInputHadComeOnTime(t *testing.T) {
	// The player stands still for a second, and then walks for two.
	outcome := func(guessFirst bool) string {
		g := newGame(t, "A squad", systems.Options{})
		player := g.body(worldtest.V(400, 150), Player)
		for i := range 5 {
			guard, _ := g.spawn("guard", worldtest.V(float64(-30*i), 0), components.Senses, tactics.Member)
			tactics.Member.Get(guard).Team = "guards"
		}
		walk := func(step math.Vec2) {
			g.play(2*time.Second, func() { transform.SetWorldPosition(player, transform.WorldPosition(player).Add(step)) })
		}
		g.play(time.Second)
		if guessFirst {
			var before moment
			g.keep(&before)
			walk(math.Vec2{X: 1})
			g.rollBack(&before)
		}
		walk(math.Vec2{X: -1})
		var end moment
		g.keep(&end)
		return fmt.Sprintln(end.positions, string(must(g.brains.Save(nil))))
	}
	worldtest.Equal(t, "the state after a rollback", outcome(true), outcome(false))
}
