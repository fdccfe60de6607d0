package testkit

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/goap"
)

// planner has a budget so small that most searches take several ticks.
func (p *place) planner() ai.Node {
	facts := several(p, 2, 2, func(f *place) goap.Fact {
		if f.depth++; p.below%2 == 1 {
			return goap.Sensed("lit", f.next().perception())
		}
		return goap.Counted("stock", f.next().factor())
	})
	effects := []ai.Effect{"count += 1", "lit", "count -= 1", "not lit", "stock += 1"}
	made := 0
	steps := several(p, 2, 4, func(s *place) goap.StepDef {
		s.depth++
		step := goap.Step(fmt.Sprint("t", made), s.next().node(), effects[made]).Cost(float64(1 + s.IntN(3)))
		if made++; s.oneIn(3) {
			step = step.Requires(pick[ai.Requirement](s, "lit", "not lit", "count >= 1", "count < 3", "stock >= 0"))
		}
		if s.oneIn(4) {
			step = step.Plus(s.next().factor())
		}
		return step
	})
	made = 0
	goals := several(p, 1, 3, func(g *place) goap.GoalDef {
		made++
		wants := [][]ai.Requirement{{"count >= 4"}, {"lit", "count > 1"}, {"count = 2", "stock >= 1"}, {"lit"}, {"count >= 6", "not lit"}}
		goal := goap.Goal(fmt.Sprint("w", made), pick(g, wants...)...)
		return pick(g, goal, goal.Priority(g.next().factor()))
	})
	planner := goap.Planner(goals...).Facts(append(facts, goap.Kept(Count))...).Steps(steps...).Retry(p.duration()).Limit(30)
	if p.config.Isolated {
		planner = planner.Closed()
	}
	return pick(p, planner, planner.Budget(1), planner.Budget(2), planner.Inertia(1.5))
}
