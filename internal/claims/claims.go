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

// ledger is the claims on one object, in order of ticket.
type ledger struct {
	object ai.Entity
	claims []Claim
}

// Registry is the claims of one world. The zero Registry is empty.
type Registry struct {
	byID    []ledger
	tickets tickets

	// Chain is the objects of the requests whose behaviours are being updated now, outermost first.
	Chain []Link
}

// Link is one request in a chain.
type Link struct{ Agent, Object ai.Entity }

func idOf(e ai.Entity) int { return int(e >> 32) }

// Of returns an object's claims. The result is valid until the next change.
func (r *Registry) Of(object ai.Entity) []Claim {
	if id := idOf(object); id < len(r.byID) && r.byID[id].object == object {
		return r.byID[id].claims
	}
	return nil
}

// NewTicket returns the ticket for the next Put: one after the latest that is
// live. It depends on the claims alone, so a restore has no counter to keep.
func (r *Registry) NewTicket() uint64 { return r.tickets.latest() + 1 }

// Put adds a claim on a live object, or replaces the one with its ticket.
// Claims on an earlier entity with the object's id are dropped.
func (r *Registry) Put(object ai.Entity, claim Claim) {
	id := idOf(object)
	r.byID = append(r.byID, make([]ledger, max(0, id+1-len(r.byID)))...)
	l := &r.byID[id]
	if l.object != object {
		for _, stale := range l.claims {
			r.tickets.remove(stale.Ticket)
		}
		l.object, l.claims = object, l.claims[:0]
	}
	if i, found := find(l.claims, claim.Ticket); found {
		l.claims[i] = claim
	} else {
		l.claims = slices.Insert(l.claims, i, claim)
		r.tickets.add(claim.Ticket)
	}
}

// Get returns the claim with a ticket, or nil. The result is valid until the next change.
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
		l := &r.byID[idOf(object)]
		l.claims = slices.Delete(l.claims, i, i+1)
		r.tickets.remove(ticket)
	}
}

func find(claims []Claim, ticket uint64) (int, bool) {
	return slices.BinarySearchFunc(claims, ticket, func(c Claim, ticket uint64) int { return cmp.Compare(c.Ticket, ticket) })
}

// Clear removes every claim.
func (r *Registry) Clear() {
	for i := range r.byID {
		r.byID[i].claims = r.byID[i].claims[:0]
	}
	r.tickets = tickets{list: r.tickets.list[:0]}
}

// All yields every claim with its object.
func (r *Registry) All() iter.Seq2[ai.Entity, Claim] {
	return func(yield func(ai.Entity, Claim) bool) {
		for _, l := range r.byID {
			for _, claim := range l.claims {
				if !yield(l.object, claim) {
					return
				}
			}
		}
	}
}

// HasRoom reports whether one of that many slots is free, and not promised to
// a waiter who comes before a ticket.
func HasRoom(claims []Claim, slots int, ticket uint64) bool {
	if len(claims) < slots {
		return true
	}
	for _, claim := range claims {
		if claim.Slot != Waiting || claim.waitsBefore(ticket) {
			if slots--; slots == 0 {
				return false
			}
		}
	}
	return true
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
