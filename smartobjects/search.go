package smartobjects

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// query says which objects are wanted.
type query struct {
	need    string            `ai:"the need,main,optional"`
	tags    []string          `ai:"tags" doc:"Tags that the object must all have."`
	without []string          `ai:"without" doc:"Tags that it must not have."`
	within  ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How far to look; any distance if left out."`
	object  ai.Key[ai.Entity] `ai:"object" doc:"Look only at the object in this key."`
	search  ai.Targets        `ai:"search" doc:"Look only among these."`
	data    any               `ai:"Data,go"`
}

// searcher is a compiled query.
type searcher struct {
	query
	lister ai.Lister
}

func (q query) build(b *ai.Builder) *searcher {
	s := &searcher{query: q}
	switch direct := q.object.Name() != ""; {
	case q.need == "" && !direct:
		b.Errorf(nil, "there is no need to ask for; give one, or name an object")
	case direct && q.search != nil:
		b.Errorf("search", "it has both object and search; keep one")
	}
	if q.search != nil {
		s.lister = b.Lister(q.search)
	}
	return s
}

// candidate is an object that a search found.
type candidate struct {
	entity     ai.Entity
	data       *ObjectData
	capability float64
	distance   float64
	order      uint64
	worth      float64
}

func (s *searcher) request(object ai.Entity, slot int) Request {
	return Request{Need: s.need, Data: s.data, Object: object, Slot: slot}
}

// current returns an object's data, up to date with its file if it has one, or nil if it is gone.
func current(m *module, e ai.Entity) *ObjectData { return upToDate(world.Get(m.world, e, Object)) }

func upToDate(data *ObjectData) *ObjectData {
	if data == nil || data.Smart == nil {
		return nil
	}
	if fromFile, ok := data.Smart.(*declared); ok {
		fromFile.follow(data)
	}
	return data
}

// usable is current, and nil for a disabled object too.
func usable(m *module, e ai.Entity) *ObjectData {
	if data := current(m, e); data != nil && !data.Disabled {
		return data
	}
	return nil
}

// each visits the objects that fit, in no set order unless the query has a search of its own.
func (s *searcher) each(c *ai.Context, visit func(candidate)) {
	radius := math.Inf(1)
	if s.within.IsSet() {
		radius = s.within.Get(c)
	}
	s.eachWithin(c, radius, visit)
}

func (s *searcher) eachWithin(c *ai.Context, radius float64, visit func(candidate)) {
	m := moduleOf(c)
	here, placed := world.OwnPosition(c)
	if !placed {
		radius = math.Inf(1)
	}
	var required, excluded []string
	if filter, ok := AgentOf(c).(TagFilter); ok {
		required, excluded = filter.Tags(s.need)
		c.AbandonIfDetached()
	}
	suited := func(data *ObjectData) bool {
		return data != nil && suits(data.Tags, s.tags, s.without) && (len(required)+len(excluded) == 0 || suits(data.Tags, required, excluded))
	}
	consider := func(e ai.Entity, distance float64) {
		data := usable(m, e) // again, since an earlier visit may have changed it
		if data == nil || e == c.Entity() || !(distance <= radius) {
			return
		}
		capability := data.Smart.Capability(s.need)
		if c.AbandonIfDetached(); (capability > 0 || s.need == "") && !slices.Contains(m.claims.Chain, claims.Link{Agent: c.Entity(), Object: e}) {
			visit(candidate{entity: e, data: data, capability: capability, distance: distance, order: m.world.Order(e)})
			c.AbandonIfDetached()
		}
	}
	measured := func(e ai.Entity) {
		if !suited(usable(m, e)) {
			return
		}
		distance := 0.0
		if there, ok := m.world.Position(e); ok && placed {
			distance = here.Dist(there)
		}
		consider(e, distance)
	}
	switch {
	case s.object.Name() != "":
		measured(s.object.Get(c))
	case s.search != nil:
		s.lister.Each(c, measured)
	default:
		spare := ai.Scratch[[]world.Hit](c)
		hits := (*spare)[:0]
		*spare = nil // a visit may search too
		for hit := range m.world.Within(Object, here, radius) {
			if !placed {
				hit.Distance = 0
			}
			hits = append(hits, hit)
		}
		for batch := range slices.Chunk(hits, batchSize) {
			for _, hit := range shortlist(m, batch, suited) {
				consider(hit.Entity, hit.Distance)
			}
		}
		*spare = hits
	}
}

func suits(tags, required, excluded []string) bool {
	for _, tag := range required {
		if !slices.Contains(tags, tag) {
			return false
		}
	}
	for _, tag := range excluded {
		if slices.Contains(tags, tag) {
			return false
		}
	}
	return true
}

// hasRoom reports whether a slot is free and not promised to an earlier waiter.
func hasRoom(m *module, object ai.Entity, data *ObjectData, ticket uint64) bool {
	return m.claims.HasRoom(object, data.slots(), ticket)
}

// newcomer is later than any ticket.
const newcomer = math.MaxUint64
