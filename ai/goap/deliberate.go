package goap

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// deliberate looks for a plan for the most urgent goal, unless it has one. It
// returns the planner's result if there is nothing to pursue.
func (t *tick) deliberate() ai.Status {
	t.weigh()
	g := t.unplanned()
	if g != nil {
		t.c.SpendPlanBudget(t.def.budget, func(budget int) (spent int, unfinished bool) {
			for g != nil && budget > 0 {
				work, ended := t.seek(g, budget-spent)
				if !ended {
					return spent + work, true
				}
				spent, g = min(budget, spent+max(1, work)), t.unplanned()
			}
			return spent, g != nil
		})
	}
	if g == nil && t.mostUrgent(false) == nil {
		return t.conclude()
	}
	return ai.Running
}

// unplanned returns the most urgent goal if it needs a plan, and ends a search for any other.
func (t *tick) unplanned() *goal {
	g := t.mostUrgent(false)
	if g != nil && g.name == t.m.Goal && len(t.m.ahead()) > 0 {
		g = nil
	}
	if g == nil || g.name != t.m.Sought {
		t.endSearch(t.c, t.m)
	}
	return g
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

// adopt takes up the plan that was found, unless things have changed too much meanwhile.
func (t *tick) adopt(g *goal, q *problem, plan []int32) {
	t.found = t.found[:0]
	for _, i := range plan {
		t.found = append(t.found, planned{q.Moves[i].Task, q.Moves[i].Cost})
	}
	if _, flawed := t.rehearse(t.found, g); flawed {
		return
	}
	t.regroup(g)
	q.costWalks(t.found)
	t.publish("")
	t.m.Goal, t.m.Plan, t.m.Next = g.name, append(t.m.Plan[:0], t.found...), 0
	if t.reportPlan(); t.found[0].Task != t.m.Running {
		t.interrupt()
	}
}

// longestRegrouped bounds the work of regroup, which grows with the cube of a plan's length.
const longestRegrouped = 32

// regroup picks among the orders of the found steps. Where it can, it brings
// forward the running step, and then each step at the same entity as the one before.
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

func (t *tick) shelve(g *goal, q *problem, f failedSearch) {
	one := shelf{Goal: g.name, Fact: q.Facts[f.Missing.Fact], Missing: f.Missing, Overflow: f.Overflow}
	one.Rest.Start(t.c, t.def.retry.Get(t.c))
	if t.m.Shelved = append(t.m.Shelved, one); t.c.Watched() && t.mostUrgent(false) != nil {
		t.note(t.whyShelved(&one), "")
	}
	if g.name == t.m.Goal {
		t.abandon()
	}
}
