package nav_test

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// arena is a round floor, with its middle at the origin.
type arena struct{ radius float64 }

func (a arena) CanWalk(from, to ai.Vec2, radius float64) bool {
	return max(from.Len(), to.Len())+radius <= a.radius
}

func (a arena) InSight(from, to ai.Vec2) bool { return a.CanWalk(from, to, 0) }

func (a arena) FindPath(r nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	end := r.To
	if most := 0.999*a.radius - r.Radius; end.Len() > most {
		end = end.Unit().Scale(most) // as near as the body can get
	}
	found := a.CanWalk(r.From, end, 0) && (r.Closest || nav.ViewOf(a, "").Ends(r, end))
	return append(path[:0], end), found
}

func ExampleMap() {
	view := nav.ViewOf(arena{100}, "")
	outside := nav.Route{To: ai.Vec2{X: 110}, Radius: 5}
	fmt.Println(view.Reaches(outside))
	outside.Within = 20
	fmt.Println(view.Reaches(outside))
	fmt.Printf("%.0f\n", view.Slide(ai.Vec2{}, ai.Vec2{X: 200}, 5).X)
	// Output:
	// false
	// true
	// 95
}

func ExampleWaypoints() {
	roads := nav.NewWaypoints(40)
	mill := roads.Add(ai.Vec2{X: 0, Y: 0}, nav.Ground{})
	ford := roads.Add(ai.Vec2{X: 300, Y: 0}, nav.Ground{Name: "water", Cost: 3})
	town := roads.Add(ai.Vec2{X: 300, Y: 400}, nav.Ground{})
	roads.Connect(mill, ford)
	roads.Connect(ford, town)
	roads.ConnectOneWay(town, mill)

	there, _ := roads.FindPath(nav.Route{From: roads.At(mill), To: roads.At(town)}, nil)
	back, _ := roads.FindPath(nav.Route{From: roads.At(town), To: roads.At(mill)}, nil)
	fmt.Println(there, nav.ViewOf(roads, "").PathCost(roads.At(mill), there), back)
	// Output: [{300 0} {300 400}] 1400 [{0 0}]
}

func ExampleHexes() {
	click := ai.Vec2{X: 100, Y: 70}

	hexes := nav.Hexes{Columns: 30, Rows: 20, Side: 24}
	land := hexes.Waypoints()
	if waypoint, ok := hexes.Waypoint(hexes.CellAt(click)); ok {
		land.SetGround(waypoint, nav.Wall())
	}

	fmt.Println(hexes.CellAt(click), land.WhyNot(nav.Route{From: land.At(0), To: hexes.Center(hexes.CellAt(click))}))
	// Output: {1 1} the goal is in a wall
}
