package components_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// pursuits returns the steering nodes that go to a target.
func pursuits[T components.Target](target T) []ai.Node {
	return []ai.Node{
		components.Follow(target), components.Follow(target).Offset(wt.V(-20, 20)), components.Intercept(target),
		components.Orbit(target, 50), components.KeepDistance(target, 60, 90),
	}
}

// troupe is the graphs of every steering node: with a point, which can tick on workers, and with an entity.
func troupe() (graphs []*ai.Graph) {
	post := wt.V(150, 90)
	nodes := append(append(pursuits(post), pursuits(who)...),
		components.Flee(post).Until(500), components.Flee(who).Until(500), components.Flock(nil),
		components.Mix(components.Orbit(post, 40), components.Flee(post).Until(60)),
		components.Face(who).Lead(200).TurnRate(40).Track(), components.Face(post).Turret(gun).TurnRate(10),
		components.Patrol([]ai.Vec2{{X: 30, Y: 30}, {X: 90, Y: 30}, post}).BackAndForth())
	for i, node := range nodes {
		graphs = append(graphs, ai.MustCompile(fmt.Sprint("act", i), node))
	}
	return graphs
}

// cast fills a map that has a door with agents that run the graphs, about a leader that patrols through it.
func cast(t *testing.T, options systems.Options, graphs []*ai.Graph, count int) (w *wt.World, agents []*ai.Instance) {
	options.Grid = walled(400, 240, 20, [4]float64{200, 0, 220, 160})
	w = wt.New(t, options)
	leader := w.Spawn(pacing, wt.V(50, 50), components.Movement)
	agents = append(agents, leader)
	for i := range count {
		agent := w.Spawn(graphs[i%len(graphs)], wt.V(float64(10+i*37%180+i%2*210), float64(10+i*53%220)), components.Movement)
		body(w, agent).Radius = 5
		who.Set(agent, leader.Entity())
		agents = append(agents, agent)
	}
	return w, agents
}

var pacing = ai.MustCompile("pacing", components.Patrol([]ai.Vec2{{X: 350, Y: 50}, {X: 50, Y: 50}}).Speed(70))

func tracksOf(w *wt.World, agents []*ai.Instance, ticks int) string {
	var told strings.Builder
	for range ticks {
		w.Run(1)
		for _, agent := range agents {
			fmt.Fprintln(&told, w.At(agent.Entity()), body(w, agent).Heading, gun.Get(agent))
		}
	}
	return told.String()
}

func TestSteeringGoesOnTheSameAfterALoad(t *testing.T) {
	graphs := troupe()
	for _, budget := range []int{0, 50} {
		for _, ticks := range []int{1, 7, 33} {
			w, agents := cast(t, systems.Options{PathBudget: budget}, graphs, 2*len(graphs))
			w.Run(ticks)
			save, err := w.Save(nil)
			wt.Equal(t, "saving", err, nil)
			loaded, twins := cast(t, systems.Options{PathBudget: budget}, graphs, 2*len(graphs))
			for _, agent := range agents {
				loaded.Put(agent.Entity(), w.At(agent.Entity()))
			}
			if restarts, err := loaded.Load(save, nil, append(graphs, pacing)...); err != nil || len(restarts) > 0 {
				t.Fatal(restarts, err)
			}
			wt.Equal(t, fmt.Sprintf("equality after %d ticks with a budget of %d", ticks, budget), tracksOf(loaded, twins, 40) == tracksOf(w, agents, 40), true)
		}
	}
}

func TestSteeringIsTheSameOnWorkers(t *testing.T) {
	play := func(workers int) string {
		w, agents := cast(t, systems.Options{Workers: workers}, troupe(), 700)
		return tracksOf(w, agents, 15)
	}
	wt.Equal(t, "equality", play(3) == play(1), true)
}

func TestSteeringDoesNotAllocate(t *testing.T) {
	graphs := troupe()
	w, _ := cast(t, systems.Options{}, graphs, len(graphs))
	w.Run(1000)
	wt.Equal(t, "the allocations in 100 ticks", allocs.Steady(func() { w.Run(100) }), 0)
}

func TestSteeringSaysWhyItFails(t *testing.T) {
	for i, node := range pursuits(who) {
		t.Run(fmt.Sprint(i, node.Kind().Name), func(t *testing.T) {
			w := wt.New(t, systems.Options{Grid: walled(600, 100, 20, [4]float64{200, 0, 220, 100})})
			bodiless, aimless := w.Once(node, origin), w.Once(node, wt.V(50, 50), components.Movement)
			walledOff, _ := hunt(w, node, wt.V(50, 50), wt.V(500, 50))
			w.Run(1)
			for agent, want := range map[*ai.Instance]string{bodiless: "no Movement", aimless: "no target", walledOff: "walled off"} {
				if why := string(components.LastWalkFailure(agent)); agent.Status() != ai.Failure || !strings.Contains(why, want) {
					t.Errorf("the status is %v, as %q; want a failure with %q", agent.Status(), why, want)
				}
			}
		})
	}
}

func TestSteeringInFilesDoesWhatGoDoes(t *testing.T) {
	point, tag, route := wt.V(80, 60), components.Tagged("Prey", prey), []ai.Vec2{{X: 20}, {X: 20, Y: 20}, {Y: 20}}
	for text, node := range map[string]ai.Node{
		"{patrol: [[20, 0], [20, 20], [0, 20]], mode: back_and_forth}":  components.Patrol(route).BackAndForth(),
		"{patrol: [[20, 0], [20, 20], [0, 20]], mode: once}":            components.Patrol(route).Once(),
		"{patrol: [[20, 0], [20, 20], [0, 20]], mode: round}":           components.Patrol(route),
		"{follow: [80, 60], within: 70, speed: 50}":                     components.Follow(point).Within(70).Speed(50),
		"{follow: [80, 60], offset: [-9, 20]}":                          components.Follow(point).Offset(wt.V(-9, 20)),
		"{intercept: [80, 60], within: 30, speed: 50}":                  components.Intercept(point).Within(30).Speed(50),
		"{orbit: [80, 60], radius: 70, anticlockwise: true, speed: 50}": components.Orbit(point, 70).Anticlockwise().Speed(50),
		"{keep_distance: [80, 60], least: 120, most: 150, speed: 50}":   components.KeepDistance(point, 120, 150).Speed(50),
		"flock": components.Flock(nil),
		"{flock: Prey, within: 200, spacing: 90, neighbours: 2, separation: 2, alignment: 0, cohesion: 3, speed: 50}": components.Flock(prey).
			Within(200).Spacing(90).Neighbours(2).Weights(2, 0, 3).Speed(50),
		"{mix: [{move_to: [80, 60]}, {flee: [9, 0]}], weights: [1, 0.25]}": components.Mix(components.MoveTo(point), components.Flee(wt.V(9, 0))).Weights(1, 0.25),
		"{sequence: [{set: $where, to: [1, 0]}, {face: [80, 60], turret: $where, turn_rate: 30, tolerance: 9, lead: 99}]}": bt.Sequence(
			bt.Set(where, ai.Const(wt.V(1, 0))), components.Face(point).Turret(where).TurnRate(30).Tolerance(9).Lead(99)),
		"{face: [80, 60], turret: $where, track: true}": components.Face(point).Turret(where).Track(),
	} {
		t.Run(text, func(t *testing.T) {
			inGo := ai.MustCompile("a", node)
			lib, want := wt.Library(t, wt.Files("a.yaml", header+text), tag), story(t, inGo)
			wt.Equal(t, "whether it does anything", want != story(t, ai.MustCompile("idle", bt.Idle())), true)
			wt.Equal(t, "the file's story", story(t, wt.Graph(t, lib, "a")), want)
			var written strings.Builder
			wt.Equal(t, "writing", lib.Write(&written, inGo), nil)
			wt.Equal(t, "the story once written and read", story(t, wt.Graph(t, wt.Library(t, wt.Files("a.yaml", written.String()), tag), "a")), want)
		})
	}
}

func TestBadSteeringInFiles(t *testing.T) {
	for text, says := range map[string]string{
		"{patrol: [[1, 1]], mode: twice}": "back_and_forth", "{follow: $count}": "vec2 or entity", "{follow: $who, within: 9, offset: [1, 1]}": "one of them",
		"{intercept: $who, within: -1}": "-1", "{orbit: $who}": "radius", "{orbit: $who, radius: 0}": "radius is 0",
		"{keep_distance: $who, least: 9}": "most", "{keep_distance: $who, least: 9, most: 5}": "9 or more",
		"{flock: Pray}": "Prey", "{flock: Prey, neighbours: 0}": "neighbours", "{mix: []}": "", "{mix: [idle], weights: [1, 2]}": "one for each",
		"{mix: [idle], weights: [-1]}": "-1", "{face: $who, tolerance: 200}": "180", "{face: $who, turret: $who}": "vec2", "{face: }": "target",
	} {
		err := systems.NewLibrary(components.Tagged("Prey", prey)).Load(wt.Files("a.yaml", header+text)).Err()
		if err == nil || !strings.HasPrefix(err.Error(), "a.yaml:3:") || !strings.Contains(err.Error(), says) {
			t.Errorf("the error for %s is %v; want one on line 3 with %q", text, err, says)
		}
	}
}

// withEachBody runs a test for bodies that are solid, or have limits too.
func withEachBody(t *testing.T, grid *nav.Grid, test func(t *testing.T, s *stage)) {
	for name, build := range map[string]func(*components.MovementData){
		"solid": func(b *components.MovementData) { b.Solid = true },
		"tank":  func(b *components.MovementData) { b.Solid, b.Acceleration, b.TurnRate = true, 300, 240 },
		"car":   func(b *components.MovementData) { b.Solid, b.Acceleration, b.TurnRadius = true, 300, 20 },
	} {
		t.Run(name, func(t *testing.T) {
			atEachTempo(t, grid, func(t *testing.T, s *stage) {
				s.build = build
				test(t, s)
			})
		})
	}
}

func TestASolidCrowdFleesThroughADoor(t *testing.T) {
	withEachBody(t, walled(900, 300, 20, [4]float64{280, 0, 300, 60}, [4]float64{280, 100, 300, 300}), func(t *testing.T, s *stage) {
		var crowd []*ai.Instance
		for i := range 12 {
			crowd = append(crowd, s.actor(bt.Sequence(components.Flee(wt.V(150, 150)), components.Flee(wt.V(150, 150)).Until(600)), wt.V(30+float64(i%4)*80, 30+float64(i/4)*110), 0))
		}
		s.play(15)
		for _, agent := range crowd {
			expectBetween(t, "x", s.spot(agent).X, 400, 900)
		}
	})
}

func TestACorneredSolidCrowdComesToRest(t *testing.T) {
	withEachBody(t, walled(200, 200, 20), func(t *testing.T, s *stage) {
		var crowd []*ai.Instance
		for i := range 8 {
			crowd = append(crowd, s.actor(components.Flee(wt.V(30, 30)), wt.V(60+float64(i%4)*30, 70+float64(i/4)*40), 0))
		}
		s.play(10)
		for _, agent := range crowd {
			s.watch(agent, 0.5, func(at ai.Vec2, speed float64) {
				expectBetween(t, "the speed", speed, 0, 1)
				expectBetween(t, "the distance from the corner", at.Dist(wt.V(200, 200)), 0, 90)
			})
		}
	})
}

func TestSteeringWorksForBodiesWithLimits(t *testing.T) {
	withEachBody(t, walled(2000, 1600, 20), func(t *testing.T, s *stage) {
		leader, post := s.actor(components.MoveTo(wt.V(1900, 200)).Speed(50), wt.V(200, 200), 0), s.Thing(wt.V(300, 800))
		behind := s.actor(components.Follow(who), wt.V(100, 150), leader.Entity())
		beside := s.actor(components.Follow(who).Offset(wt.V(0, 40)), wt.V(100, 300), leader.Entity())
		orbiter := s.actor(components.Orbit(who, 70), wt.V(100, 800), post)
		archer := s.actor(components.KeepDistance(who, 200, 260), wt.V(420, 900), post)
		quarry := s.actor(components.MoveTo(wt.V(1900, 1500)).Speed(60), wt.V(600, 1500), 0)
		hunter := s.actor(components.Intercept(who), wt.V(700, 1200), quarry.Entity())
		s.play(8)
		wt.Equal(t, "the hunter's status", hunter.Status(), ai.Success)
		expectBetween(t, "the archer's distance", s.apart(archer, post), 200, 260)
		expectNear(t, s.World, beside, s.spot(leader).Add(wt.V(0, 40)), 3)
		for _, follower := range []*ai.Instance{behind, beside} {
			s.watch(follower, 2, func(_ ai.Vec2, speed float64) { expectBetween(t, "a follower's speed", speed, 47, 53) })
		}
		radians, _ := circle(t, s, orbiter, post, 5, 63, 80)
		expectBetween(t, "the radians", radians, 6, 7.5)
	})
}
