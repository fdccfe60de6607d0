// Package claims records who holds and who waits for the slots of objects. It
// is derived from the agents' requests, and rebuilt from them after a restore.
package claims

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Waiting is the slot of a claim that is in the queue.
const Waiting = -1

// Claim is one request's hold on an object, or its place in the queue.
type Claim struct {
	Agent  ai.Entity
	Ticket uint64 // unique among live claims, and growing with the time of arrival
	Slot   int
	Paused bool // a paused waiter keeps its place, but lets others pass
}

// tally is what most searches ask of an object. It is small, and apart from the
// claims, so that those of a whole world stay in the cache.
type tally struct {
	version uint32 // the half of the object's entity that is not its id
	holders int32
}

// Registry is the claims of one world. The zero Registry is empty.
type Registry struct {
	byID    [][]Claim // each in order of ticket
	tallies []tally   // by id
	tickets tickets

	// Chain is the objects of the requests whose behaviours are being updated now, outermost first.
	Chain []Link
}

// Link is one request in a chain.
type Link struct{ Agent, Object ai.Entity }

func idOf(e ai.Entity) int { return int(e >> 32) }

// Of returns an object's claims. The result is valid until the next change.
func (r *Registry) Of(object ai.Entity) []Claim {
	if id := idOf(object); id < len(r.tallies) && r.tallies[id].version == uint32(object) {
		return r.byID[id]
	}
	return nil
}

// Holders counts the claims on an object's slots.
func (r *Registry) Holders(object ai.Entity) int {
	if id := idOf(object); id < len(r.tallies) && r.tallies[id].version == uint32(object) {
		return int(r.tallies[id].holders)
	}
	return 0
}

// NewTicket returns the ticket for the next Put: one after the latest that is
// live. It depends on the claims alone, so a restore has no counter to keep.
func (r *Registry) NewTicket() uint64 { return r.tickets.latest() + 1 }

// Put adds a claim on a live object, or replaces the one with its ticket.
// Claims on an earlier entity with the object's id are dropped.
func (r *Registry) Put(object ai.Entity, claim Claim) {
	id := idOf(object)
	missing := max(0, id+1-len(r.byID))
	r.byID, r.tallies = append(r.byID, make([][]Claim, missing)...), append(r.tallies, make([]tally, missing)...)
	claims, t := r.byID[id], &r.tallies[id]
	if t.version != uint32(object) {
		for _, stale := range claims {
			r.tickets.remove(stale.Ticket)
		}
		claims, *t = claims[:0], tally{version: uint32(object)}
	}
	if i, found := find(claims, claim.Ticket); found {
		t.holders -= claims[i].slots()
		claims[i] = claim
	} else {
		claims = slices.Insert(claims, i, claim)
		r.tickets.add(claim.Ticket)
	}
	r.byID[id] = claims
	t.holders += claim.slots()
}

// Get returns the claim with a ticket, or nil. The result is valid until the
// next change, and only its Paused may be written.
func (r *Registry) Get(object ai.Entity, ticket uint64) *Claim {
	claims := r.Of(object)
	if i, found := find(claims, ticket); found {
		return &claims[i]
	}
	return nil
}

// Release removes a claim, if it is there.
func (r *Registry) Release(object ai.Entity, ticket uint64) {
	if i, found := find(r.Of(object), ticket); found {
		id := idOf(object)
		r.tallies[id].holders -= r.byID[id][i].slots()
		r.byID[id] = slices.Delete(r.byID[id], i, i+1)
		r.tickets.remove(ticket)
	}
}

func find(claims []Claim, ticket uint64) (int, bool) {
	return slices.BinarySearchFunc(claims, ticket, func(c Claim, ticket uint64) int { return cmp.Compare(c.Ticket, ticket) })
}

// Clear removes every claim.
func (r *Registry) Clear() {
	for i := range r.byID {
		r.byID[i], r.tallies[i].holders = r.byID[i][:0], 0
	}
	r.tickets = tickets{list: r.tickets.list[:0]}
}

// All yields every claim with its object.
func (r *Registry) All() iter.Seq2[ai.Entity, Claim] {
	return func(yield func(ai.Entity, Claim) bool) {
		for id, claims := range r.byID {
			for _, claim := range claims {
				if !yield(ai.Entity(id)<<32|ai.Entity(r.tallies[id].version), claim) {
					return
				}
			}
		}
	}
}

// HasRoom reports whether one of an object's slots is free, and not promised to
// a waiter who comes before a ticket.
func (r *Registry) HasRoom(object ai.Entity, slots int, ticket uint64) bool {
	free := slots - r.Holders(object)
	return free > 0 && free > Ahead(r.Of(object), ticket)
}

// Ahead counts the waiters who come before a ticket.
func Ahead(claims []Claim, ticket uint64) (waiters int) {
	for _, claim := range claims {
		if claim.waitsBefore(ticket) {
			waiters++
		}
	}
	return waiters
}

// slots is how many the claim holds.
func (c Claim) slots() int32 {
	if c.Slot == Waiting {
		return 0
	}
	return 1
}

func (c Claim) waitsBefore(ticket uint64) bool {
	return c.Slot == Waiting && c.Ticket < ticket && !c.Paused
}

// Holder returns the claim on a slot, or nil.
func Holder(claims []Claim, slot int) *Claim {
	if i := slices.IndexFunc(claims, func(c Claim) bool { return c.Slot == slot }); i >= 0 {
		return &claims[i]
	}
	return nil
}
