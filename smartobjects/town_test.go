package smartobjects_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	forever   = ai.MustCompile("forever", bt.Idle())
	twoTicks  = ai.MustCompile("two-ticks", bt.WaitTicks(1))
	chosen    = ai.NewKey[ai.Entity]("chosen")
	alarm     = ai.NewKey[bool]("alarm")
	alarmed   = ai.Equals(alarm, ai.Const(true))
	eat       = so.RequestAction{Need: "hunger", Into: chosen}
	waitToEat = so.RequestAction{Need: "hunger", Into: chosen, Queue: ai.Const(1000 * wt.Step)}
	origin    ai.Vec2
)

// town is a world whose objects record their hooks, as "init 1" for the first agent.
type town struct {
	*wt.World
	wt.Trace
	t testing.TB
}

func newTown(t testing.TB, options systems.Options) *town {
	return &town{World: wt.New(t, options), t: t}
}

func (w *town) offer(need string, amount float64, behaviour *ai.Graph) so.Offer {
	hook := func(name string) func(*ai.Context, so.Request) {
		return func(c *ai.Context, r so.Request) {
			wt.Equal(w.t, "InUse in "+name, so.InUse.Get(c), r.Object)
			w.Add("%s %d", name, c.Agent().Serial())
		}
	}
	return so.Offer{Need: need, Amount: amount, Interaction: so.Interaction{
		Behaviour: behaviour, OnInitialize: hook("init"), OnRelease: hook("release"), OnPause: hook("pause"), OnUnpause: hook("unpause"),
		OnComplete: func(c *ai.Context, _ so.Request, result ai.Status) { w.Add("%v %d", result, c.Agent().Serial()) },
	}}
}

func (w *town) place(at ai.Vec2, data so.ObjectData) ai.Entity {
	e := w.Thing(at, so.Object)
	*w.object(e) = data
	return e
}

func (w *town) food(at ai.Vec2, amount float64, behaviour *ai.Graph, tags ...string) ai.Entity {
	return w.place(at, so.ObjectData{Smart: so.Offers{w.offer("hunger", amount, behaviour)}, Tags: tags})
}

func (w *town) object(e ai.Entity) *so.ObjectData { return so.Object.Get(w.Entry(e)) }

// person makes an agent at the origin that runs root once, with every need at 1.
func (w *town) person(root ai.Node, with ...donburi.IComponentType) *ai.Instance {
	agent := w.Once(root, origin, append(with, components.Needs)...)
	*w.needs(agent) = components.NewNeeds(components.Need{Name: "hunger", Level: 1}, components.Need{Name: "fun", Level: 1})
	return agent
}

func (w *town) needs(agent *ai.Instance) *components.NeedsData {
	return components.Needs.Get(w.Entry(agent.Entity()))
}

func (w *town) expectFailure(agent *ai.Instance, why so.Reason) {
	w.t.Helper()
	wt.Equal(w.t, "the status", agent.Status(), ai.Failure)
	wt.Equal(w.t, "the reason", so.LastFailure(agent), why)
}

// expectClaims checks the claims in order of arrival, written as agents'
// serials with a "?" for a waiter: "1 2? 3?".
func (w *town) expectClaims(want string) {
	w.t.Helper()
	w.audit()
	got := ""
	for _, claim := range w.Claims() {
		if got += fmt.Sprint(" ", w.Find(claim.Agent).Serial()); claim.Queued {
			got += "?"
		}
	}
	wt.Equal(w.t, "the list of claims", got, map[bool]string{true: " " + want}[want != ""])
}

// audit checks that the claims are exactly those of the live requests, and that no slot has two.
func (w *town) audit() {
	w.t.Helper()
	var requested []so.Claim
	for agent := range w.Agents() {
		for _, request := range so.Requests(agent) {
			requested = append(requested, request.Claim)
		}
	}
	claims, held := w.Claims(), map[so.Claim]bool{}
	for _, list := range [][]so.Claim{claims, requested} {
		slices.SortFunc(list, func(a, b so.Claim) int {
			return cmp.Or(cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.Object, b.Object), cmp.Compare(a.Slot, b.Slot), cmp.Compare(ai.Result(a.Queued), ai.Result(b.Queued)))
		})
	}
	if !slices.Equal(claims, requested) {
		w.t.Fatalf("the claims are %v, but the live requests are %v", claims, requested)
	}
	for _, claim := range claims {
		slot, data := so.Claim{Object: claim.Object, Slot: claim.Slot}, w.Entry(claim.Object)
		if claim.Queued || !data.HasComponent(so.Object) {
			continue
		}
		if object := so.Object.Get(data); held[slot] || claim.Slot >= max(1, object.Slots, len(object.Places)) {
			w.t.Fatalf("slot %d is over-full among %v", claim.Slot, claims)
		}
		held[slot] = true
	}
}

// picky is an object with rules of its own.
type picky struct {
	so.Offers
	accepts func(*ai.Context, so.Request) bool
	gives   func(*ai.Context, so.Request) *so.Interaction
}

func (p picky) Accepts(c *ai.Context, r so.Request) bool { return p.accepts == nil || p.accepts(c, r) }

func (p picky) Interaction(c *ai.Context, r so.Request) *so.Interaction {
	if p.gives != nil {
		return p.gives(c, r)
	}
	return p.Offers.Interaction(c, r)
}

func nobody(*ai.Context, so.Request) bool { return false }
