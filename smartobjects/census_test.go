package smartobjects_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// calm makes all but a few of a fair's objects stock ones, so that a census is of use.
func (f *fair) calm() {
	for _, e := range f.objects {
		if own, ok := f.object(e).Smart.(picky); ok && f.random.IntN(12) > 0 {
			f.object(e).Smart = own.Offers
		}
	}
}

// throng spawns more agents than there are slots. Few of them change an object, and a few are objects that change themselves.
// It counts in held the ticks that end with a census that holds.
func (f *fair) throng(held *int, node func() ai.Node) (agents []*ai.Instance) {
	meddle := ai.Instant("Meddle", func(*ai.Context) { *f.object(oneOf(f, f.objects...)) = f.modestObject() })
	hawk := ai.Observer(ai.Instant("Hawk", func(c *ai.Context) { *f.object(c.Entity()) = f.modestObject() }))
	count := ai.Check("Count", func(c *ai.Context) bool {
		if holds, _ := so.Census(c, "hunger"); holds {
			*held++
		}
		return true
	})
	var graphs []*ai.Graph
	for range 8 {
		graphs = append(graphs, ai.MustCompile("visitor", bt.Sequence(count, node())))
	}
	for range oneOf(f, 60, 250) {
		switch f.random.IntN(80) {
		case 0:
			f.Spawn(ai.MustCompile("meddler", meddle), f.spot())
		case 1:
			f.Spawn(ai.MustCompile("hawker", hawk), f.spot(), so.Object)
		default:
			agents = append(agents, f.Spawn(oneOf(f, graphs...), f.spot(), components.Movement))
		}
	}
	return agents
}

func (f *fair) modestObject() so.ObjectData {
	data := f.drawObject()
	data.Smart = so.Offers{{Need: "hunger", Amount: oneOf(f, 0.1, 0.7, 1), Interaction: so.Interaction{Behaviour: twoTicks}}}
	return data
}

func TestRequestsByACensusChooseAsExhaustiveOnesDo(t *testing.T) {
	held := 0
	for seed := range uint64(100) {
		var stories [2][]string
		for i, watched := range []bool{false, true} {
			f := newFair(t, seed)
			f.calm()
			agents := f.throng(&held, func() ai.Node {
				request := f.drawRequest()
				request.Pick = oneOf(f, request.Pick, request.Pick, request.Pick, so.Random)
				return request
			})
			for _, agent := range agents {
				if watched {
					agent.Watch(func(ai.Change) {})
				}
			}
			for tick := range 5 {
				f.Run(1)
				for _, agent := range agents {
					stories[i] = append(stories[i], fmt.Sprint("tick ", tick, ": ", so.Requests(agent), so.LastFailure(agent)))
				}
				f.Remove(f.objects[0])
				f.objects = slices.Concat(f.objects[1:], []ai.Entity{f.place(f.spot(), f.modestObject())})
				oneOf(f, agents...).Pause()
			}
		}
		for i := range stories[0] {
			if stories[0][i] != stories[1][i] {
				t.Fatalf("seed %d gives %s; want %s", seed, stories[0][i], stories[1][i])
			}
		}
	}
	wt.Equal(t, "whether a census often held", held > 10_000, true)
}

// confined adds a promise to a kind.
type confined struct{ comparison }

func (n confined) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	return n.comparison.Build(b)
}

func TestOffersByACensusAreTheBestOfTheCandidates(t *testing.T) {
	held := 0
	for seed := range uint64(80) {
		f := newFair(t, seed)
		f.calm()
		f.throng(&held, func() ai.Node {
			request := f.drawRequest()
			return bt.Parallel(bt.Loop(confined{comparison{f, request}}), request)
		})
		f.Run(4)
	}
	wt.Equal(t, "whether a census often held", held > 5000, true)
}

// around is a kind that promises nothing, and calls a function after its child.
type around struct {
	child ai.Node
	after func()
}

func (around) Kind() ai.Kind { return ai.Kind{Name: "around"} }

func (n around) Build(b *ai.Builder) ai.Runner {
	child := b.Child(n.child)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		child.Update(c)
		n.after()
		return ai.Running
	})
}

// covering is needs of a game's own.
type covering func()

func (covering) Level(string) float64    { return 1 }
func (f covering) Cover(string, float64) { f() }

func TestAChangeToAnObjectIsSeenInTheSameUpdate(t *testing.T) {
	var w *town
	var change func()
	leaf := ai.Do("Change", func(*ai.Context) ai.Status { change(); return ai.Running })
	hook := func(*ai.Context, *int) { change() }
	endless := func(*ai.Context, *int) ai.Status { return ai.Running }
	spawn := func(root ai.Node) *ai.Instance { return w.Spawn(ai.MustCompile("changer", root), origin) }
	use := func(interaction so.Interaction) *ai.Instance {
		w.place(origin, so.ObjectData{Smart: so.Offers{{Need: "work", Amount: 1, Interaction: interaction}}})
		return spawn(so.RequestAction{Need: "work"})
	}
	searches := bt.Parallel(slices.Repeat([]ai.Node{bt.AlwaysSucceed(eat)}, 6)...)
	for name, setUp := range map[string]func(){
		"an action":         func() { spawn(leaf) },
		"one in a sequence": func() { spawn(bt.Sequence(leaf)) },
		"one in a parallel": func() { spawn(bt.Parallel(leaf, bt.Idle())) },
		"one among jumps":   func() { spawn(bt.Priority(bt.When(alarmed, bt.Idle()), bt.Otherwise(leaf))) },
		"a kind":            func() { spawn(around{searches, func() { change() }}) },
		"a kind above a use": func() {
			use(so.Interaction{Behaviour: ai.MustCompile("searches", searches)}).Swap(ai.MustCompile("g", around{so.RequestAction{Need: "work"}, func() { change() }}))
		},
		"a sensor's hook": func() {
			spawn(bt.Sequence(ai.Sensor[int]{Name: "S", Init: hook, Test: func(*ai.Context, *int) bool { return true }}))
		},
		"a stop hook": func() {
			stopped := ai.Action[int]{Name: "A", Update: endless, Stop: func(*ai.Context, *int, ai.Outcome) { change() }}
			spawn(bt.Priority(bt.When(ai.Check("Second", func(c *ai.Context) bool { return c.Now() > wt.Step }), bt.Idle()), bt.Otherwise(stopped)))
		},
		"a deferred call":       func() { spawn(ai.Isolated(ai.Instant("Defer", func(c *ai.Context) { c.Defer(change) }))) },
		"a listener":            func() { spawn(bt.WaitTicks(9)).Watch(func(ai.Change) { change() }) },
		"an object's behaviour": func() { use(so.Interaction{Behaviour: ai.MustCompile("work", leaf)}) },
		"an object's hook":      func() { use(so.Interaction{OnRelease: func(*ai.Context, so.Request) { change() }}) },
		"needs of a game's own": func() {
			w.place(origin, so.ObjectData{Smart: so.Offers{{Need: "work", Amount: 1}}})
			agent := w.Spawn(ai.MustCompile("worker", so.RequestAction{Need: "work"}), origin, so.Agent)
			so.Agent.Get(w.Entry(agent.Entity())).Smart = covering(func() { change() })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, change = newTown(t, systems.Options{}), func() {}
			for i := range 100 {
				w.place(wt.V(float64(i), 0), so.ObjectData{Smart: so.Offers{{Need: "fun", Amount: 1}}})
			}
			offers, holds := so.Offers{{Need: "hunger", Interaction: so.Interaction{Behaviour: forever}}}, false
			far := w.place(wt.V(9000, 0), so.ObjectData{Smart: offers})
			spawn(bt.Sequence(searches, ai.Check("Holds", func(c *ai.Context) bool { holds, _ = so.Census(c, "hunger"); return true })))
			setUp()
			last := spawn(eat)
			w.Run(1)
			change, holds = func() { offers[0].Amount = 0.5 }, false
			w.Run(1)
			wt.Equal(t, "whether a census held before the change", holds, true)
			wt.Equal(t, "the choice", chosen.Get(last), far)
		})
	}
}

func TestLongSearchesAreFewInAnyTown(t *testing.T) {
	offer := ai.ScoreOf(so.BestOffer(eat)).Above(0)
	for name, test := range map[string]struct {
		node   ai.Node
		crowd  int // agents for each object
		amount func(i int) float64
	}{
		"the best, of half":     {eat, 1, func(int) float64 { return 0.5 }},
		"nothing covers it":     {eat, 1, func(int) float64 { return 0 }},
		"all are busy":          {eat, 3, func(int) float64 { return 1 }},
		"all have queues":       {waitToEat, 3, func(int) float64 { return 0.5 }},
		"offers that differ":    {offer, 1, func(i int) float64 { return 1 / float64(i+2) }},
		"offers, with all busy": {bt.Sequence(offer, eat), 3, func(int) float64 { return 0.5 }},
	} {
		const side = 50
		w, graph := newTown(t, systems.Options{}), ai.MustCompile("seeker", test.node)
		for i := range side * side * test.crowd {
			at := wt.V(float64(i%side*100), float64(i/side%side*100))
			if i < side*side {
				w.place(at, so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: test.amount(i), Interaction: so.Interaction{Behaviour: forever}}}})
			}
			w.Spawn(graph, at.Add(wt.V(10, 20)))
		}
		holds, spent := false, 0
		w.Once(ai.Check("Count", func(c *ai.Context) bool { holds, spent = so.Census(c, "hunger"); return true }), origin)
		w.Run(1)
		if !holds || spent > 3*side*side {
			t.Errorf("%s: long searches looked at %d objects among %d, and that a census held is %v", name, spent, side*side, holds)
		}
	}
}

func TestSearchesByACensusDoNotAllocate(t *testing.T) {
	w := newTown(t, systems.Options{})
	graph := ai.MustCompile("diner", bt.Sequence(bt.AlwaysSucceed(ai.ScoreOf(so.BestOffer(eat)).Above(0)), so.RequestAction{Need: "hunger", Queue: ai.Const(2 * wt.Step)}))
	for i := range 200 {
		if i%2 == 0 {
			w.place(wt.V(float64(i), 0), so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 0.5, Interaction: so.Interaction{Behaviour: twoTicks}}}})
		}
		w.Spawn(graph, wt.V(float64(i), 10))
	}
	w.Run(200)
	wt.Equal(t, "the allocations in 50 ticks", allocs.Steady(func() { w.Run(50) }), 0)
}

func TestACensusFollowsAnyNumberOfClaims(t *testing.T) {
	w := newTown(t, systems.Options{})
	for i := range 100 {
		w.place(wt.V(float64(i), 0), so.ObjectData{Smart: so.Offers{{Need: "fun", Amount: 1}}})
	}
	w.place(origin, so.ObjectData{Smart: so.Offers{{Need: "work", Amount: 1}}, Slots: 9})
	stall := w.place(origin, so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 1, Interaction: so.Interaction{Behaviour: twoTicks}}}})
	look := ai.ScoreOf(so.BestOffer(eat)).Above(0)
	for range 5 {
		w.Spawn(ai.MustCompile("looker", look), origin)
	}
	w.Once(eat, origin)
	worker := ai.MustCompile("worker", so.RequestAction{Need: "work"})
	for range 1000 {
		w.Spawn(worker, origin)
	}
	last := w.Spawn(ai.MustCompile("last", eat), origin)
	w.Run(2)
	wt.Equal(t, "the choice, once the stall is free again", chosen.Get(last), stall)
}
