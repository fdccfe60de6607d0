package components_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	origin ai.Vec2
	who    = ai.NewKey[ai.Entity]("who")
	where  = ai.NewKey[ai.Vec2]("where")
)

func body(w *wt.World, agent *ai.Instance) *components.MovementData {
	return components.Movement.Get(w.Entry(agent.Entity()))
}

func expectNear(t *testing.T, w *wt.World, agent *ai.Instance, want ai.Vec2, within float64) {
	t.Helper()
	if at := w.At(agent.Entity()); !(at.Dist(want) <= within) {
		t.Errorf("the agent is at %v; want within %v of %v", at, within, want)
	}
}

// onMap runs a test with paths found at once, and with a tight budget for them.
func onMap(t *testing.T, drawing string, test func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2)) {
	for _, budget := range []int{0, 8} {
		t.Run(fmt.Sprint("budget ", budget), func(t *testing.T) {
			grid, at := wt.Map(drawing)
			test(t, wt.New(t, systems.Options{Grid: grid, PathBudget: budget}), grid, at)
		})
	}
}

const twoDoors = `
	a...#...b
	....1....
	....#....
	....#....
	....#....
	....2...c`

func TestMoveToEachSortOfTarget(t *testing.T) {
	goal := wt.V(60, -80)
	for name, node := range map[string]ai.Node{
		"point": components.MoveTo(goal), "key of a point": components.MoveTo(where), "key of an entity": components.MoveTo(who),
		"function": components.MoveTo(func(*ai.Context) (ai.Vec2, bool) { return goal, true }),
	} {
		t.Run(name, func(t *testing.T) {
			w := wt.New(t, systems.Options{})
			agent := w.Once(node, origin, components.Movement)
			where.Set(agent, goal)
			who.Set(agent, w.Thing(goal))
			w.Run(1)
			wt.Equal(t, "whether the intent is straight at full speed", body(w, agent).Intent.Dist(goal) < 1e-9, true)
			wt.Equal(t, "the ticks left", w.Finish(agent, ai.Success, 20), 10)
			expectNear(t, w, agent, goal, 1)
			wt.Equal(t, "the intent at the end", body(w, agent).Intent, origin)
		})
	}
}

func TestMoveToFailsWithNoTarget(t *testing.T) {
	to := func(x float64) ai.Node {
		return components.MoveTo(func(*ai.Context) (ai.Vec2, bool) { return wt.V(x, 0), true })
	}
	for _, node := range []ai.Node{components.MoveTo(where), components.MoveTo(who), to(math.NaN()), to(math.Inf(1)), components.Chase(who)} {
		w := wt.New(t, systems.Options{})
		agent := w.Once(node, origin, components.Movement)
		w.Finish(agent, ai.Failure, 1)
		expectNear(t, w, agent, origin, 0)
	}
}

func TestMovementWarnsOnceOfWhatTheAgentLacks(t *testing.T) {
	for _, node := range []ai.Node{components.MoveTo(origin), components.Patrol([]ai.Vec2{origin}), components.Wander(9), components.Chase(who), components.Flee(origin)} {
		w, g := wt.New(t, systems.Options{}), ai.MustCompile("test", node)
		still, nowhere := w.Spawn(g, origin), w.Find(ai.Entity(w.ECS.Create(components.Behaviour, components.Movement)))
		nowhere.Swap(g)
		w.Run(3)
		wt.Equal(t, "the statuses", [2]ai.Status{still.Status(), nowhere.Status()}, [2]ai.Status{ai.Failure, ai.Failure})
		wt.Equal(t, "the warnings of Movement", strings.Count(w.Log.String(), "Movement component"), 1)
		wt.Equal(t, "the warnings of position", strings.Count(w.Log.String(), "no position"), 1)
	}
}

func TestAStandstillWarnsOnceOfItsCause(t *testing.T) {
	grid, at := wt.Map(`
		a.###.b
		..###..
		..###..
		.......`)
	buried, way := grid.Center(nav.Cell{X: 3, Y: 1}), []ai.Vec2{at['a'], at['b']}
	for _, test := range []struct {
		warning string
		node    ai.Node
		from    ai.Vec2
		speed   float64
	}{
		{"", components.Patrol(way), at['a'], 100},
		{"", components.MoveTo(buried), at['a'], 100},
		{"", components.MoveTo(at['a']), at['a'], 0},
		{"speed is 0", components.MoveTo(at['b']), at['a'], 0},
		{"speed is 0", components.Patrol(way), at['a'], 0},
		{"the agent is in a wall", components.MoveTo(at['b']), buried, 100},
		{"the agent is in a wall or off the map", components.Patrol(way), wt.V(-90, 0), 100},
		{"holds no points", components.Patrol(ai.NewKey[[]ai.Vec2]("route")), at['a'], 100},
		{"a point of the route is in a wall", components.Patrol([]ai.Vec2{buried}), at['a'], 100},
	} {
		for _, budget := range []int{0, 8} {
			w := wt.New(t, systems.Options{Grid: grid, PathBudget: budget})
			body(w, w.Spawn(ai.MustCompile("test", test.node), test.from, components.Movement)).Speed = test.speed
			w.Run(30)
			if log := w.Log.String(); strings.Count(log, "WARN") != min(1, len(test.warning)) || !strings.Contains(log, test.warning) {
				t.Errorf("with budget %d, want the warning %q alone; the log is %q", budget, test.warning, log)
			}
		}
	}
}

func TestWithinAndSpeed(t *testing.T) {
	w := wt.New(t, systems.Options{})
	agent := w.Once(components.MoveTo(wt.V(100, 0)).Within(40).Speed(200), origin, components.Movement)
	wt.Equal(t, "the ticks", w.Finish(agent, ai.Success, 20), 4)
	wt.Equal(t, "the component's speed", body(w, agent).Speed, 100)
	exact := w.Once(components.MoveTo(wt.V(33.3, 0.7)).Within(0), origin, components.Movement)
	w.Finish(exact, ai.Success, 5)
	expectNear(t, w, exact, wt.V(33.3, 0.7), 1e-3)
}

func TestArrivalSlowsDown(t *testing.T) {
	w := wt.New(t, systems.Options{})
	agent := w.Once(components.MoveTo(wt.V(100, 0)), origin, components.Movement)
	body(w, agent).Arrival = 50
	w.Run(6)
	wt.Equal(t, "the speed outside the zone", body(w, agent).Intent.X, 100)
	w.Run(1)
	wt.Equal(t, "the speed 40 from the goal", body(w, agent).Intent.X, 80)
	w.Finish(agent, ai.Success, 15)
}

func TestAgentsThatThinkSeldomOrRunFastDoNotOvershoot(t *testing.T) {
	for name, set := range map[string]func(*ai.Instance){
		"interval":   func(a *ai.Instance) { a.SetSchedule(ai.Schedule{Every: 4 * wt.Step}) },
		"time scale": func(a *ai.Instance) { a.SetTimeScale(4) },
	} {
		w := wt.New(t, systems.Options{})
		agent := w.Once(components.MoveTo(wt.V(205, 0)), origin, components.Movement)
		set(agent)
		for range 40 {
			if w.Run(1); w.At(agent.Entity()).X > 206 {
				t.Fatalf("%s: the agent went to %v", name, w.At(agent.Entity()))
			}
		}
		wt.Equal(t, name, agent.Status(), ai.Success)
	}
}

func TestSeparation(t *testing.T) {
	closest := func(separation float64, fromA, toA, fromB, toB ai.Vec2) float64 {
		w := wt.New(t, systems.Options{})
		a, b := w.Once(components.MoveTo(toA).Speed(20), fromA, components.Movement), w.Once(components.MoveTo(toB).Speed(20), fromB, components.Movement)
		body(w, a).Separation, body(w, b).Separation = separation, separation
		least := math.Inf(1)
		for tick := range 200 {
			if w.Run(1); tick > 20 && tick < 70 {
				least = min(least, w.At(a.Entity()).Dist(w.At(b.Entity())))
			}
		}
		wt.Equal(t, "the statuses", [2]ai.Status{a.Status(), b.Status()}, [2]ai.Status{ai.Success, ai.Success})
		return least
	}
	far := wt.V(200, 0)
	for name, ends := range map[string][2]ai.Vec2{"head on": {far, origin}, "from one spot": {origin, far}} {
		if with, without := closest(30, origin, far, ends[0], ends[1]), closest(0, origin, far, ends[0], ends[1]); with < 10 || without > 1 {
			t.Errorf("%s: two agents came within %v with separation, and %v without", name, with, without)
		}
	}
}

func TestCrowdGetsThroughADoor(t *testing.T) {
	grid, at := wt.Map(twoDoors)
	w := wt.New(t, systems.Options{Grid: grid})
	for i := range 20 {
		from, to := at['a'], at['b']
		if i%2 == 0 {
			from, to = to, from
		}
		*body(w, w.Once(components.MoveTo(to), from, components.Movement)) = components.MovementData{Speed: 40, Radius: 6, Separation: 25}
	}
	w.Run(200)
	for agent := range w.Agents() {
		wt.Equal(t, fmt.Sprint("the status at ", w.At(agent.Entity())), agent.Status(), ai.Success)
	}
}

func TestMoveToPlansAgainWhenTheMapChanges(t *testing.T) {
	onMap(t, twoDoors, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		for shutAt := range 5 {
			grid.SetCost(grid.CellAt(at['1']), 1)
			agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
			body(w, agent).Radius = 5
			w.Run(shutAt)
			grid.SetCost(grid.CellAt(at['1']), nav.Blocked)
			w.Finish(agent, ai.Success, 80)
		}
	})
}

func TestMoveToPlansAgainWhenTheTargetOrTheAgentIsMoved(t *testing.T) {
	onMap(t, twoDoors, func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		agent := w.Once(components.MoveTo(where), at['a'], components.Movement)
		where.Set(agent, at['b'])
		w.Run(12)
		where.Set(agent, at['c'])
		w.Run(2)
		w.Put(agent.Entity(), wt.V(60, 70))
		w.Finish(agent, ai.Success, 60)
		expectNear(t, w, agent, at['c'], 1)
	})
}

func TestMoveToFailsWhenThereIsNoWay(t *testing.T) {
	onMap(t, twoDoors, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		w.Finish(w.Once(components.MoveTo(wt.V(-50, 0)), at['a'], components.Movement), ai.Failure, 3)
		wide := w.Once(components.MoveTo(wt.V(140, 60)), wt.V(40, 60), components.Movement)
		body(w, wide).Radius = 15
		w.Finish(wide, ai.Failure, 20)
		agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
		w.Run(3)
		grid.SetCost(grid.CellAt(at['1']), nav.Blocked)
		grid.SetCost(grid.CellAt(at['2']), nav.Blocked)
		w.Finish(agent, ai.Failure, 30)
	})
}

func TestAnswerForAnOldTargetIsNoFailure(t *testing.T) {
	grid, at := wt.Map(twoDoors)
	w := wt.New(t, systems.Options{Grid: grid, PathBudget: 2})
	agent := w.Once(components.MoveTo(where), at['a'], components.Movement)
	where.Set(agent, at['b'])
	w.Run(1)
	grid.SetCost(grid.CellAt(at['1']), nav.Blocked)
	grid.SetCost(grid.CellAt(at['2']), nav.Blocked)
	where.Set(agent, wt.V(30, 90))
	w.Finish(agent, ai.Success, 40)
}

func TestPathShowsWhatIsLeft(t *testing.T) {
	grid, at := wt.Map(twoDoors)
	w := wt.New(t, systems.Options{Grid: grid})
	agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
	w.Run(1)
	if path := components.Path(agent); len(path) < 2 || path[len(path)-1].Dist(at['b']) > 1 {
		t.Errorf("the path is %v", path)
	}
	w.Finish(agent, ai.Success, 30)
	wt.Equal(t, "the waypoints at the end", len(components.Path(agent)), 0)
}

func TestEveryWalkEndsAsItsPathSays(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	results := map[ai.Status]int{}
	for round := range 400 {
		grid := nav.NewGrid(12, 12, 10+7*random.Float64())
		for range 40 {
			grid.SetCost(nav.Cell{X: random.IntN(12), Y: random.IntN(12)}, []float64{nav.Blocked, nav.Blocked, nav.Blocked, 4}[random.IntN(4)])
		}
		radius := float64(random.IntN(3)) * 2.4
		somewhere := func() ai.Vec2 {
			for {
				if p := wt.V(random.Float64(), random.Float64()).Scale(12 * grid.CellSize()); grid.Fits(p, radius+1) {
					return p
				}
			}
		}
		from, to := somewhere(), somewhere()
		w := wt.New(t, systems.Options{Grid: grid, PathBudget: round % 2 * 40})
		agent := w.Once(components.MoveTo(where).Within(0.2), from, components.Movement)
		*body(w, agent) = components.MovementData{Speed: 20 + 200*random.Float64(), Radius: radius, Arrival: float64(random.IntN(2)) * 20}
		where.Set(agent, to.Add(wt.V(0.6, 0.3))) // then moved too little to be worth a new plan
		w.Run(1)
		where.Set(agent, to)
		_, reachable := new(nav.Finder).Find(grid, nav.Route{From: from, To: to, Radius: radius}, nil)
		w.Finish(agent, ai.Result(reachable), 600)
		results[agent.Status()]++
	}
	if results[ai.Success] < 300 || results[ai.Failure] < 3 {
		t.Errorf("the results were %v", results)
	}
}

func TestBadMovementDoesNotCompile(t *testing.T) {
	for want, node := range map[string]ai.Node{
		"speed is -1": components.MoveTo(origin).Speed(-1), "within is -1": components.Chase(who).Within(-1), "radius is -1": components.Wander(-1),
		"until is -1": components.Flee(who).Until(-1), "no points": components.Patrol([]ai.Vec2{}),
		"target is missing": components.MoveTo[func(*ai.Context) (ai.Vec2, bool)](nil), "key": components.Chase(ai.Key[ai.Entity]{}),
	} {
		if _, err := ai.Compile("bad", node); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v; want %q in it", err, want)
		}
	}
}
