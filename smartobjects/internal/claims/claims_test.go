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
			if got[claim.Ticket], count = object, count+1; *r.Get(object, claim.Ticket) != (Claim{Ticket: claim.Ticket}) {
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
		if room, ahead := r.HasRoom(object, test.slots, test.ticket), Ahead(line, test.ticket); room != test.room || ahead != test.ahead {
			t.Errorf("%+v: room is %v, with %d ahead", test, room, ahead)
		}
	}
}
