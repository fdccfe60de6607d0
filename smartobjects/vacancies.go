package smartobjects

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// A waiter moves to another object that has room. Such an object is noted when a slot
// is freed, or when a waiter that looks around finds it. Before the agents next tick,
// it is offered to those at the front of other queues, the one that has waited longest first.

// vacancy is an object that may have room.
type vacancy struct {
	Object ai.Entity
	// The waiter that found it, if one did.
	Queue  ai.Entity
	Ticket uint64
}

// vacancies is those that have been noted, and the storage for filling them.
type vacancies struct {
	noted, filling []vacancy
	queues         []ai.Entity
	waiters        []claims.Claim
	open           []openObjects

	// offer is module.offerVacancy, bound once. It offers object to the request with the ticket.
	offer  func(ai.Element, *ai.Context) bool
	object ai.Entity
	ticket uint64
}

// openObjects is those with room that cover a need, as of a stage.
type openObjects struct {
	need  string
	stage uint64
	list  []ai.Entity
}

const (
	mostQueues  = 32 // that a vacancy is offered to; among more, those of the nearest objects
	mostOffered = 4  // waiters of each queue

	// The first in a queue looks around this often, the second half as often, and so on.
	lookEvery, lookAtLeastEvery = 250 * time.Millisecond, 5 * time.Second
)

// vacate frees a request's slot, or its place in a queue.
func (m *module) vacate(p *progress) {
	if m.claims.Release(p.object, p.ticket); p.stage != queueing && !p.hosts && m.claims.AnyoneWaits() {
		m.vacancies.noted = append(m.vacancies.noted, vacancy{Object: p.object})
	}
}

// lookAround now and then notes the best object that a waiter could have at once.
// That finds those that no release tells of: a new one, say, or one behind a door that has opened.
func (r *requester) lookAround(c *ai.Context, m *module, p *progress) {
	if r.Object.Name() != "" {
		return
	}
	first := p.lookIn == 0
	if p.lookIn -= c.Delta(); p.lookIn > 0 {
		return
	}
	p.lookIn = min(lookEvery*time.Duration(1+m.claims.Ahead(p.object, p.ticket)), lookAtLeastEvery)
	if first {
		return // it has only just searched
	}
	open := m.openFor(r.Need)
	if c.AbandonIfDetached(); len(open) == 0 {
		return
	}
	var s sweep
	s.begin(c, r.searcher, r.searcher.radiusOf(c))
	s.findAmong(open)
	scale{r.Pick == Nearest, speedOf(c)}.appraise(s.found)
	for one := range m.bestFirst(s.found) {
		if r.couldMoveTo(c, m, one) {
			m.vacancies.noted = append(m.vacancies.noted, vacancy{one.entity, p.object, p.ticket})
			break
		}
	}
	s.end()
}

// openFor asks every object once in a stage, so that a look costs nothing while all are busy.
func (m *module) openFor(need string) []ai.Entity {
	v := &m.vacancies
	i := slices.IndexFunc(v.open, func(o openObjects) bool { return o.need == need })
	if i < 0 {
		i, v.open = len(v.open), append(v.open, openObjects{need: need})
	}
	if open := &v.open[i]; open.stage != m.stage {
		open.stage, open.list = m.stage, open.list[:0]
		for e, data := range world.Each(m.world, Object) {
			if data.Smart != nil && !data.Disabled && hasRoom(m, e, data, newcomer) && data.Smart.Capability(need) > 0 {
				open.list = append(open.list, e)
			}
		}
	}
	return v.open[i].list
}

// findAmong puts in found those of some objects that fit. It may add others that fit, where that is quicker.
func (s *sweep) findAmong(objects []ai.Entity) {
	if !s.usesIndex() || len(objects) > fewObjects && !math.IsInf(s.radius, 1) {
		s.findAll()
		return
	}
	s.hits, s.done = s.hits[:0], true
	s.measureAll(objects)
	s.sift()
}

// measureAll makes hits of some objects, as the index would: one with no position is outside every radius.
func (s *sweep) measureAll(objects []ai.Entity) {
	for _, e := range objects {
		if _, placed := s.m.world.Position(e); placed || math.IsInf(s.radius, 1) {
			s.measure(e)
		}
	}
}

// fits reports whether a search would find an object.
func (s *searcher) fits(c *ai.Context, object ai.Entity) (one candidate, ok bool) {
	var search sweep
	search.begin(c, s, s.radiusOf(c))
	search.findAmong([]ai.Entity{object})
	for _, found := range search.found {
		if found.entity == object {
			one, ok = found, search.reread(&found)
		}
	}
	search.end()
	return one, ok
}

// couldMoveTo reports whether a waiter would get a slot at an object that fits its search.
func (r *requester) couldMoveTo(c *ai.Context, m *module, one candidate) bool {
	if m.claims.Has(c.Entity(), one.entity) || !r.isOpen(c, m, one) || r.ask(c, m, one.entity) != "" {
		return false
	}
	_, reached := nearestSlot(c, m, one.entity, usable(m, one.entity))
	return reached
}

func (m *module) fillVacancies() {
	v := &m.vacancies
	v.filling, v.noted, v.queues = v.noted, v.filling[:0], v.queues[:0]
	listed := false
	for _, noted := range v.filling {
		if !m.claims.AnyoneWaits() || !m.isVacant(noted.Object) {
			continue
		}
		if !listed {
			m.listQueues()
			listed = true
		}
		m.listWaiters(noted)
		for _, one := range v.waiters {
			if !m.isVacant(noted.Object) {
				break
			}
			if agent := m.world.Agent(one.Agent); agent != nil && usable(m, noted.Object).Smart.Capability(one.Need) > 0 {
				v.object, v.ticket = noted.Object, one.Ticket
				agent.Amend("another object came free", v.offer)
			}
		}
	}
}

func (m *module) isVacant(object ai.Entity) bool {
	data := usable(m, object)
	return data != nil && hasRoom(m, object, data, newcomer)
}

// listQueues lists the objects that have waiters, or enough of them to show that they are too many.
func (m *module) listQueues() {
	v := &m.vacancies
	for e := range world.Each(m.world, Object) {
		if m.claims.HasWaiters(e) {
			if v.queues = append(v.queues, e); len(v.queues) > mostQueues {
				return
			}
		}
	}
}

// listWaiters lists those that a vacancy is offered to, in order of arrival.
func (m *module) listWaiters(noted vacancy) {
	v := &m.vacancies
	v.waiters = v.waiters[:0]
	if len(v.queues) <= mostQueues {
		for _, queue := range v.queues {
			m.addFront(queue)
		}
	} else if at, placed := m.world.Position(noted.Object); placed {
		count := 0
		for hit := range m.world.Nearest(Object, at, math.Inf(1)) {
			if m.addFront(hit.Entity); count == mostQueues {
				break
			}
			count++
		}
	}
	if claim, waits := m.claims.Get(noted.Queue, noted.Ticket); waits {
		m.addFront(noted.Queue)
		v.waiters = append(v.waiters, claim)
	}
	slices.SortFunc(v.waiters, func(a, b claims.Claim) int { return cmp.Compare(a.Ticket, b.Ticket) })
	v.waiters = slices.Compact(v.waiters)
}

func (m *module) addFront(queue ai.Entity) {
	if !m.claims.HasWaiters(queue) {
		return
	}
	count := 0
	for claim := range m.claims.Of(queue) {
		if claim.Slot != claims.Waiting || claim.Paused {
			continue
		}
		if claim.Need != "" {
			m.vacancies.waiters = append(m.vacancies.waiters, claim)
		}
		if count++; count == mostOffered {
			return
		}
	}
}

// offerVacancy moves a waiter to the queue of the vacant object, where its turn has come. It keeps its ticket.
func (m *module) offerVacancy(e ai.Element, c *ai.Context) (descend bool) {
	r, ok := e.Runner().(*requester)
	if !ok || e.Status(c) != ai.Running {
		return true
	}
	p, route, object := r.state.Get(c), r.route.Get(c), m.vacancies.object
	if p.stage != queueing || p.ticket != m.vacancies.ticket {
		return true
	}
	if _, crosses := route.Crossing(c); crosses {
		return false
	}
	if own := usable(m, p.object); own != nil && hasRoom(m, p.object, own, p.ticket) && !r.searcher.isMeetingBusy(c, m, p.object, own) {
		return false
	}
	if one, fits := r.searcher.fits(c, object); fits && r.couldMoveTo(c, m, one) && p.stage == queueing {
		route.Cancel(c)
		route.Reset()
		p.distant, p.tracked, p.inLine = false, false, 0
		m.claims.Move(p.object, object, r.claimOf(c, p))
		r.claim(c, m, p, object, claims.Waiting, queueing)
		c.Report(ai.Change{Type: ai.Noted, Text: "moved to one that came free", Entity: object})
	}
	return false
}
