package smartobjects_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// meddler makes objects that call back from every place where a game's code
// runs, and pairs each OnInitialize with its OnRelease.
type meddler struct {
	t      testing.TB
	meddle func(place string, c *ai.Context, object ai.Entity)
	open   map[so.Claim]int
	opened int
}

func (m *meddler) object(need string, then ai.Node) so.ISmartObject {
	hook := func(place string, change int) func(*ai.Context, so.Request) {
		return func(c *ai.Context, r so.Request) {
			claim := so.Claim{Object: r.Object, Agent: c.Entity(), Slot: r.Slot}
			if want := map[bool]int{false: 1}[change == 1]; m.open[claim] != want {
				m.t.Errorf("%s was called with %d earlier OnInitialize open; want %d", place, m.open[claim], want)
			}
			if m.open[claim] += change; m.open[claim] == 0 {
				delete(m.open, claim)
			}
			m.opened += max(0, change)
			m.meddle(place, c, r.Object)
		}
	}
	use := ai.Action[struct{}]{
		Update: func(c *ai.Context, _ *struct{}) ai.Status {
			m.meddle("Update", c, so.InUse.Get(c))
			return ai.Running
		},
		Stop: func(c *ai.Context, _ *struct{}, _ ai.Outcome) { m.meddle("Stop", c, so.InUse.Get(c)) },
	}
	interaction := &so.Interaction{
		Behaviour:    ai.MustCompile(need, bt.Parallel(use, then).Successes(1).Failures(1)),
		OnInitialize: hook("OnInitialize", 1), OnRelease: hook("OnRelease", -1), OnPause: hook("OnPause", 0), OnUnpause: hook("OnUnpause", 0),
		OnComplete: func(c *ai.Context, r so.Request, _ ai.Status) { hook("OnComplete", 0)(c, r) },
	}
	return picky{
		Offers:  so.Offers{{Need: need, Amount: 0.5, Effects: []ai.Effect{ai.Effect(need + " += 1")}}},
		accepts: func(c *ai.Context, r so.Request) bool { m.meddle("Accepts", c, r.Object); return true },
		gives: func(c *ai.Context, r so.Request) *so.Interaction {
			m.meddle("Interaction", c, r.Object)
			return interaction
		},
	}
}

var mischief = []struct {
	name string
	do   func(w *town, c *ai.Context, object ai.Entity)
}{
	{"panics", func(*town, *ai.Context, ai.Entity) { panic("mischief") }},
	{"removes the object", func(w *town, _ *ai.Context, object ai.Entity) { w.Remove(object) }},
	{"removes the agent", func(w *town, c *ai.Context, _ ai.Entity) { w.Remove(c.Entity()) }},
	{"despawns both", func(_ *town, c *ai.Context, object ai.Entity) { c.Despawn(object); c.Despawn(c.Entity()) }},
	{"stops the agent", func(_ *town, c *ai.Context, _ ai.Entity) { c.Agent().Stop() }},
}

func townForMischief(t testing.TB, faults *int) *town {
	return newTown(t, systems.Options{OnFault: func(fault *ai.Fault) {
		if *faults++; fault.Value != "mischief" {
			t.Errorf("fault: %v", fault)
		}
	}})
}

func TestMischiefInAnyHookLeaksNothing(t *testing.T) {
	for _, place := range []string{"Accepts", "Interaction", "OnInitialize", "Update", "OnPause", "OnUnpause", "Stop", "OnComplete", "OnRelease"} {
		for _, mischief := range mischief {
			for culprit := range uint64(2) { // the first gets a slot at once, the second through the queue
				t.Run(fmt.Sprint(place, " ", mischief.name, " for ", culprit+1), func(t *testing.T) {
					faults, done := 0, false
					w := townForMischief(t, &faults)
					m := &meddler{t: t, open: map[so.Claim]int{}, meddle: func(here string, c *ai.Context, object ai.Entity) {
						if here == place && c.Agent().Serial() == culprit+1 && !done {
							done = true
							mischief.do(w, c, object)
						}
					}}
					stall := w.place(origin, so.ObjectData{Smart: m.object("hunger", bt.WaitTicks(2))})
					agents := []*ai.Instance{w.person(waitToEat), w.person(waitToEat), w.person(waitToEat)}
					for range 12 {
						w.Run(1)
						for _, agent := range agents {
							agent.Pause()
							agent.Unpause()
						}
						w.audit()
					}
					w.expectClaims("")
					wt.Equal(t, "whether the hook ran", done, true)
					wt.Equal(t, "the number of OnInitialize left open", len(m.open), 0)
					wt.Equal(t, "whether there was one fault", faults == 1, mischief.name == "panics")
					wt.Equal(t, "whether the last in line was served", agents[2].Status() == ai.Success, w.Exists(stall))
				})
			}
		}
	}
}

func TestNoClaimLeaksUnderRandomOrders(t *testing.T) {
	queue := ai.Const(8 * wt.Step)
	sit, meal := so.RequestAction{Need: "sit", Queue: queue}, so.RequestAction{Need: "hunger", Queue: queue, Pick: so.Random}
	coin := ai.Check("Coin", func(c *ai.Context) bool { return c.Rand().IntN(6) == 0 })
	wants := func(need string) ai.Node {
		count := ai.NewKey[int](need)
		planner := goap.Planner(goap.Goal("sated", ai.Requirement(need+" >= 2")).Offered()).Facts(goap.Kept(count)).Budget(2).Retry(2 * wt.Step)
		return bt.Sequence(planner, ai.Instant("Forget", func(c *ai.Context) { count.Set(c, 0) }))
	}
	graphs := []*ai.Graph{
		ai.MustCompile("plan", wants("hunger")),
		ai.MustCompile("plans", bt.Parallel(wants("hunger"), wants("sit"))),
		ai.MustCompile("kept-plan", bt.Priority(bt.When(coin, wants("sit")), bt.Otherwise(bt.Keep(wants("hunger"))))),
		ai.MustCompile("eat", eat),
		ai.MustCompile("queue", meal),
		ai.MustCompile("both", bt.Parallel(meal, sit)),
		ai.MustCompile("fickle", bt.Priority(bt.When(coin, sit), bt.Otherwise(meal))),
		ai.MustCompile("kept", bt.Priority(bt.When(coin, sit), bt.Otherwise(bt.Keep(meal)))),
		ai.MustCompile("slot", bt.Selector(bt.Slot("job"), sit)),
	}
	opened, queued, planned := 0, 0, 0
	for seed := range uint64(60) {
		random, faults := rand.New(rand.NewPCG(seed, 0)), 0
		w := townForMischief(t, &faults)
		m := &meddler{t: t, open: map[so.Claim]int{}, meddle: func(_ string, c *ai.Context, object ai.Entity) {
			if seed%2 == 1 && random.IntN(60) == 0 {
				mischief[random.IntN(len(mischief))].do(w, c, object)
			}
		}}
		kinds := []so.ISmartObject{m.object("hunger", bt.WaitTicks(3)), m.object("hunger", sit), m.object("sit", bt.WaitTicks(2)), m.object("sit", meal)}
		kinds = append(kinds, m.object("hunger", wants("sit")))
		somewhere := func() ai.Vec2 { return wt.V(40*random.Float64(), 40*random.Float64()) }
		var agents [8]*ai.Instance
		var objects [4]ai.Entity
		for range 300 {
			agent, object, g := &agents[random.IntN(len(agents))], &objects[random.IntN(len(objects))], graphs[random.IntN(len(graphs))]
			if *agent == nil || !w.Exists((*agent).Entity()) {
				*agent = w.Spawn(g, somewhere(), components.Movement)
			}
			if !w.Exists(*object) {
				*object = w.place(somewhere(), so.ObjectData{Smart: kinds[random.IntN(len(kinds))], Slots: random.IntN(3)})
			}
			a := *agent
			orders := []func(){
				func() { w.Remove(a.Entity()) }, func() { w.Remove(*object) }, func() { w.object(*object).Disabled = random.IntN(3) == 0 },
				func() { a.Swap(g) }, func() { a.Push(g) }, func() { a.Fill("job", g) }, a.Pop, a.Pause, a.Unpause, a.Unpause, a.Restart,
			}
			if i := random.IntN(2 * len(orders)); i < len(orders) {
				orders[i]()
			}
			w.audit()
			w.Run(1)
			w.audit()
			if plan, _ := goap.PlanOf(a); len(plan.Steps) > 0 && len(so.Requests(a)) > 0 {
				planned++
			}
			holders := 0
			for _, claim := range w.Claims() {
				if claim.Queued {
					queued++
				} else if holders++; m.open[claim] != 1 {
					t.Fatalf("seed %d: %v has no OnInitialize", seed, claim)
				}
			}
			if holders != len(m.open) || t.Failed() {
				t.Fatalf("seed %d: the claims are %v, and OnInitialize is open for %v", seed, w.Claims(), m.open)
			}
		}
		for agent := range w.Agents() {
			w.Remove(agent.Entity())
		}
		w.expectClaims("")
		wt.Equal(t, "the number of OnInitialize left open", len(m.open), 0)
		opened += m.opened
	}
	if opened < 5000 || queued < 5000 || planned < 500 {
		t.Errorf("only %d interactions, %d ticks in a queue and %d in an offered step were tried", opened, queued, planned)
	}
}

func TestOnReleaseMayRemoveAnAgentWithPushedGraphsAsItsObjectGoes(t *testing.T) {
	sit := so.RequestAction{Need: "sit"}
	for name, root := range map[string]ai.Node{"alone": sit, "within another": bt.Parallel(eat, so.RequestAction{Need: "fun"})} {
		for _, pushed := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", in the pushed graph: ", pushed), func(t *testing.T) {
				w := newTown(t, systems.Options{})
				w.food(origin, 1, ai.MustCompile("meal", sit))
				w.place(origin, so.ObjectData{Smart: so.Offers{w.offer("fun", 1, forever)}})
				trap := so.Interaction{Behaviour: forever, OnRelease: func(c *ai.Context, _ so.Request) { w.Remove(c.Entity()) }}
				seat := w.place(origin, so.ObjectData{Smart: so.Offers{{Need: "sit", Amount: 1, Interaction: trap}}})
				graphs := []*ai.Graph{ai.MustCompile("diner", root), forever}
				if pushed {
					slices.Reverse(graphs)
				}
				agent := w.Spawn(graphs[0], origin)
				w.Run(1)
				agent.Push(graphs[1])
				w.Run(1)
				w.Remove(seat)
				wt.Equal(t, "whether the agent exists", w.Exists(agent.Entity()), false)
				w.expectClaims("")
			})
		}
	}
}
