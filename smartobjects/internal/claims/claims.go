// Package claims records who holds and who waits for the slots of objects. It
// is derived from the agents' requests, and rebuilt from them after a restore.
package claims

import (
	"iter"
	"slices"
	"sort"

	"github.com/ebimiso/ebimiso/ai"
)

// Waiting is the slot of a claim that is in the queue.
const Waiting = -1

// Claim is one request's hold on an object, or its place in the queue.
type Claim struct {
	Agent  ai.Entity
	Ticket uint64 // unique among live claims, and growing with the time of arrival
	Slot   int
	Paused bool   // a paused waiter keeps its place, but lets others pass
	Need   string // what a waiter would take from another object too, or ""
}

// tally is what most searches ask of an object. It is small, and apart from the
// claims, so that those of a whole world stay in the cache.
type tally struct {
	version uint32 // the half of the object's entity that is not its id
	holders int32
	waiters int32 // that are not paused
	root    int32 // of its claims in the forest
}

// Registry is the claims of one world. The zero Registry is empty. Any number
// of goroutines may read it while none changes it; NewTicket counts as a change.
type Registry struct {
	forest  forest
	tallies []tally   // by the object's id
	taken   [][]int32 // by the object's id: the slots that are held, in order
	byAgent []int32   // by the agent's id: the node of its first claim
	waiters int       // of all objects
	tickets tickets
	changes changes

	// Chain is the objects of the requests whose behaviours are being updated now, outermost first.
	Chain []Link
}

// Link is an agent and the object of one of its requests.
type Link struct{ Agent, Object ai.Entity }

func idOf(e ai.Entity) int { return int(e >> 32) }

func (r *Registry) tallyOf(object ai.Entity) tally {
	if id := idOf(object); id < len(r.tallies) && r.tallies[id].version == uint32(object) {
		return r.tallies[id]
	}
	return tally{}
}

// Of yields an object's claims in order of ticket. The loop must change none.
func (r *Registry) Of(object ai.Entity) iter.Seq[Claim] {
	return func(yield func(Claim) bool) { r.forest.each(r.tallyOf(object).root, yield) }
}

// All yields every claim with its object.
func (r *Registry) All() iter.Seq2[ai.Entity, Claim] {
	return func(yield func(ai.Entity, Claim) bool) {
		for id, t := range r.tallies {
			object := ai.Entity(id)<<32 | ai.Entity(t.version)
			if !r.forest.each(t.root, func(claim Claim) bool { return yield(object, claim) }) {
				return
			}
		}
	}
}

// Get returns the claim with a ticket, if there is one.
func (r *Registry) Get(object ai.Entity, ticket uint64) (Claim, bool) {
	if i := r.forest.find(r.tallyOf(object).root, ticket); i != 0 {
		return r.forest.nodes[i].claim(), true
	}
	return Claim{}, false
}

// Has reports whether an agent uses or awaits an object.
func (r *Registry) Has(agent, object ai.Entity) bool {
	for held := range r.ObjectsOf(agent) {
		if held == object {
			return true
		}
	}
	return false
}

// ObjectsOf yields the object of each of an agent's claims.
func (r *Registry) ObjectsOf(agent ai.Entity) iter.Seq[ai.Entity] {
	return func(yield func(ai.Entity) bool) {
		if id := idOf(agent); id < len(r.byAgent) {
			for i := r.byAgent[id]; i != 0; i = r.forest.nodes[i].sibling {
				if n := &r.forest.nodes[i]; n.Agent == agent && !yield(n.Object) {
					return
				}
			}
		}
	}
}

// NewTicket returns the ticket for the next Put: one after the latest that is
// live. It depends on the claims alone, so a restore has no counter to keep.
func (r *Registry) NewTicket() uint64 { return r.tickets.latest() + 1 }

// Put adds a claim on a live object, or replaces the one with its ticket.
// Claims on an earlier entity with the object's id are dropped.
func (r *Registry) Put(object ai.Entity, claim Claim) {
	if replaced := r.put(object, claim); !replaced {
		r.tickets.add(claim.Ticket)
	}
}

// Move is Put for a claim that is on another object, which it leaves.
func (r *Registry) Move(from, to ai.Entity, claim Claim) {
	if i := r.forest.find(r.tallyOf(from).root, claim.Ticket); i != 0 {
		r.drop(idOf(from), i)
		r.put(to, claim)
	}
}

func (r *Registry) put(object ai.Entity, claim Claim) (replaced bool) {
	id, agent := idOf(object), idOf(claim.Agent)
	r.tallies, r.taken, r.byAgent = reaching(r.tallies, id), reaching(r.taken, id), reaching(r.byAgent, agent)
	t := &r.tallies[id]
	for t.version != uint32(object) && t.root != 0 {
		r.tickets.remove(r.forest.nodes[t.root].ticket)
		r.drop(id, t.root)
	}
	t.version = uint32(object)
	if old := r.forest.find(t.root, claim.Ticket); old != 0 {
		r.drop(id, old)
		replaced = true
	}
	i := r.forest.add(node{Link: Link{claim.Agent, object}, ticket: claim.Ticket, slot: int32(claim.Slot), paused: claim.Paused, need: claim.Need, sibling: r.byAgent[agent]})
	r.byAgent[agent], t.root = i, r.forest.insert(t.root, i)
	if claim.Slot != Waiting {
		at, _ := slices.BinarySearch(r.taken[id], int32(claim.Slot))
		r.taken[id] = slices.Insert(r.taken[id], at, int32(claim.Slot))
	}
	r.retally(id)
	return replaced
}

// reaching lengthens a list until it has an index.
func reaching[T any](list []T, index int) []T {
	return append(list, make([]T, max(0, index+1-len(list)))...)
}

// Release removes a claim, if it is there.
func (r *Registry) Release(object ai.Entity, ticket uint64) {
	if i := r.forest.find(r.tallyOf(object).root, ticket); i != 0 {
		r.drop(idOf(object), i)
		r.tickets.remove(ticket)
	}
}

// drop takes node i from the object with an id, and leaves its ticket live.
func (r *Registry) drop(id int, i int32) {
	n := &r.forest.nodes[i]
	link := &r.byAgent[idOf(n.Agent)]
	for *link != i {
		link = &r.forest.nodes[*link].sibling
	}
	*link = n.sibling
	if at, held := slices.BinarySearch(r.taken[id], n.slot); held {
		r.taken[id] = slices.Delete(r.taken[id], at, at+1)
	}
	r.tallies[id].root = r.forest.remove(r.tallies[id].root, i)
	r.retally(id)
}

func (r *Registry) retally(id int) {
	t := &r.tallies[id]
	r.waiters += int(r.forest.nodes[t.root].waiters - t.waiters)
	t.holders, t.waiters = int32(len(r.taken[id])), r.forest.nodes[t.root].waiters
	r.changes.add(ai.Entity(id)<<32 | ai.Entity(t.version))
}

// Clear removes every claim.
func (r *Registry) Clear() {
	for i := range r.taken {
		r.taken[i] = r.taken[i][:0]
	}
	r.waiters = 0
	clear(r.tallies)
	clear(r.byAgent)
	r.changes.forget()
	r.forest, r.tickets = forest{nodes: r.forest.nodes[:0]}, tickets{list: r.tickets.list[:0]}
}

// HasRoom reports whether one of an object's slots is free, and not promised to
// a waiter who comes before a ticket.
func (r *Registry) HasRoom(object ai.Entity, slots int, ticket uint64) bool {
	t := r.tallyOf(object)
	free := slots - int(t.holders)
	return free > int(t.waiters) || free > 0 && free > r.Ahead(object, ticket)
}

// AnyoneWaits reports whether any object has a waiter that is not paused.
func (r *Registry) AnyoneWaits() bool { return r.waiters > 0 }

// HasWaiters reports whether an object has one.
func (r *Registry) HasWaiters(object ai.Entity) bool { return r.tallyOf(object).waiters > 0 }

// Ahead counts an object's waiters who come before a ticket.
func (r *Registry) Ahead(object ai.Entity, ticket uint64) int {
	return int(r.forest.ahead(r.tallyOf(object).root, ticket))
}

// FreeSlot returns the lowest slot, counting from one that is given, that nobody holds.
func (r *Registry) FreeSlot(object ai.Entity, from int) int {
	if r.tallyOf(object).holders == 0 {
		return from
	}
	taken := r.taken[idOf(object)]
	first, _ := slices.BinarySearch(taken, int32(from))
	taken = taken[first:]
	return from + sort.Search(len(taken), func(i int) bool { return int(taken[i]) > from+i })
}
