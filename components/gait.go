package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// gait holds the parameter that all stock movement shares.
type gait struct {
	speed ai.Value[float64] `ai:"speed" min:"0" unit:"units/s" doc:"Instead of the Movement component's speed."`
}

var movementData = world.Data(Movement)

// walker reports false, after a warning, for an agent that cannot move.
func (g gait) walker(c *ai.Context) (w Walker, ok bool) {
	if ok = w.take(c); !ok && movementData.Need(c) != nil {
		warnOfNoPosition(c)
	}
	if g.speed.IsSet() {
		w.Speed = max(0, g.speed.Get(c))
	}
	return w, ok
}

func warnOfNoPosition(c *ai.Context) {
	c.Warn("the agent has no position, so this leaf fails; give it a transform, or set Position in systems.Options")
}

// routed gives a runner a walk that is reset at each start, and room for the behaviours of links.
type routed struct {
	walk     ai.State[Walk]
	subgraph ai.Subgraph
}

func newRouted(b *ai.Builder) routed { return routed{ai.NewMemory[Walk](b), b.RareSubgraph()} }

// crosses comes first in an update, which is over if it reports true: a node sees a link through before it decides anything else.
func (r routed) crosses(w *Walker) bool {
	w.Subgraph = r.subgraph
	return w.crosses(r.walk.Get(w.c))
}

// Restore implements [ai.Restorer].
func (r routed) Restore(c *ai.Context) (inside *ai.Graph, ok bool) {
	inside, _ = r.walk.Get(c).Crossing(c)
	return inside, true
}

func (r routed) Start(c *ai.Context) { r.walk.Get(c).Reset() }

func (r routed) Stop(c *ai.Context, _ ai.Outcome) { r.walk.Get(c).Cancel(c) }

// CurrentWalk implements [Walking].
func (r routed) CurrentWalk(c *ai.Context) *Walk { return r.walk.Get(c) }
