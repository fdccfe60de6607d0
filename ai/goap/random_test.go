package goap

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

// A random problem's counts stay from 0 to highest, so that every world can be listed.
const highest = 4

type worldState struct {
	values [9]int64
	at     ai.Vec2
}

// randomProblem has flags and then counts. Few terms to a move make many moves independent.
func randomProblem(seed uint64) *problem {
	random := rand.New(rand.NewPCG(seed, 1))
	counts, walks := random.IntN(4), seed%4 == 0
	flags, terms := 2+random.IntN(8-2*counts+counts/2), 1+random.IntN(3)
	recipe := seed%5 == 1 // flags are only ever raised, and need earlier ones
	q := &problem{Limit: 1_000_000}
	for fact := range flags + counts {
		if q.Start = append(q.Start, int64(random.IntN(4)/3)); fact >= flags {
			q.Start[fact] = random.Int64N(highest + 1)
		}
	}
	requirement := func(fact int) bound {
		n, sort := random.Int64N(highest+1), random.IntN(5)
		if fact < flags {
			if n = oneIf(sort != 3); recipe {
				return bound{int32(fact), 1, endless}
			}
		}
		return [...]bound{{int32(fact), n, endless}, {int32(fact), -endless, n}, {int32(fact), n, n}}[max(0, sort-2)]
	}
	for _, fact := range random.Perm(len(q.Start))[:1+random.IntN(len(q.Start))] {
		q.Want = narrow(q.Want, requirement(fact))
	}
	for i := range len(q.Start) + random.IntN(16) {
		m, facts := move{Task: task{By: ai.Entity(i + 1)}, Cost: float64(random.IntN(12)) / 4}, random.Perm(len(q.Start))
		for _, fact := range facts[:min(len(facts), 1+random.IntN(terms))] {
			e := effect{int32(fact), false, oneIf(random.IntN(3) > 0 || recipe)}
			if fact >= flags && random.IntN(5) == 0 {
				e.Value = random.Int64N(highest + 1)
			} else if fact >= flags {
				e.Adds, e.Value = true, []int64{-2, -1, 1, 2}[random.IntN(4)]
				within := bound{e.Fact, -endless, highest - e.Value - random.Int64N(2)}
				if e.Value < 0 {
					within = bound{e.Fact, random.Int64N(2) - e.Value, endless}
				}
				m.Requires = narrow(m.Requires, within)
			}
			if m.Effects = append(m.Effects, e); recipe && fact > 0 && fact < flags {
				m.Requires = narrow(m.Requires, requirement(fact/2))
			}
		}
		if purse := int32(len(q.Start) - 1); seed%3 == 0 && counts > 0 { // every move pays, and none earns
			m.Effects = append(slices.DeleteFunc(m.Effects, func(e effect) bool { return e.Fact == purse }), effect{purse, true, -1})
			m.Requires = narrow(m.Requires, bound{purse, 1, endless})
		}
		for range random.IntN(terms + 1) {
			m.Requires = narrow(m.Requires, requirement(random.IntN(len(q.Start))))
		}
		if m.Walks = walks && random.IntN(4) > 0; m.Walks {
			m.Offset = ai.Vec2{X: float64(random.IntN(3) - 1), Y: float64(2 * random.IntN(2))}
			m.Cost += m.Offset.Len()
		}
		if q.Moves = append(q.Moves, m); m.Walks && i%3 == 0 { // the same on offer elsewhere
			m.Task.By, m.Offset = -m.Task.By, m.Offset.Scale(-1)
			q.Moves = append(q.Moves, m)
		}
	}
	return q
}

func (w worldState) after(m *move) (worldState, float64) {
	for _, e := range m.Effects {
		w.values[e.Fact] = e.on(w.values[e.Fact])
	}
	if !m.Walks {
		return w, m.Cost
	}
	cost := m.Cost - m.Offset.Len() + w.at.Dist(m.Offset)
	w.at = m.Offset
	return w, cost
}

// exhaust goes forwards through every world that can be reached, and returns the least cost of the goal.
func exhaust(q *problem, start worldState) float64 {
	costs, least := map[worldState]float64{start: 0}, math.Inf(1)
	for changed := []worldState{start}; len(changed) > 0; changed = changed[1:] {
		w := changed[0]
		spent := costs[w]
		if firstUnmet(q.Want, w.values[:]) < 0 {
			least = min(least, spent)
		}
		for i := 0; i < len(q.Moves) && spent < least; i++ {
			if firstUnmet(q.Moves[i].Requires, w.values[:]) >= 0 {
				continue
			}
			next, cost := w.after(&q.Moves[i])
			if known, seen := costs[next]; !seen || spent+cost < known-1e-9 {
				costs[next], changed = spent+cost, append(changed, next)
			}
		}
	}
	return least
}

// isProvedUnbalanced asks at once what only a long search would.
func isProvedUnbalanced(q *problem) bool {
	var s search
	s.advanceTo(q, 0)
	s.problem = q
	return s.status == ai.Running && s.isUnbalanced()
}

func TestASearchAgreesWithAnExhaustiveOne(t *testing.T) {
	var s search // one for all, so that anything left over from the last shows
	seen := map[string]int{}
	for seed := range uint64(4000) {
		all, q := randomProblem(seed), randomProblem(seed)
		q.Moves = nil
		for _, m := range all.Moves {
			q.add(m)
		}
		var start worldState
		if copy(start.values[:], q.Start); firstUnmet(q.Want, q.Start) < 0 {
			continue
		}
		s.status = ai.None
		s.advanceTo(q, math.MaxInt)
		w, got := start, 0.0
		for _, i := range s.plan {
			if firstUnmet(q.Moves[i].Requires, w.values[:]) >= 0 {
				t.Fatalf("seed %d: move %d of the plan %v cannot run", seed, i, s.plan)
			}
			next, cost := w.after(&q.Moves[i])
			w, got = next, got+cost
		}
		if s.status == ai.Failure {
			got = math.Inf(1)
		} else if firstUnmet(q.Want, w.values[:]) >= 0 {
			t.Fatalf("seed %d: the plan %v does not reach the goal", seed, s.plan)
		}
		cutShort := s.routing && s.examined == s.routeUntil
		want := exhaust(all, start)
		if got != want && !(math.Abs(got-want) < 1e-6) && !cutShort {
			t.Fatalf("seed %d: the plan costs %v, and the cheapest %v", seed, got, want)
		}
		unbalanced := isProvedUnbalanced(q)
		if unbalanced && !math.IsInf(want, 1) {
			t.Fatalf("seed %d: the state equation denies a plan that costs %v", seed, want)
		}
		for what, happened := range map[string]bool{
			"a long plan":         len(s.plan) >= 6,
			"a finished route":    s.routing && !cutShort,
			"a spare move":        slices.ContainsFunc(s.plan, func(i int32) bool { return q.Moves[i].Spare }),
			"a goal in deadlock":  s.status == ai.Failure && s.examined == 1,
			"a move in deadlock":  !slices.ContainsFunc(q.Moves, func(m move) bool { return m.Spare }) && slices.Contains(s.banned, true),
			"an unbalanced goal":  unbalanced,
			"an exhausted search": s.status == ai.Failure && s.examined > balanceAfter,
		} {
			seen[what] += int(oneIf(happened))
		}
	}
	for what, times := range seen {
		if times < 10 {
			t.Errorf("only %d problems had %s, which proves little", times, what)
		}
	}
}
