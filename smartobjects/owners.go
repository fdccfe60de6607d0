package smartobjects

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Owning says how a request treats the objects that its agent owns. A request never gets
// an object that another entity owns.
type Owning string

// The ways in which a request can treat its agent's own objects.
const (
	OwnAny    Owning = "any"    // treat them like any other object; the default
	OwnPrefer Owning = "prefer" // try them first, and use another object if none is available now
	OwnOnly   Owning = "only"
	OwnTake   Owning = "take" // as OwnOnly if the agent has one for the need; otherwise the one that it claims becomes its own
)

// Owner returns who owns an object, or 0.
func Owner(w *world.World, object ai.Entity) ai.Entity { return moduleIn(w).owners.owner[object] }

// Owned returns the objects that an entity owns, oldest first. Do not change or keep the list.
func Owned(w *world.World, owner ai.Entity) []ai.Entity { return moduleIn(w).owners.owned[owner] }

// SetOwner gives an object to an entity, or to nobody if owner is 0. The ownership lasts
// until either entity is removed. Another agent that already has a slot at the object may
// finish, but agents that are waiting for a slot fail. SetOwner panics for an entity that
// is gone.
func SetOwner(w *world.World, object, owner ai.Entity) {
	if owner != 0 && (!w.Exists(object) || !w.Exists(owner)) {
		panic(fmt.Sprintf("smartobjects: SetOwner was given the object %v and the owner %v, and one is not in the world; check with World.Exists", object, owner))
	}
	moduleIn(w).owners.set(w, object, owner)
}

func moduleIn(w *world.World) *module {
	m, ok := world.Find[*module](w)
	if !ok {
		panic("smartobjects: the world has no module for smart objects; use systems.NewBehaviours, or add smartobjects.Modules")
	}
	return m
}

// owners is who owns what. Entries last as long as their entities, so that changing hands allocates nothing.
type owners struct {
	owner map[ai.Entity]ai.Entity
	owned map[ai.Entity][]ai.Entity
}

// bar reports whether an object is another's.
func (o *owners) bar(object, agent ai.Entity) bool {
	if len(o.owner) == 0 {
		return false
	}
	owner := o.owner[object]
	return owner != 0 && owner != agent
}

func (o *owners) set(w *world.World, object, owner ai.Entity) {
	was := o.owner[object]
	if was == owner {
		return
	}
	if o.owner == nil {
		o.owner, o.owned = map[ai.Entity]ai.Entity{}, map[ai.Entity][]ai.Entity{}
	}
	if o.owner[object] = owner; was != 0 {
		i := slices.Index(o.owned[was], object)
		o.owned[was] = slices.Delete(o.owned[was], i, i+1)
	}
	if owner != 0 {
		i, _ := slices.BinarySearchFunc(o.owned[owner], w.Order(object), func(e ai.Entity, order uint64) int { return cmp.Compare(w.Order(e), order) })
		o.owned[owner] = slices.Insert(o.owned[owner], i, object)
	}
}

// forget ends what a removed entity owned, and the ownership of it.
func (o *owners) forget(w *world.World, e ai.Entity) {
	o.set(w, e, 0)
	for _, object := range o.owned[e] {
		o.owner[object] = 0
	}
	delete(o.owner, e)
	delete(o.owned, e)
}

// mayHave reports whether ownership lets a search find an object. One that changed hands under its user still counts for that user.
func (s *sweep) mayHave(object ai.Entity) bool {
	if len(s.m.owners.owner) == 0 {
		return !s.onlyOwn
	}
	owner, self := s.m.owners.owner[object], s.c.Entity()
	return owner == self || !s.onlyOwn && (owner == 0 || s.m.claims.Has(self, object))
}

// hasOwn reports whether the agent owns an object of the sort that the search is for, wherever it is and even if disabled.
func (s *sweep) hasOwn() bool {
	for _, e := range s.m.owners.owned[s.c.Entity()] {
		data := s.latest(world.Get(s.m.world, e, Object))
		if data == nil || s.object.Name() != "" || !suits(data.Tags, s.tags, s.without) || !suits(data.Tags, s.required, s.excluded) {
			continue
		}
		capability, _ := s.capabilityOf(data)
		if s.c.AbandonIfDetached(); capability > 0 {
			return true
		}
	}
	return false
}

func (s *searcher) insistsOnOwn(c *ai.Context) bool {
	var search sweep
	search.begin(c, s, 0)
	search.end()
	return search.onlyOwn
}

// findOwnOrOther is find, after a try at the agent's own objects if the request prefers those.
func (r *requester) findOwnOrOther(c *ai.Context, m *module, p *progress) Reason {
	if r.Own == OwnPrefer && len(m.owners.owned[c.Entity()]) > 0 {
		var s sweep
		s.begin(c, r.searcher, r.searcher.radiusOf(c))
		s.onlyOwn = true
		why := r.tryAll(&s, p, scale{r.Pick == Nearest, speedOf(c)})
		if s.end(); why == "" {
			return ""
		}
	}
	why := r.find(c, m, p)
	if why == NothingOffers && r.Object.Name() != "" && m.owners.bar(r.Object.Get(c), c.Entity()) {
		return OwnedByAnother
	}
	return why
}

// Disown gives up the agent's objects that cover a need, or all of them for "". It always succeeds.
func Disown(need string) ai.Node { return &disown{need} }

type disown struct {
	need string `ai:"the need,main,optional" doc:"All that the agent owns, if left empty."`
}

func (*disown) Kind() ai.Kind {
	return ai.Kind{Name: "disown", Summary: "Gives up the agent's own objects that cover the need.", NeedsWorld: true}
}

func (n *disown) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		m, self := moduleOf(c), c.Entity()
		for i := len(m.owners.owned[self]) - 1; i >= 0; i = min(i, len(m.owners.owned[self])) - 1 {
			object := m.owners.owned[self][i]
			if data := current(m, object); n.need == "" || data != nil && data.Smart.Capability(n.need) > 0 {
				m.owners.set(m.world, object, 0)
			}
			c.AbandonIfDetached()
		}
		return ai.Success
	})
}

// Explain implements [world.Explainer].
func (m *module) Explain(_ *world.World, agent ai.Entity) (facts []ai.Fact) {
	for _, object := range m.owners.owned[agent] {
		facts = append(facts, ai.Fact{Name: "owns", Value: object})
	}
	return facts
}
