package components

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Tagged lists the other entities that have a component, such as a tag, nearest
// first. Register it under a name, and files can write `sees: Player`.
func Tagged(name string, component donburi.IComponentType) ai.Targets {
	if component == nil {
		panic("components: Tagged was given a nil component type")
	}
	return &tagged{kind: ai.Kind{Name: name}, component: component}
}

// Grouped is like [Tagged], for a group that depends on which agent asks, such as that
// agent's enemies. It is for authors of modules. Kinds such as sees search the group
// nearest first, and stop early. The function of may be called on a worker, and may
// return nil.
func Grouped(kind ai.Kind, of func(*ai.Context) *world.Group) ai.Targets {
	if of == nil {
		panic("components: Grouped was given a nil function")
	}
	return &tagged{kind: kind, group: of}
}

// tagged has a component or a group.
type tagged struct {
	kind      ai.Kind
	component donburi.IComponentType
	group     func(*ai.Context) *world.Group
}

func (t *tagged) Kind() ai.Kind { return t.kind }

func (t *tagged) BuildTargets(b *ai.Builder) ai.ListFunc {
	b.Observes()
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		at, _ := world.OwnPosition(c)
		t.near(c, at, math.Inf(1), func(hit world.Hit) bool {
			list = append(list, hit.Entity)
			return true
		})
		return list
	}
}

// near visits the others within radius that still have the component, nearest first, until visit returns false.
func (t *tagged) near(c *ai.Context, at ai.Vec2, radius float64, visit func(world.Hit) bool) {
	w := world.Of(c)
	if t.group == nil {
		for hit := range w.Nearest(t.component, at, radius) {
			if entry, _ := w.Entry(hit.Entity); hit.Entity != c.Entity() && entry.HasComponent(t.component) && !visit(hit) {
				return
			}
		}
	} else if group := t.group(c); group != nil {
		for hit := range w.NearestIn(group, at, radius) {
			if hit.Entity != c.Entity() && !visit(hit) {
				return
			}
		}
	}
}

func (t *tagged) has(c *ai.Context, e ai.Entity) bool {
	if t.group != nil {
		group := t.group(c)
		return group != nil && group.Has(e)
	}
	entry, exists := EntryOf(c, e)
	return exists && entry.HasComponent(t.component)
}

func taggedBy(component donburi.IComponentType) ai.Targets {
	if component == nil {
		return nil
	}
	return Tagged(component.Name(), component)
}

// watched is the main parameter of the kinds that look for something.
type watched struct {
	among ai.Targets `ai:"the list of targets,main" doc:"A registered list, such as one made with components.Tagged."`
}

// lookout searches a list: through the spatial index if it is a tag's.
type lookout struct {
	tag    *tagged
	lister ai.Lister
}

func (w watched) lookout(b *ai.Builder) lookout {
	b.Observes()
	tag, _ := w.among.(*tagged)
	return lookout{tag, b.Lister(w.among)}
}

// gaze is one agent's look round.
type gaze struct {
	senses *SensesData
	world  *world.World
	view   nav.View
	self   ai.Entity
	eye    ai.Vec2
	room   int // how many more it will remember
}

func newGaze(c *ai.Context) (g gaze, ok bool) {
	if g.senses = sensesData.Need(c); g.senses == nil {
		return g, false
	}
	if g.eye, ok = world.OwnPosition(c); !ok {
		warnOfNoPosition(c)
	}
	g.world, g.self, g.room = world.Of(c), c.Entity(), g.senses.memorySize()
	g.view = MapOf(g.world, "")
	return g, ok
}

// look reports whether an entity is in sight, and nearer than a distance or among the first, which are remembered.
func (g *gaze) look(e ai.Entity, nearer float64) (distance float64, seen bool) {
	at, placed := g.world.Position(e)
	if distance = g.eye.Dist(at); !placed || e == g.self || g.room == 0 && distance >= nearer || !g.senses.CanSee(g.view, g.eye, at) {
		return distance, false
	}
	if g.room > 0 {
		g.room--
		g.senses.Remember(e, at)
	}
	return distance, true
}

// each visits the list: a tag's nearest first and until visit returns false, and any other whole.
func (l lookout) each(c *ai.Context, g *gaze, visit func(ai.Entity) bool) {
	if l.tag == nil {
		l.lister.Each(c, func(e ai.Entity) { visit(e) })
	} else {
		l.tag.near(c, g.eye, g.senses.Sight, func(hit world.Hit) bool { return visit(hit.Entity) })
	}
}

func (l lookout) includes(c *ai.Context, e ai.Entity) (found bool) {
	if l.tag == nil {
		l.lister.Each(c, func(other ai.Entity) { found = found || other == e })
		return found
	}
	return l.tag.has(c, e)
}

// Sees is true while the agent can see an entity that has the component. It stores the
// nearest such entity in a key, unless the entity already in the key is still in sight.
// The key may be the zero Key, and is left alone when nothing is seen.
func Sees(component donburi.IComponentType, into ai.Key[ai.Entity]) ai.Perception {
	return &sees{watched{taggedBy(component)}, into}
}

// SeesAmong is [Sees] for any list, such as a team's enemies.
func SeesAmong(among ai.Targets, into ai.Key[ai.Entity]) ai.Perception {
	return &sees{watched{among}, into}
}

type sees struct {
	watched
	into ai.Key[ai.Entity] `ai:"into" doc:"A key in which to store the nearest target. The target already in the key is kept while it is in sight."`
}

func (*sees) IsPerception() {}

func (*sees) Kind() ai.Kind {
	return ai.Kind{Name: "sees", Summary: "True while one of the targets is in sight.", NeedsWorld: true}
}

func (p *sees) Build(b *ai.Builder) ai.Runner {
	lookout, stores := p.lookout(b), p.into.Name() != ""
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		g, ok := newGaze(c)
		if !ok {
			return ai.Failure
		}
		var followed, chosen ai.Entity
		if stores {
			followed = p.into.Get(c)
		}
		least, met := math.Inf(1), followed == 0
		g.senses.follow(followed)
		lookout.each(c, &g, func(e ai.Entity) bool {
			if e == followed {
				met, g.room = true, max(g.room, 1)
			}
			if distance, seen := g.look(e, least); seen && e == followed {
				chosen, least = e, -1
			} else if seen && distance < least {
				chosen, least = e, distance
			}
			return g.room > 0
		})
		if g.room = 1; !met && lookout.tag != nil && lookout.includes(c, followed) {
			if _, seen := g.look(followed, 0); seen {
				chosen = followed
			}
		}
		if stores && chosen != 0 && chosen != followed {
			p.into.Set(c, chosen)
			g.senses.follow(chosen)
		}
		return ai.Result(chosen != 0)
	})
}

// Seen lists the entities with the component that the agent can see, nearest first.
func Seen(component donburi.IComponentType) ai.Targets { return &seen{watched{taggedBy(component)}} }

// SeenAmong is [Seen] for any list.
func SeenAmong(among ai.Targets) ai.Targets { return &seen{watched{among}} }

type seen struct{ watched }

func (*seen) Kind() ai.Kind {
	return ai.Kind{Name: "seen", Summary: "The targets that are in sight.", NeedsWorld: true}
}

func (t *seen) BuildTargets(b *ai.Builder) ai.ListFunc {
	lookout := t.lookout(b)
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		if g, ok := newGaze(c); ok {
			lookout.each(c, &g, func(e ai.Entity) bool {
				if _, seen := g.look(e, math.Inf(1)); seen {
					list = append(list, e)
				}
				return true
			})
		}
		return list
	}
}

// Remembered lists the entities with the component that the agent has seen or
// heard and not yet forgotten, and that still exist, the freshest first.
func Remembered(component donburi.IComponentType) ai.Targets {
	return &remembered{watched{taggedBy(component)}}
}

// RememberedAmong is [Remembered] for any list.
func RememberedAmong(among ai.Targets) ai.Targets { return &remembered{watched{among}} }

type remembered struct{ watched }

func (*remembered) Kind() ai.Kind {
	return ai.Kind{Name: "remembered", Summary: "The targets that the agent has seen or heard, and still remembers.", NeedsWorld: true}
}

func (t *remembered) BuildTargets(b *ai.Builder) ai.ListFunc {
	lookout := t.lookout(b)
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		senses := sensesData.Need(c)
		if senses == nil {
			return list
		}
		// The list below may use the same scratch, so it is taken out meanwhile.
		spare := ai.Scratch[[]Sighting](c)
		memories := senses.copyMemories((*spare)[:0])
		*spare = nil
		defer func() { *spare = memories }()
		slices.SortStableFunc(memories, func(a, b Sighting) int { return cmp.Compare(a.Age, b.Age) })
		for _, memory := range memories {
			if memory.Entity != 0 && lookout.includes(c, memory.Entity) {
				list = append(list, memory.Entity)
			}
		}
		return list
	}
}
