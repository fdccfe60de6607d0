package smartobjects

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// StepOfferer is an [ISmartObject] that offers steps to planners. A step is
// carried out as a request for the need with its name, so the object must have
// a capability for that.
type StepOfferer interface {
	// Steps appends the object's steps, with By left zero. It should change nothing.
	Steps(list []ai.Step) []ai.Step
}

// NewStepSource returns the service that shows planners the steps of a world's objects.
// Package systems adds one; to offer more steps, wrap the result in a source of your own.
func NewStepSource() ai.StepSource { return &stepSource{requests: map[string]*ai.Graph{}} }

type stepSource struct {
	requests map[string]*ai.Graph
	steps    []ai.Step
	anything searcher
}

func (s *stepSource) Steps(c *ai.Context, within float64, list []ai.Step) []ai.Step {
	first, m, walks := len(list), moduleOf(c), world.Own(c, components.Movement) != nil
	s.anything.eachWithin(c, within, func(found candidate) {
		steps := s.stepsOf(c, found.data)
		if len(steps) == 0 || !canGetTo(c, m, found.entity, found.data) {
			return
		}
		for _, step := range steps {
			step.By = found.entity
			open := isOpenTo(c, found.data, step)
			if c.AbandonIfDetached(); open {
				if walks && !found.data.Remote {
					step.Cost += found.distance / speedOf(c)
					step.Offset, step.Walks = offsetTo(c, m, found.entity)
				}
				list = append(list, step)
			}
		}
	})
	slices.SortStableFunc(list[first:], func(a, b ai.Step) int { return cmp.Compare(m.world.Order(a.By), m.world.Order(b.By)) })
	return list
}

// offsetTo leads from the agent to an object in seconds of walking, if both are somewhere.
func offsetTo(c *ai.Context, m *module, object ai.Entity) (offset ai.Vec2, ok bool) {
	here, placed := world.OwnPosition(c)
	there, ok := m.world.Position(object)
	if !ok || !placed {
		return ai.Vec2{}, false
	}
	speed := speedOf(c)
	return ai.Vec2{X: (there.X - here.X) / speed, Y: (there.Y - here.Y) / speed}, true
}

func (s *stepSource) Step(c *ai.Context, by ai.Entity, name string) (ai.Step, bool) {
	if data := usable(moduleOf(c), by); data != nil {
		for _, step := range s.stepsOf(c, data) {
			if step.By = by; step.Name == name {
				return step, true
			}
		}
	}
	return ai.Step{}, false
}

func (s *stepSource) stepsOf(c *ai.Context, data *ObjectData) []ai.Step {
	s.steps = s.steps[:0]
	if offerer, ok := data.Smart.(StepOfferer); ok {
		s.steps = offerer.Steps(s.steps)
		c.AbandonIfDetached()
	}
	return s.steps
}

// isOpenTo reports whether a request for the step would be accepted, were a slot free.
func isOpenTo(c *ai.Context, data *ObjectData, step ai.Step) bool {
	if filter, ok := AgentOf(c).(TagFilter); ok {
		required, excluded := filter.Tags(step.Name)
		if c.AbandonIfDetached(); !suits(data.Tags, required, excluded) {
			return false
		}
	}
	offered := step.Name != "" && data.Smart.Capability(step.Name) > 0
	c.AbandonIfDetached()
	return offered && data.Smart.Accepts(c, Request{Need: step.Name, Object: step.By})
}

func (s *stepSource) Behaviour(name string) *ai.Graph {
	if s.requests[name] == nil {
		s.requests[name] = ai.MustCompile("step:"+name, RequestAction{Need: name, Object: ai.OfferedBy})
	}
	return s.requests[name]
}
