package components_test

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

func TestCanReachSaysWhatMoveToWillDo(t *testing.T) {
	for _, settings := range []string{"", ", within: 45", ", within: 45, in_sight: true"} {
		guard, walk := fromFile(t, "{can_reach: $where"+settings+"}"), fromFile(t, "{move_to: $where"+settings+"}")
		for _, radius := range []float64{0, 9, 14} {
			onMap(t, pen, func(t *testing.T, w *wt.World, _ *nav.Grid, _ map[rune]ai.Vec2) {
				var pairs [][2]*ai.Instance
				for i := range 14 * 3 {
					pair := [2]*ai.Instance{once(w, guard, wt.V(120, 60)), once(w, walk, wt.V(120, 60))}
					for _, agent := range pair {
						body(w, agent).Radius = radius
						where.Set(agent, centre(i%14, i/14))
					}
					pairs = append(pairs, pair)
				}
				w.Run(150)
				for _, pair := range pairs {
					if pair[0].Status() != pair[1].Status() {
						t.Errorf("to %v%s, radius %v: can_reach gives %v and move_to %v", where.Get(pair[0]), settings, radius, pair[0].Status(), pair[1].Status())
					}
				}
			})
		}
	}
}

func TestAnIdleAgentSetsOffWhenItsGoalCanBeReached(t *testing.T) {
	onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		shut(grid, at['D'])
		g := ai.MustCompile("a", bt.Priority(bt.When(components.CanReach(at['g']), components.MoveTo(at['g'])), bt.Otherwise(bt.Idle())))
		agent := w.Spawn(g, at['a'], components.Movement)
		w.Run(20)
		expectNear(t, w, agent, at['a'], 0)
		reopen(grid, at['D'])
		w.Run(40)
		expectNear(t, w, agent, at['g'], 1)
	})
}

func TestReachableAndPathCostChooseByTheWay(t *testing.T) {
	var things []ai.Entity
	all := ai.List("Things", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, things...) })
	best := func(raw ai.Factor, among ai.Targets) *ai.Graph {
		return ai.MustCompile("a", utility.System(utility.Option(utility.Variable(raw, 900, 0), bt.WaitTicks(0)).Over(among, who)))
	}
	for name, g := range map[string]*ai.Graph{
		"reachable":           best(components.Distance(who), components.Reachable(all)),
		"path_cost":           best(components.PathCost(who), all),
		"reachable in a file": fromFile(t, "{utility: [{score: {variable: {distance: $who}, range: [900, 0]}, over: {reachable: Things}, into: $who, do: succeed}]}", all),
		"path_cost in a file": fromFile(t, "{utility: [{score: {variable: {path_cost: $who}, range: [900, 0]}, over: Things, into: $who, do: succeed}]}", all),
	} {
		t.Run(name, func(t *testing.T) {
			onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
				things = []ai.Entity{w.Thing(centre(10, 2)), w.Thing(centre(5, 4)), 0}
				choice := func(radius float64) ai.Entity {
					agent := once(w, g, wt.V(145, 40))
					body(w, agent).Radius = radius
					w.Run(1)
					return who.Get(agent)
				}
				w.Put(things[1], wt.V(85, 90))
				wt.Equal(t, "the choice with the door open", choice(0), things[0])
				w.Put(things[1], wt.V(110, 90))
				wt.Equal(t, "the choice of a wide body", choice(14), things[1])
				shut(grid, at['D'])
				w.Put(things[1], at['x'])
				wt.Equal(t, "the choice with the door shut", choice(0), things[1])
			})
		})
	}
}

func TestPathCostIsLengthTimesGround(t *testing.T) {
	onMap(t, "a.m.gw#z", func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		grid.SetCost(grid.CellAt(at['m']), 4)
		shut(grid, at['w'])
		for mark, want := range map[rune]float64{'a': 0, 'g': 140, 'w': 160, 'z': math.Inf(1)} {
			got := math.NaN()
			w.Once(reading{components.PathCost(at[mark]), &got}, at['a'], components.Movement)
			if w.Run(1); got != want && !(math.Abs(got-want) < 1e-3) {
				t.Errorf("the cost to %c is %v; want %v", mark, got, want)
			}
		}
	})
}

// reading is a leaf that stores a factor's raw value.
type reading struct {
	factor ai.Factor
	into   *float64
}

func (reading) Kind() ai.Kind { return ai.Kind{Name: "Reading"} }

func (r reading) Build(b *ai.Builder) ai.Runner {
	gauge := b.Gauge(r.factor)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		*r.into = gauge.Read(c)
		return ai.Success
	})
}
