package components

import "github.com/ebimiso/ebimiso/ai"

// Mix runs its children together, and writes the weighted sum of their intents, no faster
// than the fastest of them. A child may be any node that writes [MovementData.Intent].
// Mix ends when the first child in its list ends, with that child's result. Any other
// child that finishes starts again in the next tick.
func Mix(children ...ai.Node) MixNode { return MixNode{children: children} }

// MixNode is what [Mix] returns.
type MixNode struct {
	children []ai.Node           `ai:"the list,main"`
	weights  []ai.Value[float64] `ai:"weights" min:"0" doc:"One for each child; all 1 if left out."`
}

// Weights multiplies each child's intent.
func (n MixNode) Weights(weights ...float64) MixNode {
	n.weights = make([]ai.Value[float64], len(weights))
	for i, weight := range weights {
		n.weights[i] = ai.Const(weight)
	}
	return n
}

// WeightsFrom is Weights with constants or keys. A child whose weight is not above zero runs, and adds nothing.
func (n MixNode) WeightsFrom(weights ...ai.Value[float64]) MixNode {
	n.weights = weights
	return n
}

// Kind implements [ai.Part].
func (MixNode) Kind() ai.Kind {
	return ai.Kind{Name: "mix", Summary: "Adds up its children's movement by weight, until the first child ends.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n MixNode) Build(b *ai.Builder) ai.Runner {
	if b.Isolated(); len(n.weights) > 0 && len(n.weights) != len(n.children) {
		b.Errorf("weights", "there are %d weights for %d children; give one for each", len(n.weights), len(n.children))
	}
	return &mixRunner{n, b.Children(n.children)}
}

type mixRunner struct {
	MixNode
	running []ai.Child
}

func (r *mixRunner) Update(c *ai.Context) ai.Status {
	before, canMove := swapIntent(c, ai.Vec2{})
	if !canMove {
		return failWalk(c, CannotMove)
	}
	var sum intentSum
	for i, child := range r.running {
		status := child.Update(c)
		intent, _ := swapIntent(c, ai.Vec2{})
		if i == 0 && status != ai.Running {
			swapIntent(c, before)
			return status
		}
		weight := 1.0
		if len(r.weights) > 0 {
			weight = r.weights[i].Get(c)
		}
		sum.add(intent, weight)
	}
	swapIntent(c, sum.capped())
	return ai.Running
}

// intentSum is a weighted sum of intents.
type intentSum struct {
	total   ai.Vec2
	fastest float64 // of the intents, before their weights
}

// add leaves out an intent that is not finite, or whose weight is not above zero.
func (s *intentSum) add(intent ai.Vec2, weight float64) {
	if part := intent.Scale(weight); weight > 0 && part.Len() < farthest {
		s.total, s.fastest = s.total.Add(part), max(s.fastest, intent.Len())
	}
}

// capped returns the sum, no faster than the fastest intent.
func (s *intentSum) capped() ai.Vec2 {
	if s.total.Len() > s.fastest {
		return s.total.Unit().Scale(s.fastest)
	}
	return s.total
}

// swapIntent finds the component anew each time, since a child may have changed the entity.
func swapIntent(c *ai.Context, intent ai.Vec2) (old ai.Vec2, ok bool) {
	body := movementData.Need(c)
	if body != nil {
		old, body.Intent = body.Intent, intent
		body.order.aimed = false // a sum leads to no child's waypoint
	}
	return old, body != nil
}
