package components_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAChangeElsewhereLeavesAWalksStepsAlone(t *testing.T) {
	for name, node := range map[string]ai.Node{
		"move_to": components.MoveTo(centre(3, 13)), "closest": components.MoveTo(wt.V(-50, 270)).Closest(),
	} {
		for _, budget := range []int{0, 40} {
			steps := func(change func(*nav.Grid, int)) (trail []ai.Vec2) {
				grid := switchbacks(20)
				w := wt.New(t, systems.Options{Grid: grid, PathBudget: budget})
				agent := w.Once(node, wt.V(33, 21), components.Movement)
				body(w, agent).Radius = 6
				for tick := 0; tick < 300 && !agent.Status().Finished(); tick++ {
					if w.Run(1); len(components.Path(agent)) > 0 {
						change(grid, tick)
					}
					trail = append(trail, w.At(agent.Entity()))
				}
				wt.Equal(t, "the status", agent.Status(), ai.Success)
				return trail
			}
			want := steps(func(*nav.Grid, int) {})
			got := steps(func(grid *nav.Grid, tick int) { grid.SetCost(nav.Cell{X: tick % 20, Y: 18}, float64(tick%3)) })
			wt.Equal(t, fmt.Sprintf("whether the steps of %s are the same, with a budget of %d", name, budget), slices.Equal(got[:len(want)], want), true)
		}
	}
}

func TestAChangeOnTheWayIsAvoidedInTheNextTick(t *testing.T) {
	for _, cost := range []float64{nav.Blocked, 9} {
		grid := nav.NewGrid(30, 5, wt.Cell)
		w := wt.New(t, systems.Options{Grid: grid})
		agent := w.Once(components.MoveTo(centre(29, 2)), centre(0, 2), components.Movement)
		w.Run(3)
		grid.SetCost(nav.Cell{X: 20, Y: 2}, cost)
		w.Run(1)
		at, path := w.At(agent.Entity()), components.Path(agent)
		left, walkable := grid.PathCost(at, path), grid.CanFollow(at, path, 0)
		if straight := w.At(agent.Entity()).Dist(centre(29, 2)); !walkable || left > straight+wt.Cell {
			t.Errorf("after a cost of %v the path is %v; want one round the cell", cost, components.Path(agent))
		}
	}
}

func TestAShortcutIsTakenWithinASecond(t *testing.T) {
	const frame = time.Second / 60
	for _, budget := range []int{0, 200} {
		for _, busy := range []bool{false, true} {
			grid := switchbacks(40)
			w := wt.New(t, systems.Options{Grid: grid, PathBudget: budget})
			var agents []*ai.Instance
			for i := range 6 {
				agents = append(agents, w.Once(components.MoveTo(centre(2, 5)), wt.V(10+7*float64(i), 30), components.Movement))
			}
			w.Run(5)
			reopen(grid, centre(4, 3))
			for range 60 {
				if busy {
					churn(grid, centre(20, 38))
				}
				w.Update(frame)
				w.Move(frame)
			}
			for _, agent := range agents {
				if left := grid.PathCost(w.At(agent.Entity()), components.Path(agent)); left > 20*wt.Cell {
					t.Errorf("budget %d, busy map %v: %.0f is left to walk; want the shortcut", budget, busy, left)
				}
			}
		}
	}
}

// An agent walks on while its search waits, so the answer starts from a place that it has left.
func TestALateAnswerDoesNotSendAWalkerBack(t *testing.T) {
	for _, budget := range []int{1, 2, 3, 5} {
		grid := switchbacks(24)
		w := wt.New(t, systems.Options{Grid: grid, PathBudget: budget})
		agent := w.Once(components.MoveTo(where), centre(1, 1), components.Movement)
		body(w, agent).Speed = 300
		where.Set(agent, centre(12, 22))
		for w.At(agent.Entity()) == centre(1, 1) {
			w.Run(1)
		}
		way := grid.PathCost(w.At(agent.Entity()), components.Path(agent))
		grid.SetCost(grid.CellAt(centre(12, 22)), 2)
		walked := 0.0
		for tick := 0; tick < 600 && !agent.Status().Finished(); tick++ {
			was := w.At(agent.Entity())
			w.Run(1)
			walked += was.Dist(w.At(agent.Entity()))
		}
		if agent.Status() != ai.Success || walked > way*1.05 {
			t.Errorf("budget %d: %v after walking %.0f; want an arrival after %.0f", budget, agent.Status(), walked, way)
		}
	}
}

func TestWalkingAndFailingToWalkAllocateNothing(t *testing.T) {
	for _, budget := range []int{0, 500} {
		grid := switchbacks(40)
		shut(grid, centre(38, 35))
		shut(grid, centre(39, 35))
		var flow nav.Flow
		flow.Build(grid, nav.Destination{To: []ai.Vec2{centre(5, 33)}})
		for name, node := range map[string]ai.Node{
			"move_to": components.MoveTo(centre(5, 33)), "flow": components.FollowFlow("Home", &flow),
			"walled off": components.MoveTo(centre(5, 38)), "no target": components.MoveTo(where),
			"chase that fails": components.Chase(who), "closest": components.Chase(who).Closest(),
			"patrol that fails": components.Patrol([]ai.Vec2{centre(5, 38), centre(9, 38)}),
			"can_reach":         components.CanReach(centre(5, 38)),
		} {
			w := wt.New(t, systems.Options{Grid: grid, PathBudget: budget})
			who.Set(w.Spawn(ai.MustCompile("a", node), centre(1, 1), components.Movement), w.Thing(centre(5, 38)))
			w.Run(10)
			wt.Equal(t, fmt.Sprintf("the allocations of %s, with a budget of %d", name, budget), allocs.Steady(func() { w.Run(100) }), 0)
		}
	}
}
