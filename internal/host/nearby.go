package host

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Group is the entities that have one component.
type Group struct {
	host       *Host
	component  donburi.IComponentType
	seen       int   // how many of the world's archetypes have been looked at
	archetypes []int // those with the component

	index     spatial.Index
	unplaced  []spatial.Item // those with no position
	builtAt   uint64         // 1 + the runtime's count of updates; 0 for stale
	radiusSum float64        // of the queries since, which sizes the next build's cells
	queries   float64
}

// Group returns the entities that have a component.
func (h *Host) Group(component donburi.IComponentType) *Group {
	id := int(component.Id())
	h.groups = append(h.groups, make([]*Group, max(0, id+1-len(h.groups)))...)
	if h.groups[id] == nil {
		h.groups[id] = &Group{host: h, component: component}
	}
	return h.groups[id]
}

// Lists calls visit with the entities of each archetype in the group. It must
// not create or remove entities or components.
func (g *Group) Lists(visit func([]donburi.Entity)) {
	all := g.host.World.Archetypes()
	for ; g.seen < len(all); g.seen++ {
		if all[g.seen].Layout().HasComponent(g.component) {
			g.archetypes = append(g.archetypes, g.seen)
		}
	}
	for _, i := range g.archetypes {
		visit(all[i].Entities())
	}
}

// Each calls visit with each entry, on the same terms as Lists.
func (g *Group) Each(visit func(*donburi.Entry)) {
	g.Lists(func(entities []donburi.Entity) {
		for _, e := range entities {
			visit(g.host.World.Entry(e))
		}
	})
}

// Near appends the members within radius of p, in no set order; with an
// infinite radius, those with no position too, at distance 0. Positions are
// read once an update, when first asked for, so a member may since have gone.
func (g *Group) Near(p ai.Vec2, radius float64, hits []spatial.Hit) []spatial.Hit {
	everywhere := math.IsInf(radius, 1)
	if !everywhere {
		g.radiusSum, g.queries = g.radiusSum+radius, g.queries+1
	}
	if now := g.host.Runtime.Updates() + 1; g.builtAt != now {
		g.rebuild()
		g.builtAt = now
	}
	for i := 0; everywhere && i < len(g.unplaced); i++ {
		hits = append(hits, spatial.Hit{Item: &g.unplaced[i]})
	}
	return g.index.Near(p, radius, hits)
}

func (g *Group) rebuild() {
	h := g.host
	g.index.Reset()
	g.unplaced = g.unplaced[:0]
	g.Each(func(entry *donburi.Entry) {
		at, placed := h.Position(entry)
		item := spatial.Item{At: at, Entity: ai.Entity(entry.Entity()), Order: h.Order(ai.Entity(entry.Entity()))}
		if placed {
			g.index.Add(item)
		} else {
			g.unplaced = append(g.unplaced, item)
		}
	})
	g.index.Build(g.radiusSum / g.queries)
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

// Order returns a number that grows with the time at which a live entity was created.
func (h *Host) Order(e ai.Entity) uint64 { return h.born[donburi.Entity(e).Id()] }

// BorrowHits lends an empty list for Near. Give it back with ReturnHits.
func (h *Host) BorrowHits() []spatial.Hit {
	hits := h.spareHits
	h.spareHits = nil
	return hits[:0]
}

// ReturnHits takes back a borrowed list, grown or not.
func (h *Host) ReturnHits(hits []spatial.Hit) {
	if cap(hits) > cap(h.spareHits) {
		h.spareHits = hits
	}
}

// Spare returns the host's one T, for a package above to keep scratch storage in.
func Spare[T any](h *Host) *T {
	for _, spare := range h.spares {
		if p, ok := spare.(*T); ok {
			return p
		}
	}
	p := new(T)
	h.spares = append(h.spares, p)
	return p
}
