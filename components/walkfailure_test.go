package components_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestEveryFailedWalkSaysWhyInItsFirstTick(t *testing.T) {
	const cells = `
		a..#....#...
		...#....#.w.
		......g.#...
		...#....####
		...#....####
		...#....####`
	start, buried := wt.V(30, 30), centre(10, 5)
	for i, c := range []struct {
		node   ai.Node
		from   ai.Vec2
		radius float64
		want   nav.Reason
	}{
		{components.MoveTo(centre(10, 1)), start, 0, nav.WalledOff},
		{components.MoveTo(buried), start, 0, nav.GoalBlocked},
		{components.MoveTo(wt.V(-99, 0)), start, 0, nav.GoalOffMap},
		{components.MoveTo(centre(6, 2)), start, 15, nav.TooNarrow},
		{components.MoveTo(start), buried, 0, nav.StartBlocked},
		{components.MoveTo(start), wt.V(-99, 0), 0, nav.StartOffMap},
		{components.MoveTo(centre(6, 2)), start, -1, nav.BadRoute},
		{components.MoveTo(where), start, 0, components.NoTarget},
		{components.Chase(ai.NewKey[ai.Entity]("nobody")), start, 0, components.NoTarget},
		{components.Chase(who), start, 0, nav.WalledOff},
		{components.Patrol([]ai.Vec2{buried}), start, 0, nav.GoalBlocked},
		{components.Patrol(ai.NewKey[[]ai.Vec2]("round")), start, 0, components.NoTarget},
		{components.WanderAround(buried, 5), start, 0, components.NoOpenSpot},
		{components.WanderAround(centre(10, 1), 5), start, 0, nav.WalledOff},
		{components.FollowFlow("Unbuilt", new(nav.Flow)), start, 0, components.OffTheFlow},
		{components.Unstick(), buried, 55, components.NoOpenSpot},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			onMap(t, cells, func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
				agent, _ := hunt(w, c.node, c.from, at['w'])
				body(w, agent).Radius = c.radius
				w.Finish(agent, ai.Failure, 1)
				wt.Equal(t, "the reason", components.LastWalkFailure(agent), c.want)
			})
		})
	}
}

func stockWalks(goal ai.Vec2, flow *nav.Flow) map[string]ai.Node {
	return map[string]ai.Node{
		"move_to": components.MoveTo(goal), "chase": components.Chase(who), "wander": components.Wander(10),
		"patrol": components.Patrol([]ai.Vec2{goal}), "flee": components.Flee(goal).Until(60), "flow": components.FollowFlow("Home", flow),
	}
}

func TestAWalkWithNoBodySaysSo(t *testing.T) {
	for name, node := range stockWalks(origin, new(nav.Flow)) {
		w := wt.New(t, systems.Options{})
		agent := w.Once(node, origin)
		w.Finish(agent, ai.Failure, 1)
		wt.Equal(t, "the reason of "+name, components.LastWalkFailure(agent), components.CannotMove)
	}
}

func TestEveryArrivalClearsTheReason(t *testing.T) {
	grid, goal := nav.NewGrid(9, 9, wt.Cell), centre(4, 4)
	var flow nav.Flow
	flow.Build(grid, nav.Destination{To: []ai.Vec2{goal}})
	for name, node := range stockWalks(goal, &flow) {
		w := wt.New(t, systems.Options{Grid: grid})
		agent, _ := hunt(w, bt.Selector(components.MoveTo(where), bt.Sequence(bt.WaitTicks(1), node)), centre(3, 4), goal)
		w.Run(1)
		wt.Equal(t, "the reason before "+name, components.LastWalkFailure(agent), components.NoTarget)
		w.Run(12)
		wt.Equal(t, "the reason after "+name, components.LastWalkFailure(agent), "")
	}
}

func TestALostQuarryIsAReason(t *testing.T) {
	onMap(t, pen, func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		agent, quarry := w.Once(components.Chase(who), at['a'], components.Movement, components.Senses), w.Thing(centre(3, 0))
		who.Set(agent, quarry)
		w.Run(1)
		w.Put(quarry, centre(12, 0))
		w.Finish(agent, ai.Failure, 20)
		wt.Equal(t, "the reason", components.LastWalkFailure(agent), components.QuarryLost)
	})
}

func TestAFileActsOnTheReason(t *testing.T) {
	const root = `{selector: [{move_to: $where}, {sequence: [{compare: $walk_failure, equals: the goal is walled off}, {move_to: [10, 90]}]}]}`
	onMap(t, pen, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		shut(grid, at['D'])
		walledOff, inAWall := once(w, fromFile(t, root), at['a']), once(w, fromFile(t, root), at['a'])
		where.Set(walledOff, at['g'])
		where.Set(inAWall, at['D'])
		w.Finish(walledOff, ai.Success, 20)
		wt.Equal(t, "the reason after the second walk", components.LastWalkFailure(walledOff), "")
		wt.Equal(t, "the status with another reason", inAWall.Status(), ai.Failure)
	})
}
