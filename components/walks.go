package components

import "github.com/ebimiso/ebimiso/ai"

// Walks holds the state that a node kind of your own needs in order to walk as the stock
// ones do: a [Walk] that is reset at each start, and a subgraph for the behaviours of
// links. Embed it in the node's runner.
type Walks struct {
	walk     ai.State[Walk]
	subgraph ai.Subgraph
}

// NewWalks declares the state for a [Walks]. It uses the node's only [ai.Subgraph].
func NewWalks(b *ai.Builder) Walks { return Walks{ai.NewMemory[Walk](b), b.RareSubgraph()} }

// Crosses prepares a walker to use links, and continues any link that the agent is
// crossing. Call it first in an update, and return Running if it reports true, because
// the agent must finish a crossing before it does anything else.
func (r Walks) Crosses(w *Walker) bool {
	w.Subgraph = r.subgraph
	return w.crosses(r.walk.Get(w.c))
}

// Start implements [ai.Starter].
func (r Walks) Start(c *ai.Context) { r.walk.Get(c).Reset() }

// Stop implements [ai.Stopper].
func (r Walks) Stop(c *ai.Context, _ ai.Outcome) { r.walk.Get(c).Cancel(c) }

// Pause implements [ai.Pauser].
func (r Walks) Pause(c *ai.Context) { r.walk.Get(c).Pause(c, r.subgraph) }

// Unpause implements [ai.Pauser].
func (r Walks) Unpause(c *ai.Context) { r.walk.Get(c).Unpause(c, r.subgraph) }

// Restore implements [ai.Restorer].
func (r Walks) Restore(c *ai.Context) (inside *ai.Graph, ok bool) {
	inside, _ = r.walk.Get(c).Crossing(c)
	return inside, true
}

// CurrentWalk implements [Walking].
func (r Walks) CurrentWalk(c *ai.Context) *Walk { return r.walk.Get(c) }
