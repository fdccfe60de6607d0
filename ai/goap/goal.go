package goap

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// GoalDef is one thing that a planner may want.
type GoalDef struct {
	name     string           `ai:"name,label,required"`
	want     []ai.Requirement `ai:"want,required,single" doc:"It is met when all of these hold: fire, not tired, wood >= 2."`
	priority ai.Factor        `ai:"priority" doc:"How urgent it is; 1 if left out. At 0 it is not wanted."`
	offered  bool             `ai:"offered" doc:"The goal's steps may all be offered by the world, so none of the planner's own steps has to affect it."`
}

// Goal returns a goal that is met when all the requirements in want are true.
func Goal(name string, want ...ai.Requirement) GoalDef { return GoalDef{name: name, want: want} }

// Priority says how urgent the goal is. At 0 it is not wanted. The default is 1.
func (g GoalDef) Priority(urgency ai.Factor) GoalDef {
	g.priority = urgency
	return g
}

// Offered says that the goal's steps may all come from the world. Without it, a
// goal that none of the planner's own steps can affect is an error.
func (g GoalDef) Offered() GoalDef {
	g.offered = true
	return g
}

func (g GoalDef) label() string { return g.name }

// goal is a compiled [GoalDef].
type goal struct {
	*GoalDef
	bounds []bound
	gauge  ai.Gauge
}

func (p *planner) buildGoal(b *ai.Builder, def *GoalDef) goal {
	g := goal{GoalDef: def, bounds: p.buildBounds(b, def.want)}
	if def.priority != nil {
		g.gauge = b.Gauge(def.priority)
	}
	switch {
	case def.offered && p.def.closed:
		b.Errorf(&def.offered, "the goal %s relies on offered steps, but the planner is closed; remove offered or closed", def.name)
	case def.offered || len(g.bounds) == 0 || slices.ContainsFunc(g.bounds, p.canServe):
	default:
		b.Errorf(def, "no step can bring about the goal %s; give a step an effect towards %s, or mark the goal offered if objects have the steps",
			def.name, p.wording(p.facts[g.bounds[0].Fact].name, g.bounds[0]))
	}
	return g
}

// canServe reports whether one of the planner's own steps could make b hold. One
// left with no effects has had its error, and might have been meant to.
func (p *planner) canServe(b bound) bool {
	return slices.ContainsFunc(p.steps, func(s step) bool {
		return len(s.Effects) == 0 || slices.ContainsFunc(s.Effects, func(e effect) bool { return e.serves(b) })
	})
}

func (g *goal) urgency(c *ai.Context) float64 {
	if g.priority == nil {
		return 1
	}
	return measure(c, g.gauge)
}
