package fort

import (
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/game/internal/tilemap"
)

// Plan is what the map says.
type Plan struct {
	Map                *tilemap.Map
	Doors              []Door
	Start, Crown, Boat ai.Vec2

	holes  []ai.Vec2 // where the horde comes up
	supply []Item
	posts  []post
}

// A post is where one of the garrison begins.
type post struct {
	kind   Kind
	at     ai.Vec2
	facing float64
	route  *level.Object // of a patrol
}

// posted lists the kinds that the map places.
var posted = []Kind{Swordsman, Patrol, Sleeper, Archer, Ogre}

func readPlan(assets fs.FS) (p Plan, err error) {
	if p.Map, err = tilemap.Load(assets, "maps/raid.tmx"); err != nil {
		return p, err
	}
	find := func(class string, atLeast int, radius float64) []ai.Vec2 {
		places, problem := p.Map.Places(class, atLeast, radius)
		err = errors.Join(err, problem)
		return places
	}
	radius := Raider.Radius()
	start, crown, boat := find(string(Raider), 1, radius), find("crown", 1, radius), find("boat", 1, radius)
	p.holes = find("hole", 1, radius)
	for _, class := range []string{"potion", "pots"} {
		for _, at := range find(class, 0, radius) {
			p.supply = append(p.supply, Item{at, class == "pots"})
		}
	}
	for _, kind := range posted {
		find(string(kind), 0, kind.Radius())
		for _, o := range p.Map.OfClass(string(kind)) {
			err = errors.Join(err, p.readPost(kind, o))
		}
	}
	if err = errors.Join(err, p.readDoors()); err != nil {
		return p, err
	}
	p.Start, p.Crown, p.Boat = start[0], crown[0], boat[0]
	// A link has no width, so the ogre must be told what it is too wide for.
	p.Map.Grid.SetMover(string(Ogre), nav.Costs{doorBehaviour: nav.Blocked})
	return p, nil
}

func (p *Plan) readPost(kind Kind, o *level.Object) error {
	degrees, err := level.Get[float64](o.Properties, "facing")
	place := post{kind: kind, at: o.At, facing: degrees * math.Pi / 180}
	if err == nil && kind == Patrol {
		place.route, err = level.Get[*level.Object](o.Properties, "route")
	}
	if err != nil {
		return fmt.Errorf("%s: the %s at %g, %g: %w", p.Map.File, kind, o.At.X, o.At.Y, err)
	}
	p.posts = append(p.posts, place)
	return nil
}
