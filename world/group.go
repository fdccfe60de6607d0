package world

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// Group is a subset of the entities that have a component, such as one team's enemies,
// for [World.NearestIn] to search. It is for authors of modules. A Group belongs to one
// world, and must not be copied.
type Group struct {
	Component donburi.IComponentType
	Has       func(ai.Entity) bool // whether an entity is in the group now

	own index // used if it is listed
}

// List gives the group a spatial index of its own over these entities, so that a search
// need not examine all the other entities. Searches then find only the listed entities.
func (g *Group) List(entities ...ai.Entity) {
	g.own.listed, g.own.isListed, g.own.builtAt = append(g.own.listed[:0], entities...), true, moment{}
}

// Unlist undoes [Group.List]. An unlisted group is cheaper if it contains nearly all of
// the component's entities.
func (g *Group) Unlist() { g.own.isListed = false }

// NearestIn is like [World.Nearest], but searches only a group. A leaf marked
// [ai.Isolated] may not call it, but an [ai.Observer] may.
func (w *World) NearestIn(g *Group, at ai.Vec2, radius float64) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		found := func(hit Hit) bool { return !g.Has(hit.Entity) || yield(hit) }
		switch {
		case !g.own.isListed:
			w.search(g.Component, at, radius, true, found)
		case w.observing:
			w.searchIn(w.observedIndex(nil, &g.own), at, radius, true, found)
		case w.onWorkers:
			panic("world: an isolated leaf on a worker searched a group; mark it as an observer")
		default:
			w.searchIn(&g.own, at, radius, true, found)
		}
	}
}
