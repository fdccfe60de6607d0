package components_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// besideDoor is where a body with no radius touches the shut door of pen.
var besideDoor = wt.V(160, 50)

func TestClosestEndsAsNearAsTheBodyCanGet(t *testing.T) {
	for name, c := range map[string]struct {
		goal, want ai.Vec2
		radius     float64
		slack      float64 // a body that is wider than a cell is placed to within half of one
		doorShut   bool
	}{
		"walled off":  {goal: centre(11, 2), want: besideDoor, doorShut: true},
		"in a wall":   {goal: wt.V(163, 10), want: wt.V(155, 10), radius: 5, doorShut: true},
		"too narrow":  {goal: centre(11, 2), want: wt.V(150, 50), radius: 14, slack: wt.Cell / 2},
		"off the map": {goal: wt.V(900, 50), want: wt.V(255, 50), radius: 5},
	} {
		t.Run(name, func(t *testing.T) {
			onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
				if c.doorShut {
					shut(grid, at['D'])
				}
				walker := once(w, fromFile(t, "{move_to: $where, closest: true}"), wt.V(120, 80))
				chaser := once(w, fromFile(t, "{chase: $who, closest: true}"), wt.V(120, 80))
				where.Set(walker, c.goal)
				who.Set(chaser, w.Thing(c.goal))
				body(w, walker).Radius, body(w, chaser).Radius = c.radius, c.radius
				w.Finish(walker, ai.Success, 40)
				w.Run(10)
				wt.Equal(t, "the chaser's status", chaser.Status(), ai.Running)
				wt.Equal(t, "the waiting chaser's intent", body(w, chaser).Intent, origin)
				expectNear(t, w, walker, c.want, max(2, c.slack))
				expectNear(t, w, chaser, c.want, max(2, c.slack))
			})
		})
	}
}

func TestClosestSucceedsWhileTheMapKeepsChanging(t *testing.T) {
	onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		shut(grid, at['D'])
		agent := w.Once(components.MoveTo(at['g']).Closest(), at['b'], components.Movement)
		for range 60 {
			churn(grid, centre(12, 0))
			w.Run(1)
		}
		wt.Equal(t, "the status", agent.Status(), ai.Success)
		expectNear(t, w, agent, besideDoor, 2)
	})
}

func TestClosestGoesOnWheneverTheDoorOpens(t *testing.T) {
	for opens := range 30 {
		onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
			shut(grid, at['D'])
			walker := w.Once(components.MoveTo(at['g']).Closest(), at['b'], components.Movement)
			chaser, _ := hunt(w, components.Chase(who).Closest(), at['b'], at['g'])
			w.Run(opens)
			gaveUp := walker.Status().Finished()
			reopen(grid, at['D'])
			w.Finish(chaser, ai.Success, 50)
			if w.Run(10); !gaveUp {
				expectNear(t, w, walker, at['g'], 1)
			}
		})
	}
}

func TestAWaitingChaserMovesUpWhenANearerPlaceOpens(t *testing.T) {
	onMap(t, "a.1..2.g", func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		shut(grid, at['1'])
		shut(grid, at['2'])
		agent, _ := hunt(w, components.Chase(who).Closest(), at['a'], at['g'])
		w.Run(10)
		reopen(grid, at['1'])
		w.Run(18)
		expectNear(t, w, agent, wt.V(100, 10), 2)
	})
}

func TestAWaitingChaserFollowsItsQuarryAlongAFence(t *testing.T) {
	onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		shut(grid, at['D'])
		agent, quarry := hunt(w, components.Chase(who).Closest(), at['a'], centre(10, 0))
		w.Run(30)
		for y := 10.0; y <= 90; y += 4 {
			w.Put(quarry, wt.V(210, y))
			w.Run(1)
		}
		w.Run(5)
		expectNear(t, w, agent, wt.V(160, 90), wt.Cell/2+2)
	})
}

func TestAWaitingChaserNoticesASmallStepIntoReach(t *testing.T) {
	onMap(t, "a....#.", func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		agent, quarry := hunt(w, components.Chase(who).Closest(), at['a'], wt.V(103, 10))
		w.Run(20)
		wt.Equal(t, "the status", agent.Status(), ai.Running)
		w.Put(quarry, wt.V(99, 16))
		w.Run(1)
		w.Finish(agent, ai.Success, 5)
	})
}

func TestUnstickFreesOnlyAnAgentThatIsStuck(t *testing.T) {
	const block = `
		.......
		.#####.
		.#####.
		.#####.
		.#####.
		a.....g`
	for name, start := range map[string]ai.Vec2{"buried": wt.V(70, 55), "off the map": wt.V(-200, 50)} {
		t.Run(name, func(t *testing.T) {
			onMap(t, block, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
				agent := w.Spawn(fromFile(t, "{selector: [{move_to: [130, 110]}, unstick]}"), start, components.Movement)
				free := w.Once(components.Unstick(), at['a'], components.Movement)
				body(w, agent).Radius = 6
				w.Run(1)
				wt.Equal(t, "whether it fits", grid.Fits(w.At(agent.Entity()), 6), true)
				expectNear(t, w, agent, map[string]ai.Vec2{"buried": wt.V(70, 14), "off the map": wt.V(6, 50)}[name], 1)
				w.Run(40)
				expectNear(t, w, agent, at['g'], 6)
				wt.Equal(t, "the status of a free agent", free.Status(), ai.Failure)
				wt.Equal(t, "its place", w.At(free.Entity()), at['a'])
			})
		})
	}
}

func TestUnstickAfterADoorShutsOnAWalker(t *testing.T) {
	grid, at := wt.Map(pen)
	w := wt.New(t, systems.Options{Grid: grid})
	agent := w.Once(bt.Sequence(components.Unstick(), components.MoveTo(at['g'])), at['D'].Add(wt.V(3, 0)), components.Movement)
	shut(grid, at['D'])
	w.Finish(agent, ai.Success, 10)
}
