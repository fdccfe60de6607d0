package smartobjects_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestSuccessCoversOnceBeforeOnComplete(t *testing.T) {
	for name, root := range map[string]ai.Node{
		"alone":   eat,
		"tree":    bt.Sequence(bt.Succeed(), eat),
		"machine": fsm.Machine(fsm.State("eat", eat, fsm.Finish(ai.Success).Status(fsm.Success))),
		"utility": utility.System(utility.Option(components.NeedLevel("hunger"), eat).Final()),
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			offer := w.offer("hunger", 0.25, twoTicks)
			offer.OnComplete = func(c *ai.Context, _ so.Request, result ai.Status) {
				w.Add("%v at %v", result, so.AgentOf(c).Level("hunger"))
			}
			w.place(origin, so.ObjectData{Smart: so.Offers{offer}})
			agent := w.person(root)
			w.Run(1)
			w.Expect(t, "init 1")
			w.expectClaims("1")
			w.Run(5)
			w.Expect(t, "success at 0.75, release 1")
			w.expectClaims("")
			wt.Equal(t, "the status", agent.Status(), ai.Success)
			wt.Equal(t, "hunger", w.needs(agent).Level("hunger"), 0.75)
			wt.Equal(t, "InUse afterwards", so.InUse.Get(agent), 0)
		})
	}
}

func TestFailureCoversNothing(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, ai.MustCompile("spill", bt.Fail()))
	agent := w.person(eat)
	w.Run(1)
	w.Expect(t, "init 1, failure 1, release 1")
	w.expectFailure(agent, so.UseFailed)
	wt.Equal(t, "hunger", w.needs(agent).Level("hunger"), 1)
}

func TestOneObjectGivesAnInteractionForEachNeed(t *testing.T) {
	w := newTown(t, systems.Options{})
	say := func(text string) *ai.Graph {
		return ai.MustCompile(text, ai.Instant(text, func(*ai.Context) { w.Add("%s", text) }))
	}
	w.place(origin, so.ObjectData{Smart: so.Offers{
		{Need: "hunger", Amount: 1, Interaction: so.Interaction{Behaviour: say("eat"), Covers: []so.Cover{{Need: "hunger", Amount: 0.5}, {Need: "fun", Amount: 0.25}}}},
		{Need: "fun", Amount: 0.5, Interaction: so.Interaction{Behaviour: say("juggle")}},
	}})
	agent := w.person(bt.Sequence(so.RequestAction{Need: "fun"}, eat))
	w.Run(1)
	w.Expect(t, "juggle, eat")
	wt.Equal(t, "hunger", w.needs(agent).Level("hunger"), 0.5)
	wt.Equal(t, "fun", w.needs(agent).Level("fun"), 0.25)
}

type vegan struct{ hunger float64 }

func (v *vegan) Level(string) float64                    { return v.hunger }
func (v *vegan) Cover(_ string, amount float64)          { v.hunger -= amount }
func (*vegan) Tags(string) (required, excluded []string) { return []string{"vegan"}, nil }

func TestAgentWithNeedsOfItsOwn(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, nil)
	w.food(origin, 0.25, nil, "vegan")
	own, agent := &vegan{1}, w.person(utility.System(utility.Option(components.NeedLevel("hunger"), eat)).Threshold(0.6), so.Agent)
	so.Agent.Get(w.Entry(agent.Entity())).Smart = own
	w.Run(9)
	wt.Equal(t, "its own hunger", own.hunger, 0.5)
	wt.Equal(t, "the stock component's hunger", w.needs(agent).Level("hunger"), 1)
}

func TestPausedAndKeptRequestsHoldTheirClaims(t *testing.T) {
	kept := func(how bt.Interruption) ai.Node {
		return bt.Priority(bt.When(alarmed, bt.Idle()), bt.Otherwise(bt.Keep(eat).Interrupt(how)))
	}
	raise, lower := func(a *ai.Instance) { alarm.Set(a, true) }, func(a *ai.Instance) { alarm.Set(a, false) }
	const away, back = "pause Chew, pause 1", "unpause 1, unpause Chew, Chew"
	for name, test := range map[string]struct {
		root          ai.Node
		leave, resume func(*ai.Instance)
		away, back    string
	}{
		"pause":         {eat, (*ai.Instance).Pause, (*ai.Instance).Unpause, away, back},
		"push":          {eat, func(a *ai.Instance) { a.Push(forever) }, (*ai.Instance).Pop, away, back},
		"keep":          {kept(bt.PauseChild), raise, lower, away, back},
		"keep silently": {kept(bt.LeaveChild), raise, lower, "", "Chew"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			w.food(origin, 1, ai.MustCompile("chew", w.Action("Chew")))
			agent := w.person(test.root)
			w.Run(1)
			w.Expect(t, "init 1, start Chew, Chew")
			test.leave(agent)
			rival := w.person(eat)
			w.Run(3)
			w.Expect(t, test.away)
			w.expectFailure(rival, so.AllBusy)
			test.resume(agent)
			w.Run(1)
			w.Expect(t, test.back)
			test.leave(agent)
			w.Run(1)
			w.Take()
			agent.Stop()
			w.Expect(t, "stop Chew, release 1")
			w.expectClaims("")
		})
	}
}

func TestWhatAnInteractionKeptEndsWithTheRequest(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, ai.MustCompile("chew", bt.Keep(w.Action("Chew")).Interrupt(bt.LeaveChild)))
	w.person(bt.Selector(bt.Timeout(wt.Step, eat), bt.Idle()))
	w.Run(3)
	w.Expect(t, "init 1, start Chew, Chew, stop Chew, release 1")
}

func TestLinkedObjects(t *testing.T) {
	w := newTown(t, systems.Options{})
	var agent *ai.Instance
	names := map[ai.Entity]string{}
	note := ai.Instant("Note", func(c *ai.Context) { w.Add("%s of %d", names[so.InUse.Get(c)], len(so.Requests(agent))) })
	link := func(name string, at ai.Vec2, need string, do ai.Node) {
		names[w.place(at, so.ObjectData{Smart: so.Offers{{Need: need, Amount: 0.5, Interaction: so.Interaction{Behaviour: ai.MustCompile(name, do)}}}})] = name
	}
	link("larder", wt.V(50, 0), "hunger", bt.Sequence(note, so.RequestAction{Need: "cook"}, note, so.RequestAction{Need: "sit"}))
	link("stove", wt.V(50, 50), "cook", note)
	link("seat", wt.V(0, 50), "sit", note)
	agent = w.person(eat, components.Movement)
	w.Finish(agent, ai.Success, 30)
	w.Expect(t, "larder of 1, stove of 2, larder of 1, seat of 2")
	wt.Equal(t, "hunger", w.needs(agent).Level("hunger"), 0.5)
	wt.Equal(t, "the last place", w.At(agent.Entity()).Dist(wt.V(0, 50)) < 3, true)
	w.expectClaims("")
}

func TestCycleOfLinksFailsInsteadOfRecursing(t *testing.T) {
	w := newTown(t, systems.Options{})
	again := ai.MustCompile("again", waitToEat)
	for range 3 {
		w.object(w.food(origin, 1, again)).Slots = 9
	}
	agent := w.person(eat)
	w.Run(1)
	w.Expect(t, "init 1, init 1, init 1, failure 1, release 1, failure 1, release 1, failure 1, release 1")
	w.expectFailure(agent, so.UseFailed)
	w.expectClaims("")
}

func TestRemovingOneLinkEndsTheChain(t *testing.T) {
	for removed, why := range []so.Reason{so.ObjectGone, so.UseFailed} {
		w := newTown(t, systems.Options{})
		links := []ai.Entity{
			w.food(origin, 1, ai.MustCompile("meal", so.RequestAction{Need: "sit"})),
			w.place(origin, so.ObjectData{Smart: so.Offers{w.offer("sit", 1, forever)}}),
		}
		agent := w.person(eat)
		w.Run(1)
		w.expectClaims("1 1")
		w.Remove(links[removed])
		w.Run(1)
		w.expectFailure(agent, why)
		w.expectClaims("")
	}
}

func TestStopHookOfAnInterruptedBehaviourReadsItsOwnObject(t *testing.T) {
	w := newTown(t, systems.Options{})
	tidy := ai.MustCompile("tidy", ai.Action[struct{}]{
		Update: func(*ai.Context, *struct{}) ai.Status { return ai.Running },
		Stop:   func(c *ai.Context, _ *struct{}, _ ai.Outcome) { w.Add("%d", so.InUse.Get(c)) },
	})
	data := so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 1, Interaction: so.Interaction{Behaviour: tidy}}}}
	first, second := w.place(origin, data), w.place(origin, data)
	w.person(bt.Timeout(wt.Step, bt.Parallel(eat, eat)))
	w.Run(2)
	w.Expect(t, fmt.Sprintf("%d, %d", first, second))
}

func TestInteractionMayUseItsObjectUp(t *testing.T) {
	for name, consume := range map[string]func(*town, *ai.Context){
		"deferred": func(_ *town, c *ai.Context) { c.Despawn(so.InUse.Get(c)) },
		"at once":  func(w *town, c *ai.Context) { w.Remove(so.InUse.Get(c)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			w.food(origin, 0.5, ai.MustCompile("gulp", bt.Sequence(bt.WaitTicks(1), ai.Instant("Gulp", func(c *ai.Context) { consume(w, c) }))))
			eater, waiter := w.person(eat), w.person(waitToEat)
			w.Run(2)
			w.Expect(t, "init 1, success 1, release 1")
			wt.Equal(t, "hunger", w.needs(eater).Level("hunger"), 0.5)
			w.expectFailure(waiter, so.ObjectGone)
			w.expectClaims("")
		})
	}
}
