package components_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

const slalom = `
	a..#.....#..
	...#..#..#..
	...#..#..#g.
	......#.....`

// scale is a way to size a game. Speed and radius are in cells.
type scale struct {
	cell, speed, radius float64
	step                time.Duration
}

func scales() (all []scale) {
	for _, cell := range []float64{0.05, 1, 32, 900} {
		for _, speed := range []float64{1.5, 94, 5000} {
			for _, radius := range []float64{0, 0.0625, 0.45} {
				for _, step := range []time.Duration{time.Second / 60, 700 * time.Millisecond} {
					all = append(all, scale{cell, speed, radius, step})
				}
			}
		}
	}
	return all
}

// The grid's origin is negative, so this also holds every stock walk to that.
func TestEveryWalkArrivesWithinItsDistanceAtAnyScale(t *testing.T) {
	for i, s := range scales() {
		grid, at := wt.Map(slalom)
		grid = redrawn(grid, at, wt.V(-7.3, -40).Scale(s.cell), s.cell)
		goal, reach := at['g'], s.radius*s.cell
		if reach == 0 {
			reach = min(s.speed*s.cell/100, 1, s.cell/8)
		}
		var flow nav.Flow
		flow.Build(grid, nav.Destination{To: []ai.Vec2{goal}, Radius: s.radius * s.cell})
		for name, walk := range map[string]struct {
			node   ai.Node
			within float64
		}{
			"move_to": {components.MoveTo(goal), reach},
			"patrol":  {components.Patrol([]ai.Vec2{goal, wt.V(1e9, 0)}), reach}, // which fails at the second point
			"wander":  {components.WanderAround(goal, 0), reach},
			"chase":   {components.Chase(who), reach},
			"flow":    {components.FollowFlow("Home", &flow), reach},
			"request": {smartobjects.RequestAction{Need: "rest"}, reach + 0.75*s.cell},
			"place":   {smartobjects.RequestAction{Need: "sit"}, reach},
		} {
			w := wt.New(t, systems.Options{Grid: grid, PathBudget: i % 5 / 4 * 16})
			agent, _ := hunt(w, walk.node, at['a'], goal)
			*body(w, agent) = components.MovementData{Speed: s.speed * s.cell, Radius: s.radius * s.cell}
			smartobjects.Object.SetValue(w.Entry(w.Thing(goal, smartobjects.Object)), smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "rest", Amount: 1}}})
			smartobjects.Object.SetValue(w.Entry(w.Thing(goal.Add(wt.V(s.cell, 0)), smartobjects.Object)),
				smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "sit", Amount: 1}}, Places: []ai.Vec2{{X: -s.cell}}})
			for tick := 0; tick < 60+int(25/s.speed/s.step.Seconds()) && !agent.Status().Finished(); tick++ {
				w.Update(s.step)
				w.Move(s.step)
			}
			if left := w.At(agent.Entity()).Dist(goal); agent.Status() != ai.Result(name != "patrol") || left > walk.within {
				t.Errorf("%s at %+v: %v, %v away; want an arrival within %v", name, s, agent.Status(), left, walk.within)
			}
		}
	}
}

func TestAFastWalkerStopsWithinItsRadius(t *testing.T) {
	onMap(t, slalom, func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		agent := w.Once(components.MoveTo(at['g']), at['a'], components.Movement)
		*body(w, agent) = components.MovementData{Speed: 3000, Radius: 2}
		w.Finish(agent, ai.Success, 40)
		expectNear(t, w, agent, at['g'], 2)
	})
}

func TestOnlyAnOptionLetsAWallStandBetween(t *testing.T) {
	const partition = `
		.....#...
		a....#g..
		.....#...
		.....#...
		.........`
	for text, wantSight := range map[string]bool{
		"{chase: $who, within: 60}":                      true,
		"{chase: $who, within: 60, through_walls: true}": false,
		"{move_to: $who, within: 60}":                    false,
		"{move_to: $who, within: 60, in_sight: true}":    true,
	} {
		t.Run(text, func(t *testing.T) {
			onMap(t, partition, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
				agent := once(w, fromFile(t, text), at['a'])
				body(w, agent).Radius = 5
				who.Set(agent, w.Thing(at['g']))
				w.Finish(agent, ai.Success, 60)
				expectNear(t, w, agent, at['g'], 60)
				wt.Equal(t, "whether it sees the goal", grid.LineOfSight(w.At(agent.Entity()), at['g']), wantSight)
			})
		})
	}
}

func TestAChaserALittleFasterCatchesItsQuarry(t *testing.T) {
	for _, ground := range []string{"no grid", "grid", "budget"} {
		for _, step := range []time.Duration{time.Second / 60, wt.Step} {
			for _, within := range []float64{-1, 1, 30, 200} {
				t.Run(fmt.Sprint(ground, step, within), func(t *testing.T) {
					options := map[string]systems.Options{"grid": {Grid: nav.NewGrid(200, 3, wt.Cell)}, "budget": {Grid: nav.NewGrid(200, 3, wt.Cell), PathBudget: 50}}
					w, node, caught := wt.New(t, options[ground]), components.Chase(who).Speed(104), 4+100*step.Seconds()
					if within > 0 {
						node, caught = node.Within(within), within
					}
					agent := w.Once(node, wt.V(10, 30), components.Movement)
					body(w, agent).Radius = 4
					quarry := w.Once(components.MoveTo(wt.V(3990, 30)), wt.V(70+within, 30), components.Movement).Entity()
					who.Set(agent, quarry)
					for range 20 * time.Second / step {
						if w.Update(step); agent.Status().Finished() {
							break
						}
						w.Move(step)
					}
					wt.Equal(t, "the status", agent.Status(), ai.Success)
					expectNear(t, w, agent, w.At(quarry), caught+1e-6)
				})
			}
		}
	}
}

func TestANegativeOriginOnlyShiftsWhatHappens(t *testing.T) {
	play := func(corner ai.Vec2) (trail []ai.Vec2) {
		grid, at := wt.Map(pen)
		w := wt.New(t, systems.Options{Seed: 3, Grid: redrawn(grid, at, corner, wt.Cell)})
		w.Thing(at['g'], prey)
		agents := []*ai.Instance{
			w.Once(bt.Sequence(components.Sees(prey, who), components.Chase(who)), at['D'], components.Movement, components.Senses),
			w.Once(bt.Sequence(components.Sees(prey, who), components.Chase(who)), at['b'], components.Movement, components.Senses),
			w.Once(bt.Sequence(components.CanReach(at['g']), components.MoveTo(at['g'])), at['b'], components.Movement),
			w.Once(components.Unstick(), at['a'].Add(wt.V(43, 17)), components.Movement),
			w.Once(components.Flee(at['D'].Add(wt.V(-9, 1))).Until(40), at['D'], components.Movement),
			w.Once(components.Wander(30), at['g'], components.Movement),
		}
		w.Run(40)
		for i, agent := range agents {
			wt.Equal(t, fmt.Sprint("the status of agent ", i), agent.Status(), ai.Result(i != 1))
			trail = append(trail, w.At(agent.Entity()).Sub(corner))
		}
		return trail
	}
	want := play(origin)
	for i, got := range play(wt.V(-1130, -50)) {
		if got.Dist(want[i]) > 1e-3 {
			t.Errorf("agent %d ends at %v from the corner; want %v", i, got, want[i])
		}
	}
}
