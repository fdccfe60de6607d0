package components_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// wanting is an action of a game's own that writes an intent.
func wanting(x, y float64) ai.Node {
	return ai.Action[struct{}]{Name: "Want", Update: func(c *ai.Context, _ *struct{}) ai.Status {
		world.Own(c, components.Movement).Intent = wt.V(x, y)
		return ai.Running
	}}
}

func TestMixAddsIntentsByWeightUpToTheFastest(t *testing.T) {
	east, south, weight := wanting(30, 0), wanting(0, 40), ai.NewKey[float64]("weight")
	for name, test := range map[string]struct {
		node ai.Node
		want ai.Vec2
	}{
		"halves":              {components.Mix(east, south).Weights(0.5, 0.5), wt.V(15, 20)},
		"capped":              {components.Mix(east, south), wt.V(24, 32)},
		"a child that stands": {components.Mix(east, bt.Idle()).Weights(0.5, 9), wt.V(15, 0)},
		"a weight of 0":       {components.Mix(east, south).Weights(3, 0), wt.V(30, 0)},
		"a key":               {components.Mix(east, south).WeightsFrom(weight.WithDefault(0.1).Value(), ai.Const(0.5)), wt.V(3, 20)},
		"a negative key":      {components.Mix(east, south).WeightsFrom(weight.WithDefault(-1).Value(), ai.Const(0.5)), wt.V(0, 20)},
		"nested":              {components.Mix(east, components.Mix(south, wanting(0, -10))).Weights(0.5, 0.5), wt.V(15, 15)},
	} {
		t.Run(name, func(t *testing.T) {
			w := wt.New(t, systems.Options{})
			agent := w.Once(test.node, origin, components.Movement)
			w.Run(10)
			expectNear(t, w, agent, test.want, 1e-9)
		})
	}
}

func TestMixEndsWithItsFirstChildAndRestartsTheOthers(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		fire := wt.V(150, 10)
		agent := s.actor(components.Mix(components.MoveTo(wt.V(300, 0)), components.Flee(fire).Until(50)).Weights(1, 1.5), origin, 0)
		s.finish(agent, 9, func() { expectBetween(t, "the distance from the fire", s.spot(agent).Dist(fire), 38, 200) })
		wt.Equal(t, "the status", agent.Status(), ai.Success)

		lost := s.actor(components.Mix(components.MoveTo(where), wanting(9, 9)), origin, 0)
		s.finish(lost, 1)
		wt.Equal(t, "the status with no target", lost.Status(), ai.Failure)
		wt.Equal(t, "the reason", components.LastWalkFailure(lost), components.NoTarget)
		expectNear(t, s.World, lost, origin, 0)
	})
}
