package goap

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// deliberate spends the tick's budget on a plan for the most urgent goal, unless
// it has one. It returns the planner's result if there is nothing to pursue.
func (t *tick) deliberate() ai.Status {
	t.weigh()
	for budget := t.def.budget; ; {
		g := t.mostUrgent(false)
		if g == nil {
			return t.conclude()
		}
		if g.name == t.m.Goal && len(t.m.ahead()) > 0 {
			t.endSearch(t.c, t.m)
			return ai.Running
		}
		s := t.searchFor(g)
		work := s.advance(budget)
		switch t.m.Examined = s.examined; {
		case s.status == ai.Running || budget == 0:
			t.suspend(s)
			return ai.Running
		case s.status == ai.Success:
			t.adopt(g, s)
		default:
			t.shelve(g, s)
		}
		t.endSearch(t.c, t.m)
		budget -= max(1, work)
	}
}

// weigh reads the priorities of the goals that are not met, and gives up one that is no longer wanted.
func (t *tick) weigh() {
	t.urgency = t.urgency[:0]
	wanted := t.m.Goal == ""
	for i := range t.goals {
		g, urgency := &t.goals[i], 0.0
		if firstUnmet(g.bounds, t.view) >= 0 {
			urgency = g.urgency(t.c)
		}
		if g.name == t.m.Goal {
			urgency, wanted = urgency*t.def.inertia, urgency > 0
		}
		t.urgency = append(t.urgency, urgency)
	}
	if !wanted {
		t.note("it no longer wants ", t.m.Goal)
		t.abandon()
	}
}

// mostUrgent looks among the wanted goals that are shelved, or those that are
// not. A tie goes to the one being pursued, and then to the earliest.
func (t *tick) mostUrgent(shelved bool) (best *goal) {
	highest := 0.0
	for i, urgency := range t.urgency {
		g := &t.goals[i]
		if (urgency > highest || urgency == highest && urgency > 0 && g.name == t.m.Goal) && (t.m.shelfOf(g.name) != nil) == shelved {
			best, highest = g, urgency
		}
	}
	return best
}

func (t *tick) conclude() ai.Status {
	if g := t.mostUrgent(true); g != nil {
		return t.fail(t.m.shelfOf(g.name))
	}
	return t.succeed()
}

// abandon gives up the goal. What its step had done so far may change which others are met.
func (t *tick) abandon() {
	changed := !slices.Equal(t.view, t.now)
	t.interrupt()
	t.m.dropPlan()
	if t.m.Goal = ""; changed {
		t.weigh()
	}
}

// searchFor returns the search for a goal: the one under way, that one rebuilt after a load, or a new one.
func (t *tick) searchFor(g *goal) *search {
	kept := &t.search.Get(t.c).Value
	if t.m.Sought != g.name {
		t.endSearch(t.c, t.m)
	} else if *kept != nil {
		return *kept
	}
	s := t.searches.Get().(*search)
	if t.m.Sought == "" {
		t.pose(s, g)
		s.begin()
	} else {
		s.share(&t.m.Problem)
		s.begin()
		s.advance(t.m.Examined)
	}
	*kept, t.m.Sought = s, g.name
	return s
}

// pose gives a search the problem of reaching g from how things stand.
func (t *tick) pose(s *search, g *goal) {
	s.reset()
	s.room.reset()
	s.Start, s.Want, s.Limit = append(s.Start, t.view...), append(s.Want, g.bounds...), int32(t.def.limit)
	for i := range t.facts {
		s.Facts = append(s.Facts, t.facts[i].name)
	}
	for i := range t.steps {
		if m := t.steps[i].move; !t.m.isBarred(m.Task) {
			m.Cost = t.steps[i].cost(t.c)
			s.add(m)
		}
	}
	if source := t.source(t.c); source != nil {
		s.offers = source.Steps(t.c, t.reach(t.c), s.offers[:0])
		t.c.AbandonIfDetached()
		for _, offer := range s.offers {
			if m, usable := t.resolve(t.c, offer, &s.room); usable && offer.By != 0 && !t.m.isBarred(m.Task) {
				s.add(m)
			}
		}
	}
}

// suspend keeps what is needed to rebuild a search that goes on in the next tick.
func (t *tick) suspend(s *search) {
	if t.m.Problem.Limit == 0 {
		t.m.Problem.copyFrom(&s.problem)
	}
}

// adopt takes up the plan that was found, unless things have changed too much meanwhile.
func (t *tick) adopt(g *goal, s *search) {
	t.found = s.plan(t.found[:0])
	if _, flawed := t.rehearse(t.found, g); flawed {
		return
	}
	t.regroup(g)
	t.publish("")
	t.m.Goal, t.m.Plan, t.m.Next = g.name, append(t.m.Plan[:0], t.found...), 0
	if t.reportPlan(); t.found[0].Task != t.m.Running {
		t.interrupt()
	}
}

// longestRegrouped bounds the work of regroup, which grows with the cube of a plan's length.
const longestRegrouped = 32

// regroup picks among the orders of the found steps, which all cost the same.
// Where it can, it brings forward the running step, and then each step at the
// same entity as the one before, which saves walks that costs know nothing of.
func (t *tick) regroup(g *goal) {
	steps, before := t.found, t.m.Running
	for i := 0; i < len(steps) && len(steps) <= longestRegrouped; i++ {
		follows := func(s planned) bool { return i == 0 && s.Task == before || before.By != 0 && s.Task.By == before.By }
		if j := slices.IndexFunc(steps[i:], follows); j > 0 {
			part := steps[i : i+j+1]
			slices.Reverse(part)
			slices.Reverse(part[1:])
			if _, flawed := t.rehearse(steps, g); flawed {
				slices.Reverse(part[1:])
				slices.Reverse(part)
			}
		}
		before = steps[i].Task
	}
}

func (t *tick) shelve(g *goal, s *search) {
	one := shelf{Goal: g.name, Fact: s.Facts[s.missing.Fact], Missing: s.missing, Overflow: s.overflow}
	one.Rest.Start(t.c, t.def.retry.Get(t.c))
	if t.m.Shelved = append(t.m.Shelved, one); t.c.Watched() && t.mostUrgent(false) != nil {
		t.note(t.whyShelved(&one), "")
	}
	if g.name == t.m.Goal {
		t.abandon()
	}
}
