package goap

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// search is A*, backwards: from the goal, through what must hold before each
// move, to something that holds at the start. That way it tries only moves that
// serve the goal, and one relaxed problem gives the estimate for every state.
//
// Other files have its parts: relaxed.go and estimate.go the estimate; deadlock.go
// and balance.go the proofs that a goal is hopeless; stubborn.go and implied.go
// what it need not try; route.go the walks.
//
// What it does depends on the problem alone, and not on how its work is spread over ticks.
type search struct {
	*problem // lent for each call of advanceTo
	relaxedProblem
	stateTable
	route
	outcome

	open        frontier
	nearest     float32 // the lowest estimate of an examined state
	checkpoints []span
	kept        []bound // of all checkpoints

	operators    []operator // for each move
	harmless     bool       // they all are
	touches      []touch    // of all operators
	writers      [][]writer // for each fact
	readers      [][]reader
	interference []uint64 // a moveSet for each move

	// The state being examined.
	held       []bound // for each fact
	bounds     []bound // those that are not free
	estimate   estimate
	boundsHash uint64

	// Room that holds nothing from one state to the next.
	changes, group, members  []bound
	serving, stubborn, tried moveSet
	trail                    []int32
	balance                  balance
}

// outcome is how far a search has come.
type outcome struct {
	status   ai.Status // None until it has begun
	examined int
	plan     []int32 // the moves, in the order to make them
	missing  bound   // after a failure, what could not be reached
	overflow bool    // it failed at the limit
}

// balanceAfter is how many states a search examines before it spends time on the state equation.
const balanceAfter = 16

// advanceTo goes on until the search has ended, or has examined that many states in all.
func (s *search) advanceTo(q *problem, examined int) {
	if s.problem = q; s.status == ai.None {
		s.outcome, s.routing = outcome{status: ai.Running, plan: s.plan[:0]}, false
		s.begin()
	}
	for s.status == ai.Running && s.examined < examined {
		s.examined++
		s.examine(s.open.take())
		// A state is in the frontier again for each cheaper way found to it.
		for len(s.open) > 0 && s.states[s.open[0].state].examined {
			s.open.take()
		}
		if s.status == ai.Running && s.isSpent() {
			s.giveUp()
		}
	}
	s.problem = nil
}

func (s *search) isSpent() bool {
	if len(s.open) == 0 || s.overflow {
		return true
	}
	if s.routing {
		return s.examined >= s.routeUntil
	}
	return s.examined == balanceAfter && s.isUnbalanced()
}

// giveUp ends the search, with the plan that it has if it was only looking for a shorter walk.
func (s *search) giveUp() {
	s.status, s.overflow = ai.Result(s.routing), s.overflow && !s.routing
}

// begin puts the goal in the frontier, unless the relaxed problem shows it to be hopeless.
func (s *search) begin() {
	s.banned, s.bannedFor = zeroed(s.banned, len(s.Moves)), zeroed(s.bannedFor, len(s.Moves))
	for i := range s.Moves {
		s.banned[i] = s.Moves[i].Spare && !s.routing
	}
	for again := true; again; again = s.banDeadlocked() {
		s.findRanges(s.problem)
		if i := slices.IndexFunc(s.Want, s.rulesOut); i >= 0 {
			s.missing = s.rootCause(s.problem, s.Want[i])
			s.giveUp()
			return
		}
		s.findRelevant(s.problem)
		s.index()
	}
	if s.routing {
		s.findPlaces()
	} else {
		size := len(s.Moves) * ((len(s.Moves) + 63) / 64)
		s.interference = slices.Grow(s.interference[:0], size)[:size]
	}
	s.findCosts()
	s.findPermanent()

	s.clearStates()
	s.open, s.checkpoints, s.kept, s.nearest = s.open[:0], s.checkpoints[:0], s.kept[:0], float32(math.Inf(1))
	goal := state{hash: placeHash(0), then: -1, checkpoint: s.keep(s.Want)}
	var whole estimate
	for _, b := range s.Want {
		goal.hash ^= s.simplified(b).hash()
		s.include(&whole, b)
	}
	if s.reach(s.slotOf(goal.hash), goal, &whole); len(s.open) == 0 {
		s.giveUp()
	}
}

func (s *search) examine(at lead) {
	s.states[at.state].examined = true
	s.recall(at.state)
	unmet := firstUnmet(s.bounds, s.Start)
	if unmet < 0 {
		s.finish(at.state)
		return
	}
	missing := s.bounds[unmet]
	s.weighState()
	if stuck, hopeless := s.deadlock(s.bounds); hopeless {
		missing = stuck
	} else {
		s.expand(at.state)
	}
	if at.rest < s.nearest || at.state == 0 {
		s.missing, s.nearest = missing, at.rest
	}
}

// finish takes the plan that begins at a state, and goes on to look for a shorter walk if there may be one.
func (s *search) finish(first int32) {
	s.status, s.plan = ai.Success, s.plan[:0]
	for at := &s.states[first]; at.then >= 0; at = &s.states[at.then] {
		s.plan = append(s.plan, at.move)
	}
	if !s.routing && s.hasWalks() {
		s.beginRouting()
	}
}

// reachBefore records the way through a move that has just been regressed, unless one as cheap is known.
func (s *search) reachBefore(from, move int32) {
	after, op := &s.states[from], &s.operators[move]
	before := s.estimateBefore(op)
	way := state{hash: s.boundsHash ^ s.impliedHash(&before), cost: after.cost + op.cost, move: move, then: from, place: after.place}
	for _, b := range s.changes {
		way.hash ^= s.held[b.Fact].hash() ^ b.hash()
	}
	if op.place != 0 {
		way.place, way.cost = op.place, way.cost+s.walk(op.place, after.place)
	}
	way.hash ^= placeHash(way.place)
	if slot := s.slotOf(way.hash); *slot == 0 || way.cost < s.states[*slot-1].cost {
		s.reach(slot, way, &before)
	}
}

// reach puts a state in the frontier: a new one, or one to which a cheaper way was found.
func (s *search) reach(slot *int32, way state, e *estimate) {
	i, rest := *slot-1, s.least(e)
	if s.routing {
		if rest += s.leastWalk(e.unmet|e.needs, way.place); rounded(way.cost+rest) >= s.toBeat {
			return
		}
	}
	switch {
	case i >= 0:
		way.checkpoint = s.states[i].checkpoint
		s.states[i] = way
	case len(s.states) >= int(s.Limit):
		s.overflow = true
		return
	default:
		i = s.insert(slot, way)
	}
	s.open.put(lead{rounded(way.cost + rest), float32(rest), i})
}
