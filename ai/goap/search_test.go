package goap_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
)

// A puzzle has three flags and three counts. Its steps keep the counts from 0
// to most, so that every state can be listed.
const flags, counts, most = 3, 3, 5

type world [flags + counts]int

type rule struct {
	requires []ai.Requirement
	effects  []ai.Effect
	allows   []func(world) bool
	changes  []func(*world)
	cost     float64
}

func (r *rule) require(text string, fact int, passes func(int) bool) {
	r.requires = append(r.requires, ai.Requirement(strings.Replace(text, "#", fmt.Sprint("f", fact), 1)))
	r.allows = append(r.allows, func(w world) bool { return passes(w[fact]) })
}

func (r *rule) requireAny(random *rand.Rand, fact int) {
	switch n, sort := random.IntN(most+1), random.IntN(4); {
	case fact < flags && n < 4:
		r.require("#", fact, func(v int) bool { return v == 1 })
	case fact < flags:
		r.require("not #", fact, func(v int) bool { return v == 0 })
	case sort < 2:
		r.require(fmt.Sprint("# >= ", n), fact, func(v int) bool { return v >= n })
	case sort == 2:
		r.require(fmt.Sprint("# < ", n+1), fact, func(v int) bool { return v <= n })
	default:
		r.require(fmt.Sprint("# = ", n), fact, func(v int) bool { return v == n })
	}
}

func (r *rule) affect(random *rand.Rand, fact int) {
	change := func(operator string, n int, to func(int) int) {
		r.effects = append(r.effects, ai.Effect(fmt.Sprint("f", fact, operator, n)))
		r.changes = append(r.changes, func(w *world) { w[fact] = to(w[fact]) })
	}
	switch n, sort := 1+random.IntN(2), random.IntN(5); {
	case fact < flags:
		change("=", n-1, func(int) int { return n - 1 })
	case sort < 2:
		r.require(fmt.Sprint("# <= ", most-n), fact, func(v int) bool { return v <= most-n })
		change("+=", n, func(v int) int { return v + n })
	case sort < 4:
		r.require(fmt.Sprint("# >= ", n), fact, func(v int) bool { return v >= n })
		change("-=", n, func(v int) int { return v - n })
	default:
		n = random.IntN(most + 1)
		change("=", n, func(int) int { return n })
	}
}

func (r *rule) passes(w world) bool {
	for _, allows := range r.allows {
		if !allows(w) {
			return false
		}
	}
	return true
}

func (r *rule) after(w world) world {
	for _, change := range r.changes {
		change(&w)
	}
	return w
}

type puzzle struct {
	start world
	goal  rule
	steps []rule
}

func newPuzzle(seed uint64) (p puzzle) {
	random := rand.New(rand.NewPCG(seed, 0))
	for fact := range p.start {
		if p.start[fact] = random.IntN(2); fact >= flags {
			p.start[fact] = random.IntN(most + 1)
		}
	}
	for _, fact := range random.Perm(len(p.start))[:1+random.IntN(4)] {
		p.goal.requireAny(random, fact)
	}
	p.steps = make([]rule, 4+random.IntN(20))
	for i := range p.steps {
		s, facts, changed := &p.steps[i], random.Perm(len(p.start)), 1+random.IntN(3)
		for _, fact := range facts[:changed] {
			s.affect(random, fact)
		}
		for _, fact := range facts[changed : changed+random.IntN(3)] {
			s.requireAny(random, fact)
		}
		s.cost = float64(random.IntN(40)) / 4
	}
	return p
}

// cheapest relaxes every step from every state until no cost falls.
func (p puzzle) cheapest() float64 {
	costs, least := map[world]float64{p.start: 0}, math.Inf(1)
	for changed := []world{p.start}; len(changed) > 0; changed = changed[1:] {
		w := changed[0]
		if p.goal.passes(w) {
			least = min(least, costs[w])
		}
		for _, s := range p.steps {
			if known, seen := costs[s.after(w)]; s.passes(w) && (!seen || costs[w]+s.cost < known) {
				costs[s.after(w)], changed = costs[w]+s.cost, append(changed, s.after(w))
			}
		}
	}
	return least
}

// solve plays a planner's plan on a world of the test's own, and returns what it spent.
func (p puzzle) solve(t *testing.T, budget int) (spent float64, length int) {
	w := p.start
	var facts []goap.Fact
	for i := range w {
		if name := fmt.Sprint("f", i); i < flags {
			facts = append(facts, goap.Sensed(name, ai.Check(name, func(*ai.Context) bool { return w[i] == 1 })))
		} else {
			facts = append(facts, goap.Counted(name, ai.Measure(name, func(*ai.Context) float64 { return float64(w[i]) })))
		}
	}
	var steps []goap.StepDef
	for i, s := range p.steps {
		do := bt.Sequence(ai.Instant("Do", func(*ai.Context) {
			if !s.passes(w) {
				t.Errorf("step %d ran in %v, though it requires %v", i, w, s.requires)
			}
			w, spent, length = s.after(w), spent+s.cost, length+1
		}))
		steps = append(steps, goap.Step(fmt.Sprint("s", i), do, s.effects...).Requires(s.requires...).Cost(s.cost))
	}
	agent := newAgent(goap.Planner(goap.Goal("goal", p.goal.requires...).Offered()).Facts(facts...).Steps(steps...).Budget(budget))
	for agent.Update(tick) == ai.Running {
	}
	if (agent.Status() == ai.Success) != p.goal.passes(w) {
		t.Errorf("the planner ends with %v in %v, and wants %v", agent.Status(), w, p.goal.requires)
	}
	if agent.Status() == ai.Failure {
		return math.Inf(1), 0
	}
	return spent, length
}

func TestPlansCostWhatAnExhaustiveSearchFinds(t *testing.T) {
	var long, impossible int
	for seed := range uint64(500) {
		p := newPuzzle(seed)
		got, length := p.solve(t, 1+int(seed%3)*20)
		if want := p.cheapest(); got != want {
			t.Fatalf("seed %d: the plan costs %v, and the cheapest %v", seed, got, want)
		}
		if length >= 5 {
			long++
		} else if math.IsInf(got, 1) {
			impossible++
		}
	}
	if long < 30 || impossible < 30 {
		t.Errorf("only %d plans were long and %d goals impossible, which proves little", long, impossible)
	}
}
