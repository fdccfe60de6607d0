package ai

import (
	"cmp"
	"slices"
	"sync"
)

// planBudget shares [Options.PlanBudget] among planners. Those with work left
// wait in a queue, which is saved. Before an update the budget is dealt to the
// first of them, so that no share depends on how workers interleave.
type planBudget struct {
	queue []planRequest

	// Of the update under way.
	open   bool
	grants []planRequest // sorted by planner
	drawn  []bool        // for each grant; apart from them, since workers write these while others search those
	spare  int           // what nobody in the queue was dealt
	asked  []planRequest // for a later update
	lock   sync.Mutex    // of asked
	queued []planRequest // the queue, sorted by planner
}

// planRequest is a number of states for one planner of one agent.
type planRequest struct {
	Serial uint64 `json:"serial"`
	Node   int32  `json:"node"`
	States int    `json:"states"`
}

func comparePlanners(a, b planRequest) int {
	return cmp.Or(cmp.Compare(a.Serial, b.Serial), cmp.Compare(a.Node, b.Node))
}

// dealPlanBudget serves the queue in order. An agent that is not to tick in this pass keeps its place.
func (rt *Runtime) dealPlanBudget(p *pass) {
	b := &rt.plans
	if b.open = rt.options.PlanBudget > 0; !b.open {
		b.queue = b.queue[:0]
		return
	}
	b.spare, b.grants = rt.options.PlanBudget, b.grants[:0]
	waiting := b.queue[:0]
	for _, r := range b.queue {
		i, found := slices.BinarySearchFunc(rt.agents, r.Serial, compareSerial)
		if !found || rt.agents[i].flags&(stopped|detached) != 0 || r.States <= 0 {
			continue
		}
		if in := rt.agents[i]; b.spare == 0 || in.flags&paused != 0 || in.phase != p.phase || !in.isDue() || !p.turns.include(in.serial) {
			waiting = append(waiting, r)
			continue
		}
		r.States = min(r.States, b.spare)
		b.spare, b.grants = b.spare-r.States, append(b.grants, r)
	}
	b.queue = waiting
	slices.SortFunc(b.grants, comparePlanners)
	b.drawn = append(b.drawn[:0], make([]bool, len(b.grants))...)
}

// close ends an update. Planners with work left join the queue, unless they are in it.
func (b *planBudget) close() {
	if b.open = false; len(b.asked) == 0 {
		return
	}
	b.queued = append(b.queued[:0], b.queue...)
	slices.SortFunc(b.queued, comparePlanners)
	slices.SortStableFunc(b.asked, comparePlanners)
	for _, r := range slices.CompactFunc(b.asked, func(a, b planRequest) bool { return comparePlanners(a, b) == 0 }) {
		if _, queued := slices.BinarySearchFunc(b.queued, r, comparePlanners); !queued {
			b.queue = append(b.queue, r)
		}
	}
	b.asked = b.asked[:0]
}

// SpendPlanBudget is for authors of node kinds that plan. It calls work with the number
// of states that the node may examine now under [Options.PlanBudget], which is between 0
// and want. work returns how many states it examined, and whether it needs another turn.
func (c *Context) SpendPlanBudget(want int, work func(budget int) (spent int, unfinished bool)) {
	b := &c.rt.plans
	if !b.open || c.agent.phase == Manual {
		work(want)
		return
	}
	request, budget := planRequest{c.agent.serial, c.at, want}, 0
	if i, granted := slices.BinarySearchFunc(b.grants, request, comparePlanners); granted && !b.drawn[i] {
		budget, b.drawn[i] = min(want, b.grants[i].States), true
	}
	// Agents that can never be on a worker tick in one order, so they may share what is spare.
	inOrder := c.worker == nil && !c.agent.isIsolated()
	if inOrder {
		extra := min(want-budget, b.spare)
		budget, b.spare = budget+extra, b.spare-extra
	}
	spent, unfinished := work(budget)
	if inOrder {
		b.spare += max(0, budget-spent)
	}
	if unfinished {
		b.lock.Lock()
		defer b.lock.Unlock()
		b.asked = append(b.asked, request)
	}
}
