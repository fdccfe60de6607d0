package smartobjects

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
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
	own     Owning            `ai:"own" default:"any" choices:"any prefer only take" doc:"With only, look only at objects that the agent owns. With take, do the same once it owns one."`
	data    any               `ai:"Data,go"`
}

// searcher is a compiled query.
type searcher struct {
	query
	lister   ai.Lister
	observes bool // it may run on several workers at once, so it writes nothing that they share
}

func (q query) build(b *ai.Builder) *searcher {
	s := &searcher{query: q}
	switch direct := q.object.Name() != ""; {
	case q.need == "" && !direct:
		b.Errorf(nil, "the request names no need; give a need, or name an object")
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
	worth      float64
	stock      bool // it is Offers or from a file, so asking it runs none of the game's code
}

func (m *module) compareAge(a, b candidate) int {
	return cmp.Compare(m.world.Order(a.entity), m.world.Order(b.entity))
}

func (s *searcher) request(object ai.Entity, slot int) Request {
	return Request{Need: s.need, Data: s.data, Object: object, Slot: slot}
}

// sweep is one search under way.
type sweep struct {
	*searcher
	c       *ai.Context
	m       *module
	here    ai.Vec2
	placed  bool
	radius  float64
	onlyOwn bool // it looks only at what the agent owns

	required, excluded []string // the agent's own tags
	lists                       // borrowed, and given back by end
	rings

	known  *knowledge // nil unless it has recalled that
	census *census    // nil unless that has one which holds
}

// lists is the storage of a search. There may be several, since a rank or a list of targets may search too.
type lists struct {
	hits  []world.Hit
	found []candidate
}

func (s *searcher) radiusOf(c *ai.Context) float64 {
	if s.within.IsSet() {
		return s.within.Get(c)
	}
	return math.Inf(1)
}

// begin fills a zero sweep.
func (s *sweep) begin(c *ai.Context, of *searcher, radius float64) {
	s.searcher, s.c, s.m, s.radius = of, c, moduleOf(c), radius
	if s.here, s.placed = world.OwnPosition(c); !s.placed {
		s.radius = math.Inf(1)
	}
	if filter, ok := AgentOf(c).(TagFilter); ok {
		s.readTags(filter)
		c.AbandonIfDetached()
	}
	s.onlyOwn = s.own == OwnOnly || s.own == OwnTake && s.hasOwn()
	if spare := ai.Scratch[[]lists](c); len(*spare) > 0 {
		last := len(*spare) - 1
		s.lists, *spare = (*spare)[last], (*spare)[:last]
	}
}

func (s *sweep) readTags(filter TagFilter) {
	defer s.m.leave(s.m.enter(s.c))
	s.required, s.excluded = filter.Tags(s.need)
}

func (s *sweep) end() {
	s.countCost()
	clear(s.found)
	spare := ai.Scratch[[]lists](s.c)
	*spare = append(*spare, lists{s.hits[:0], s.found[:0]})
}

// forget drops what has been found, so that the search can go on without it or begin again.
func (s *sweep) forget() {
	clear(s.found)
	s.hits, s.found = s.hits[:0], s.found[:0]
}

// usesIndex reports whether the query looks among all objects, and not at ones that it names.
func (s *searcher) usesIndex() bool { return s.object.Name() == "" && s.search == nil }

// each visits the objects that fit, in no set order unless the query has a search of its own.
func (s *searcher) each(c *ai.Context, visit func(candidate)) {
	s.eachWithin(c, s.radiusOf(c), visit)
}

func (s *searcher) eachWithin(c *ai.Context, radius float64, visit func(candidate)) {
	var search sweep
	search.begin(c, s, radius)
	search.findAll()
	for _, one := range search.found {
		if search.reread(&one) {
			visit(one)
			c.AbandonIfDetached()
		}
	}
	search.end()
}

// findAll puts every object that fits in found.
func (s *sweep) findAll() {
	s.hits, s.done = s.hits[:0], true
	switch {
	case s.object.Name() != "":
		s.measure(s.object.Get(s.c))
	case s.search != nil:
		s.lister.Each(s.c, s.measure)
	case s.onlyOwn:
		s.measureAll(s.m.owners.owned[s.c.Entity()])
	case s.census != nil && s.m.areFew(len(s.census.steady)):
		s.includeAll(s.census.steady)
		s.includeAll(s.census.fickle)
	default:
		for hit := range s.m.world.Within(Object, s.here, s.radius) {
			if !s.placed {
				hit.Distance = 0
			}
			s.hits = append(s.hits, hit)
		}
	}
	s.sift()
}

// measure makes a hit of an object that the query names.
func (s *sweep) measure(e ai.Entity) {
	hit := world.Hit{Entity: e}
	if there, ok := s.m.world.Position(e); ok && s.placed {
		hit.Distance = s.here.Dist(there)
	}
	s.hits = append(s.hits, hit)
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
