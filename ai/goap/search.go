package goap

import (
	"container/heap"
	"math"
	"math/bits"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// search is A*, backwards: from the goal, through what must hold before each
// move, to something that holds at the start. That way it tries only moves that
// serve the goal, and one outlook gives the estimate for every state.
type search struct {
	problem
	outlook
	offers []ai.Step
	room   terms

	status   ai.Status
	examined int
	end      int32 // the state that holds at the start; or the nearest to it so far
	nearest  float64
	missing  bound // after a failure, what could not be reached
	overflow bool  // it failed at the limit

	states  []state
	bounds  []bound // of all states
	buckets []int32 // by hash, 1 + the latest state
	open    frontier
	movers  [][]int32 // for each fact, the usable moves that change it
	triedIn []int     // for each move, the examination that last tried it
	trial   []bound
}

// state is what must hold for the rest of a plan to reach the goal.
type state struct {
	from, to int32 // in search.bounds
	cost     float64
	move     int32 // the first of that rest
	then     int32 // the state after it; -1 for the goal
	sibling  int32 // 1 + the next in its bucket
}

func (s *search) boundsOf(i int32) []bound { return s.bounds[s.states[i].from:s.states[i].to] }

// begin sets out on the problem.
func (s *search) begin() {
	s.status, s.examined, s.end, s.nearest, s.overflow = ai.Running, 0, 0, math.Inf(1), false
	s.states, s.bounds, s.open = s.states[:0], s.bounds[:0], s.open[:0]
	s.survey(&s.problem)
	if i := slices.IndexFunc(s.Want, s.rulesOut); i >= 0 {
		s.status, s.missing = ai.Failure, s.rootCause(&s.problem, s.Want[i])
		return
	}
	s.buckets, s.triedIn = zeroed(s.buckets, 1<<bits.Len32(uint32(s.Limit/8))), zeroed(s.triedIn, len(s.Moves))
	s.movers = slices.Grow(s.movers[:0], len(s.Start))[:len(s.Start)]
	for fact := range s.movers {
		s.movers[fact] = s.movers[fact][:0]
	}
	for i, m := range s.Moves {
		for j := 0; s.usable[i] && j < len(m.Effects); j++ {
			s.movers[m.Effects[j].Fact] = append(s.movers[m.Effects[j].Fact], int32(i))
		}
	}
	s.trial, _ = s.simplify(append(s.trial[:0], s.Want...))
	s.reach(s.trial, state{then: -1})
}

func zeroed[T any](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}

// advance examines up to budget states, and returns how many it did.
func (s *search) advance(budget int) (work int) {
	for ; work < budget && s.status == ai.Running; work++ {
		if len(s.open) == 0 || s.overflow {
			s.status = ai.Failure
			s.missing = s.boundsOf(s.end)[firstUnmet(s.boundsOf(s.end), s.Start)]
			break
		}
		s.examined++
		// A state is in the frontier again for each cheaper way found to it.
		if next := s.open.take(); next.cost == s.states[next.state].cost {
			s.examine(next)
		}
	}
	return work
}

func (s *search) examine(at lead) {
	bounds := s.boundsOf(at.state)
	if firstUnmet(bounds, s.Start) < 0 {
		s.status, s.end = ai.Success, at.state
		return
	}
	if at.rest < s.nearest {
		s.end, s.nearest = at.state, at.rest
	}
	for _, b := range bounds {
		for _, i := range s.movers[b.Fact] {
			if m := &s.Moves[i]; s.triedIn[i] != s.examined {
				if s.triedIn[i] = s.examined; s.regress(bounds, m) {
					s.reach(s.trial, state{cost: at.cost + m.Cost, move: i, then: at.state})
				}
			}
		}
	}
}

// regress leaves in s.trial what must hold before m for bounds to hold after
// it. It reports false if m spoils them or does nothing for them.
func (s *search) regress(bounds []bound, m *move) (possible bool) {
	s.trial = s.trial[:0]
	for _, b := range bounds {
		i := slices.IndexFunc(m.Effects, func(e effect) bool { return e.Fact == b.Fact })
		if i < 0 {
			s.trial = append(s.trial, b)
			continue
		}
		e := m.Effects[i]
		if possible = possible || e.serves(b); e.Adds {
			s.trial = append(s.trial, b.shifted(-e.Value))
		} else if !b.admits(e.Value) {
			return false
		}
	}
	if possible {
		for _, b := range m.Requires {
			s.trial = narrow(s.trial, b)
		}
		s.trial, possible = s.simplify(s.trial)
	}
	return possible
}

// reach records a way to a state, unless one as cheap is known.
func (s *search) reach(bounds []bound, way state) {
	var hash uint64
	for _, b := range bounds {
		hash = (hash<<23 ^ hash>>41 ^ uint64(b.Fact)<<40 + uint64(b.Least)<<20 + uint64(b.Most) + 1) * 0x9e3779b97f4a7c15
	}
	bucket := &s.buckets[hash>>32&uint64(len(s.buckets)-1)]
	i := *bucket - 1
	for i >= 0 && !slices.Equal(s.boundsOf(i), bounds) {
		i = s.states[i].sibling - 1
	}
	switch {
	case i >= 0 && s.states[i].cost <= way.cost:
		return
	case i >= 0:
		known := &s.states[i]
		known.cost, known.move, known.then = way.cost, way.move, way.then
	case len(s.states) >= int(s.Limit):
		s.overflow = true
		return
	default:
		i, way.from = int32(len(s.states)), int32(len(s.bounds))
		s.bounds = append(s.bounds, bounds...)
		way.to, way.sibling, *bucket = int32(len(s.bounds)), *bucket, i+1
		s.states = append(s.states, way)
	}
	rest := s.estimate(bounds)
	s.open.put(lead{state: i, cost: way.cost, rest: rest, total: rounded(way.cost + rest)})
}

// rounded keeps about ten digits, so that costs which were added up in
// another order still tie. Otherwise the search would try every order.
func rounded(cost float64) float64 {
	const dropped = 1 << 20
	return math.Float64frombits((math.Float64bits(cost) + dropped/2) &^ (dropped - 1))
}

// plan appends the moves that were found, in the order to make them.
func (s *search) plan(list []planned) []planned {
	for at := &s.states[s.end]; at.then >= 0; at = &s.states[at.then] {
		list = append(list, planned{s.Moves[at.move].Task, s.Moves[at.move].Cost})
	}
	return list
}

// lead is a state that is yet to be examined.
type lead struct {
	state             int32
	cost, rest, total float64
}

// frontier is a heap. Leads go in and out by put and take, since Push and Pop would allocate.
type frontier []lead

func (f *frontier) put(l lead) {
	*f = append(*f, l)
	heap.Fix(f, len(*f)-1)
}

func (f *frontier) take() lead {
	first := (*f)[0]
	heap.Pop(f)
	return first
}

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (*frontier) Push(any)       {}

func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}

func (f frontier) Less(i, j int) bool {
	a, b := &f[i], &f[j]
	if a.total != b.total {
		return a.total < b.total
	}
	return a.rest < b.rest || a.rest == b.rest && a.state < b.state
}
