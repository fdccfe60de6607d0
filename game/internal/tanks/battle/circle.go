package battle

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// circle runs the stock orbit round the player, starting either way by chance.
// The orbit is a graph inside it, so that older saves, which have no node below this one, still fit.
type circle struct{}

var (
	clockwise     = ai.MustCompile("clockwise", components.Orbit(playerPlace, circleRadius))
	anticlockwise = ai.MustCompile("anticlockwise", components.Orbit(playerPlace, circleRadius).Anticlockwise())
)

func (circle) Kind() ai.Kind { return ai.Kind{Name: "Circle", NeedsWorld: true} }

func (circle) Build(b *ai.Builder) ai.Runner {
	return &circling{ai.NewState[side](b), b.Subgraph()}
}

// side has the layout that those saves hold. The sign of Turn says which way the tank sets off.
type side struct {
	Started bool
	State   struct{ Turn float64 }
}

type circling struct {
	side  ai.State[side]
	orbit ai.Subgraph
}

func (r *circling) Start(c *ai.Context) {
	r.side.Get(c).State.Turn = c.Rand().Float64() - 0.5
}

func (r *circling) Update(c *ai.Context) ai.Status { return r.orbit.Update(c, r.graph(c)) }

func (r *circling) Restore(c *ai.Context) (inside *ai.Graph, ok bool) { return r.graph(c), true }

func (r *circling) graph(c *ai.Context) *ai.Graph {
	if r.side.Get(c).State.Turn < 0 {
		return anticlockwise
	}
	return clockwise
}
