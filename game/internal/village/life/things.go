package life

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// Kind is a sort of object that the player can place.
type Kind struct {
	ID string
	smartobjects.ObjectData
}

// Kinds returns the apple tree and every object that the library has now: those
// for needs and then those for planners, each in order of id.
func (v *Village) Kinds() []Kind {
	if v.kindsAt != v.Library.Revision() {
		v.listKinds()
	}
	return v.kinds
}

// Kind returns the one of [Village.Kinds] with an id.
func (v *Village) Kind(id string) (Kind, bool) {
	for _, kind := range v.Kinds() {
		if kind.ID == id {
			return kind, true
		}
	}
	return Kind{}, false
}

func (v *Village) listKinds() {
	ids := append(v.Library.Declarations(), appleTreeID)
	slices.Sort(ids)
	v.kinds, v.kindsAt = nil, v.Library.Revision()
	var workplaces []Kind
	for _, id := range slices.Compact(ids) {
		data, err := v.objectData(id)
		switch kind := (Kind{id, data}); {
		case err != nil:
		case len(kind.Steps()) > 0:
			workplaces = append(workplaces, kind)
		default:
			v.kinds = append(v.kinds, kind)
		}
	}
	v.kinds = append(v.kinds, workplaces...)
}

func (v *Village) objectData(kind string) (smartobjects.ObjectData, error) {
	if kind == appleTreeID {
		return appleTreeData, nil
	}
	return smartobjects.FromLibrary(v.Library, kind)
}

// Title turns an id such as apple_tree into a name.
func Title(id string) string {
	first, size := utf8.DecodeRuneInString(id)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.NewReplacer("_", " ", "-", " ").Replace(id[size:])
}

func (v *Village) newThing(id string, placed bool) *ThingData {
	kind, _ := v.Kind(id)
	return &ThingData{Kind: id, Wide: isWide(kind.Tags), Placed: placed}
}

func (v *Village) createThing(thing ThingData) (*donburi.Entry, error) {
	data, err := v.objectData(thing.Kind)
	if err != nil {
		return nil, err
	}
	e := v.World.Entry(v.World.Create(Body, Thing, smartobjects.Object))
	Thing.SetValue(e, thing)
	smartobjects.Object.SetValue(e, data)
	return e, nil
}

// furnitureCost makes paths go round objects. They never block a cell, so the
// player cannot wall anybody in.
const furnitureCost = 6

func isWide(tags []string) bool { return slices.Contains(tags, "wide") }

// footprint returns the cells that an object stands on.
func (v *Village) footprint(wide bool, at ai.Vec2) []nav.Cell {
	grid := v.Map.Grid
	if !wide {
		return []nav.Cell{grid.CellAt(at)}
	}
	side := ai.Vec2{X: grid.CellSize() * 0.6}
	return []nav.Cell{grid.CellAt(at.Sub(side)), grid.CellAt(at), grid.CellAt(at.Add(side))}
}

// layFurniture makes the grid's costs follow the objects.
func (v *Village) layFurniture() {
	grid := v.Map.Grid
	for cell, cost := range v.terrain {
		grid.SetCost(cell, cost)
	}
	clear(v.terrain)
	for _, e := range v.All(Thing) {
		for _, cell := range v.footprint(Thing.Get(e).Wide, Body.Get(e).At) {
			if _, laid := v.terrain[cell]; !laid && grid.Cost(cell) != nav.Blocked {
				v.terrain[cell] = grid.Cost(cell)
				grid.SetCost(cell, furnitureCost)
			}
		}
	}
}

// Site returns where an object would go for a click at p, and why it cannot, or "".
func (v *Village) Site(kind string, p ai.Vec2) (at ai.Vec2, objection string) {
	grid := v.Map.Grid
	at = grid.Center(grid.CellAt(p))
	data, ok := v.Kind(kind)
	if !ok {
		return at, "Its file is gone"
	}
	for _, cell := range v.footprint(isWide(data.Tags), at) {
		if _, taken := v.terrain[cell]; taken || grid.Cost(cell) == nav.Blocked {
			return at, "Something is in the way"
		}
	}
	if !v.hasRoom(data.Places, at) {
		return at, "No room to stand by it"
	}
	return at, ""
}

func (v *Village) hasRoom(places []ai.Vec2, at ai.Vec2) bool {
	return !slices.ContainsFunc(places, func(place ai.Vec2) bool { return !v.Map.Grid.Fits(at.Add(place), bodyRadius) })
}

// furnish adds an object of the map's.
func (v *Village) furnish(kind string, at ai.Vec2) error {
	e, err := v.add(record{BodyData: v.newBody(at), Thing: v.newThing(kind, false)})
	if err == nil && !v.hasRoom(smartobjects.Object.Get(e).Places, at) {
		err = errors.New("one of its places is in a wall; move the object or the place")
	}
	if err != nil {
		return fmt.Errorf("the %s at %g, %g: %w", kind, at.X, at.Y, err)
	}
	return nil
}

// Place adds an object at its [Village.Site], and returns nil if it cannot go there.
func (v *Village) Place(kind string, p ai.Vec2) *donburi.Entry {
	at, objection := v.Site(kind, p)
	if objection != "" {
		return nil
	}
	e, err := v.add(record{BodyData: v.newBody(at), Thing: v.newThing(kind, true)})
	if err != nil {
		return nil
	}
	v.layFurniture()
	v.Counts.Placed++
	v.tell(Happening{What: Appeared, At: at})
	return e
}

// Remove takes away an object or a wolf. The runtime turns out whoever was using or awaiting it.
func (v *Village) Remove(e *donburi.Entry) {
	if e == nil || e.HasComponent(Person) {
		return
	}
	entity := e.Entity()
	v.tell(Happening{What: Vanished, At: Body.Get(e).At})
	v.World.Remove(entity)
	v.members = slices.DeleteFunc(v.members, func(member donburi.Entity) bool { return member == entity })
	v.layFurniture()
	v.Counts.Removed++
}

// ThingsOf returns the objects of a kind, in order of id.
func (v *Village) ThingsOf(kind string) []*donburi.Entry {
	return slices.DeleteFunc(v.All(Thing), func(e *donburi.Entry) bool { return Thing.Get(e).Kind != kind })
}
