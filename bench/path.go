package bench

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Paths lists the ways to cross a map of rooms from corner to corner. They are
// measured by the search, so the number of agents is ignored. The checksum is
// the number of rooms that a body enters by following the result.
var Paths = Workload{"Path", []Impl{{"astar", pathByAStar}, {"flow", pathByFlow}}}

const (
	mapSide    = 256
	roomSide   = 16
	bodyRadius = 0.4
)

var pathFrom, pathTo = ai.Vec2{X: 4.5, Y: 4.5}, ai.Vec2{X: 250.5, Y: 250.5}

// rooms returns a map on which each room has a door, two cells wide, to each neighbour.
func rooms() *nav.Grid {
	g := nav.NewGrid(mapSide, mapSide, 1)
	for wall := roomSide; wall < mapSide; wall += roomSide {
		for i := range mapSide {
			if door := 2 + (wall/roomSide*5+i/roomSide*3)%11; i%roomSide != door && i%roomSide != door+1 {
				g.SetCost(nav.Cell{X: wall, Y: i}, nav.Blocked)
				g.SetCost(nav.Cell{X: i, Y: wall}, nav.Blocked)
			}
		}
	}
	return g
}

func pathByAStar(int) Run {
	g := rooms()
	var finder nav.Finder
	var path []ai.Vec2
	return Run{
		Prepare: func(int) {},
		Tick:    func() { path, _ = finder.Find(g, nav.Route{From: pathFrom, To: pathTo, Radius: bodyRadius}, path) },
		Checksum: func() uint32 {
			ahead := path
			return roomsOnTheWay(g, func(at ai.Vec2) ai.Vec2 {
				if len(ahead) > 1 && at.Dist(ahead[0]) < stride {
					ahead = ahead[1:]
				}
				if len(ahead) == 0 {
					return ai.Vec2{}
				}
				return ahead[0].Sub(at).Unit()
			})
		},
	}
}

func pathByFlow(int) Run {
	g, destination := rooms(), nav.Destination{To: []ai.Vec2{pathTo}, Radius: bodyRadius}
	var flow nav.Flow
	return Run{
		Prepare: func(int) {},
		Tick:    func() { flow.Build(g, destination) },
		Checksum: func() uint32 {
			return roomsOnTheWay(g, func(at ai.Vec2) ai.Vec2 {
				direction, _ := flow.Direction(at)
				return direction
			})
		},
	}
}

const stride = 0.125

// roomsOnTheWay walks a body to the goal, and gives 0 if it does not get there.
func roomsOnTheWay(g *nav.Grid, direction func(at ai.Vec2) ai.Vec2) uint32 {
	entered, at := map[nav.Cell]bool{}, pathFrom
	for range int(4 * mapSide / stride) {
		if at.Dist(pathTo) < stride {
			return uint32(len(entered))
		}
		entered[nav.Cell{X: int(at.X) / roomSide, Y: int(at.Y) / roomSide}] = true
		at = g.Slide(at, direction(at).Scale(stride), bodyRadius)
	}
	return 0
}
