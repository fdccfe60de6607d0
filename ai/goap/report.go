package goap

import (
	"fmt"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Plan is what a planner is doing. See [PlanOf].
type Plan struct {
	Goal  string      // being pursued, or ""
	Steps []string    // all of the plan; empty while there is none
	By    []ai.Entity // what offers each of Steps; zero for the planner's own
	Next  int         // the place in Steps of the step that is running or due
	Cost  float64     // of all of Steps, as planned

	Sought   string // the goal that a search is under way for, or ""
	Examined int    // how many states that search, or else the latest, has examined
}

// PlanOf returns the plan of the agent's outermost running planner, or false if none is running.
func PlanOf(agent *ai.Instance) (plan Plan, ok bool) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if p, plans := e.Runner().(*planner); plans && !ok && (e.Status(c) == ai.Running || e.Status(c) == ai.Paused) {
			plan, ok = p.mind.Get(c).plan(), true
		}
		return !ok
	})
	return plan, ok
}

func (m *mind) plan() Plan {
	plan := Plan{Goal: m.Goal, Next: len(m.Plan) - len(m.ahead()), Sought: m.Sought, Examined: m.Examined}
	for _, s := range m.Plan {
		plan.Steps, plan.By, plan.Cost = append(plan.Steps, s.Task.Name), append(plan.By, s.Task.By), plan.Cost+s.Cost
	}
	return plan
}

var failure = ai.NewKey[string]("plan_failure")

// LastFailure returns the name of the fact that the agent's planner failed to reach, or ""
// once it has found a plan or succeeded. Files read it from `plan_failure: {type: string}`.
func LastFailure(agent ai.Blackboard) string { return failure.Get(agent) }

// publish writes both for the agent and for the graph that the planner stands
// in, where the key is local if that graph is used by another.
func (t *tick) publish(fact string) {
	for _, board := range [...]ai.Blackboard{t.c.Agent(), t.c} {
		if failure.Get(board) != fact {
			failure.Set(board, fact)
		}
	}
}

func (t *tick) succeed() ai.Status {
	if t.publish(""); t.m.Goal != "" {
		t.note("it has reached ", t.m.Goal)
	}
	return ai.Success
}

func (t *tick) fail(why *shelf) ai.Status {
	if t.publish(why.Fact); t.c.Watched() {
		t.c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: t.whyShelved(why)})
	}
	return ai.Failure
}

func (p *planner) whyShelved(s *shelf) string {
	text := fmt.Sprintf("no plan for %s: it cannot reach %s", s.Goal, p.wording(s.Fact, s.Missing))
	if s.Overflow {
		text += fmt.Sprintf(" within its limit of %d states", p.def.limit)
	}
	return text
}

// note joins its words only for a listener.
func (t *tick) note(words, name string) {
	if t.c.Watched() {
		t.c.Report(ai.Change{Type: ai.Noted, Text: words + name})
	}
}

func (t *tick) reportFlaw(f flaw) {
	if !t.c.Watched() {
		return
	}
	unmet := t.wording(t.facts[f.unmet.Fact].name, f.unmet)
	switch {
	case f.gone:
		t.note("the plan broke: "+f.step.Name, " is no longer on offer")
	case f.step.Name != "":
		t.note("the plan broke: "+f.step.Name+" requires ", unmet)
	default:
		t.note("the plan broke: it would not bring about ", unmet)
	}
}

func (t *tick) reportPlan() {
	if t.c.Watched() {
		plan := t.m.plan()
		text := fmt.Sprintf("%s by %s, at a cost of %.3g", plan.Goal, strings.Join(plan.Steps, ", "), plan.Cost)
		t.c.Report(ai.Change{Type: ai.Chose, Value: plan.Cost, Text: text})
	}
}
