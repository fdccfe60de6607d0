package claims

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func TestRegistryAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	objects := []ai.Entity{1 << 32, 2 << 32, 7 << 32}
	var r Registry
	model := map[uint64]ai.Entity{} // the object of each live ticket
	for range 5000 {
		object, live := &objects[random.IntN(len(objects))], slices.Sorted(maps.Keys(model))
		switch step := random.IntN(40); {
		case step == 0: // a restore, in any order
			r.Clear()
			for _, i := range random.Perm(len(live)) {
				r.Put(model[live[i]], Claim{Ticket: live[i]})
			}
		case step < 18 && len(live) > 0:
			ticket := live[random.IntN(len(live))]
			r.Release(model[ticket], ticket)
			r.Release(model[ticket], ticket)
			delete(model, ticket)
		default:
			ticket := r.NewTicket()
			if want := slices.Max(append(live, 0)) + 1; ticket != want {
				t.Fatalf("the new ticket is %d; want %d", ticket, want)
			}
			if step == 39 { // the id is reused
				maps.DeleteFunc(model, func(_ uint64, e ai.Entity) bool { return e == *object })
				*object++
			}
			r.Put(*object, Claim{Ticket: ticket, Slot: Waiting})
			r.Put(*object, Claim{Ticket: ticket})
			model[ticket] = *object
		}
		got, count := map[uint64]ai.Entity{}, 0
		for object, claim := range r.All() {
			got[claim.Ticket], count = object, count+1
			if found, _ := r.Get(object, claim.Ticket); found != (Claim{Ticket: claim.Ticket}) {
				t.Fatalf("ticket %d was not replaced", claim.Ticket)
			}
		}
		if !maps.Equal(got, model) || count != len(model) {
			t.Fatalf("the claims are %v; want %v", got, model)
		}
	}
}

func TestRoomIsPromisedToEarlierWaiters(t *testing.T) {
	line := []Claim{{Ticket: 1, Slot: Waiting, Paused: true}, {Ticket: 2, Slot: Waiting}, {Ticket: 3, Slot: Waiting}, {Ticket: 4, Slot: 0}}
	var r Registry
	const object = 1 << 32
	r.Put(object, Claim{Ticket: 4, Slot: Waiting})
	r.Put(object, Claim{Ticket: 5, Slot: 1})
	for _, claim := range line {
		r.Put(object, claim)
	}
	r.Release(object, 5)
	for _, test := range []struct {
		slots  int
		ticket uint64
		ahead  int
		room   bool
	}{{1, 2, 0, false}, {2, 2, 0, true}, {2, 3, 1, false}, {3, 3, 1, true}, {3, 9, 2, false}, {4, 9, 2, true}, {5, 9, 2, true}} {
		if room, ahead := r.HasRoom(object, test.slots, test.ticket), r.Ahead(object, test.ticket); room != test.room || ahead != test.ahead {
			t.Errorf("%+v: room is %v, with %d ahead", test, room, ahead)
		}
	}
}

func TestLinesAndSlotsAgreeWithCounting(t *testing.T) {
	const object, other, agents, slots = 1 << 32, 2 << 32, 60, 20
	random := rand.New(rand.NewPCG(5, 6))
	var r Registry
	var model []Claim // in order of ticket
	held := func(slot int) bool { return slices.ContainsFunc(model, func(c Claim) bool { return c.Slot == slot }) }
	for range 3000 {
		agent, slot := ai.Entity(random.IntN(agents))<<32, random.IntN(2*slots)
		if slot >= slots || held(slot) {
			slot = Waiting
		}
		switch i := random.IntN(len(model) + 20); {
		case i >= len(model):
			model = append(model, Claim{Agent: agent, Ticket: r.NewTicket(), Slot: slot})
			r.Put(object, model[len(model)-1])
			r.Put(other, Claim{Agent: agent + 1<<32, Ticket: r.NewTicket(), Slot: Waiting})
		case i%3 == 0:
			r.Release(object, model[i].Ticket)
			model = slices.Delete(model, i, i+1)
		default:
			model[i].Slot, model[i].Paused = slot, random.IntN(4) == 0
			r.Put(object, model[i])
		}
		if got := slices.Collect(r.Of(object)); !slices.Equal(got, model) {
			t.Fatalf("the claims are %v; want %v", got, model)
		}
		ahead := 0
		for _, claim := range model {
			if got := r.Ahead(object, claim.Ticket); got != ahead {
				t.Fatalf("%d are ahead of ticket %d in %v; want %d", got, claim.Ticket, model, ahead)
			}
			if claim.Slot == Waiting && !claim.Paused {
				ahead++
			}
		}
		from := random.IntN(slots)
		free := from
		for held(free) {
			free++
		}
		has := slices.ContainsFunc(model, func(c Claim) bool { return c.Agent == agent })
		if got := r.FreeSlot(object, from); got != free || r.Has(agent, object) != has {
			t.Fatalf("in %v, slot %d is free from %d, and agent %d has a claim: %v; want %d and %v", model, got, from, agent, !has, free, has)
		}
	}
}

func (f *forest) depth(root int32) int {
	if root == 0 {
		return 0
	}
	return 1 + max(f.depth(f.nodes[root].left), f.depth(f.nodes[root].right))
}

func TestALongLineStaysShallow(t *testing.T) {
	const object, waiters = 1 << 32, 8000
	for _, stride := range []uint64{1, 2, 64, 1000} { // other objects take the tickets between
		var r Registry
		for i := range uint64(waiters) {
			r.Put(object, Claim{Agent: ai.Entity(i) << 32, Ticket: 1 + i*stride, Slot: Waiting})
		}
		if depth := r.forest.depth(r.tallyOf(object).root); depth > 45 {
			t.Errorf("with every %dth ticket, a place in line takes up to %d steps to find", stride, depth)
		}
	}
}

func TestChangesAreKnownUntilThereAreTooMany(t *testing.T) {
	var r Registry
	for i := range 3000 {
		r.Put(ai.Entity(i)<<32, Claim{Agent: 1 << 32, Ticket: r.NewTicket()})
	}
	for number := range r.Changes() {
		object, known := r.Changed(number)
		if known && object != ai.Entity(number)<<32 || !known && number >= 2000 {
			t.Fatalf("change %d gives %v, %v", number, object, known)
		}
	}
	before := r.Changes()
	r.Clear()
	if _, known := r.Changed(before); known || r.Changes() == before {
		t.Error("Clear must count as a change to any object")
	}
}
