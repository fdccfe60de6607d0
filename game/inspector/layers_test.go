package inspector

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

const cellSize = 10

var (
	mapOrigin = ai.Vec2{X: -35, Y: -1000}
	doorway   = nav.Cell{X: 4, Y: 3}
	twoRooms  = []string{
		"....#....",
		"....#....",
		"....#....",
		".........",
		"....#....",
	}
)

func centre(x, y float64) ai.Vec2 {
	return mapOrigin.Add(ai.Vec2{X: x + 0.5, Y: y + 0.5}.Scale(cellSize))
}

// newUserOn plays on a map whose origin is negative, through a camera that zooms and has y going up.
func newUserOn(t testing.TB, rows ...string) (*user, *nav.Grid) {
	grid := nav.NewGridAt(mapOrigin, len(rows[0]), len(rows), cellSize)
	for y, row := range rows {
		for x, symbol := range row {
			if symbol == '#' {
				grid.SetCost(nav.Cell{X: x, Y: y}, nav.Blocked)
			}
		}
	}
	u := newUser(t, systems.Options{Grid: grid})
	u.options.ToScreen = func(p ai.Vec2) ai.Vec2 { return ai.Vec2{X: 50 + 3*(p.X-mapOrigin.X), Y: 600 - 3*(p.Y-mapOrigin.Y)} }
	u.wait(1)
	return u, grid
}

func (u *user) walker(at ai.Vec2, radius float64, g *ai.Graph) donburi.Entity {
	e := u.spawn("Ada", at, g, components.Movement)
	components.Movement.SetValue(u.world.Entry(e), components.MovementData{Speed: 10, Radius: radius})
	return e
}

func (u *user) pickWalker(at ai.Vec2, radius float64, root ai.Node) {
	if err := u.Pick(u.walker(at, radius, ai.MustCompile("g", root))); err != nil {
		u.t.Fatal(err)
	}
}

// batched returns the points of the layers' figures, without their dark outlines.
func (u *user) batched(kind batch) (points []ai.Vec2) {
	for _, s := range u.canvas.shapes {
		if s.batch == kind && s.width < 2 {
			points = append(points, s.points...)
		}
	}
	return points
}

// tintAt returns the colour over a point of the world, or zero.
func (u *user) tintAt(p ai.Vec2) color.NRGBA {
	p = u.project(p)
	for _, s := range u.canvas.shapes {
		for i := 0; s.batch == quadBatch && i < len(s.points); i += 4 {
			if a, b := s.points[i], s.points[i+3]; (p.X-a.X)*(p.X-b.X) < 0 && (p.Y-a.Y)*(p.Y-b.Y) < 0 {
				return s.colour
			}
		}
	}
	return color.NRGBA{}
}

// arrowAt returns the way on screen of the arrow over a point of the world, or zero.
func (u *user) arrowAt(p ai.Vec2) ai.Vec2 {
	for arrow := range slices.Chunk(u.batched(segmentBatch), 6) {
		if arrow[0].Add(arrow[1]).Scale(0.5).Dist(u.project(p)) < 1 {
			return arrow[1].Sub(arrow[0]).Unit()
		}
	}
	return ai.Vec2{}
}

func (u *user) ringsGoal(p ai.Vec2) bool {
	return slices.ContainsFunc(u.canvas.shapes, func(s shape) bool {
		return s.batch == noBatch && len(s.points) > 8 && !slices.ContainsFunc(s.points, func(on ai.Vec2) bool { return math.Abs(on.Dist(u.project(p))-goalRing) > 1 })
	})
}

func TestTheKeyGoesThroughTheLayersAndTheButtonsCombineThem(t *testing.T) {
	u, _ := newUserOn(t, twoRooms...)
	u.sees("Map Paths Islands Fields Crowd Influence F3")
	captions := []string{"Paths: no agent", "Islands for radius 0", "Fields: no shared search", "Crowd: nothing", "Influence: there is no layer"}
	for _, caption := range captions {
		u.key(ebiten.KeyF3)
		u.sees(caption)
	}
	u.key(ebiten.KeyF3)
	for _, caption := range captions {
		u.misses(caption)
	}
	for _, name := range layerNames {
		u.click(name)
	}
	u.sees(captions...)
	u.brains.SetGrid(nil)
	u.wait(1)
	u.sees("the game has no map")
}

func TestEveryAgentsPathIsDrawnButOnlyInThePresent(t *testing.T) {
	u, _ := newUserOn(t, twoRooms...)
	for y := range 2 {
		u.walker(centre(0, float64(y)), 0, ai.MustCompile("g", components.MoveTo(centre(8, float64(y)))))
	}
	u.click("Paths")
	u.sees("Paths of 2 agents")
	for agent := range u.brains.Agents() {
		for _, waypoint := range components.Path(agent) {
			if !slices.Contains(u.batched(segmentBatch), u.project(waypoint)) {
				t.Errorf("no line goes to %v", waypoint)
			}
		}
		u.pick(agent)
	}
	u.wait(5)
	u.key(ebiten.KeyComma)
	if u.sees("Hidden: the game is not at this tick"); len(u.batched(segmentBatch)) > 0 {
		t.Error("the present's paths are drawn over the past")
	}
}

func TestIslandsFollowTheGridAndThePickedBody(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	check := func(when string, wantJoined bool) {
		t.Helper()
		u.wait(1)
		left, right, wall := u.tintAt(centre(1.2, 1.2)), u.tintAt(centre(6.2, 1.2)), u.tintAt(centre(4, 1))
		if left.A == 0 || right.A == 0 || wall.A != 0 || (left == right) != wantJoined {
			t.Errorf("%s, the rooms are %v and %v, and the wall %v", when, left, right, wall)
		}
	}
	u.click("Islands")
	check("with the door open", true)
	grid.SetCost(doorway, nav.Blocked)
	check("with the door shut", false)
	grid.SetCost(doorway, 1)
	u.pickWalker(centre(1, 1), 8, busy("Stand"))
	check("for a body wider than the door", false)
	u.sees("Islands for radius 8, that of Ada")
}

func TestABodyTwoCellsWideHasItsIslandAlongTheMiddleOfACorridor(t *testing.T) {
	u, _ := newUserOn(t, "######", "......", "......", "######")
	u.click("Islands")
	u.pickWalker(centre(1.5, 1.5), cellSize, busy("Stand"))
	u.wait(1)
	if middle, edge := u.tintAt(centre(3, 1.5)), u.tintAt(centre(3, 0.8)); middle.A == 0 || edge.A != 0 {
		t.Errorf("the middle is %v, and the edge %v", middle, edge)
	}
}

func TestNeighbouringIslandsDiffer(t *testing.T) {
	// With as many to a row as there are colours, taking the colours in turn would not do.
	u, _ := newUserOn(t, slices.Repeat([]string{".#.#.#.#.#.#.#.#", "################"}, 4)...)
	u.click("Islands")
	for y := 0.0; y < 8; y += 2 {
		for x := 0.0; x < 16; x += 2 {
			if here := u.tintAt(centre(x, y)); here == u.tintAt(centre(x+2, y)) || here == u.tintAt(centre(x, y+2)) {
				t.Errorf("the island at %v, %v has a neighbour's colour", x, y)
			}
		}
	}
}

func TestAFlowIsDrawnWhileANodeFollowsIt(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	var flow nav.Flow
	goals := []ai.Vec2{centre(8, 3), centre(0.3, 0.2)}
	flow.Build(grid, nav.Destination{To: goals})
	e := u.walker(centre(5, 3), 0, ai.MustCompile("g", components.FollowFlow("GoHome", &flow)))
	u.click("Fields")
	u.sees("GoHome", "Fields: 0 shared, 1 flow.")
	if way := u.arrowAt(centre(8, 0)); way.Dist(ai.Vec2{Y: -1}) > 0.01 || !u.ringsGoal(goals[0]) || !u.ringsGoal(goals[1]) {
		t.Errorf("the arrow points along %v; goals ringed: %v, %v", way, u.ringsGoal(goals[0]), u.ringsGoal(goals[1]))
	}
	u.world.Remove(e)
	u.wait(1)
	u.sees("no flow in use")
}

// crowd sends many agents through the doorway to one goal.
func crowd(t *testing.T) *user {
	u, _ := newUserOn(t, twoRooms...)
	u.afterTick = func() { u.brains.Move(step) }
	g := ai.MustCompile("g", components.MoveTo(centre(8, 0)))
	for i := range 60 {
		u.walker(centre(float64(i%4), float64(i%3)), 0, g)
	}
	return u
}

func TestACrowdsSharedFieldIsDrawn(t *testing.T) {
	u := crowd(t)
	u.click("Fields")
	u.sees("shared goal", "Fields: 1 shared")
	if way := u.arrowAt(centre(4, 3)); way.Dist(ai.Vec2{X: 1}) > 0.01 || !u.ringsGoal(centre(8, 0)) {
		t.Errorf("in the doorway the arrow points along %v; goal ringed: %v", way, u.ringsGoal(centre(8, 0)))
	}
}

func TestLayersChangeNothingInTheGame(t *testing.T) {
	var saves [2][]byte
	for i, on := range [...]layerSet{0, allLayers} {
		u := crowd(t)
		u.layers.on = on
		u.wait(20)
		var err error
		if saves[i], err = u.brains.Save(nil); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(saves[0], saves[1]) {
		t.Error("the saves differ")
	}
}

func TestALargeMapCostsOnlyWhatTheScreenHolds(t *testing.T) {
	grid := nav.NewGridAt(ai.Vec2{X: -5120, Y: -5120}, 1024, 1024, cellSize)
	var flow nav.Flow
	flow.Build(grid, nav.Destination{To: []ai.Vec2{{X: 300, Y: 300}}})
	u := newUser(t, systems.Options{Grid: grid})
	u.walker(ai.Vec2{}, 0, ai.MustCompile("g", components.FollowFlow("GoHome", &flow)))
	u.layers.on = allLayers
	for _, zoom := range []float64{3, 0.05} {
		u.options.ToScreen = func(p ai.Vec2) ai.Vec2 { return p.Scale(zoom).Add(ai.Vec2{X: 100, Y: -700 * zoom / 3}) }
		u.wait(1)
		arrows, blocks := len(u.batched(segmentBatch))/6, u.layers.islands.blocks
		if arrows < 100 || arrows > 2500 || blocks.Dx()*blocks.Dy() > 40_000 || !u.ringsGoal(ai.Vec2{X: 300, Y: 300}) {
			t.Errorf("at zoom %v there are %d arrows, and the islands are sampled at %v", zoom, arrows, blocks)
		}
	}
	u.layers.islands.runs = nil
	if u.wait(1); u.layers.islands.runs != nil {
		t.Error("the islands were sampled again, though nothing changed")
	}
}

func TestACameraThatShowsNoGridGivesNoCells(t *testing.T) {
	for name, camera := range map[string]func(ai.Vec2) ai.Vec2{
		"far away":     func(p ai.Vec2) ai.Vec2 { return p.Add(ai.Vec2{X: 1e6}) },
		"far behind":   func(p ai.Vec2) ai.Vec2 { return p.Add(ai.Vec2{Y: -1e6}) },
		"zoom of zero": func(ai.Vec2) ai.Vec2 { return ai.Vec2{X: 5, Y: 5} },
		"not a number": func(p ai.Vec2) ai.Vec2 { return p.Scale(math.NaN()) },
	} {
		if view := viewOf(nav.NewGrid(8, 8, cellSize), ui.Box(0, 0, 100, 100), camera); !view.cells.Empty() {
			t.Errorf("%s: %v", name, view.cells)
		}
	}
}

func TestTheIslandsLayerDrawsLinks(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	u.click("Islands")
	u.misses("Links are arrows")
	grid.SetLink("door", nav.Link{From: centre(1, 0), To: centre(7, 0)})
	grid.SetLink("chimney", nav.Link{From: centre(1, 1), To: centre(7, 1), OneWay: true, Movers: []string{"bat"}})
	u.wait(1)
	u.sees("Links are arrows")
	if arrows := u.layers.links; len(arrows.open) != 10 || len(arrows.shut) != 6 || arrows.shut[1] != u.project(centre(7, 1)) {
		t.Errorf("the arrows are %v", arrows)
	}
}

func TestTheInfluenceLayerTintsEachCellByItsValue(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	tactics.LayerOf(u.brains.World(), "danger").Mark(centre(0, 0), 1, 1.2*grid.CellSize())
	u.click("Influence")
	u.sees("danger is blue")
	if shades := u.layers.influence.corners[0]; len(shades[5]) != 4 || len(shades[1])+len(shades[0]) != 8 || shades[5][0] != u.project(grid.Origin()) {
		t.Errorf("the corners of each shade are %v", shades)
	}
}
