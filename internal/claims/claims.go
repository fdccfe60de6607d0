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
	Ticket uint64 // unique, and growing with the time of arrival
	Slot   int
	Paused bool // a paused waiter keeps its place, but lets others pass
}

// Ledger is the claims on one object, in order of ticket.
type Ledger struct {
	object ai.Entity
	claims []Claim
}

// Registry is the ledgers of one world. The zero Registry is empty.
type Registry struct {
	byID       []Ledger
	lastTicket uint64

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

// NewTicket returns a ticket later than any so far.
func (r *Registry) NewTicket() uint64 {
	r.lastTicket++
	return r.lastTicket
}

// Put adds a claim on a live object, or replaces the one with its ticket.
// Claims on an earlier entity with the object's id are dropped.
func (r *Registry) Put(object ai.Entity, claim Claim) {
	id := idOf(object)
	r.byID = append(r.byID, make([]Ledger, max(0, id+1-len(r.byID)))...)
	ledger := &r.byID[id]
	if ledger.object != object {
		ledger.object, ledger.claims = object, ledger.claims[:0]
	}
	r.lastTicket = max(r.lastTicket, claim.Ticket)
	if i, found := find(ledger.claims, claim.Ticket); found {
		ledger.claims[i] = claim
	} else {
		ledger.claims = slices.Insert(ledger.claims, i, claim)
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
		ledger := &r.byID[idOf(object)]
		ledger.claims = slices.Delete(ledger.claims, i, i+1)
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
}

// All yields every claim with its object.
func (r *Registry) All() iter.Seq2[ai.Entity, Claim] {
	return func(yield func(ai.Entity, Claim) bool) {
		for _, ledger := range r.byID {
			for _, claim := range ledger.claims {
				if !yield(ledger.object, claim) {
					return
				}
			}
		}
	}
}

// Ahead counts the holders of slots, and the waiters who come before a ticket.
func Ahead(claims []Claim, ticket uint64) (holders, waiters int) {
	for _, claim := range claims {
		if claim.Slot != Waiting {
			holders++
		} else if claim.Ticket < ticket && !claim.Paused {
			waiters++
		}
	}
	return holders, waiters
}

// Holder returns the claim on a slot, or nil.
func Holder(claims []Claim, slot int) *Claim {
	if i := slices.IndexFunc(claims, func(c Claim) bool { return c.Slot == slot }); i >= 0 {
		return &claims[i]
	}
	return nil
}
