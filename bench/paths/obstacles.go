package main

import (
	"github.com/ebimiso/ebimiso/ai/nav"
)

// obstacle is a series of searches that meet a wall or a change.
type obstacle struct {
	*terrain             // for the flood
	search   func(i int) // i counts up from 0, and stays below obstacleQueries
}

const obstacleQueries = passes*queriesPerPass + 1

// refusals asks for ways between two lists of cells that no way joins.
func refusals(t *terrain, from, to []nav.Cell) obstacle {
	s, queries := searcher{grid: t.grid(1)}, randomQueries(obstacleQueries, from, to)
	return obstacle{t, func(i int) { s.expect(queries[i], false) }}
}

func pennedGoals(side int) obstacle {
	t, pens := pennedRooms(side, side/roomSide)
	return refusals(t, t.mainland(), pens)
}

// splitMap has much ground on both sides of the wall, so it does not help to search from the goal.
func splitMap(side int) obstacle {
	t, _ := rooms(side)
	t.fill(side/2, 0, 1, side, nav.Blocked)
	var east []nav.Cell
	for row := range side / roomSide {
		east = append(east, roomMiddle(side/roomSide-1, row))
	}
	// The floods start in the west, and would cover only half of t.
	whole, _ := rooms(side)
	return obstacle{whole, refusals(t, t.mainland(), east).search}
}

// swingingDoors shuts a door before one search, and opens it before the next.
func swingingDoors(t *terrain, doors []door) obstacle {
	var indoors []nav.Cell
	for _, c := range t.mainland() {
		if c.X%roomSide != 0 && c.Y%roomSide != 0 {
			indoors = append(indoors, c)
		}
	}
	s, queries, order := searcher{grid: t.grid(1)}, randomQueries(obstacleQueries, indoors, indoors), seeded(9).Perm(len(doors))
	return obstacle{t, func(i int) {
		for _, c := range doors[order[i/2%len(doors)]] {
			if i%2 == 0 {
				s.grid.SetCost(c, nav.Blocked)
			} else {
				s.grid.SetCost(c, t.costs[c.Y*t.width+c.X])
			}
		}
		s.expect(queries[i], true)
	}}
}

func evenDoors(side int) obstacle { return swingingDoors(rooms(side)) }

func costlyDoors(side int) obstacle {
	t, doors := rooms(side)
	return swingingDoors(withPatches(t), doors)
}

func reportObstacles(r *report, side int) {
	r.table("Searches among rooms: for a goal that cannot be reached, or after `SetCost` of a door, which is timed too.", "Row", "Flood, ms", "Search, µs", "In floods")
	for _, row := range []struct {
		name   string
		new    func(side int) obstacle
		what   string // empty if there is no target
		target float64
	}{
		{"unreachable/pen", pennedGoals, "A goal in a closed pen, in floods", 0.001},
		{"unreachable/half", splitMap, "A goal in the far half of a split map, in floods", 0.001},
		{"door/even", evenDoors, "A door and the next search, in floods", 0.1},
		{"door/costly", costlyDoors, "", 0},
	} {
		if !r.wants(row.name) {
			continue
		}
		var floods, searches samples
		o := row.new(side)
		yardstick := newFlood(o.terrain)
		o.search(0)
		for pass := range passes {
			floods = append(floods, seconds(yardstick.run))
			searches = append(searches, seconds(func() {
				for i := range queriesPerPass {
					o.search(1 + pass*queriesPerPass + i)
				}
			})/queriesPerPass)
		}
		r.row(row.name, floods.median()*1e3, searches.median()*1e6, searches.over(floods))
		if row.what != "" {
			r.atMost(row.what, searches.over(floods), row.target, noAim)
		}
	}
}
