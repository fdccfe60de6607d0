package goap

import (
	"math"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Planner pursues the most urgent goal that it can find a plan for. It succeeds
// when that goal is met or none is wanted, and fails when no wanted goal has a plan.
func Planner(goals ...GoalDef) PlannerNode {
	return PlannerNode{goals: goals, inertia: 1, retry: ai.Const(time.Second), budget: 100, limit: 20_000}
}

// PlannerNode is what [Planner] returns.
type PlannerNode struct {
	goals   []GoalDef               `ai:"the set of goals,main" doc:"The goals, by name."`
	facts   []Fact                  `ai:"facts,required" doc:"The facts that goals and steps refer to, by name."`
	steps   []StepDef               `ai:"steps" doc:"The planner's own steps, by name. The world may offer more."`
	within  ai.Value[float64]       `ai:"within" min:"0" unit:"units" doc:"How far to look for offered steps; any distance if left out."`
	closed  bool                    `ai:"closed" doc:"Ignore steps that the world offers."`
	inertia float64                 `ai:"inertia" default:"1" min:"1" doc:"Multiplies the priority of the goal being pursued."`
	retry   ai.Value[time.Duration] `ai:"retry" default:"1s" min:"0" doc:"How long to skip a step that failed, or a goal with no plan."`
	budget  int                     `ai:"budget" default:"100" min:"1" max:"100000" unit:"states a tick" doc:"How many states a search may examine in one tick."`
	limit   int                     `ai:"limit" default:"20000" min:"1" max:"1000000" unit:"states" doc:"How many states a search may hold before it gives up."`
}

// Facts declares the facts that the goals and steps refer to.
func (n PlannerNode) Facts(facts ...Fact) PlannerNode {
	n.facts = facts
	return n
}

// Steps says what the planner can do, in addition to what the world offers.
func (n PlannerNode) Steps(steps ...StepDef) PlannerNode {
	n.steps = steps
	return n
}

// Within says how far to look for offered steps. The default is any distance.
func (n PlannerNode) Within(distance float64) PlannerNode {
	n.within = ai.Const(distance)
	return n
}

// Closed makes the planner ignore steps that the world offers, which lets it tick on
// workers.
func (n PlannerNode) Closed() PlannerNode {
	n.closed = true
	return n
}

// Inertia multiplies the priority of the goal being pursued. The default is 1.
func (n PlannerNode) Inertia(factor float64) PlannerNode {
	n.inertia = factor
	return n
}

// Retry says how long to skip a step that failed, or a goal with no plan. The default is
// one second.
func (n PlannerNode) Retry(d time.Duration) PlannerNode {
	n.retry = ai.Const(d)
	return n
}

// RetryFrom is Retry with the duration from a key.
func (n PlannerNode) RetryFrom(d ai.Key[time.Duration]) PlannerNode {
	n.retry = d.Value()
	return n
}

// Budget says how many states searches may examine in one tick. The default is 100.
func (n PlannerNode) Budget(states int) PlannerNode {
	n.budget = states
	return n
}

// Limit says how many states a search may hold before it gives up. The default is 20,000.
func (n PlannerNode) Limit(states int) PlannerNode {
	n.limit = states
	return n
}

// Kind implements [ai.Part].
func (PlannerNode) Kind() ai.Kind {
	return ai.Kind{Name: "planner", Summary: "Finds the cheapest steps to its most urgent goal, and runs them."}
}

// Build implements [ai.Node].
func (n PlannerNode) Build(b *ai.Builder) ai.Runner {
	p := &planner{
		def:      n,
		mind:     ai.NewMemory[mind](b),
		searcher: ai.NewMemory[ai.Transient[*searcher]](b),
		searches: sync.Pool{New: func() any { return new(search) }},
	}
	if b.Confined(); !n.closed {
		p.offered = b.Subgraph()
	} else if b.Isolated(); n.within.IsSet() {
		b.Errorf("within", "a closed planner ignores offered steps; remove within or closed")
	}
	p.facts, p.factNamed = buildEach(b, n.facts, "fact", p.buildFact)
	p.steps, p.stepNamed = buildEach(b, n.steps, "step", p.buildStep)
	p.goals, p.goalNamed = buildEach(b, n.goals, "goal", p.buildGoal)
	return p
}

// planner is a compiled [PlannerNode]. An agent's state refers to facts, steps
// and goals by name, so that it outlasts edits to their lists.
type planner struct {
	def PlannerNode

	facts     []fact
	steps     []step
	goals     []goal
	factNamed map[string]int
	stepNamed map[string]int
	goalNamed map[string]int

	mind     ai.State[mind]
	searcher ai.State[ai.Transient[*searcher]] // nil until a search outlasts its tick
	offered  ai.Subgraph                       // none if closed, since it would keep the agent off workers
	searches sync.Pool                         // those not under way, which the garbage collector takes back
}

// buildEach compiles a list whose items have names, and indexes it.
func buildEach[D interface{ label() string }, T any](b *ai.Builder, defs []D, what string, build func(*ai.Builder, *D) T) ([]T, map[string]int) {
	built, named := make([]T, len(defs)), make(map[string]int, len(defs))
	for i := range defs {
		if _, taken := named[defs[i].label()]; taken {
			b.Errorf(&defs[i], "there are two %ss named %q; rename one", what, defs[i].label())
		}
		built[i], named[defs[i].label()] = build(b, &defs[i]), i
	}
	return built, named
}

// source returns what offers steps to this planner, or nil.
func (p *planner) source(c *ai.Context) ai.StepSource {
	if p.def.closed {
		return nil
	}
	source, _ := ai.Service[ai.StepSource](c)
	return source
}

func (p *planner) reach(c *ai.Context) float64 {
	if p.def.within.IsSet() {
		return p.def.within.Get(c)
	}
	return math.Inf(1)
}
