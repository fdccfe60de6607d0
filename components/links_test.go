package components_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

const gulf = `
	a.....###.....b
	......###......
	.....1###2.....
	......###......`

func TestEveryWalkTakesALink(t *testing.T) {
	grid, at := wt.Map(gulf)
	grid.SetLink("ladder", nav.Link{From: at['1'], To: at['2']})
	var flow nav.Flow
	flow.Build(grid, nav.Destination{To: []ai.Vec2{at['b']}, Within: 6, Radius: 6})
	for name, node := range map[string]ai.Node{
		"move_to": components.MoveTo(who), "chase": components.Chase(who), "follow": components.Follow(who), "intercept": components.Intercept(who),
		"orbit": components.Orbit(who, 20), "keep_distance": components.KeepDistance(who, 10, 30),
		"patrol": components.Patrol([]ai.Vec2{at['b']}).Once(), "flow": components.FollowFlow("ToB", &flow),
	} {
		t.Run(name, func(t *testing.T) {
			withEachBody(t, grid, func(t *testing.T, s *stage) {
				target := s.Thing(at['b'])
				agent, nearest := s.actor(node, at['a'], target), 1e9
				s.watch(agent, 12, func(spot ai.Vec2, speed float64) {
					if nearest = min(nearest, spot.Dist(at['b'])); speed > 101 || !grid.Fits(spot, 5.9) && !body(s.World, agent).Crossing {
						t.Fatalf("at %v it is in a wall, or goes at %v", spot, speed)
					}
				})
				expectBetween(t, "the least distance left", nearest, 0, 45)
			})
		})
	}
}

func TestATeleporterIsTakenOneWayByThoseWhoMay(t *testing.T) {
	onMap(t, gulf, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		grid.SetLink("gate", nav.Link{From: at['1'], To: at['2'], Cost: 1, OneWay: true, Instant: true, Movers: []string{"wizard"}})
		wizard := w.Once(bt.Sequence(components.MoveAs("wizard"), components.MoveTo(at['b'])), at['a'], components.Movement)
		expectBetween(t, "the ticks", float64(w.Finish(wizard, ai.Success, 99)), 22, 30)
		wizard.Swap(ai.MustCompile("back", components.MoveTo(at['a'])))
		w.Finish(wizard, ai.Failure, 1)
		w.Finish(w.Once(components.MoveTo(at['b']), at['a'], components.Movement), ai.Failure, 1)
	})
}

// doorway is a gulf whose link runs the file door.yaml, which may use the leaf Open.
func doorway(t *testing.T, drawing, door string, opens *bool, options systems.Options) (*wt.World, *wt.Trace, map[rune]ai.Vec2) {
	grid, at := wt.Map(drawing)
	grid.SetLink("door", nav.Link{From: at['1'], To: at['2'], Behaviour: "door"})
	trace := new(wt.Trace)
	open := ai.Do("Open", func(c *ai.Context) ai.Status {
		trace.Add("open toward %v, on a worker: %v", components.LinkEnd.Get(c) == at['2'], c.OnWorker())
		return ai.Result(*opens)
	})
	options.Grid, options.Library = grid, wt.Library(t, wt.Files("door.yaml", "format: 1\nblackboard: {link_end: {type: vec2}}\nroot: "+door), open)
	return wt.New(t, options), trace, at
}

func TestCrossingRunsABehaviour(t *testing.T) {
	for door, ticks := range map[string]float64{
		"Open": 31, "{sequence: [Open, {wait: 1s}, cross]}": 41, "{sequence: [Open, {cross: {speed: 20}}]}": 63,
		"{sequence: [Open, {move_to: $link_end}]}": 31, "{sequence: [Open, cross, {move_to: [190, 10]}]}": 33,
	} {
		t.Run(door, func(t *testing.T) {
			w, trace, at := doorway(t, gulf, door, new(true), systems.Options{Workers: 2})
			agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
			expectBetween(t, "the ticks", float64(w.Finish(agent, ai.Success, 99)), ticks-2, ticks+2)
			trace.Expect(t, "open toward true, on a worker: false")
			wt.Equal(t, "the log", w.Log.String(), "")
		})
	}
}

func TestAnAgentGoesBackToTheWorkersAfterALink(t *testing.T) {
	w, _, at := doorway(t, gulf, "Open", new(true), systems.Options{Workers: 2})
	var record strings.Builder
	note := ai.Isolated(ai.Do("Note", func(c *ai.Context) ai.Status {
		record.WriteString(fmt.Sprint(c.OnWorker())[:1])
		return ai.Running
	}))
	w.Once(bt.Parallel(components.MoveTo(at['b']), note), at['a'], components.Movement)
	for range 300 {
		w.Once(ai.Isolated(ai.Do("Idle", func(*ai.Context) ai.Status { return ai.Running })), origin)
	}
	w.Run(25)
	wt.Equal(t, "the ticks off the workers", strings.Trim(record.String(), "t"), "f")
}

func TestALinkThatFailsIsGoneRoundOrFailsTheWalk(t *testing.T) {
	w, trace, at := doorway(t, gulf+" ......###...... ...............", "Open", new(false), systems.Options{})
	w.Finish(w.Once(components.MoveTo(at['b']), at['a'], components.Movement), ai.Success, 60)
	trace.Expect(t, "open toward true, on a worker: false")

	w, _, at = doorway(t, gulf, "Open", new(false), systems.Options{})
	agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
	w.Finish(agent, ai.Failure, 20)
	wt.Equal(t, "the reason", components.LastWalkFailure(agent), components.LinkFailed)
}

func TestALinkWithAMissingBehaviourSaysSo(t *testing.T) {
	grid, at := wt.Map(gulf)
	grid.SetLink("door", nav.Link{From: at['1'], To: at['2'], Behaviour: "dor"})
	w := wt.New(t, systems.Options{Grid: grid, Library: wt.Library(t, wt.Files("door.yaml", "format: 1\nroot: cross"))})
	w.Finish(w.Once(components.MoveTo(at['b']), at['a'], components.Movement), ai.Failure, 20)
	if log := w.Log.String(); !strings.Contains(log, `a link cannot be crossed: library: no graph has the id \"dor\"; did you mean`) {
		t.Errorf("the log is %s", log)
	}
}

func TestABodyLeftOnALinkGetsToTheFarEnd(t *testing.T) {
	for name, next := range map[string]ai.Node{"standing": bt.Wait(time.Hour), "fleeing": components.Flee(wt.V(150, 0)).Until(999), "going back": components.MoveTo(wt.V(10, 10))} {
		t.Run(name, func(t *testing.T) {
			w, _, at := doorway(t, gulf, "cross", new(true), systems.Options{})
			agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
			for w.At(agent.Entity()).X < 130 {
				w.Run(1)
			}
			agent.Swap(ai.MustCompile("next", next))
			w.Run(6)
			expectNear(t, w, agent, at['2'], 11)
			if w.Run(40); name == "going back" {
				expectNear(t, w, agent, at['a'], 1)
			}
			wt.Equal(t, "whether it is crossing", body(w, agent).Crossing, false)
		})
	}
}

func TestABodyThatTheGameTakesOffALinkStaysWhereItIsPut(t *testing.T) {
	w, _, at := doorway(t, gulf, "cross", new(true), systems.Options{})
	agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
	w.Run(15)
	wt.Equal(t, "whether it is crossing", body(w, agent).Crossing, true)
	agent.Stop()
	w.Put(agent.Entity(), at['a'])
	w.Run(5)
	expectNear(t, w, agent, at['a'], 0)
}

func TestPhysicsThatStopsACrossingFailsTheWalk(t *testing.T) {
	w, _, at := doorway(t, gulf, "cross", new(true), systems.Options{})
	agent, walls := w.Once(components.MoveTo(at['b']), at['a'], components.Movement), components.MapOf(w.World(), "")
	for range 60 {
		w.Update(wt.Step)
		w.Put(agent.Entity(), walls.Slide(w.At(agent.Entity()), body(w, agent).Intent.Scale(wt.Step.Seconds()), 5))
	}
	wt.Equal(t, "the reason", components.LastWalkFailure(agent), components.LinkFailed)
}

func TestAWideBodyTakesALinkThatEndsByAWall(t *testing.T) {
	onMap(t, "......#...... .a...1#2...b. ......#......", func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		grid.SetLink("door", nav.Link{From: at['1'], To: at['2']})
		for _, radius := range []float64{9, 18, 28} {
			agent := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
			body(w, agent).Radius = radius
			w.Finish(agent, ai.Success, 25)
		}
	})
}

func TestMoversWalkByTheirOwnGround(t *testing.T) {
	onMap(t, "a..p..b ...p... ...p...", func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		grid.Paint(nav.Rect(wt.V(60, 0), wt.V(80, 60)), nav.Ground{Name: "pit", Blocked: true})
		grid.Paint(nav.Rect(wt.V(40, 0), wt.V(60, 40)), nav.Ground{Name: "pillar", Blocked: true})
		grid.SetMover("bat", nav.Costs{"pit": 1})
		for _, solid := range []bool{false, true} {
			bat := w.Once(components.MoveTo(at['b']), at['a'], components.Movement)
			body(w, bat).Mover, body(w, bat).Solid = "bat", solid
			w.Finish(bat, ai.Success, 30)
		}
		w.Finish(w.Once(components.MoveTo(at['b']), at['a'], components.Movement), ai.Failure, 1)
	})
}

func TestAnObstacleFollowsItsEntity(t *testing.T) {
	grid, at := wt.Map("a...b .....")
	w, bare := wt.New(t, systems.Options{Grid: grid}), grid.Revision()
	crate, cloud := w.Thing(wt.V(50, 10), components.Obstacle), w.Thing(wt.V(50, 20), components.Obstacle)
	components.Obstacle.Get(w.Entry(crate)).Shape = nav.Circle(origin, 9)
	components.Obstacle.SetValue(w.Entry(cloud), components.ObstacleData{Shape: nav.Circle(origin, 9), Ground: nav.Ground{Opaque: true}})
	expect := func(walks, sees bool) {
		t.Helper()
		w.Run(1)
		wt.Equal(t, "whether it walks and sees", [2]bool{grid.CanWalk(at['a'], at['b'], 0), grid.InSight(at['a'], at['b'])}, [2]bool{walks, sees})
	}
	expect(false, false)
	w.Put(crate, wt.V(50, 30))
	expect(true, false)
	w.Remove(cloud)
	expect(true, true)
	components.Obstacle.Get(w.Entry(crate)).Shape.Points[0].Y = -20
	expect(false, false)
	w.SetGrid(nil)
	expect(true, true)
	wt.Equal(t, "the revision", grid.Revision(), bare)
}
