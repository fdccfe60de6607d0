package components_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var prey = donburi.NewTag("Prey")

func senses(w *wt.World, agent *ai.Instance) *components.SensesData {
	return components.Senses.Get(w.Entry(agent.Entity()))
}

func watcher(w *wt.World, root ai.Node, at ai.Vec2, with ...donburi.IComponentType) *ai.Instance {
	return w.Spawn(ai.MustCompile("watcher", root), at, append(with, components.Senses)...)
}

func holds(w *wt.World, agent *ai.Instance) bool {
	w.Run(1)
	return agent.Status() == ai.Success
}

// lister is a node that notes what some targets list.
type lister struct {
	targets ai.Targets
	into    *[]ai.Entity
}

func (lister) Kind() ai.Kind { return ai.Kind{Name: "List"} }

func (l lister) Build(b *ai.Builder) ai.Runner {
	list := b.Lister(l.targets)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		*l.into = nil
		list.Each(c, func(e ai.Entity) { *l.into = append(*l.into, e) })
		return ai.Success
	})
}

func expectList(t *testing.T, what string, got []ai.Entity, want ...ai.Entity) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s are %v; want %v", what, got, want)
	}
}

func TestRangeAndCone(t *testing.T) {
	east := wt.V(2, 0)
	for _, test := range []struct {
		cone       float64
		facing, at ai.Vec2
		seen       bool
	}{
		{0, east, wt.V(-100, 0), true}, {0, east, wt.V(100.1, 0), false}, {0, east, wt.V(71, 71), false},
		{90, east, wt.V(50, 49), true}, {90, east, wt.V(50, -49), true}, {90, east, wt.V(50, 51), false}, {90, east, wt.V(-50, 0), false},
		{90, east, origin, true}, {90, origin, wt.V(-50, 0), true},
		{270, east, wt.V(-49, 50), true}, {270, east, wt.V(-51, 50), false}, {360, east, wt.V(-50, 0), true},
	} {
		w := wt.New(t, systems.Options{})
		w.Thing(test.at, prey)
		w.Thing(origin)
		agent := watcher(w, components.Sees(prey, who), origin, prey)
		*senses(w, agent) = components.SensesData{Sight: 100, Cone: test.cone, Facing: test.facing}
		if holds(w, agent) != test.seen {
			t.Errorf("%+v: the status is %v", test, agent.Status())
		}
	}
}

func TestWallsBlockSight(t *testing.T) {
	grid, at := wt.Map("a.#b .... w..c .... #... d...")
	w := wt.New(t, systems.Options{Grid: grid})
	grid.SetCost(grid.CellAt(at['w']), nav.Blocked)
	things := map[rune]ai.Entity{}
	for _, letter := range "bcdw" {
		things[letter] = w.Thing(at[letter], prey)
	}
	var fromA, fromWall []ai.Entity
	watcher(w, lister{components.Seen(prey), &fromA}, at['a'])
	watcher(w, lister{components.Seen(prey), &fromWall}, at['w'])
	w.Run(1)
	expectList(t, "those seen", fromA, things['w'], things['c'])
	if !slices.Contains(fromWall, things['c']) || slices.Contains(fromWall, things['d']) {
		t.Errorf("from a blocked cell it sees %v of %v", fromWall, things)
	}
	grid.SetCost(nav.Cell{X: 2}, 5)
	w.Run(1)
	expectList(t, "those seen once the wall is mud", fromA, things['w'], things['b'], things['c'])
}

func TestConeFollowsMovementUnlessHeld(t *testing.T) {
	for _, held := range []bool{false, true} {
		w := wt.New(t, systems.Options{})
		w.Thing(wt.V(0, 100), prey)
		agent := watcher(w, bt.Sequence(components.MoveTo(wt.V(0, 20)), bt.WaitTicks(3), components.Sees(prey, who)), origin, components.Movement)
		s := senses(w, agent)
		s.Cone, s.Facing, s.HoldFacing = 60, wt.V(1, 0), held
		w.Finish(agent, ai.Result(!held), 10)
	}
}

func TestSeesTakesTheNearestAndSticksToIt(t *testing.T) {
	w := wt.New(t, systems.Options{})
	far, near := w.Thing(wt.V(90, 0), prey), w.Thing(wt.V(50, 0), prey)
	agent := watcher(w, components.Sees(prey, who), origin)
	expect := func(when string, seen bool, want ai.Entity) {
		wt.Equal(t, "seeing "+when, holds(w, agent), seen)
		wt.Equal(t, "the key "+when, who.Get(agent), want)
	}
	expect("at first", true, near)
	w.Put(far, wt.V(10, 0))
	expect("when another comes closer", true, near)
	w.Remove(near)
	expect("when it dies", true, far)
	w.Put(far, wt.V(999, 0))
	expect("with none in sight", false, far)
}

func TestTargetsLostEarlierInTheUpdateAreNotSeen(t *testing.T) {
	w := wt.New(t, systems.Options{})
	killed, tamed, left := w.Thing(wt.V(1, 0), prey), w.Thing(wt.V(2, 0), prey), w.Thing(wt.V(3, 0), prey)
	var seen, tagged []ai.Entity
	watcher(w, bt.Sequence(components.Sees(prey, ai.Key[ai.Entity]{}), ai.Instant("Hunt", func(*ai.Context) {
		w.Remove(killed)
		w.Entry(tamed).RemoveComponent(prey)
	}), lister{components.Seen(prey), &seen}, lister{components.Tagged("Prey", prey), &tagged}), origin)
	w.Run(1)
	expectList(t, "those seen", seen, left)
	expectList(t, "those tagged", tagged, left)
}

func TestMemoryKeepsTheLastPlaceAndFades(t *testing.T) {
	w := wt.New(t, systems.Options{})
	hare := w.Thing(wt.V(50, 0), prey)
	agent := watcher(w, bt.Parallel(
		bt.Loop(components.Sees(prey, who)),
		bt.Loop(ai.Named("recall", components.Remembers(who, where))),
		ai.Named("mind", utility.System(utility.Option(components.Freshness(who), bt.Idle()))),
	), origin)
	senses(w, agent).Memory = 4 * wt.Step
	w.Run(9)
	w.Put(hare, wt.V(999, 0))
	for _, want := range []float64{0.75, 0.5, 0.25, 0} {
		w.Run(1)
		status, _ := agent.StatusOf("recall")
		wt.Equal(t, "remembering", status, ai.Result(want > 0))
		wt.Equal(t, "the freshness", utility.Scores(agent, "mind")[0].Value, want)
		wt.Equal(t, "the place", where.Get(agent), wt.V(50, 0))
		agent.Pause()
		w.Run(20)
		agent.Unpause()
	}
}

func TestACrowdIsSeenWholeAndTheNearestAreRemembered(t *testing.T) {
	w := wt.New(t, systems.Options{})
	var crowd, seen, remembered []ai.Entity
	for i := range 20 {
		crowd = slices.Insert(crowd, 0, w.Thing(wt.V(float64(100-i), 0), prey))
	}
	watcher(w, bt.Sequence(lister{components.Seen(prey), &seen}, lister{components.Remembered(prey), &remembered}), origin)
	w.Run(2)
	expectList(t, "those seen", seen, crowd...)
	expectList(t, "those remembered", remembered, crowd[:components.MaxMemories]...)
	for _, e := range crowd[3:] {
		w.Remove(e)
	}
	w.Put(crowd[0], wt.V(999, 0))
	w.Run(1)
	expectList(t, "the living, freshest first", remembered, crowd[1], crowd[2], crowd[0])
}

func TestUtilityRangesOverWhatIsSeen(t *testing.T) {
	w := wt.New(t, systems.Options{})
	w.Thing(wt.V(200, 0), prey)
	near := w.Thing(wt.V(0, 100), prey)
	nearness := utility.Variable(components.Distance(who), 300, 0)
	agent := watcher(w, utility.System(utility.Option(nearness, components.Chase(who)).Over(components.Seen(prey), who).Final()), origin, components.Movement)
	w.Finish(agent, ai.Success, 12)
	wt.Equal(t, "the quarry", who.Get(agent), near)
}

func TestHearing(t *testing.T) {
	for name, test := range map[string]struct {
		hearing, distance float64
		listensFor        string
		heard             bool
	}{
		"at the rim": {1, 100, "", true}, "beyond": {1, 101, "", false}, "keen": {2, 200, "", true}, "dull": {0.5, 51, "", false},
		"deaf": {0, 0, "", false}, "by name": {1, 5, "shot", true}, "another name": {1, 5, "step", false},
	} {
		t.Run(name, func(t *testing.T) {
			w := wt.New(t, systems.Options{Grid: nav.NewGrid(1, 1, 1)}) // all is wall
			agent, shooter := watcher(w, components.Hears(test.listensFor).Into(where).Source(who), origin), w.Thing(origin)
			senses(w, agent).Hearing = test.hearing
			senses(w, watcher(w, bt.Idle(), origin)).Hearing = 3
			w.Run(2)
			at := wt.V(0, test.distance)
			w.MakeNoise(components.Noise{At: at, Radius: 100, Source: shooter, Name: "shot"})
			wt.Equal(t, "hearing", holds(w, agent), test.heard)
			if memory, _ := senses(w, agent).Recall(shooter); test.heard {
				wt.Equal(t, "the places", [2]ai.Vec2{where.Get(agent), memory.At}, [2]ai.Vec2{at, at})
				wt.Equal(t, "the source", who.Get(agent), shooter)
			}
			wt.Equal(t, "hearing a tick later", holds(w, agent), false)
		})
	}
}

func TestNoiseFromALeafWakesOthersInTheNextUpdate(t *testing.T) {
	w := wt.New(t, systems.Options{})
	shout := ai.Instant("Shout", func(c *ai.Context) {
		components.MakeNoise(c, components.Noise{Radius: math.Inf(1), Source: c.Entity()})
	})
	listen := fsm.Machine(fsm.State("calm", nil, fsm.To("alert").Event("noise")), fsm.State("alert", nil))
	shouter, sleeper, paused := watcher(w, bt.Sequence(bt.WaitTicks(3), shout, listen), origin), watcher(w, listen, wt.V(1e6, 0)), watcher(w, listen, origin)
	w.Run(4)
	wt.Equal(t, "the state in the update of the shout", fsm.Current(sleeper), "calm")
	paused.Pause()
	w.Run(1)
	paused.Unpause()
	w.Run(1)
	wt.Equal(t, "the states", fsm.Current(shouter)+" "+fsm.Current(sleeper)+" "+fsm.Current(paused), "calm alert calm")
}

func TestSensesWarnOnceOfAMissingComponent(t *testing.T) {
	for _, node := range []ai.Node{components.Sees(prey, who), components.Hears(""), components.Remembers(who, where)} {
		w := wt.New(t, systems.Options{})
		w.Thing(origin, prey)
		agent := w.Spawn(ai.MustCompile("blind", node), origin)
		w.Run(3)
		wt.Equal(t, "the status", agent.Status(), ai.Failure)
		wt.Equal(t, "the warnings", strings.Count(w.Log.String(), "Senses component"), 1)
	}
}

func TestSensingAndMovingDoNotAllocate(t *testing.T) {
	grid, at := wt.Map(twoDoors)
	w := wt.New(t, systems.Options{Grid: grid})
	sees := components.Sees(prey, who)
	for _, root := range []ai.Node{
		components.Patrol([]ai.Vec2{at['a'], at['b'], at['c']}), components.Wander(90),
		bt.Sequence(sees, components.Chase(who)), bt.Sequence(sees, components.Flee(who).Until(40)),
		utility.System(utility.Option(components.Freshness(who), components.MoveTo(who)).Over(components.Remembered(prey), who), utility.Option(ai.Number(0.1), sees)),
	} {
		body(w, watcher(w, root, at['a'], components.Movement, prey)).Separation = 20
	}
	w.Run(1000)
	wt.Equal(t, "the allocations in 100 ticks", allocs.Steady(func() { w.Run(100) }), 0)
}
