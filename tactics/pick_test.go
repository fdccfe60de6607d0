package tactics_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

var (
	spotKey = ai.NewKey[ai.Vec2]("spot")
	foeKey  = ai.NewKey[ai.Entity]("foe")
	preyTag = donburi.NewTag("Prey")
)

// pickFile is a file with the keys that these tests use.
func pickFile(root string) string {
	return "blackboard: {spot: vec2, foe: entity, who: entity, health: float, list: list of vec2, band: list of entity, yard: nav.Shape}\nroot: " + root
}

func pickGraph(t testing.TB, root string, leaves ...ai.Part) *ai.Graph {
	t.Helper()
	return wt.Graph(t, wt.Library(t, wt.Files("p.yaml", pickFile(root)), append(leaves, components.Tagged("Prey", preyTag))...), "p")
}

// runOnce gives a new walker a graph to run once.
func runOnce(w *wt.World, g *ai.Graph, at ai.Vec2) *ai.Instance {
	agent := w.Spawn(g, at, components.Movement)
	components.Movement.Get(w.Entry(agent.Entity())).Radius = 6
	agent.SetRunOnce(true)
	return agent
}

// plotsOf keeps an agent's reports of points.
func plotsOf(agent *ai.Instance) *[]ai.Change {
	var heard []ai.Change
	agent.Watch(func(c ai.Change) {
		if c.Plot != nil {
			heard = append(heard, c)
		}
	})
	return &heard
}

const fort = `
..................
..................
..#######.........
..#.....#.........
..#.n...#.........
..#.....#.........
..#.....#.a......f
..#.....#.........
..#.....#.........
..#.....#.........
..................
.............#....
..........#####...
...........#.#....
...........###....`

func TestTheArcherOfTheManualFindsAShotAndThenCover(t *testing.T) {
	const archer = `
  priority:
    - when: {compare: $health, below: 30}
      do:
        sequence:
          - {pick: {cover: $foe, within: 250}, score: {linear: {path_cost: $spot}, slope: -0.002, intercept: 1}, into: $spot}
          - {move_to: $spot}
    - when: {sees: Prey, into: $foe}
      do:
        sequence:
          - {pick: {ring: $foe, from: 150, to: 220}, where: {in_sight: $foe, from: $spot}, into: $spot, reserve: 40}
          - {move_to: $spot}
          - {face: $foe, lead: 400}
          - idle`
	grid, at := wt.Map(fort)
	w := wt.New(t, systems.Options{Grid: grid})
	w.Thing(at['f'], preyTag)
	health, g := ai.NewKey[float64]("health"), pickGraph(t, archer)
	var archers []*ai.Instance
	for range 3 {
		archers = append(archers, w.Spawn(g, at['a'], components.Movement, components.Senses))
		health.Set(archers[len(archers)-1], 100)
	}
	w.Run(30)
	for i, agent := range archers {
		here := w.At(agent.Entity())
		if d := here.Dist(at['f']); d < 149 || d > 221 || !grid.InSight(here, at['f']) {
			t.Errorf("archer %d stands at %v, %v from its foe", i, here, d)
		}
		for _, other := range archers[:i] {
			if d := here.Dist(w.At(other.Entity())); d < 38 {
				t.Errorf("two archers stand %v apart", d)
			}
		}
	}

	// The nearest cover is just behind the wall, and a long way round.
	hurt := w.Spawn(g, at['a'].Add(wt.V(0, -20)), components.Movement, components.Senses)
	foeKey.Set(hurt, foeKey.Get(archers[0]))
	plots := plotsOf(hurt)
	w.Run(2)
	plot, spot := (*plots)[0].Plot, spotKey.Get(hurt)
	cost := func(to ai.Vec2) float64 {
		path, _ := grid.FindPath(nav.Route{From: plot.From, To: to}, nil)
		return grid.PathCost(plot.From, path)
	}
	nearer := 0
	for _, p := range plot.Points {
		if p.Dropped == "" && (cost(p.At) < cost(spot)-1 || math.Abs(p.Score-max(0, 1-0.002*cost(p.At))) > 0.01) {
			t.Errorf("%v scores %v and costs %v, and the choice %v costs %v", p.At, p.Score, cost(p.At), spot, cost(spot))
		}
		if p.Dropped == "" && p.At.Dist(plot.From) < spot.Dist(plot.From) {
			nearer++
		}
	}
	if grid.InSight(at['f'], spot) || nearer == 0 {
		t.Errorf("it hides at %v, and %d hidden points are nearer", spot, nearer)
	}
}

// plainMap has only the three methods that every map must.
type plainMap struct{ nav.Map }

func TestPickDropsWhatTheBodyCannotReachOnAnyMap(t *testing.T) {
	grid, at := wt.Map("a.#x#.\n..###.\n....y.\n......")
	points := fmt.Sprintf("{spots: [[%v, %v], [50, 10], [38, 10], [%v, %v], [-50, 0]]}", at['x'].X, at['x'].Y, at['y'].X, at['y'].Y)
	grid.SetLink("over the wall", nav.Link{From: at['a'], To: at['x'], Movers: []string{"flyer"}})
	for name, m := range map[string]nav.Map{"grid": grid, "plain": plainMap{grid}} {
		w := wt.New(t, systems.Options{Map: m})
		agent := runOnce(w, pickGraph(t, "{pick: "+points+", into: $spot}"), at['a'])
		plots := plotsOf(agent)
		w.Finish(agent, ai.Success, 1)
		wt.Equal(t, name, spotKey.Get(agent), at['y'])
		wt.Equal(t, name, (*plots)[0].Text, "took [90, 50] of 5 points (no room for the body: 3, out of reach: 1)")

		agent = runOnce(w, pickGraph(t, "{pick: "+points+", into: $spot, anywhere: true}"), at['a'])
		w.Finish(agent, ai.Success, 1)
		wt.Equal(t, name+", anywhere", spotKey.Get(agent), wt.V(38, 10))
	}
	w := wt.New(t, systems.Options{Grid: grid})
	flyer := runOnce(w, pickGraph(t, "{pick: "+points+", into: $spot}"), at['a'])
	components.Movement.Get(w.Entry(flyer.Entity())).Mover = "flyer"
	w.Finish(flyer, ai.Success, 1)
	wt.Equal(t, "a flyer", spotKey.Get(flyer), at['x'])
}

func TestTheKeyIsUntouchedUntilAPickSucceeds(t *testing.T) {
	for _, before := range []*ai.Vec2{nil, {X: 7, Y: 8}} {
		for _, result := range []ai.Status{ai.Success, ai.Failure} {
			w := wt.New(t, systems.Options{})
			tactics.SetPickBudget(w.World(), 40)
			far := ai.Check("Far", func(c *ai.Context) bool { return spotKey.Get(c).X < -99 && result == ai.Success })
			agent := w.Once(tactics.Pick(spotKey, tactics.Ring(ai.Vec2{}, 100, 100)).Where(far), wt.V(50, 0))
			if before != nil {
				spotKey.Set(agent, *before)
			}
			ticks := 0
			for ; !agent.Status().Finished() && ticks < 100; ticks++ {
				w.Run(1)
				if got, set := spotKey.Lookup(agent); agent.Status() != ai.Success && (set != (before != nil) || set && got != *before) {
					t.Fatalf("after tick %d the key is %v (%v)", ticks, got, set)
				}
			}
			if agent.Status() != result || ticks < 5 || result == ai.Success && spotKey.Get(agent).X > -99 {
				t.Errorf("it ended with %v and %v in %d ticks", agent.Status(), spotKey.Get(agent), ticks)
			}
		}
	}
}

func TestCheapTestsGoFirstAndCostlyOnesOnlyAsNeeded(t *testing.T) {
	asked := map[string]int{}
	check := func(name string, effort int, test func(ai.Vec2) bool) ai.Perception {
		return ai.Costly(ai.Check(name, func(c *ai.Context) bool { asked[name]++; return test(spotKey.Get(c)) }), effort)
	}
	var line []ai.Vec2
	for x := range 20 {
		line = append(line, wt.V(float64(x), 0))
	}
	dear := check("dear", 50, func(p ai.Vec2) bool { return p.X < 15 })
	even := check("even", 1, func(p ai.Vec2) bool { return int(p.X)%2 == 0 })
	score := ai.Costly(ai.Measure("score", func(c *ai.Context) float64 { asked["score"]++; return spotKey.Get(c).X }), 10)
	w := wt.New(t, systems.Options{})
	agent := w.Once(tactics.Pick(spotKey, tactics.Spots(line)).Where(dear, even).Score(score), ai.Vec2{})
	w.Finish(agent, ai.Success, 1)
	wt.Equal(t, "the choice", spotKey.Get(agent), wt.V(14, 0))
	wt.Equal(t, "asked", fmt.Sprint(asked), "map[dear:3 even:20 score:10]")
}

// Whatever the efforts and the budget, the choice is that of testing and scoring every point.
func TestTheChoiceDoesNotDependOnOrderOrBudget(t *testing.T) {
	for seed := range 60 {
		noise := func(p ai.Vec2, salt int) float64 { return math.Sin(p.X*12.9 + p.Y*78.2 + float64(seed*7+salt)) }
		test := func(salt int) ai.Perception {
			return ai.Costly(ai.Check("", func(c *ai.Context) bool { return noise(spotKey.Get(c), salt) > 0.1 }), 1+(seed*salt*13)%40)
		}
		rough := func(p ai.Vec2) float64 { return math.Round(3 * noise(p, 5)) }
		score := ai.Costly(ai.Measure("", func(c *ai.Context) float64 { return rough(spotKey.Get(c)) }), 1+seed*3)
		w := wt.New(t, systems.Options{})
		tactics.SetPickBudget(w.World(), 1+seed*seed)
		agent := w.Once(tactics.Pick(spotKey, tactics.Ring(ai.Vec2{}, 10, 90)).Where(test(1), test(2)).Score(score), wt.V(30, 0))
		plots := plotsOf(agent)
		w.Finish(agent, ai.Success, 300)
		passed := slices.DeleteFunc(slices.Clone((*plots)[0].Plot.Points), func(p ai.PlotPoint) bool { return noise(p.At, 1) <= 0.1 || noise(p.At, 2) <= 0.1 })
		want := slices.MaxFunc(passed, func(a, b ai.PlotPoint) int {
			return int(math.Copysign(1, 1000*(rough(a.At)-rough(b.At))+b.At.Dist(wt.V(30, 0))-a.At.Dist(wt.V(30, 0))))
		})
		wt.Equal(t, fmt.Sprint("seed ", seed), spotKey.Get(agent), want.At)
	}
}

func TestBestChoosesAmongTheBestFew(t *testing.T) {
	w := wt.New(t, systems.Options{Seed: 3})
	agent := w.Spawn(pickGraph(t, "{pick: {spots: [[5, 0], [1, 0], [4, 0], [2, 0], [3, 0]]}, where: {score_of: {distance: $spot}, above: 1.5}, best: 3, into: $spot}"), ai.Vec2{})
	seen := map[float64]bool{}
	for range 40 {
		w.Run(1)
		seen[spotKey.Get(agent).X] = true
	}
	wt.Equal(t, "chosen", fmt.Sprint(seen), "map[2:true 3:true 4:true]")
}

func TestPickIntoAnEntityKey(t *testing.T) {
	grid, at := wt.Map("a.#x#...\n..###.y.\n.......z")
	w := wt.New(t, systems.Options{Grid: grid})
	who, things := ai.NewKey[ai.Entity]("who"), map[rune]ai.Entity{}
	for _, mark := range "xyz" {
		things[mark] = w.Thing(at[mark], preyTag)
	}
	g := pickGraph(t, "{sequence: [{pick: {entities: Prey}, into: $who, reserve: 10}, idle]}")
	first, second, third := runOnce(w, g, at['a']), runOnce(w, g, at['a']), runOnce(w, g, at['a'])
	w.Finish(third, ai.Failure, 1)
	wt.Equal(t, "choices", [...]ai.Entity{who.Get(first), who.Get(second), who.Get(third)}, [...]ai.Entity{things['y'], things['z'], 0})
	w.Remove(things['y'])
	wt.Equal(t, "reservations", len(tactics.Reservations(w.World())), 1)

	listed := runOnce(w, pickGraph(t, "{pick: {spots: $band}, into: $who, anywhere: true}"), at['a'])
	ai.NewKey[[]ai.Entity]("band").Set(listed, []ai.Entity{things['y'], things['z'], things['x']})
	w.Finish(listed, ai.Success, 1)
	wt.Equal(t, "from a key", who.Get(listed), things['x'])
}

func TestSourcesOfPoints(t *testing.T) {
	grid, _ := wt.Map(strings.Repeat(strings.Repeat(".", 30)+"\n", 29) + strings.Repeat(".", 30))
	own := ai.ListPoints("Posts", func(_ *ai.Context, list []ai.Point) []ai.Point { return append(list, ai.Point{At: wt.V(1, 2)}) })
	within := func(centre ai.Vec2, least, most float64) func(ai.Vec2) bool {
		return func(p ai.Vec2) bool { return p.Dist(centre) > least-1e-6 && p.Dist(centre) < most+1e-6 }
	}
	for _, c := range []struct {
		source string
		count  int
		holds  func(ai.Vec2) bool
	}{
		{"{ring: [50, 60], from: 20, to: 40}", 64, within(wt.V(50, 60), 20, 40)},
		{"{ring: , to: 40, count: 5}", 5, within(wt.V(110, 110), 40, 40)},
		{"{area: , within: 41}", 13, within(wt.V(110, 110), 0, 41)},
		{"{area: , within: 0}", 0, nil},
		{"{area: [300, 300], size: [600, 600]}", 225, func(p ai.Vec2) bool { return p == grid.Center(grid.CellAt(p)) }},
		{"{area: [100, 100], size: [100, 0], spacing: 10}", 11, func(p ai.Vec2) bool { return p.Y == 100 && p.X >= 50 && p.X <= 150 }},
		{"{inside: $yard}", 15, func(p ai.Vec2) bool { return p.X+p.Y <= 101 && min(p.X, p.Y) > 0 }},
		{"{inside: {points: [[0, 10], [100, 10]], radius: 3}, spacing: 20}", 5, func(p ai.Vec2) bool { return p.Y == 10 }},
		{"[Posts, {spots: $list}, {ring: $foe, to: 9}]", 3, func(p ai.Vec2) bool { return p.X == 1 }},
	} {
		w := wt.New(t, systems.Options{Grid: grid})
		agent := runOnce(w, pickGraph(t, "{pick: "+c.source+", into: $spot}", own), wt.V(110, 110))
		ai.NewKey[nav.Shape]("yard").Set(agent, nav.Polygon(wt.V(0, 0), wt.V(101, 0), wt.V(0, 101)))
		ai.NewKey[[]ai.Vec2]("list").Set(agent, []ai.Vec2{{X: 1}, {X: 1, Y: 9}, {X: math.NaN()}})
		plots := plotsOf(agent)
		w.Run(1)
		points := (*plots)[0].Plot.Points
		if len(points) != c.count || slices.ContainsFunc(points, func(p ai.PlotPoint) bool { return !c.holds(p.At) }) {
			t.Errorf("%s gives %d points, want %d: %v", c.source, len(points), c.count, points)
		}
	}
}

func TestTooManyPointsAreCutWithAWarning(t *testing.T) {
	for source, warning := range map[string]string{
		"{area: , within: 1e9, spacing: 0.001}":                         "the spacing would give",
		"[{ring: , to: 9, count: 4000}, {ring: , to: 20, count: 4000}]": "more than 4096 points",
	} {
		w := wt.New(t, systems.Options{})
		agent := runOnce(w, pickGraph(t, "{pick: "+source+", into: $spot}"), ai.Vec2{})
		plots := plotsOf(agent)
		w.Finish(agent, ai.Success, 3)
		if n := len((*plots)[0].Plot.Points); n > tactics.MaxPoints || !strings.Contains(w.Log.String(), warning) {
			t.Errorf("%s: %d points, and the log has %q", source, n, w.Log.String())
		}
	}
}

func TestBadPicksAreRefusedWithTheRemedy(t *testing.T) {
	for root, want := range map[string]string{
		"{pick: {ring: $foe, to: 9}}":                                                   "pick has no into",
		"{pick: {ring: $foe, to: 9}, into: $health}":                                    "give it the type vec2 or entity",
		"{pick: {ring: $foe, to: 9}, into: $who}":                                       "ring gives only points",
		"{pick: {ring: $foe, from: 20, to: 9}, into: $spot}":                            "swap them",
		"{pick: {ring: $foe, to: 9, count: 5000}, into: $spot}":                         "use 1 to 4096",
		"{pick: {ring: $health, to: 9}, into: $spot}":                                   "the middle is a key of type float",
		"{pick: {area: $foe}, into: $spot}":                                             "give either within or size",
		"{pick: cover, into: $spot}":                                                    "the threat is missing",
		"{pick: Prey, into: $spot}":                                                     "as in {entities: Prey}",
		"{pick: $list, into: $spot}":                                                    "use {spots: $list}",
		"{pick: [[1, 2], [3, 4]], into: $spot}":                                         "write {spots: [[x, y], ...]}",
		"{pick: {spots: $foe}, into: $spot}":                                            "spots takes a list",
		"{pick: {rign: $foe, to: 9}, into: $spot}":                                      `did you mean "ring"`,
		"{pick: {ring: $foe, to: 9}, where: {wait: 1s}, into: $spot}":                   "a perception belongs here",
		"{pick: {ring: $foe, to: 9}, where: {in_cone: $foe, from: $spot}, into: $spot}": "set toward",
	} {
		err := systems.NewLibrary(components.Tagged("Prey", preyTag)).Load(wt.Files("p.yaml", pickFile(root))).Err()
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "p.yaml:2:") {
			t.Errorf("%s: %v; want %q", root, err, want)
		}
	}
	if _, err := ai.Compile("p", bt.Sequence(tactics.Pick(spotKey), tactics.Pick(spotKey, nil).Where(nil))); err == nil {
		t.Error("a pick with no points compiles")
	}
}
