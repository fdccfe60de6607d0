package smartobjects_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func (w *town) walker(root ai.Node, at ai.Vec2) *ai.Instance {
	agent := w.person(root, components.Movement)
	w.Put(agent.Entity(), at)
	components.Movement.Get(w.Entry(agent.Entity())).Radius = 6
	return agent
}

func TestEachAgentWalksToTheNearestFreePlace(t *testing.T) {
	w := newTown(t, systems.Options{})
	bench := w.food(wt.V(100, 0), 1, forever)
	w.object(bench).Places = []ai.Vec2{{X: 40}, {X: -40}, {}}
	agents := []*ai.Instance{w.walker(eat, origin), w.walker(eat, origin), w.walker(eat, origin)}
	extra := w.walker(eat, origin)
	w.Run(1)
	w.expectFailure(extra, so.AllBusy)
	wt.Equal(t, "arrival at the start", so.Requests(agents[0])[0].Arrived, false)
	w.Run(20)
	for i, slot := range []int{1, 2, 0} {
		want := so.Ongoing{Claim: so.Claim{Object: bench, Agent: agents[i].Entity(), Slot: slot}, Need: "hunger", Arrived: true}
		wt.Equal(t, "the request", so.Requests(agents[i])[0], want)
		wt.Equal(t, "being in its place", w.At(agents[i].Entity()).Dist(wt.V(60+40*float64(i), 0)) <= 3, true)
	}
}

func TestRemoteObjectIsUsedFromAfar(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.object(w.food(wt.V(500, 0), 1, nil)).Remote = true
	w.Finish(w.walker(eat, origin), ai.Success, 1)
}

const yard = `
	a..#...
	...#.w.
	...#...
	...####
	.......
	.#####.
	...f...`

func withEachBudget(t *testing.T, test func(t *testing.T, w *town, grid *nav.Grid, at map[rune]ai.Vec2)) {
	for _, budget := range []int{0, 10} {
		t.Run(fmt.Sprint("budget ", budget), func(t *testing.T) {
			grid, at := wt.Map(yard)
			test(t, newTown(t, systems.Options{Grid: grid, PathBudget: budget}), grid, at)
		})
	}
}

func TestNoWayThere(t *testing.T) {
	withEachBudget(t, func(t *testing.T, w *town, grid *nav.Grid, at map[rune]ai.Vec2) {
		w.food(at['w'], 1, nil)
		agent := w.walker(eat, at['a'])
		w.Finish(agent, ai.Failure, 50)
		w.expectFailure(agent, so.NoWay)
		w.expectClaims("")
	})
}

func TestWalledInObjectsArePassedOver(t *testing.T) {
	withEachBudget(t, func(t *testing.T, w *town, grid *nav.Grid, at map[rune]ai.Vec2) {
		for range 6 {
			w.food(at['w'], 1, nil)
		}
		far := w.food(at['f'], 0.1, nil)
		grid.SetCost(grid.CellAt(at['f']), nav.Blocked) // it is used from beside it
		agent := w.walker(bt.Loop(eat).Until(ai.Success), at['a'])
		w.Finish(agent, ai.Success, 200)
		wt.Equal(t, "the choice", chosen.Get(agent), far)
		wt.Equal(t, "being beside it", w.At(agent.Entity()).Dist(at['f']) < 1.5*wt.Cell, true)
	})
}

func TestWalledInPlaceIsPassedOverForASlotAndForTheQueue(t *testing.T) {
	withEachBudget(t, func(t *testing.T, w *town, grid *nav.Grid, at map[rune]ai.Vec2) {
		w.object(w.food(origin, 1, forever)).Places = []ai.Vec2{at['w'], at['f']}
		agent := w.walker(bt.Loop(eat), at['a'])
		w.Run(100)
		wt.Equal(t, "being at the far place", w.At(agent.Entity()).Dist(at['f']) <= 3, true)
		w.walker(eat, at['w'])
		w.walker(waitToEat, at['a'])
		w.Run(1)
		w.expectClaims("1 2 3?")
	})
}

func TestWayClosesDuringTheWalk(t *testing.T) {
	withEachBudget(t, func(t *testing.T, w *town, grid *nav.Grid, at map[rune]ai.Vec2) {
		w.food(at['f'], 1, nil)
		agent := w.walker(eat, at['a'])
		for i := 0; i < 30 && len(components.Path(agent)) == 0; i++ {
			w.Run(1)
		}
		wt.Equal(t, "having a path to show", len(components.Path(agent)) > 0, true)
		grid.SetCost(nav.Cell{X: 0, Y: 5}, nav.Blocked)
		grid.SetCost(nav.Cell{X: 6, Y: 5}, nav.Blocked)
		w.Finish(agent, ai.Failure, 30)
		w.expectFailure(agent, so.NoWay)
		w.Expect(t, "init 1, release 1")
	})
}

func TestAgentWalksBackToASlotThatItLeftWhilePaused(t *testing.T) {
	w := newTown(t, systems.Options{})
	var usedFrom []ai.Vec2
	w.food(origin, 1, ai.MustCompile("chew", ai.Do("Chew", func(c *ai.Context) ai.Status {
		usedFrom = append(usedFrom, w.At(c.Entity()))
		return ai.Running
	})))
	agent := w.walker(eat, origin)
	w.Run(1)
	agent.Push(ai.MustCompile("errand", components.MoveTo(wt.V(100, 0))))
	w.Run(13)
	wt.Equal(t, "the pushed graph", agent.Pushed(), nil)
	wt.Equal(t, "arrival on the way back", so.Requests(agent)[0].Arrived, false)
	agent.Pause()
	agent.Unpause()
	w.Run(12)
	if len(usedFrom) < 2 || usedFrom[1].Len() > 12 {
		t.Errorf("the object at the origin was used from %v", usedFrom)
	}
}

func TestAgentThatTheBehaviourLedAwayDoesNotWalkBack(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, ai.MustCompile("picnic", components.MoveTo(wt.V(100, 0))))
	agent := w.walker(eat, origin)
	w.Run(5)
	agent.Pause()
	agent.Unpause()
	wt.Equal(t, "the ticks left", w.Finish(agent, ai.Success, 20), 6)
}
