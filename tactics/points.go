package tactics

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// MaxPoints is the most points that one pick tries.
const MaxPoints = 4096

// middle is the main parameter of the sources that lie round a place.
type middle struct {
	place ai.Value[any]      `ai:"the middle,main,optional" doc:"A point, or a key that holds a point or an entity; the agent if left out."`
	find  components.Locator `ai:"a function for the middle"`
}

func newMiddle[P components.Place](place P) (m middle) {
	m.place, m.find = components.PlaceParams(place)
	return m
}

func (m middle) locator(b *ai.Builder) components.Locator {
	return components.Locate(b, "the middle", m.place, m.find)
}

func (middle) listsNoEntities() {}

// Ring offers 64 points that are spread evenly between two distances from a place. The
// distances may be equal.
func Ring[P components.Place](round P, from, to float64) RingPoints {
	return RingPoints{newMiddle(round), ai.Const(from), ai.Const(to), ringPoints}
}

const ringPoints = 64

// RingPoints is what [Ring] returns.
type RingPoints struct {
	middle
	from  ai.Value[float64] `ai:"from" min:"0" unit:"units" doc:"The inner radius; the same as the outer radius if left out."`
	to    ai.Value[float64] `ai:"to,required" min:"0" unit:"units" doc:"The outer radius."`
	count int               `ai:"count" default:"64" min:"1" max:"4096" doc:"How many points."`
}

// Count sets the number of points.
func (p RingPoints) Count(count int) RingPoints {
	p.count = count
	return p
}

// Kind implements [ai.Part].
func (RingPoints) Kind() ai.Kind {
	return ai.Kind{Name: "ring", Summary: "Points spread evenly between two distances from a place."}
}

// BuildPoints implements [ai.Points].
func (p RingPoints) BuildPoints(b *ai.Builder) ai.PointsFunc {
	if !p.from.IsSet() {
		p.from = p.to
	}
	inner, _ := p.from.Constant()
	if outer, fixed := p.to.Constant(); fixed && inner > outer {
		b.Errorf("from", "from is %v, which is beyond to, %v; swap them", inner, outer)
	}
	locate := p.locator(b)
	return func(c *ai.Context, list []ai.Point) []ai.Point {
		centre, ok := locate(c)
		if !ok {
			return list
		}
		// A sunflower's seeds: each is a golden angle on from the last, and has an equal share of the area.
		from, to, count := p.from.Get(c), p.to.Get(c), float64(p.count)
		angle := math.Pi * (3 - math.Sqrt(5))
		if from == to {
			angle = 2 * math.Pi / count
		}
		sin, cos := math.Sincos(angle)
		way := ai.Vec2{X: 1}
		for i := range p.count {
			radius := math.Sqrt(from*from + (to*to-from*from)*(float64(i)+0.5)/count)
			list = append(list, ai.Point{At: centre.Add(way.Scale(radius))})
			way = ai.Vec2{X: way.X*cos - way.Y*sin, Y: way.X*sin + way.Y*cos}
		}
		return list
	}
}

// Entities offers the position of each entity in a list. Pick into an entity key to get
// the entity itself.
func Entities(among ai.Targets) ai.Points { return &entities{among} }

type entities struct {
	among ai.Targets `ai:"the list of targets,main"`
}

func (*entities) Kind() ai.Kind {
	return ai.Kind{Name: "entities", Summary: "The entities of a list, each at its position."}
}

func (p *entities) BuildPoints(b *ai.Builder) ai.PointsFunc {
	lister := b.Lister(p.among)
	return func(c *ai.Context, list []ai.Point) []ai.Point {
		w := world.Of(c)
		lister.Each(c, func(e ai.Entity) { list = appendEntity(list, w, e) })
		return list
	}
}

func appendEntity(list []ai.Point, w *world.World, e ai.Entity) []ai.Point {
	if at, placed := w.Position(e); placed {
		return append(list, ai.Point{At: at, Entity: e})
	}
	return list
}

// Spots offers a list of points, or the points or the entities in a key.
func Spots[L []ai.Vec2 | ai.Key[[]ai.Vec2] | ai.Key[[]ai.Entity]](list L) ai.Points {
	if key, ok := any(list).(ai.AnyKey); ok {
		return &spots{key.Any().Value()}
	}
	return &spots{ai.Const[any](list)}
}

type spots struct {
	list ai.Value[any] `ai:"the list,main" doc:"Points as [x, y], or a key that holds a list of vec2 or of entity."`
}

func (*spots) Kind() ai.Kind {
	return ai.Kind{Name: "spots", Summary: "The points of a list, or the points or entities in a key."}
}

func (p *spots) BuildPoints(b *ai.Builder) ai.PointsFunc {
	if members, ok := ai.ValueAs[[]ai.Entity](p.list); ok {
		return func(c *ai.Context, list []ai.Point) []ai.Point {
			for _, e := range members.Get(c) {
				list = appendEntity(list, world.Of(c), e)
			}
			return list
		}
	}
	points, ok := ai.ValueAs[[]ai.Vec2](p.list)
	if !ok && p.list.IsSet() {
		b.Errorf("the list", "spots takes a list; give points as [[x, y], ...], or a key of type list of vec2 or list of entity")
	}
	return func(c *ai.Context, list []ai.Point) []ai.Point {
		for _, at := range points.Get(c) {
			list = append(list, ai.Point{At: at})
		}
		return list
	}
}
