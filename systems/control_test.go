package systems_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAgentsMadeBeforeTheSystemAreFound(t *testing.T) {
	w, world := newTraced(t), donburi.NewWorld()
	for _, name := range []string{"A", "B"} {
		components.Behaviour.Get(world.Entry(world.Create(components.Behaviour))).Graph = w.graph(name)
	}
	systems.NewBehaviours(world, systems.Options{}).Update(wt.Step)
	w.Expect(t, "start A, A, start B, B")
}

func TestEachOrderOnAnEntity(t *testing.T) {
	w := newTraced(t)
	a, b, slot := w.graph("A"), w.graph("B"), ai.MustCompile("slot", ai.Named("job", bt.Slot("job")))
	agent, coins := w.Spawn(nil, nowhere), ai.NewKey[int]("coins")
	coins.Set(agent, 3)
	for _, step := range []struct {
		order  func()
		calls  string
		status ai.Status
		graph  *ai.Graph
	}{
		{func() {}, "", ai.None, nil},
		{func() { agent.Swap(a) }, "start A, A", ai.Running, a},
		{func() { agent.Push(b) }, "pause A, start B, B", ai.Running, a},
		{agent.Pause, "pause B", ai.Paused, a},
		{agent.Unpause, "unpause B, B", ai.Running, a},
		{agent.Pop, "stop B, unpause A, A", ai.Running, a},
		{agent.Stop, "stop A", ai.None, a},
		{agent.Start, "start A, A", ai.Running, a},
		{func() { agent.Swap(slot) }, "stop A", ai.Failure, slot},
		{func() { agent.Fill("job", a) }, "start A, A", ai.Running, slot},
		{func() { agent.Fill("job", b) }, "stop A, start B, B", ai.Running, slot},
		{func() { _ = agent.End("job", ai.Success) }, "stop B", ai.Success, slot},
		{func() { agent.Swap(nil) }, "", ai.None, nil},
	} {
		step.order()
		w.Run(1)
		w.Expect(t, step.calls)
		wt.Equal(t, "the component's status", w.behaviour(agent.Entity()).Status(), step.status)
		wt.Equal(t, "the component's graph", w.behaviour(agent.Entity()).Graph, step.graph)
		wt.Equal(t, "the key", coins.Get(agent), 3)
	}
}

func TestSwapFromInsideAnAction(t *testing.T) {
	w := newTraced(t)
	other := w.running("A")[0]
	w.Spawn(w.graph("B", func(c *ai.Context) {
		wt.Equal(t, "the errors", errors.Join(w.Swap(donburi.Entity(c.Entity()), w.graph("C")), w.Swap(donburi.Entity(other.Entity()), w.graph("D"))), nil)
		w.Add("asked")
	}), nowhere)
	w.Run(2)
	w.Expect(t, "A, start B, B, stop A, asked, stop B, start D, D, start C, C")
}

func TestErrorsNameTheRemedy(t *testing.T) {
	w := wt.New(t, systems.Options{Library: wt.Library(t, wt.Files("guard.yaml", "format: 1\nroot: {received: bell}"))})
	agent, rock, gone := w.Spawn(nil, nowhere), donburi.Entity(w.Thing(nowhere)), donburi.Entity(w.Thing(nowhere))
	w.ECS.Remove(gone)
	e := donburi.Entity(agent.Entity())
	wt.Equal(t, "the error of a good swap", w.SwapID(e, "guard"), nil)
	for says, err := range map[string]error{
		"list components.Behaviour": w.Swap(rock, nil), "guard": w.SwapID(e, "gaurd"), "set Library": newTraced(t).SwapID(e, "guard"),
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("the error is %v; want %q in it", err, says)
		}
	}
	wt.Equal(t, "whether Send tells of the dead", errors.Is(w.Send(ai.Event{Name: "bell"}, gone, rock, e), systems.ErrGone), true)
	w.Finish(agent, ai.Success, 1)
}

func TestBroadcastWaitsForTheNextUpdateAndForThePaused(t *testing.T) {
	w := newTraced(t)
	bell := ai.Event{Name: "bell"}
	listen := ai.MustCompile("listen", bt.If(ai.Received("bell"), ai.Instant("Hear", func(c *ai.Context) { w.Add("%d", c.Agent().Serial()) })))
	w.Once(ai.Instant("Ring", func(*ai.Context) { wt.Equal(t, "the error", w.Broadcast(bell), nil) }), nowhere)
	paused := w.Spawn(listen, nowhere)
	paused.Pause()
	w.behaviour(w.Thing(nowhere, components.Behaviour)).Graph = listen
	w.Run(1)
	w.Expect(t, "")
	w.Run(3)
	paused.Unpause()
	w.Run(3)
	w.Expect(t, "3, 2")
}

func TestEachSchedule(t *testing.T) {
	w := newTraced(t)
	agent := w.Spawn(ai.MustCompile("tell", ai.Instant("Tell", func(c *ai.Context) { w.Add("%v", c.Delta()) })), nowhere)
	frames := func(n int) {
		for range n {
			w.Update(wt.Step)
			w.Add("|")
			w.LateUpdate(wt.Step)
		}
	}
	frames(2)
	w.Expect(t, "100ms, |, 100ms, |")
	agent.SetSchedule(ai.Schedule{Phase: ai.Late})
	frames(2)
	w.Expect(t, "|, 100ms, |, 100ms")
	agent.SetSchedule(ai.Schedule{Phase: ai.Manual})
	frames(2)
	agent.Update(7 * wt.Step)
	w.Expect(t, "|, |, 700ms")
	agent.SetSchedule(ai.Schedule{Every: 3 * wt.Step})
	frames(3)
	w.Take()
	frames(12)
	wt.Equal(t, "the ticks at an interval", strings.Join(strings.FieldsFunc(w.Take(), func(r rune) bool { return strings.ContainsRune("|, ", r) }), " "), "300ms 300ms 300ms 300ms")
}

func TestIntentLastsBetweenTicksAndIsClearedByOrders(t *testing.T) {
	idle := ai.MustCompile("idle", bt.Idle())
	for name, order := range map[string]func(*ai.Instance){
		"pause": (*ai.Instance).Pause, "stop": (*ai.Instance).Stop, "swap": func(a *ai.Instance) { a.Swap(idle) },
		"push": func(a *ai.Instance) { a.Push(idle) }, "finish": func(a *ai.Instance) { a.Finish(ai.Success) },
	} {
		w := newTraced(t)
		agent := w.Once(components.MoveTo(wt.V(999, 0)), nowhere, components.Movement)
		agent.SetSchedule(ai.Schedule{Phase: ai.Manual})
		agent.Update(wt.Step)
		w.Run(3)
		order(agent)
		w.Run(3)
		wt.Equal(t, "the position after "+name, w.At(agent.Entity()), wt.V(30, 0))
	}
}

func TestFaultStopsOneAgent(t *testing.T) {
	w := &traced{}
	w.World = wt.New(t, systems.Options{OnFault: func(f *ai.Fault) { w.Add("fault in %s", f.Path) }})
	w.Spawn(w.graph("A", func(*ai.Context) { panic("oops") }), nowhere)
	w.Spawn(w.graph("B"), nowhere)
	w.Run(2)
	w.Expect(t, "start A, A, stop A, fault in A/A, start B, B, B")
}
