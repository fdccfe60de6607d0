package smartobjects_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestSlotIsFreedHoweverTheRequestEnds(t *testing.T) {
	crash := ai.NewKey[bool]("crash")
	crasher := ai.Check("Crash", func(c *ai.Context) bool {
		if crash.Get(c) {
			panic("crash")
		}
		return false
	})
	root := bt.Priority(bt.When(ai.Or(crasher, alarmed), bt.Idle()), bt.Otherwise(ai.Named("meal", waitToEat)))
	for name, end := range map[string]func(*town, *ai.Instance){
		"interrupt":        func(_ *town, a *ai.Instance) { alarm.Set(a, true) },
		"swap":             func(_ *town, a *ai.Instance) { a.Swap(forever) },
		"stop":             func(_ *town, a *ai.Instance) { a.Stop() },
		"finish":           func(_ *town, a *ai.Instance) { a.Finish(ai.Success) },
		"end from outside": func(_ *town, a *ai.Instance) { _ = a.End("meal", ai.Failure) },
		"despawn":          func(w *town, a *ai.Instance) { w.Remove(a.Entity()) },
		"lose Behaviour":   func(w *town, a *ai.Instance) { w.Entry(a.Entity()).RemoveComponent(components.Behaviour) },
		"overwrite its own": func(w *town, a *ai.Instance) {
			components.Behaviour.Set(w.Entry(a.Entity()), &components.BehaviourData{})
		},
		"panic": func(_ *town, a *ai.Instance) { crash.Set(a, true) },
	} {
		for stage, calls := range map[string]string{"queueing": "", "walking": "release 1", "using": "stop Chew, release 1"} {
			t.Run(name+" while "+stage, func(t *testing.T) {
				w := newTown(t, systems.Options{OnFault: func(f *ai.Fault) { wt.Equal(t, "the fault", f.Value, any("crash")) }})
				w.food(origin, 1, ai.MustCompile("chew", w.Action("Chew")))
				agent, holder := w.walker(root, wt.V(map[bool]float64{false: 500}[stage == "using"], 0)), w.walker(eat, wt.V(900, 0))
				if stage == "queueing" {
					holder.Update(wt.Step)
				}
				w.Run(2)
				wt.Equal(t, "the number of its requests", len(so.Requests(agent)), 1)
				w.Take()
				end(w, agent)
				w.Run(1)
				w.Expect(t, calls)
				holder.Stop()
				w.expectClaims("")
			})
		}
	}
}

func TestStrongerNeedOnTheWayHandsTheSlotToTheQueue(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(wt.V(300, 0), 1, forever)
	torn := w.walker(utility.System(
		utility.Option(ai.Number(0.5), eat),
		utility.Option(components.NeedLevel("rest"), bt.Idle()),
	), origin)
	w.needs(torn).Set(components.Need{Name: "rest", Rate: 0.5})
	w.walker(waitToEat, origin)
	w.walker(waitToEat, origin)
	w.Run(10)
	w.expectClaims("1 2? 3?")
	w.Run(10)
	w.expectClaims("2 3?")
	w.Expect(t, "init 1, release 1, init 2")
}

func TestObjectGoesAwayWhileClaimedUsedAndQueuedFor(t *testing.T) {
	for name, lose := range map[string]func(*town, ai.Entity){
		"removed":             func(w *town, e ai.Entity) { w.Remove(e) },
		"removed, id reused":  func(w *town, e ai.Entity) { w.Remove(e); w.food(origin, 1, forever) },
		"disabled":            func(w *town, e ai.Entity) { w.object(e).Disabled = true },
		"loses its component": func(w *town, e ai.Entity) { w.Entry(e).RemoveComponent(so.Object) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			stall := w.food(origin, 1, ai.MustCompile("chew", w.Action("Chew")))
			w.object(stall).Slots = 2
			agents := []*ai.Instance{w.walker(eat, origin), w.walker(eat, wt.V(500, 0)), w.walker(waitToEat, origin)}
			w.Run(1)
			w.expectClaims("1 2 3?")
			w.Take()
			lose(w, stall)
			w.Run(1)
			w.Expect(t, "stop Chew, release 1, release 2")
			for _, agent := range agents {
				w.expectFailure(agent, so.ObjectGone)
				wt.Equal(t, "hunger", w.needs(agent).Level("hunger"), 1)
			}
			w.expectClaims("")
		})
	}
}

func TestRemovalReleasesAPausedUserWhileTheObjectCanBeRead(t *testing.T) {
	w := newTown(t, systems.Options{})
	offer := w.offer("hunger", 1, forever)
	offer.OnRelease = func(c *ai.Context, r so.Request) {
		_, exists := components.EntryOf(c, r.Object)
		w.Add("release, readable: %v", exists)
	}
	stall, agent := w.place(origin, so.ObjectData{Smart: so.Offers{offer}}), w.person(eat)
	w.Run(1)
	agent.Pause()
	w.Remove(stall)
	w.expectClaims("")
	agent.Unpause()
	w.Run(1)
	w.Expect(t, "init 1, pause 1, release, readable: true")
	w.expectFailure(agent, so.ObjectGone)
}

func TestAThousandAgentsWantOneSeat(t *testing.T) {
	w := newTown(t, systems.Options{Workers: 4})
	w.food(origin, 1, forever)
	g := ai.MustCompile("eat", eat)
	for range 1000 {
		w.Spawn(g, origin)
	}
	w.Run(1)
	w.Expect(t, "init 1")
	w.expectClaims("1")
	for agent := range w.Agents() {
		if agent.Serial() > 1 {
			w.expectFailure(agent, so.AllBusy)
		}
	}
}

func TestBetterFoodWinsOnlyBeyondInertia(t *testing.T) {
	w := newTown(t, systems.Options{})
	quality := ai.Measure("Quality", func(c *ai.Context) float64 { return w.object(chosen.Get(c)).Smart.Capability("hunger") })
	bread := w.food(wt.V(500, 0), 0.5, forever)
	w.walker(utility.System(
		utility.Option(quality, so.RequestAction{Need: "hunger", Object: chosen}).Over(so.Candidates(eat), chosen),
	), origin)
	w.Run(2)
	w.food(wt.V(0, 500), 0.6, forever)
	w.Run(2)
	wt.Equal(t, "the object, with slightly better food about", w.Claims()[0].Object, bread)
	cake := w.food(wt.V(-500, 0), 0.7, forever)
	w.Run(1)
	wt.Equal(t, "the object, with much better food about", w.Claims()[0].Object, cake)
	w.expectClaims("1")
	w.Expect(t, "init 1, release 1, init 1")
}

func TestBestOffer(t *testing.T) {
	w := newTown(t, systems.Options{})
	best := func(request so.RequestAction, before ...ai.Node) float64 {
		option := utility.Option(so.BestOffer(request), bt.Idle())
		agent := w.person(bt.Parallel(append(before, ai.Named("mind", utility.System(option)))...))
		w.Run(1)
		defer agent.Stop()
		return utility.Scores(agent, "mind")[0].Value
	}
	wt.Equal(t, "the offer of nothing", best(eat), 0)
	w.place(origin, so.ObjectData{Smart: picky{Offers: so.Offers{w.offer("hunger", 1, nil)}, accepts: nobody}})
	w.food(origin, 0.25, forever, "vegan")
	w.food(wt.V(100, 0), 0.75, forever)
	wt.Equal(t, "the best", best(eat), 0.75)
	wt.Equal(t, "the best nearby", best(so.RequestAction{Need: "hunger", Within: ai.Const(50.0)}), 0.25)
	wt.Equal(t, "the best with a tag", best(so.RequestAction{Need: "hunger", Tags: []string{"vegan"}}), 0.25)
	wt.Equal(t, "the best while using it", best(eat, eat), 0.75)
	w.person(eat)
	wt.Equal(t, "the best while another uses it", best(eat), 0.25)
	wt.Equal(t, "the best for one who would queue", best(waitToEat), 0.75)
}
