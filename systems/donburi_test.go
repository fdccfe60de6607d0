package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// Each test here is of one trap in donburi; docs/ecs.md lists them.

var (
	marked  = donburi.NewTag("Marked")
	purse   = donburi.NewComponentType[int]().SetName("Purse")
	nowhere ai.Vec2
)

// traced is a world whose agents record their hooks.
type traced struct {
	*wt.World
	wt.Trace
}

func newTraced(t *testing.T) *traced { return &traced{World: wt.New(t, systems.Options{})} }

func (w *traced) graph(name string, also ...func(*ai.Context)) *ai.Graph {
	return ai.MustCompile(name, w.Action(name, also...))
}

// running starts an agent for each name, and forgets the calls that this makes.
func (w *traced) running(names ...string) (agents []*ai.Instance) {
	for _, name := range names {
		agents = append(agents, w.Spawn(w.graph(name), nowhere))
	}
	w.Run(1)
	w.Take()
	return agents
}

func (w *traced) behaviour(e ai.Entity) *components.BehaviourData {
	return components.Behaviour.Get(w.Entry(e))
}

func TestTheLibraryMakesNoArchetype(t *testing.T) {
	w := newTraced(t)
	seat := w.Thing(nowhere, smartobjects.Object)
	smartobjects.Object.Get(w.Entry(seat)).Smart = smartobjects.Offers{{Need: "rest", Amount: 1}}
	agent := w.Spawn(ai.MustCompile("sit", smartobjects.RequestAction{Need: "rest"}), nowhere, components.Movement, components.Senses, components.Needs)
	for _, order := range []func(){agent.Pause, agent.Unpause, agent.Restart, func() { agent.Push(w.graph("A")) }, agent.Stop, func() { agent.Swap(nil) }} {
		order()
		w.Run(1)
	}
	wt.Equal(t, "the number of archetypes", len(w.ECS.Archetypes()), 2)
}

func TestBehaviourFromAddComponentWorks(t *testing.T) {
	w := newTraced(t)
	first, second := w.Thing(nowhere), w.Thing(nowhere)
	w.Run(1)
	donburi.Add(w.Entry(first), components.Behaviour, &components.BehaviourData{Graph: w.graph("A")})
	w.Run(1)
	w.Entry(second).AddComponent(components.Behaviour)
	w.Find(second).Swap(w.graph("B"))
	w.Run(1)
	w.Remove(first)
	w.Expect(t, "start A, A, A, start B, B, stop A")
}

func TestRemovingEntitiesDuringAnUpdateSkipsAndRepeatsNobody(t *testing.T) {
	for victim, want := range []string{"A, B, X, stop A, C, D", "A, B, X, stop B, C, D", "A, B, X, stop C, D", "A, B, X, stop D, C"} {
		w := newTraced(t)
		agents := w.running("A", "B")
		w.Spawn(ai.MustCompile("x", ai.Instant("X", func(*ai.Context) {
			if len(agents) == 4 {
				w.Add("X")
				w.Remove(agents[victim].Entity())
			}
		})), nowhere)
		agents = append(agents, w.running("C", "D")...)
		w.Run(1)
		w.Expect(t, want)
	}
}

func TestHeldAgentDoesNotComeBackAsAnotherEntity(t *testing.T) {
	w := newTraced(t)
	old := w.running("A")[0]
	w.Remove(old.Entity())
	heir := w.running("B")[0]
	wt.Equal(t, "the reused id", heir.Entity()>>32, old.Entity()>>32)
	old.Swap(w.graph("C"))
	old.Pause()
	old.Update(wt.Step)
	wt.Equal(t, "whether a swap by the old entity fails", w.Swap(donburi.Entity(old.Entity()), w.graph("D")) != nil, true)
	w.Run(1)
	w.Expect(t, "B")
	wt.Equal(t, "the heir's entry", host.Of(heir).Entry.Entity(), donburi.Entity(heir.Entity()))
}

func TestStopHookMayDespawnAnyone(t *testing.T) {
	for name, test := range map[string]struct {
		despawn func(w *traced, c *ai.Context, other ai.Entity)
		left    string
	}{
		"itself":           {func(w *traced, c *ai.Context, _ ai.Entity) { w.Remove(c.Entity()) }, "A, B"},
		"itself, deferred": {func(_ *traced, c *ai.Context, _ ai.Entity) { c.Despawn(c.Entity()) }, "A, B"},
		"another, and it":  {func(w *traced, c *ai.Context, other ai.Entity) { w.Remove(other); w.Remove(c.Entity()) }, "A"},
	} {
		for cause, end := range map[string]func(*traced, *ai.Instance){
			"despawn": func(w *traced, a *ai.Instance) { w.Remove(a.Entity()) },
			"stop":    func(_ *traced, a *ai.Instance) { a.Stop() },
			"swap":    func(w *traced, a *ai.Instance) { a.Swap(w.graph("never")) },
			"loss":    func(w *traced, a *ai.Instance) { w.Entry(a.Entity()).RemoveComponent(components.Behaviour); w.Run(1) },
		} {
			t.Run(name+" on "+cause, func(t *testing.T) {
				w, stops := newTraced(t), 0
				var others []*ai.Instance
				doomed := w.Action("Doomed")
				doomed.Stop = func(c *ai.Context, _ *struct{}, _ ai.Outcome) {
					stops++
					test.despawn(w, c, others[1].Entity())
				}
				agent := w.Spawn(ai.MustCompile("doomed", bt.Parallel(doomed, doomed)), nowhere)
				others = w.running("A", "B")
				end(w, agent)
				w.Take()
				w.Run(1)
				w.Expect(t, test.left)
				wt.Equal(t, "the stops", stops, 2)
				wt.Equal(t, "the number of entities", w.ECS.Len(), len(strings.Fields(test.left)))
			})
		}
	}
}

func TestValuesSetAfterOnCreateAreSeen(t *testing.T) {
	w := newTraced(t)
	w.behaviour(w.Thing(nowhere, components.Behaviour)).Graph = w.graph("A")
	w.Remove(w.Thing(nowhere, components.Behaviour))
	w.Run(1)
	w.Expect(t, "start A, A")
}

func TestOverwritingABehaviourLosesNoStop(t *testing.T) {
	for name, write := range map[string]func(*donburi.Entry, *ai.Graph){
		"the field": func(e *donburi.Entry, g *ai.Graph) { components.Behaviour.Get(e).Graph = g },
		"Set":       func(e *donburi.Entry, g *ai.Graph) { components.Behaviour.Set(e, &components.BehaviourData{Graph: g}) },
		"SetValue": func(e *donburi.Entry, g *ai.Graph) {
			components.Behaviour.SetValue(e, components.BehaviourData{Graph: g})
		},
		"remove and add": func(e *donburi.Entry, g *ai.Graph) {
			e.RemoveComponent(components.Behaviour)
			donburi.Add(e, components.Behaviour, &components.BehaviourData{Graph: g})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTraced(t)
			e := w.running("A")[0].Entity()
			write(w.Entry(e), w.graph("B"))
			w.Run(1)
			wt.Equal(t, "the component's status", w.behaviour(e).Status(), ai.Running)
			write(w.Entry(e), nil)
			w.Run(1)
			w.Expect(t, "stop A, start B, B, stop B")
		})
	}
}

func TestCopyingABehaviourSharesNoProgress(t *testing.T) {
	w := newTraced(t)
	g := ai.MustCompile("count", ai.Action[int]{Update: func(c *ai.Context, n *int) ai.Status {
		*n++
		w.Add("%d:%d", c.Agent().Serial(), *n)
		return ai.Running
	}})
	original := w.Spawn(g, nowhere).Entity()
	veteran := w.running("A")[0].Entity()
	*w.behaviour(w.Thing(nowhere, components.Behaviour)) = *w.behaviour(original)
	*w.behaviour(veteran) = *w.behaviour(original)
	w.Run(2)
	w.Expect(t, "stop A, 1:2, 2:1, 3:1, 1:3, 2:2, 3:2")
}

func TestTwoAgentsMayTradeBehaviours(t *testing.T) {
	w := newTraced(t)
	agents := w.running("A", "B")
	a, b := w.behaviour(agents[0].Entity()), w.behaviour(agents[1].Entity())
	*a, *b = *b, *a
	w.Run(1)
	w.Expect(t, "stop A, stop B, start B, B, start A, A")
}

func TestOneComponentPointerOnTwoEntitiesKeepsThemRunning(t *testing.T) {
	w := newTraced(t)
	shared := &components.BehaviourData{Graph: w.graph("A")}
	for range 2 {
		components.Behaviour.Set(w.Entry(w.Thing(nowhere, components.Behaviour)), shared)
	}
	w.Run(2)
	w.Expect(t, "start A, A, start A, A, A, A")
}

func TestInterfacesAreWrappedInStructs(t *testing.T) {
	for _, component := range []donburi.IComponentType{smartobjects.Object, smartobjects.Agent} {
		w := newTraced(t)
		agent := w.Once(smartobjects.RequestAction{Need: "rest"}, nowhere, component)
		w.Thing(nowhere, component)
		w.Finish(agent, ai.Failure, 1)
	}
}

func TestWorldsOnTwoGoroutinesShareNothing(t *testing.T) {
	g := ai.MustCompile("roam", bt.Sequence(components.Wander(50), components.Sees(marked, ai.Key[ai.Entity]{}), smartobjects.RequestAction{Need: "rest"}))
	ends := make(chan ai.Vec2)
	var worlds []func()
	for range 2 { // donburi.NewWorld is not safe to call at once
		w := wt.New(t, systems.Options{})
		w.Thing(nowhere, marked)
		agent := w.Spawn(g, nowhere, components.Movement, components.Senses)
		worlds = append(worlds, func() {
			w.Run(100)
			ends <- w.At(agent.Entity())
		})
	}
	for _, run := range worlds {
		go run()
	}
	wt.Equal(t, "the second world's end", <-ends, <-ends)
}

func TestECSAdapterTakesItsStepAndHonoursPauseAndTimeScale(t *testing.T) {
	w := newTraced(t)
	agent, game := w.running("A")[0], ecs.NewECS(w.ECS)
	w.AddTo(game, 3*wt.Step)
	game.Update()
	game.Pause()
	game.Update()
	game.Resume()
	game.Update()
	w.Expect(t, "A, A")
	wt.Equal(t, "the clock", agent.Now(), 7*wt.Step)
	game.Time.SetTimeScale(1.0 / 3)
	game.Update()
	wt.Equal(t, "the clock in slow motion", agent.Now(), 8*wt.Step)
}

func TestEventsKeepTheirOrderAcrossTypes(t *testing.T) {
	w := newTraced(t)
	hit, call := ai.NewEvent[int]("hit"), ai.NewEvent[string]("call")
	agent := w.Spawn(ai.MustCompile("listen", ai.Instant("Listen", func(c *ai.Context) {
		for _, event := range c.Events() {
			w.Add("%s", event.Name)
		}
	})), nowhere)
	for _, event := range []ai.Event{hit.With(1), call.With("help"), hit.With(2), {Name: "bell"}} {
		wt.Equal(t, "the error", w.Send(event, donburi.Entity(agent.Entity())), nil)
	}
	w.Run(2)
	w.Expect(t, "hit, call, hit, bell")
}

func TestCachedArchetypeFollowsTheEntity(t *testing.T) {
	w := newTraced(t)
	agent := w.Spawn(ai.MustCompile("count", components.Check("Rich", purse, func(_ *ai.Context, n *int) bool { return *n > 0 })), nowhere)
	for i, change := range []func(*donburi.Entry){
		func(*donburi.Entry) {},
		func(e *donburi.Entry) { donburi.Add(e, purse, new(5)) },
		func(e *donburi.Entry) { purse.Set(e, new(0)) },
		func(e *donburi.Entry) { e.AddComponent(marked); purse.SetValue(e, 1) },
		func(e *donburi.Entry) { e.RemoveComponent(purse) },
	} {
		change(w.Entry(agent.Entity()))
		w.Run(1)
		wt.Equal(t, fmt.Sprint("the status after change ", i), agent.Status(), ai.Result(i%2 == 1))
	}
}

func TestSleeperNoticesWhatIsDoneToItsBehaviour(t *testing.T) {
	w := newTraced(t)
	g := ai.MustCompile("sleep", ai.Passive[ai.Node](w.Action("Z")))
	swapped, stripped := w.Spawn(g, nowhere), w.Spawn(g, nowhere)
	w.Run(5)
	wt.Equal(t, "sleeping", swapped.Asleep() && stripped.Asleep(), true)
	w.Take()
	w.behaviour(swapped.Entity()).Graph = w.graph("A")
	w.Entry(stripped.Entity()).RemoveComponent(components.Behaviour)
	w.Run(1)
	w.Expect(t, "stop Z, stop Z, start A, A")
}
