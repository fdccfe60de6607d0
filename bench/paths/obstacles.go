package main

import (
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

// obstacle is a series of searches that meet a wall or a change.
type obstacle struct {
	*ground.Terrain             // for the flood
	search          func(i int) // i counts up from 0, and stays below obstacleQueries
}

const obstacleQueries = passes*queriesPerPass + 1

// refusals asks for ways between two lists of cells that no way joins.
func refusals(t *ground.Terrain, from, to []nav.Cell) obstacle {
	s, queries := searcher{grid: t.Grid(1)}, randomQueries(obstacleQueries, from, to)
	return obstacle{t, func(i int) { s.expect(queries[i], false) }}
}

func pennedGoals(side int) obstacle {
	t, pens := pennedRooms(side, side/ground.RoomSide)
	return refusals(t, t.Mainland(), pens)
}

// splitMap has much ground on both sides of the wall, so it does not help to search from the goal.
func splitMap(side int) obstacle {
	t, _ := ground.Rooms(side)
	t.Fill(side/2, 0, 1, side, nav.Blocked)
	var east []nav.Cell
	for row := range side / ground.RoomSide {
		east = append(east, ground.RoomMiddle(side/ground.RoomSide-1, row))
	}
	// The floods start in the west, and would cover only half of t.
	whole, _ := ground.Rooms(side)
	return obstacle{whole, refusals(t, t.Mainland(), east).search}
}

// swingingDoors shuts a door before one search, and opens it before the next.
func swingingDoors(t *ground.Terrain, doors []ground.Door) obstacle {
	var indoors []nav.Cell
	for _, c := range t.Mainland() {
		if c.X%ground.RoomSide != 0 && c.Y%ground.RoomSide != 0 {
			indoors = append(indoors, c)
		}
	}
	s, queries, order := searcher{grid: t.Grid(1)}, randomQueries(obstacleQueries, indoors, indoors), ground.Seeded(9).Perm(len(doors))
	return obstacle{t, func(i int) {
		for _, c := range doors[order[i/2%len(doors)]] {
			if i%2 == 0 {
				s.grid.SetCost(c, nav.Blocked)
			} else {
				s.grid.SetCost(c, t.Costs[c.Y*t.Width+c.X])
			}
		}
		s.expect(queries[i], true)
	}}
}

func evenDoors(side int) obstacle { return swingingDoors(ground.Rooms(side)) }

func costlyDoors(side int) obstacle {
	t, doors := ground.Rooms(side)
	return swingingDoors(withPatches(t), doors)
}

func reportObstacles(r *measure.Report, side int) {
	r.Table("Searches among rooms: for a goal that cannot be reached, or after `SetCost` of a door, which is timed too.", "Row", "Flood, ms", "Search, µs", "In floods")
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
		if !r.Wants(row.name) {
			continue
		}
		var floods, searches measure.Samples
		o := row.new(side)
		yardstick := ground.NewFlood(o.Terrain)
		o.search(0)
		for pass := range passes {
			floods = append(floods, measure.Seconds(yardstick.Run))
			searches = append(searches, measure.Seconds(func() {
				for i := range queriesPerPass {
					o.search(1 + pass*queriesPerPass + i)
				}
			})/queriesPerPass)
		}
		r.Row(row.name, floods.Median()*1e3, searches.Median()*1e6, searches.Over(floods))
		if row.what != "" {
			r.AtMost(row.what, searches.Over(floods), row.target, measure.NoAim)
		}
	}
}
