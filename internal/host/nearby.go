package host

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Near appends the members within radius of p, in no set order; with an
// infinite radius, those with no position too, at distance 0. Positions are
// read once an update, when first asked for, so a member may since have gone.
func (g *Group) Near(p ai.Vec2, radius float64, hits []spatial.Hit) []spatial.Hit {
	everywhere := math.IsInf(radius, 1)
	if !everywhere && !g.shared {
		g.radiusSum, g.queries = g.radiusSum+radius, g.queries+1
	}
	if now := g.host.Runtime.Updates() + 1; g.builtAt < now {
		g.rebuild(g.radiusSum / g.queries)
		g.builtAt, g.shared = now, false
	}
	for i := 0; everywhere && i < len(g.unplaced); i++ {
		hits = append(hits, spatial.Hit{Item: &g.unplaced[i]})
	}
	return g.index.Near(p, radius, hits)
}

// Share reads positions now for the coming update, so that workers can call Near.
// With a radius of 0 nobody is expected to, and they would find nothing.
func (g *Group) Share(radius float64) {
	if radius > 0 {
		g.rebuild(radius)
	} else {
		g.index.Reset()
		g.index.Build(1)
	}
	g.builtAt, g.shared = g.host.Runtime.Updates()+2, true
}

func (g *Group) rebuild(cellSize float64) {
	h := g.host
	g.index.Reset()
	g.unplaced = g.unplaced[:0]
	for _, s := range g.members() {
		for row, e := range s.rows() {
			h.notePlace(e, s, row)
			known := &h.records[e.Id()]
			at, placed := h.Position(known.entry)
			item := spatial.Item{At: at, Entity: ai.Entity(e), Order: known.order}
			if placed {
				g.index.Add(item)
			} else {
				g.unplaced = append(g.unplaced, item)
			}
		}
	}
	g.index.Build(cellSize)
	g.radiusSum, g.queries = 0, 0
}

// Outdate makes every group read positions again, as it does in a new update.
func (h *Host) Outdate() {
	for _, g := range h.groups {
		if g != nil {
			g.builtAt = 0
		}
	}
}

// BorrowHits lends an empty list for Near. Give it back with ReturnHits.
func BorrowHits(c *ai.Context) []spatial.Hit {
	spare := ai.Scratch[[]spatial.Hit](c)
	hits := (*spare)[:0]
	*spare = nil
	return hits
}

// ReturnHits takes back a borrowed list, grown or not.
func ReturnHits(c *ai.Context, hits []spatial.Hit) { *ai.Scratch[[]spatial.Hit](c) = hits }
