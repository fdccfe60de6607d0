package recipes

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestHaulersCarryEachLogOnceAndOnlyWhenThereIsRoom(t *testing.T) {
	pickUp := ai.Instant("PickUp", func(c *ai.Context) { c.Despawn(smartobjects.InUse.Get(c)) })

	g := newGame(t, "Hauling with reservations", systems.Options{}, pickUp)

	place := func(id string, at ai.Vec2) *donburi.Entry {
		e := g.ecs.Entry(g.ecs.Create(transform.Transform, smartobjects.Object))
		transform.SetWorldPosition(e, math.Vec2(at))
		smartobjects.Object.SetValue(e, must(smartobjects.FromLibrary(g.lib, id)))
		return e
	}

	shed := place("shed", worldtest.V(-100, 0))
	for i := range 6 {
		place("log", worldtest.V(100, float64(40*i)))
	}
	for i := range 3 {
		g.spawn("hauler", worldtest.V(0, float64(40*i)))
	}
	logsLeft := func() int { return donburi.NewQuery(filter.Contains(smartobjects.Object)).Count(g.ecs) - 1 }

	smartobjects.Object.Get(shed).Disabled = true
	g.play(3 * time.Second)
	worldtest.Equal(t, "the number of logs while the shed is shut", logsLeft(), 6)

	smartobjects.Object.Get(shed).Disabled = false
	g.play(30 * time.Second)
	worldtest.Equal(t, "the number of logs left", logsLeft(), 0)
	worldtest.Equal(t, "the number stored", len(g.deeds), 6)
	worldtest.Equal(t, "the number of haulers who worked", len(g.doers("Store")), 3)
}
