package main

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/platformtest"
)

var (
	levels    = flag.Uint64("levels", 4, "how many random levels to try")
	firstSeed = flag.Uint64("seed", 0, "of the first of them")
	rates     = []time.Duration{30, 60, 120}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onRandomLevels calls try for each body on each level.
func onRandomLevels(t *testing.T, try func(name, kind string, seed uint64, s *stage)) {
	count, bodies := *levels, platformtest.Bodies()
	if testing.Short() {
		count = min(count, 3)
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		for _, kind := range slices.Sorted(maps.Keys(bodies)) {
			s, err := newStage(platformtest.Random(seed, 40, 24), platform.Bodies{kind: bodies[kind]}, nil)
			check(t, err)
			try(fmt.Sprintf("seed %d, body %q", seed, kind), kind, seed, s)
		}
	}
}

// fly has a pilot take one move under the game's physics, from a little way off, and returns where the actor comes to rest.
func fly(m *platform.Map, grid *nav.Grid, move nav.Link, offset float64, dt time.Duration) ai.Vec2 {
	a := Actor{At: move.From, Build: m.Body()}
	var pilot platform.Pilot
	if a.update(grid, keys{}, dt.Seconds()); !a.Grounded {
		a = Actor{At: move.From, Build: m.Body(), OnLadder: true}
		pilot.Release(true)
	}
	if start := a.At.Add(ai.Vec2{X: offset}); m.CanWalk(start, a.At, 0) && m.CanWalk(start, start, 1) {
		a.moveAcross(grid, offset)
	}
	was, landings := a.At, -1
	for range 20 * time.Second / dt {
		in, _ := pilot.Steer(m, platform.Frame{
			At: a.At, Velocity: a.At.Sub(was).Scale(1 / dt.Seconds()), Delta: dt, Way: []ai.Vec2{move.From, move.To}, Speed: a.Build.Speed,
		})
		if landings < 0 {
			landings = pilot.Landings()
		} else if pilot.Landings() > landings {
			break
		}
		was = a.At
		a.update(grid, keys{in.Run, in.Jump, in.Drop, in.Climb}, dt.Seconds())
	}
	return a.At
}

func TestEachMoveThatIsOfferedSucceeds(t *testing.T) {
	flown, missed := map[string]int{}, 0
	onRandomLevels(t, func(name, kind string, seed uint64, s *stage) {
		m, random := s.ways.Mover(kind), rand.New(rand.NewPCG(seed, 2))
		for move := range m.Moves() {
			if move.Kind == "walk" || move.Kind == "climb" {
				continue
			}
			for _, rate := range rates {
				flown[move.Kind]++
				if end := fly(m, s.grid, move, 6*random.Float64()-3, time.Second/rate); end != move.To && !m.CanWalk(end, move.To, 0) {
					missed++
					t.Errorf("%s, %d Hz: the %s from %v to %v ends at %v", name, rate, move.Kind, move.From, move.To, end)
				}
			}
		}
	})
	if t.Logf("flown %v, missed %d", flown, missed); flown["jump"] < 1000 || flown["fall"] < 100 || flown["drop"] < 100 || flown["step"] == 0 {
		t.Error("too few moves were offered")
	}
}

// The chaser goes from floor to floor, to a random place on each that can_reach says there is a way to.
func TestTheChaserGetsToEveryPlaceThatItCallsReachable(t *testing.T) {
	quarry := ai.NewKey[ai.Entity]("quarry")
	chase, canReach := ai.MustCompile("chase", components.Chase(quarry)), ai.MustCompile("ask", components.CanReach(quarry))
	caught, refused := 0, 0
	onRandomLevels(t, func(name, kind string, seed uint64, s *stage) {
		m, random := s.ways.Mover(kind), rand.New(rand.NewPCG(seed, 3))
		var places []ai.Vec2
		for move := range m.Moves() {
			if move.Kind == "walk" || move.Kind == "climb" && random.IntN(4) == 0 {
				places = append(places, move.From.Add(move.To.Sub(move.From).Scale(random.Float64())))
			}
		}
		random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
		prey, chaser := s.world.Create(actor), s.addMonster(kind, places[0])
		agent, err := s.brains.Agent(chaser)
		check(t, err)
		agent.SetRunOnce(true)
		quarry.Set(agent, ai.Entity(prey))
		for i, place := range places {
			dt := time.Second / rates[(i+int(seed))%len(rates)]
			s.actor(prey).At = place
			if s.run(t, chaser, canReach, dt) != ai.Success {
				if refused++; s.run(t, chaser, chase, dt) != ai.Failure {
					t.Errorf("%s: the chase to %v does not fail, though can_reach does", name, place)
				}
				s.respawn(chaser, place, dt)
				continue
			}
			from := s.actor(chaser).At
			status := s.run(t, chaser, chase, dt)
			if at := s.actor(chaser).At; status != ai.Success || math.Abs(at.X-place.X) > m.Body().Size.X || math.Abs(at.Y-place.Y) > m.Body().Size.Y+m.Body().Size.X {
				t.Errorf("%s, %v a frame: the chase from %v to %v is %v at %v (%s)", name, dt, from, place, status, at, components.LastWalkFailure(agent))
				s.respawn(chaser, place, dt)
				continue
			}
			caught++
			s.rest(chaser, dt)
		}
	})
	if t.Logf("caught %d, refused %d", caught, refused); caught < 100 || refused == 0 {
		t.Error("the levels are no fair test")
	}
}

// run gives a graph up to two minutes.
func (s *stage) run(t *testing.T, e donburi.Entity, graph *ai.Graph, dt time.Duration) ai.Status {
	check(t, s.brains.Swap(e, graph))
	agent, err := s.brains.Agent(e)
	check(t, err)
	for range 2 * time.Minute / dt {
		if s.moveMonsters(dt); agent.Status() != ai.Running {
			break
		}
	}
	return agent.Status()
}

// respawn moves a monster, unless it would fall out of the level from there.
func (s *stage) respawn(e donburi.Entity, at ai.Vec2, dt time.Duration) {
	was := *s.actor(e)
	trial := Actor{At: at, Build: was.Build}
	if trial.update(s.grid, keys{}, dt.Seconds()); trial.Grounded {
		*s.actor(e) = trial
		s.rest(e, dt)
	}
}

// rest lets a monster finish a jump in which it caught its prey.
func (s *stage) rest(e donburi.Entity, dt time.Duration) {
	for still := 0; still < 4; still++ {
		was := s.actor(e).At
		if s.moveMonsters(dt); s.actor(e).At != was && was.Y < 1e4 {
			still = 0
		}
	}
}
