package goap

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// seek examines up to budget states in the search for a goal. If that ends the
// search, it adopts the plan or shelves the goal.
func (t *tick) seek(g *goal, budget int) (work int, ended bool) {
	if t.m.Sought == "" {
		return t.beginSearch(g, budget)
	}
	before := t.m.Examined
	o := t.searcherOf(t.c).resume(&t.searches, &t.m.Problem, before+budget)
	if t.m.Examined += budget; o.status == ai.Running || o.examined > t.m.Examined {
		return budget, false
	}
	t.m.Examined = o.examined
	work = max(0, o.examined-before)
	t.settle(g, &t.m.Problem, o)
	t.endSearch(t.c, t.m)
	return work, true
}

// beginSearch is seek for a goal with no search under way. Most end here, and leave nothing with the agent.
func (t *tick) beginSearch(g *goal, budget int) (work int, ended bool) {
	q := t.pose(g)
	t.m.Examined = 0
	if f, known := t.knownFailure(g, q); known {
		t.shelve(g, q, f)
		return 0, true
	}
	if budget > 0 {
		s := t.takeSearch()
		s.advanceTo(q, budget)
		if t.m.Examined = s.examined; s.status != ai.Running {
			t.settle(g, q, &s.outcome)
			t.giveBack(s)
			return s.examined, true
		}
		t.searcherOf(t.c).hold(&t.searches, s, q.identity())
	}
	t.m.Sought = g.name
	t.m.Problem.copyFrom(q)
	return budget, false
}

func (t *tick) takeSearch() (s *search) {
	if s, t.idle = t.idle, nil; s == nil {
		return borrowSearch(&t.searches)
	}
	s.status = ai.None
	return s
}

// giveBack keeps a small search for the next planner, and leaves a large one to the garbage collector.
func (t *tick) giveBack(s *search) {
	const small = 2048
	if max(cap(s.states), cap(s.kept), cap(s.interference)) <= small {
		t.idle = s
	} else {
		t.searches.Put(s)
	}
}

// pose returns the problem of reaching g from how things stand.
func (t *tick) pose(g *goal) *problem {
	q := &t.posed
	q.reset()
	t.posedRoom.reset()
	q.Start, q.Want, q.Limit = append(q.Start, t.view...), append(q.Want, g.bounds...), int32(t.def.limit)
	for i := range t.facts {
		q.Facts = append(q.Facts, t.facts[i].name)
	}
	for i := range t.steps {
		if m := t.steps[i].move; !t.m.isBarred(m.Task) {
			m.Cost = t.steps[i].cost(t.c)
			q.add(m)
		}
	}
	if source := t.source(t.c); source != nil {
		t.offers = source.Steps(t.c, t.reach(t.c), t.offers[:0])
		t.c.AbandonIfDetached()
		for _, offer := range t.offers {
			if m, usable := t.resolve(t.c, offer, &t.posedRoom); usable && offer.By != 0 && !t.m.isBarred(m.Task) {
				q.add(m)
			}
		}
	}
	return q
}

// settle acts on a search that has ended.
func (t *tick) settle(g *goal, q *problem, o *outcome) {
	t.m.Failures = slices.DeleteFunc(t.m.Failures, func(f failedSearch) bool {
		_, exists := t.goalNamed[f.Goal]
		return f.Goal == g.name || !exists
	})
	if o.status == ai.Success {
		t.adopt(g, q, o.plan)
		return
	}
	f := failedSearch{g.name, t.grounds(q, o.overflow), o.missing, o.overflow}
	t.m.Failures = append(t.m.Failures, f)
	t.shelve(g, q, f)
}

// knownFailure returns the goal's latest failure, if nothing that it depended on has changed.
func (t *tick) knownFailure(g *goal, q *problem) (failedSearch, bool) {
	for _, f := range t.m.Failures {
		if f.Goal == g.name {
			return f, f.Missing.Fact >= 0 && int(f.Missing.Fact) < len(q.Facts) && f.Grounds == t.grounds(q, f.Overflow)
		}
	}
	return failedSearch{}, false
}

func (t *tick) grounds(q *problem, overflow bool) digest {
	t.bears = zeroed(t.bears, len(q.Facts))
	return q.grounds(overflow, t.bears)
}
