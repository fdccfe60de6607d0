package main

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
)

// bodyRadius is that of every query, in cells.
const bodyRadius = 0.4

// level is a map with queries that all have an answer.
type level struct {
	name string
	*ground.Terrain
	queries []query

	fromFile, isRandom, isCostly bool
}

type query struct {
	from, to nav.Cell
	shortest float64 // in steps to the eight neighbours, by a file; 0 if unknown
}

// route is for a grid with cells of size 1.
func (q query) route() nav.Route {
	return nav.Route{From: middleOf(q.from), To: middleOf(q.to), Radius: bodyRadius}
}

func middleOf(c nav.Cell) ai.Vec2 { return ai.Vec2{X: float64(c.X) + 0.5, Y: float64(c.Y) + 0.5} }

// randomQueries draws each end from its own list.
func randomQueries(count int, from, to []nav.Cell) []query {
	queries, random := make([]query, count), ground.Seeded(7)
	for i := range queries {
		queries[i] = query{from: ground.Pick(random, from), to: ground.Pick(random, to)}
	}
	return queries
}

// ownLevels returns a map of each kind. The city is half as wide as the others.
func ownLevels(side, queries int) []level {
	roomsMap, _ := ground.Rooms(side)
	levels := []level{
		{name: "rooms", Terrain: roomsMap},
		{name: "maze", Terrain: maze(side)},
		{name: "city", Terrain: city(side / 2)},
		{name: "random", Terrain: scattered(side), isRandom: true},
	}
	for i, l := range levels {
		land := l.Mainland()
		levels[i].queries = randomQueries(queries, land, land)
	}
	return levels
}

// withCostlyVariants appends each level again, with patches of costly ground.
func withCostlyVariants(levels []level) []level {
	for _, l := range levels {
		costly := level{name: l.name + "-costly", Terrain: withPatches(l.Terrain), fromFile: l.fromFile, isRandom: l.isRandom, isCostly: true}
		for _, q := range l.queries {
			costly.queries = append(costly.queries, query{from: q.from, to: q.to})
		}
		levels = append(levels, costly)
	}
	return levels
}

// batch returns the queries of one pass. No two passes share any, unless the
// level has too few, so a search gains nothing by remembering its answers.
func (l level) batch(pass int) []query {
	queries := make([]query, queriesPerPass)
	for i := range queries {
		queries[i] = l.queries[(pass*queriesPerPass+i)%len(l.queries)]
	}
	return queries
}
