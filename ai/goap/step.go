package goap

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// StepDef is one thing that a planner can do.
type StepDef struct {
	name string `ai:"name,label,required"`
	contract
	plus ai.Factor `ai:"plus" doc:"Added to the cost when a search begins; at infinity the step is left out."`
	do   ai.Node   `ai:"do,required" doc:"What the step runs."`
}

// contract is what a search knows of a step.
type contract struct {
	requires []ai.Requirement  `ai:"requires,single" doc:"What must hold first: axe, not tired, wood >= 2."`
	effects  []ai.Effect       `ai:"effects,required,single" doc:"What it brings about: fire, not tired, wood = 0, wood += 1, wood -= 2."`
	cost     ai.Value[float64] `ai:"cost" default:"1" min:"0" doc:"What the step costs. The costs of offered steps are in seconds."`
}

// Step returns a step that runs do, and that the planner expects to have the given
// effects. It costs 1 unless Cost sets another cost.
func Step(name string, do ai.Node, effects ...ai.Effect) StepDef {
	return StepDef{name: name, do: do, contract: contract{effects: effects, cost: ai.Const(1.0)}}
}

// Requires says what must hold for the step to run.
func (s StepDef) Requires(requirements ...ai.Requirement) StepDef {
	s.requires = requirements
	return s
}

// Cost says what the step costs. Steps that smart objects offer have their costs in
// seconds.
func (s StepDef) Cost(cost float64) StepDef {
	s.cost = ai.Const(cost)
	return s
}

// Plus adds a factor's value, unclamped, to the cost when a search begins. At
// infinity the step is left out.
func (s StepDef) Plus(extra ai.Factor) StepDef {
	s.plus = extra
	return s
}

func (s StepDef) label() string { return s.name }

// step is a compiled [StepDef].
type step struct {
	move
	def   *StepDef
	child ai.Child
	extra ai.Gauge
}

func (p *planner) buildStep(b *ai.Builder, def *StepDef) step {
	s := step{def: def, child: b.Child(&stepNode{def})}
	s.move = move{Task: task{Name: def.name}, Requires: p.buildBounds(b, def.requires), Effects: p.buildEffects(b, def.effects)}
	if def.plus != nil {
		s.extra = b.Gauge(def.plus)
	}
	return s
}

func (s *step) cost(c *ai.Context) float64 {
	if s.def.plus != nil {
		return s.def.cost.Get(c) + measure(c, s.extra)
	}
	return s.def.cost.Get(c)
}

// stepNode puts a step's name into the paths of the nodes that it runs.
type stepNode struct{ def *StepDef }

func (n *stepNode) Kind() ai.Kind {
	return ai.Kind{Name: "step", Summary: "A step of a planner.", Label: n.def.name}
}

func (n *stepNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return ai.RunnerFunc(b.Child(n.def.do).Update)
}

// terms is room for the requirements and effects of offered steps.
type terms struct {
	bounds  []bound
	effects []effect
}

func (t *terms) reset() { t.bounds, t.effects = t.bounds[:0], t.effects[:0] }

// resolve returns an offered step in the planner's facts, and leaves out its
// effects on others. It reports false for a step that requires any other.
func (p *planner) resolve(c *ai.Context, offer ai.Step, room *terms) (m move, usable bool) {
	m = move{Task: task{Name: offer.Name, By: offer.By}, Cost: offer.Cost}
	if offer.Walks && offer.Offset.Len() < math.Inf(1) {
		m.Walks, m.Offset = true, offer.Offset
	}
	// Each list grows within the room's spare capacity, and is then made part of it.
	room.bounds, room.effects = slices.Grow(room.bounds, len(offer.Requires)), slices.Grow(room.effects, len(offer.Effects))
	m.Requires, m.Effects = room.bounds[len(room.bounds):], room.effects[len(room.effects):]
	for _, r := range offer.Requires {
		b, _, ok, err := p.boundOf(r)
		if !ok {
			return m, passOver(c, err)
		}
		m.Requires = narrow(m.Requires, b)
	}
	for _, e := range offer.Effects {
		if resolved, _, ok, err := p.effectOf(e); ok {
			m.Effects = follow(m.Effects, resolved)
		} else if err != nil {
			return m, passOver(c, err)
		}
	}
	room.bounds, room.effects = room.bounds[:len(room.bounds)+len(m.Requires)], room.effects[:len(room.effects)+len(m.Effects)]
	return m, len(m.Effects) > 0
}

func passOver(c *ai.Context, err error) bool {
	if err != nil {
		c.Warn("an offered step is skipped: " + err.Error())
	}
	return false
}
