package components

import (
	"cmp"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/world"
)

// turns decides who steps where on a board. It saves nothing, since it works all out from the bodies.
type turns struct {
	pieces  []piece
	holders map[nav.Cell]int // the solid piece in each cell, or shared
	claims  map[nav.Cell]int // the piece that may enter each cell, once it is free
}

// shared is the holder of a cell in which the game has put several solid bodies. Nobody enters it.
const shared = -1

type piece struct {
	entity   ai.Entity
	order    uint64
	body     *MovementData
	at       ai.Vec2
	from, to nav.Cell // equal if it stays
	wants    bool     // to step, and is not just making way
	vetoed   bool     // the game has had its say, and it is to stay
	trail    int      // one more than the piece from which the search for a ring came to it
	verdict  verdict
}

type verdict uint8

const (
	undecided verdict = iota
	goes
	stays
)

// steer grants steps, and writes each as an intent that gets there in dt.
func (t *turns) steer(w *world.World, board *tiles.Board, dt time.Duration) {
	t.decide(w, board, false)
	for _, p := range t.pieces {
		body := p.body
		if body.Intent = (ai.Vec2{}); p.verdict == goes {
			body.Intent = board.Grid().Center(p.to).Sub(p.at).Scale(1 / (dt.Seconds() * w.Pace(p.entity)))
		}
		body.order.steered = body.Intent
	}
}

// move decides again, since the game may have changed an intent or moved a body, and takes the steps.
func (t *turns) move(w *world.World, board *tiles.Board, dt time.Duration) {
	if dt <= 0 {
		return
	}
	t.decide(w, board, true)
	for _, p := range t.pieces {
		if p.body.Intent, p.body.order.steered, p.body.Velocity = (ai.Vec2{}), (ai.Vec2{}), (ai.Vec2{}); p.verdict == goes {
			end := board.Grid().Center(p.to)
			p.body.Velocity = finiteOrZero(end.Sub(p.at).Scale(1 / dt.Seconds()))
			w.SetPosition(p.entity, end)
		}
	}
}

// decide gives each free cell to one of those that want it: the heaviest, the longest held up, the oldest.
func (t *turns) decide(w *world.World, board *tiles.Board, again bool) {
	t.pieces = t.pieces[:0]
	for e, body := range world.Each(w, Movement) {
		if at, placed := w.Position(e); placed {
			p := piece{entity: e, order: w.Order(e), body: body, at: at, from: board.Grid().CellAt(at)}
			p.to = p.wish(w, board.Mover(body.Mover), again)
			p.wants = p.to != p.from && (!again || body.Wanted != ai.Vec2{})
			p.vetoed = again && body.Intent == ai.Vec2{}
			t.pieces = append(t.pieces, p)
		}
	}
	slices.SortFunc(t.pieces, func(a, b piece) int {
		return cmp.Or(cmp.Compare(cmp.Or(b.body.Mass, 1), cmp.Or(a.body.Mass, 1)),
			cmp.Compare(b.body.course.turn.held, a.body.course.turn.held), cmp.Compare(a.order, b.order))
	})
	t.claim(w, board)
	for i := range t.pieces {
		t.judge(i)
	}
	for _, p := range t.pieces {
		last := &p.body.course.turn
		if last.steps = p.verdict == goes; !again || p.to != p.from {
			last.from, last.to = p.from, p.to
		}
		if last.settled = last.settled && !p.wants; !again || p.wants {
			last.tried = p.wants || p.body.order.crosses
		}
		if last.steps || !last.tried {
			last.held = 0
		} else if !again {
			last.held++
		}
		if !again || last.steps {
			turnFreely(w, p.entity, p.body, board.Grid().Center(p.to).Sub(board.Grid().Center(p.from)))
		}
	}
}

// wish returns the cell that a body wants and has a step to, or else its own. An agent's
// wish serves one turn. An intent that no walk wrote stands for a step in its direction.
func (p *piece) wish(w *world.World, board *tiles.Board, again bool) nav.Cell {
	body, to := p.body, p.from
	isNew := body.Intent != body.order.steered || !again && w.Agent(p.entity) == nil
	if isNew || !again {
		body.Wanted, body.WaitsFor = ai.Vec2{}, 0
	}
	switch last, aim := body.course.turn, body.order.aim.Sub(p.at); {
	case body.Intent == ai.Vec2{} || !(w.Pace(p.entity) > 0):
	case isNew && body.order.steps && body.Intent.Unit().Dist(aim.Unit()) < 1e-6:
		body.Wanted, to = body.Intent, board.Grid().CellAt(body.order.aim)
	case isNew:
		body.Wanted, to = body.Intent, board.Toward(p.from, body.Intent)
	case again && last.steps && last.from == p.from:
		to = last.to
	}
	if _, can := board.StepCost(p.from, to); !can {
		return p.from
	}
	return to
}

// claim finds who holds each cell, and who may enter it. Those who change places come before all others.
func (t *turns) claim(w *world.World, board *tiles.Board) {
	if t.holders == nil {
		t.holders, t.claims = map[nav.Cell]int{}, map[nav.Cell]int{}
	}
	clear(t.holders)
	clear(t.claims)
	for i, p := range t.pieces {
		if _, taken := t.holders[p.from]; p.body.Solid && taken {
			t.holders[p.from] = shared
		} else if p.body.Solid {
			t.holders[p.from] = i
		}
	}
	for i := range t.pieces {
		p := &t.pieces[i]
		if j, held := t.holders[p.to]; held && j != shared && j != i && p.body.Solid && t.holders[p.from] == i && p.swapsWith(w, board, &t.pieces[j]) {
			other := &t.pieces[j]
			other.to, p.verdict, other.verdict, t.claims[p.to], t.claims[p.from] = p.from, goes, goes, i, j
		}
	}
	for i := range t.pieces {
		t.turnRing(i)
	}
	for i, p := range t.pieces {
		if _, claimed := t.claims[p.to]; !claimed && p.body.Solid && p.to != p.from {
			t.claims[p.to] = i
		}
	}
}

// turnRing follows the chain of those who want each other's cells. If it closes in a ring of three or more, they all go.
func (t *turns) turnRing(first int) {
	after := func(i int) (next int, ok bool) {
		p := &t.pieces[i]
		next, ok = t.holders[p.to]
		return next, ok && next != shared && next != i && p.verdict == undecided
	}
	i, ok := first, true
	for ok && t.pieces[i].trail == 0 {
		t.pieces[i].trail = first + 1
		i, ok = after(i)
	}
	if !ok || t.pieces[i].trail != first+1 || t.pieces[t.holders[t.pieces[i].to]].to == t.pieces[i].from {
		return
	}
	for ; t.pieces[i].verdict == undecided; i = t.holders[t.pieces[i].to] {
		t.pieces[i].verdict, t.claims[t.pieces[i].to] = goes, i
	}
}

// swapsWith reports whether a piece that has no way round changes places with the one in
// its way: an agent of its group that is as stuck, or that stands and is not planted.
func (p *piece) swapsWith(w *world.World, board *tiles.Board, other *piece) bool {
	a, b := p.body, other.body
	switch {
	case !a.order.presses || other.verdict == goes || cmp.Or(a.Group, 1)&cmp.Or(b.Group, 1) == 0:
		return false
	case other.wants:
		return other.to == p.from && b.order.presses
	case !a.order.shoves || other.vetoed || b.Planted || b.order.planted || !(b.Speed > 0 && w.Pace(other.entity) > 0) || w.Agent(other.entity) == nil:
		return false
	}
	if b.order.crosses { // it keeps its place at a link, but for one who comes over
		return a.order.crosses && a.course.crossing.from == b.course.crossing.to
	}
	_, can := board.Mover(b.Mover).StepCost(other.from, p.from)
	return can && board.Adjacent(other.from, p.from)
}

// judge lets a piece go if its cell is free, or is being left. So a file moves up as one.
func (t *turns) judge(i int) verdict {
	p := &t.pieces[i]
	if p.verdict != undecided {
		return p.verdict
	}
	holder, held := t.holders[p.to]
	switch {
	case p.to == p.from:
		p.verdict = stays
	case !p.body.Solid || t.claims[p.to] == i && !held:
		p.verdict = goes
	case t.claims[p.to] != i:
		p.verdict, p.body.WaitsFor = stays, t.pieces[t.claims[p.to]].entity
	case holder == shared:
		p.verdict = stays
	case t.pieces[holder].to == p.from || t.judge(holder) == stays:
		p.verdict, p.body.WaitsFor = stays, t.pieces[holder].entity
	default:
		p.verdict = goes
	}
	return p.verdict
}
