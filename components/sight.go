package components

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Tagged lists the other entities that have a component, such as a tag, nearest
// first. Register it under a name, and files can write `sees: Player`.
func Tagged(name string, component donburi.IComponentType) ai.Targets {
	if component == nil {
		panic("components: Tagged was given a nil component type")
	}
	return &tagged{name, component}
}

type tagged struct {
	name      string
	component donburi.IComponentType
}

func (t *tagged) Kind() ai.Kind { return ai.Kind{Name: t.name} }

func (t *tagged) BuildTargets(*ai.Builder) ai.ListFunc {
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		at, _ := PositionOf(c, c.Entity())
		t.near(c, at, math.Inf(1), func(e ai.Entity) { list = append(list, e) })
		return list
	}
}

// near visits the others within radius that still have the component, nearest first.
func (t *tagged) near(c *ai.Context, at ai.Vec2, radius float64, visit func(ai.Entity)) {
	w := world.Of(c)
	for hit := range w.Nearest(t.component, at, radius) {
		if entry, _ := w.Entry(hit.Entity); hit.Entity != c.Entity() && entry.HasComponent(t.component) {
			visit(hit.Entity)
		}
	}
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
	tag, _ := w.among.(*tagged)
	return lookout{tag, b.Lister(w.among)}
}

// inSight visits and remembers those that the agent can see.
func (l lookout) inSight(c *ai.Context, visit func(e ai.Entity, distance float64)) {
	senses := sensesData.Need(c)
	if senses == nil {
		return
	}
	w := world.Of(c)
	eye, placed := world.OwnPosition(c)
	if !placed {
		warnOfNoPosition(c)
		return
	}
	grid, seen := GridOf(w), 0
	look := func(e ai.Entity) {
		if at, ok := w.Position(e); ok && e != c.Entity() && senses.canSee(grid, eye, at) {
			if seen++; seen <= MaxMemories {
				senses.Remember(e, at)
			}
			visit(e, eye.Dist(at))
		}
	}
	if l.tag == nil {
		l.lister.Each(c, look)
		return
	}
	l.tag.near(c, eye, senses.Sight, look)
}

func (l lookout) includes(c *ai.Context, e ai.Entity) (found bool) {
	if l.tag == nil {
		l.lister.Each(c, func(other ai.Entity) { found = found || other == e })
		return found
	}
	entry, exists := EntryOf(c, e)
	return exists && entry.HasComponent(l.tag.component)
}

// Sees is true while the agent can see an entity that has the component. It
// puts the nearest in a key, unless the one there is still in sight. The key
// may be the zero Key, and is left alone when nothing is seen.
func Sees(component donburi.IComponentType, into ai.Key[ai.Entity]) ai.Perception {
	return &sees{watched{taggedBy(component)}, into}
}

type sees struct {
	watched
	into ai.Key[ai.Entity] `ai:"into" doc:"Takes the nearest, unless the one in it is still in sight."`
}

func (*sees) IsPerception() {}

func (*sees) Kind() ai.Kind {
	return ai.Kind{Name: "sees", Summary: "True while one of the targets is in sight.", NeedsWorld: true}
}

func (p *sees) Build(b *ai.Builder) ai.Runner {
	lookout, stores := p.lookout(b), p.into.Name() != ""
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		var followed, chosen ai.Entity
		if stores {
			followed = p.into.Get(c)
		}
		least := math.Inf(1)
		lookout.inSight(c, func(e ai.Entity, distance float64) {
			if e == followed {
				distance = -1
			}
			if distance < least {
				chosen, least = e, distance
			}
		})
		if stores && chosen != 0 && chosen != followed {
			p.into.Set(c, chosen)
		}
		return ai.Result(chosen != 0)
	})
}

// Seen lists the entities with the component that the agent can see, nearest first.
func Seen(component donburi.IComponentType) ai.Targets { return &seen{watched{taggedBy(component)}} }

type seen struct{ watched }

func (*seen) Kind() ai.Kind {
	return ai.Kind{Name: "seen", Summary: "Those of the targets that are in sight.", NeedsWorld: true}
}

func (t *seen) BuildTargets(b *ai.Builder) ai.ListFunc {
	lookout := t.lookout(b)
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		lookout.inSight(c, func(e ai.Entity, _ float64) { list = append(list, e) })
		return list
	}
}

// Remembered lists the entities with the component that the agent has seen or
// heard and not yet forgotten, and that still exist, the freshest first.
func Remembered(component donburi.IComponentType) ai.Targets {
	return &remembered{watched{taggedBy(component)}}
}

type remembered struct{ watched }

func (*remembered) Kind() ai.Kind {
	return ai.Kind{Name: "remembered", Summary: "Those of the targets that were seen or heard, and have not faded.", NeedsWorld: true}
}

func (t *remembered) BuildTargets(b *ai.Builder) ai.ListFunc {
	lookout := t.lookout(b)
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		senses := sensesData.Need(c)
		if senses == nil {
			return list
		}
		memories := senses.Memories
		slices.SortStableFunc(memories[:], func(a, b Sighting) int { return int(min(1, max(-1, a.Age-b.Age))) })
		for _, memory := range &memories {
			if memory.Entity != 0 && lookout.includes(c, memory.Entity) {
				list = append(list, memory.Entity)
			}
		}
		return list
	}
}
