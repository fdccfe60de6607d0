package components_test

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestQuestionsAboutAnyTwoPlaces(t *testing.T) {
	grid, at := wt.Map("a.#.b\n..#..\nc...d")
	w := wt.New(t, systems.Options{Grid: grid})
	guard, nobody, self := ai.NewKey[ai.Entity]("guard"), ai.NewKey[ai.Entity]("nobody"), components.Self{}
	other := w.Thing(at['d'], components.Movement)
	components.Movement.Get(w.Entry(other)).Heading = wt.V(-1, 0)
	run := func(root ai.Node) ai.Status {
		agent := w.Once(root, at['a'], components.Movement, components.Senses)
		defer w.Remove(agent.Entity())
		guard.Set(agent, other)
		components.Senses.Get(w.Entry(agent.Entity())).Facing = wt.V(0, 1)
		w.Run(1)
		return agent.Status()
	}
	for i, c := range []struct {
		ai.Perception
		want bool
	}{
		{components.InSight(self, at['c']), true},
		{components.InSight(self, at['b']), false},
		{components.InSight(guard, at['b']), true},
		{components.InSight(guard, self), false},
		{components.InSight(self, nobody), false},
		{components.InCone(self, at['c'], 10), true},
		{components.InCone(self, at['b'], 170), false},
		{components.InCone(guard, at['c'], 10), true},
		{components.InCone(guard, self, 50), false},
		{components.InCone(guard, self, 56), true},
		{components.InConeToward(at['b'], guard, at['d'], 10), true},
		{components.InConeToward(at['b'], guard, at['c'], 90), false},
		{components.InConeToward(at['b'], nobody, at['c'], 360), false},
	} {
		if got := run(c.Perception); got != ai.Result(c.want) {
			t.Errorf("perception %d gives %v", i, got)
		}
	}
	listed := ai.List("Twice", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, other, other) })
	for i, c := range []struct {
		ai.Factor
		want float64
	}{
		{components.DistanceBetween(at['b'], guard), 40},
		{components.DistanceBetween(nobody, guard), math.Inf(1)},
		{components.PathCostBetween(at['c'], guard), 80},
		{components.Crowding(self, 100, nil), 1},
		{components.Crowding(at['b'], 39, nil), 0},
		{components.Crowding(at['b'], 41, listed), 2},
		{components.Crowding(at['b'], 99, components.Tagged("Seers", components.Senses)), 0},
	} {
		var got float64
		if run(reading{c.Factor, &got}); got != c.want {
			t.Errorf("factor %d gives %v, want %v", i, got, c.want)
		}
	}
}
