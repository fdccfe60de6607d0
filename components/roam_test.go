package components_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// visits runs the world, and returns the letters that the agent came to.
func visits(w *wt.World, agent *ai.Instance, at map[rune]ai.Vec2, ticks int) string {
	letters := []rune{}
	for range ticks {
		w.Run(1)
		for _, letter := range "abc" {
			if w.At(agent.Entity()).Dist(at[letter]) <= 1 {
				letters = append(letters, letter)
			}
		}
	}
	return string(slices.Compact(letters))
}

func TestPatrolGoesRoundAndCarriesOnAfterAnInterruption(t *testing.T) {
	at := map[rune]ai.Vec2{'a': wt.V(30, 0), 'b': wt.V(30, 40), 'c': origin}
	w := wt.New(t, systems.Options{})
	route := ai.NewKey[[]ai.Vec2]("route")
	agent := w.Once(bt.Priority(bt.When(ai.Has(where), bt.Idle()), bt.Otherwise(components.Patrol(route))), origin, components.Movement)
	route.Set(agent, []ai.Vec2{at['a'], at['b'], at['c']})
	wt.Equal(t, "the visits", visits(w, agent, at, 17), "abca")
	where.Set(agent, origin)
	wt.Equal(t, "the visits while interrupted", visits(w, agent, at, 9), "")
	where.Clear(agent)
	wt.Equal(t, "the visits after", visits(w, agent, at, 7), "bc")
	route.Set(agent, []ai.Vec2{at['b']})
	wt.Equal(t, "the visits on a shorter route", visits(w, agent, at, 20), "b")
	route.Set(agent, nil)
	w.Finish(agent, ai.Failure, 1)
}

func TestPatrolSkipsAPointWithNoWay(t *testing.T) {
	onMap(t, "a.#b .#.# ...c", func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		agent := w.Spawn(ai.MustCompile("patrol", components.Patrol([]ai.Vec2{at['a'], at['b'], at['c']})), wt.V(10, 30), components.Movement)
		wt.Equal(t, "the visits", visits(w, agent, at, 70)[:4], "acac")
	})
}

func TestWanderStaysAroundItsHomeAndOutOfWalls(t *testing.T) {
	onMap(t, twoDoors, func(t *testing.T, w *wt.World, grid *nav.Grid, at map[rune]ai.Vec2) {
		home := wt.V(90, 60)
		agent := w.Spawn(ai.MustCompile("wander", components.WanderAround(home, 50)), at['a'], components.Movement)
		body(w, agent).Radius = 4
		quarters := map[[2]bool]int{}
		for range 1000 {
			if w.Run(1); agent.Status() == ai.Success {
				expectNear(t, w, agent, home, 54)
				offset := w.At(agent.Entity()).Sub(home)
				quarters[[2]bool{offset.X > 0, offset.Y > 0}]++
			}
			wt.Equal(t, "fitting", grid.Fits(w.At(agent.Entity()), 3.99), true)
		}
		wt.Equal(t, "the quarters visited", len(quarters), 4)
		w.Finish(w.Once(components.WanderAround(wt.V(90, 70), 5), at['a'], components.Movement), ai.Failure, 1)
	})
}

func TestWanderPrefersCheapGround(t *testing.T) {
	grid := nav.NewGrid(2, 1, wt.Cell)
	grid.SetCost(nav.Cell{X: 1}, 6)
	w := wt.New(t, systems.Options{Grid: grid})
	inMud := 0
	for range 200 {
		agent := w.Once(components.WanderAround(wt.V(20, 10), 9), wt.V(5, 10), components.Movement)
		if w.Finish(agent, ai.Success, 9); w.At(agent.Entity()).X > 20 {
			inMud++
		}
	}
	if inMud > 15 {
		t.Errorf("%d of 200 walks ended in the muddy half", inMud)
	}
}

func TestChaseCatchesASlowerQuarry(t *testing.T) {
	chase := func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		quarry := w.Once(components.Patrol([]ai.Vec2{at['c'], at['b']}).Speed(50), at['b'], components.Movement)
		hunter := w.Once(components.Chase(who), at['a'], components.Movement)
		body(w, quarry).Radius, body(w, hunter).Radius = 5, 5
		who.Set(hunter, quarry.Entity())
		w.Finish(hunter, ai.Success, 80)
		expectNear(t, w, hunter, w.At(quarry.Entity()), 25)
	}
	onMap(t, twoDoors, chase)
	_, at := wt.Map(twoDoors)
	chase(t, wt.New(t, systems.Options{}), nil, at)
}

func TestChaseOfAQuarryOutOfSight(t *testing.T) {
	for name, test := range map[string]struct {
		memory time.Duration
		end    float64
	}{"ends where it was last seen": {100, 100}, "ends when the memory fades": {4, 40}} {
		t.Run(name, func(t *testing.T) {
			w := wt.New(t, systems.Options{})
			quarry, hunter := w.Thing(wt.V(100, 0)), w.Once(components.Chase(who), origin, components.Movement, components.Senses)
			senses(w, hunter).Memory = test.memory * wt.Step
			who.Set(hunter, quarry)
			w.Run(1)
			w.Put(quarry, wt.V(0, 1000))
			w.Finish(hunter, ai.Failure, 20)
			expectNear(t, w, hunter, wt.V(test.end, 0), 1)
		})
	}
}

func TestChaseOfAQuarryThatItWasOnlyToldOf(t *testing.T) {
	w := wt.New(t, systems.Options{})
	hunter := w.Once(components.Chase(who).Within(0), origin, components.Movement, components.Senses)
	who.Set(hunter, w.Thing(wt.V(500.1, 0.3)))
	w.Finish(hunter, ai.Success, 60)
}

func TestFlee(t *testing.T) {
	w := wt.New(t, systems.Options{})
	wolf := w.Thing(wt.V(-30, -40))
	near, far, onTop := w.Once(components.Flee(who).Until(99), origin, components.Movement), w.Once(components.Flee(who), origin, components.Movement), w.Once(components.Flee(origin).Until(45), origin, components.Movement)
	who.Set(near, wolf)
	who.Set(far, wolf)
	w.Finish(near, ai.Success, 6)
	expectNear(t, w, near, wt.V(30, 40), 1e-6)
	wt.Equal(t, "the distance run from its own spot", math.Round(w.At(onTop.Entity()).Len()), 50)
	wt.Equal(t, "the status short of the default distance", far.Status(), ai.Running)
	w.Remove(wolf)
	w.Finish(far, ai.Success, 1)
}

func TestFleeGetsOutOfACorner(t *testing.T) {
	w := wt.New(t, systems.Options{Grid: nav.NewGrid(20, 20, wt.Cell)})
	for _, from := range []ai.Vec2{wt.V(10, 10), wt.V(6, 40), wt.V(30, 30)} {
		agent := w.Once(components.Flee(wt.V(50, 50)).Until(200), from, components.Movement)
		body(w, agent).Radius = 6
		w.Finish(agent, ai.Success, 40)
	}
}

func TestWanderAroundTakesAnEntityAndFailsOnceItIsGone(t *testing.T) {
	w, camp := wt.New(t, systems.Options{}), ai.NewKey[ai.Entity]("camp")
	fire := w.Thing(wt.V(200, 0))
	agent := w.Spawn(ai.MustCompile("wander", components.WanderAround(camp, 10)), ai.Vec2{}, components.Movement)
	camp.Set(agent, fire)
	w.Finish(agent, ai.Success, 1000)
	if away := w.At(agent.Entity()).Dist(wt.V(200, 0)); away > 12 {
		t.Errorf("it ended %v from the fire", away)
	}
	w.Remove(fire)
	w.Run(1)
	wt.Equal(t, "the reason", components.LastWalkFailure(agent), components.NoTarget)
}
