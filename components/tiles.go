package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/world"
)

// On a tiles.Board, agents say which cell they want (tileswalk.go, tilesflee.go), and
// the Steer stage grants those steps that leave each cell to one solid body (tilesturn.go).

// Occupants returns the cells of a world's [tiles.Board] in which solid bodies stand just
// now. If reuse is not nil, it is filled and returned. Occupants panics if the world's
// map is not a board.
func Occupants(w *world.World, reuse tiles.Occupants) tiles.Occupants {
	board := boardOf(MapOf(w, ""))
	if board == nil {
		panic("components.Occupants: the map has no tiles; give a tiles.Board as systems.Options.Map")
	}
	if clear(reuse); reuse == nil {
		reuse = tiles.Occupants{}
	}
	for e, body := range world.Each(w, Movement) {
		if at, placed := w.Position(e); placed && body.Solid {
			c := board.Grid().CellAt(at)
			if other, taken := reuse[c]; !taken || w.Order(e) < w.Order(other) {
				reuse[c] = e
			}
		}
	}
	return reuse
}

// Step returns the step that the body takes in this turn on a [tiles.Board], or false if
// it stays. The result is valid from one Update to the next, for a game to apply or to
// animate.
func (m *MovementData) Step() (from, to nav.Cell, ok bool) {
	return m.course.turn.from, m.course.turn.to, m.course.turn.steps
}

// turn is what a body did in the last turn on a board.
type turn struct {
	from, to nav.Cell
	tried    bool // it wanted to step, or was busy with a link
	steps    bool
	held     int // turns in a row for which it has tried in vain

	settled bool // it has stood still since it came as near to goal as others let it
	goal    nav.Cell
}

func (t *turn) movesOn() bool { return t.tried && t.steps }

// boardOf returns nil for any other map.
func boardOf(view nav.View) *tiles.Board {
	board, _ := view.Map().(*tiles.Board)
	return board
}

func (w *Walker) cellAt(at ai.Vec2) nav.Cell { return w.board.Grid().CellAt(at) }

func (w *Walker) tileRoute(goal ai.Vec2, within float64) tiles.Route {
	return w.board.RouteOf(w.route(goal, within))
}

// stepTo asks for a step. One that presses has no way round, and will change places.
func (w *Walker) stepTo(c nav.Cell, presses bool) {
	order := &w.body.order
	order.aim, order.steps, order.presses = w.board.Grid().Center(c), true, presses
	*w.intent = order.aim.Sub(w.At).Unit().Scale(w.Speed)
}

// refusesTiles fails a node that steers, with a warning that says what to use in its place.
func (w *Walker) refusesTiles(warning string) bool {
	if w.board != nil {
		w.c.Warn(warning)
	}
	return w.board != nil
}

const steersNotOnTiles = "this node steers freely, which is not possible on a tile board, so it fails; "

// unstickOnTiles puts an agent in the nearest open cell that nobody has taken.
func unstickOnTiles(around *world.World, agent ai.Entity, board *tiles.Board, open ai.Vec2) {
	const farthest = 64 // in movement points
	var reach tiles.Range
	taken := Occupants(around, nil)
	reach.Build(board, board.Grid().CellAt(open), farthest, nil)
	for c := range reach.Cells() {
		if !taken.Has(c) {
			around.SetPosition(agent, board.Grid().Center(c))
			return
		}
	}
}
