package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// What the questions about places take, as for [ai.Builder.Effort].
const (
	sightEffort    = 4
	reachEffort    = 6
	crowdingEffort = 10
	searchEffort   = 100
)

// InSight is true while nothing on the map hides one place from another. Unlike
// [Sees], it needs no [Senses], has no cone or range, and remembers nothing.
func InSight[F, T Place](from F, to T) ai.Perception { return &inSight{newBetween(from, to)} }

type inSight struct{ between }

func (*inSight) IsPerception() {}

func (*inSight) Kind() ai.Kind {
	return ai.Kind{Name: "in_sight", Summary: "True while nothing on the map hides the target.", NeedsWorld: true}
}

func (p *inSight) Build(b *ai.Builder) ai.Runner {
	b.Effort(sightEffort)
	ends := p.ends(b)
	return ai.Check("", func(c *ai.Context) bool {
		from, to, ok := ends.locate(c)
		return ok && MapOf(world.Of(c), "").InSight(from, to)
	}).Build(b)
}

// InCone is true while the place to is inside a cone in front of from, which is the agent
// or another entity. degrees is the cone's full width. The cone points where the entity's
// [Senses] face, or else along its body's Heading. InCone is false for an entity that has
// never faced any direction.
func InCone[F Self | ai.Key[ai.Entity], T Place](from F, to T, degrees float64) ai.Perception {
	return &inCone{between: newBetween(from, to), degrees: ai.Const(degrees)}
}

// InConeToward is [InCone] for a cone that points from any place toward another.
func InConeToward[F Place, A Target, T Place](from F, toward A, to T, degrees float64) ai.Perception {
	p := &inCone{between: newBetween(from, to), degrees: ai.Const(degrees)}
	p.toward, p.findToward = PlaceParams(toward)
	return p
}

type inCone struct {
	between
	toward     ai.Value[any]     `ai:"toward" doc:"What the cone points at; if left out, the direction in which the entity in from is facing."`
	findToward Locator           `ai:"a function for toward"`
	degrees    ai.Value[float64] `ai:"degrees" default:"90" min:"0" max:"360" doc:"The width of the cone."`
}

func (*inCone) IsPerception() {}

func (*inCone) Kind() ai.Kind {
	return ai.Kind{Name: "in_cone", Summary: "True while the target is within a cone, whatever walls are between.", NeedsWorld: true}
}

func (p *inCone) Build(b *ai.Builder) ai.Runner {
	b.Effort(2)
	ends, aim := p.compileEnds(b), p.aim(b)
	return ai.Check("", func(c *ai.Context) bool {
		from, to, ok := ends.locate(c)
		if !ok {
			return false
		}
		way, degrees := aim(c, from), p.degrees.Get(c)
		return way != ai.Vec2{} && (degrees >= 360 || isInCone(to.Sub(from), way, degrees))
	}).Build(b)
}

// aim compiles the cone's direction, which is zero if there is none.
func (p *inCone) aim(b *ai.Builder) func(c *ai.Context, from ai.Vec2) ai.Vec2 {
	toward := target{p.toward, p.findToward}
	other, fromEntity := p.origin().entity()
	switch {
	case !toward.isSelf():
		promiseFor(b, p.target, p.origin(), toward)
		locate := toward.compile(b, "toward")
		return func(c *ai.Context, from ai.Vec2) (way ai.Vec2) {
			if at, ok := locate(c); ok {
				way = at.Sub(from)
			}
			return way
		}
	case fromEntity: // no promise, since the other's tick may turn it
		return func(c *ai.Context, _ ai.Vec2) ai.Vec2 {
			w, e := world.Of(c), other.Get(c)
			return facingOf(world.Get(w, e, Senses), world.Get(w, e, Movement))
		}
	case !p.origin().isSelf():
		b.Errorf("from", "from is a point, so it has no facing direction; set toward")
	}
	promiseFor(b, p.target)
	return func(c *ai.Context, _ ai.Vec2) ai.Vec2 { return facingOf(world.Own(c, Senses), world.Own(c, Movement)) }
}

func facingOf(senses *SensesData, body *MovementData) (way ai.Vec2) {
	if senses != nil {
		way = senses.Facing
	}
	if way == (ai.Vec2{}) && body != nil {
		way = body.Heading
	}
	return way
}

func isInCone(offset, way ai.Vec2, degrees float64) bool {
	return offset.Dot(way) >= offset.Len()*way.Len()*math.Cos(degrees*math.Pi/360)
}

// Crowding is the number of other entities within a distance of a place, or infinity if
// the place does not exist. It counts the entities that among lists or, if among is nil,
// all that have a [Movement]. It is a raw value, not limited to 0..1.
func Crowding[P Place](at P, within float64, among ai.Targets) ai.Factor {
	return &crowding{newTarget(at), ai.Const(within), among}
}

type crowding struct {
	target
	within ai.Value[float64] `ai:"within,required" min:"0" unit:"units" doc:"How near an entity must be to count."`
	among  ai.Targets        `ai:"among" doc:"Who counts; all that have a Movement component if left out."`
}

func (*crowding) Kind() ai.Kind {
	return ai.Kind{Name: "crowding", Summary: "How many others are near the target, or near the agent if there is none: a raw value.", NeedsWorld: true}
}

func (f *crowding) BuildFactor(b *ai.Builder) ai.Scorer {
	if b.Effort(crowdingEffort); f.find == nil {
		b.Observes()
	}
	locate, others := Locate(b, "the target", f.place, f.find), lookout{tag: &tagged{component: Movement}}
	if f.among != nil {
		others.tag, _ = f.among.(*tagged)
		if others.lister = b.Lister(f.among); others.tag == nil {
			b.Effort(searchEffort)
		}
	}
	return ai.Measure("", func(c *ai.Context) float64 {
		if at, ok := locate(c); ok {
			return float64(others.countNear(c, at, f.within.Get(c)))
		}
		return math.Inf(1)
	}).BuildFactor(b)
}

func (l lookout) countNear(c *ai.Context, at ai.Vec2, radius float64) (count int) {
	w, self := world.Of(c), c.Entity()
	if l.tag == nil {
		l.lister.Each(c, func(e ai.Entity) {
			if there, placed := w.Position(e); placed && e != self && there.Dist(at) <= radius {
				count++
			}
		})
		return count
	}
	for hit := range w.Within(l.tag.component, at, radius) {
		if hit.Entity != self {
			count++
		}
	}
	return count
}
