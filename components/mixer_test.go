package components_test

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

func scored(score float64, do ai.Node) fuzzy.OptionDef { return fuzzy.Option(ai.Number(score), do) }

func TestABlendMixesIntentsByIntensity(t *testing.T) {
	east, south := wanting(30, 0), wanting(0, 40)
	for name, test := range map[string]struct {
		node ai.Node
		want ai.Vec2
	}{
		"one that moves":  {fuzzy.Blend(scored(0.5, east), scored(1, bt.Idle())), wt.V(15, 0)},
		"a stock walk":    {fuzzy.Blend(scored(1, components.MoveTo(wt.V(900, 0))), scored(1, bt.Idle())).Share(), wt.V(50, 0)},
		"halves":          {fuzzy.Blend(scored(0.5, east), scored(0.5, south)), wt.V(15, 20)},
		"capped":          {fuzzy.Blend(scored(1, east), scored(1, south)), wt.V(24, 32)},
		"nested":          {fuzzy.Blend(scored(0.5, fuzzy.Blend(scored(0.5, east))), scored(0.25, south)), wt.V(7.5, 10)},
		"in a mix":        {components.Mix(east, fuzzy.Blend(scored(0.5, south))).Weights(0.5, 0.5), wt.V(15, 10)},
		"none that moves": {bt.Parallel(east, fuzzy.Blend(scored(0.5, bt.Idle()))), wt.V(30, 0)},
		"a machine": {fuzzy.Machine(
			fuzzy.State("a", east, fuzzy.To("b", nil).Per(0)), fuzzy.State("b", south, fuzzy.To("a", nil).Per(0))), wt.V(15, 20)},
	} {
		t.Run(name, func(t *testing.T) {
			w := wt.New(t, systems.Options{})
			agent := w.Once(test.node, origin, components.Movement)
			w.Run(10)
			expectNear(t, w, agent, test.want, 1e-6)
			wt.Equal(t, "the allocations", allocs.Steady(func() { w.Run(1) }), 0)
		})
	}
}

func TestTheStrongestOptionOfABlendTurnsTheBody(t *testing.T) {
	w := wt.New(t, systems.Options{})
	facing := func(x, y float64) ai.Node { return bt.Parallel(components.Face(wt.V(x, y)), bt.Idle()) }
	agent := w.Once(fuzzy.Blend(scored(0.2, facing(-9, 0)), scored(0.9, facing(0, 9)), scored(0.5, facing(0, -9))), origin, components.Movement)
	w.Run(1)
	wt.Equal(t, "the heading", components.Movement.Get(w.Entry(agent.Entity())).Heading, wt.V(0, 1))
}

func TestABlendNeedsNoBody(t *testing.T) {
	w, intensity := wt.New(t, systems.Options{}), 0.0
	shed := ai.Instant("Shed", func(c *ai.Context) {
		intensity = c.Intensity()
		world.OwnEntry(c).RemoveComponent(components.Movement)
	})
	agent := w.Once(fuzzy.Blend(scored(1, bt.If(ai.Not(ai.After(wt.Step)), wanting(9, 9))), scored(0.5, shed).Final()), origin, components.Movement)
	w.Finish(agent, ai.Success, 2)
	wt.Equal(t, "the intensity", intensity, 0.5)
}

// divided is a walk that is weakened, and pulled at by a weaker option.
func divided(goal ai.Vec2) ai.Node {
	return fuzzy.Blend(scored(0.6, components.MoveTo(goal)).Final(), scored(0.1, wanting(0, 100)))
}

func TestABlendedWalkIsNotPushedOffALink(t *testing.T) {
	grid, at := wt.Map(gulf)
	grid.SetLink("ladder", nav.Link{From: at['1'], To: at['2']})
	withEachBody(t, grid, func(t *testing.T, s *stage) {
		agent, crossings := s.actor(divided(at['b']), at['a'], 0), 0
		s.finish(agent, 15, func() {
			if b := body(s.World, agent); b.Crossing {
				crossings++
				expectBetween(t, "the distance from the link", math.Abs(s.spot(agent).Y-at['1'].Y), 0, 6)
			}
		})
		expectBetween(t, "the distance left", s.spot(agent).Dist(at['b']), 0, 8)
		expectBetween(t, "the frames on the link", float64(crossings), 1, 999)
	})
}

func TestTheStrongestOptionOfABlendJumpsAndSteps(t *testing.T) {
	s := newSideView(t, cliffs, systems.Options{})
	jumper, _ := s.start(divided(s.marks['g']), 'a')
	s.finish(jumper, ai.Success)

	inEachDungeon(t, cellar, func(t *testing.T, d *dungeon) {
		var finder tiles.Finder
		way, _ := finder.Find(d.board, tiles.Route{To: d.board.Grid().CellAt(d.mark('b'))}, nil)
		wt.Equal(t, "the turns", d.finish(ai.Success, 99, d.monster(divided(d.mark('b')), d.mark('a'), 0)), len(way)+1)
	})
}
