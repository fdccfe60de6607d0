package tactics

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

const defaultPickBudget = 32_000

// SetPickBudget says how much work all picks together may do in one update, in the units
// of [ai.Builder.Effort]. The default is 32,000, or one to two milliseconds. Once the
// budget is spent, the remaining picks run in later updates, in the order that they
// asked. SetPickBudget panics if units is less than 1.
func SetPickBudget(w *world.World, units int) {
	if units < 1 {
		panic(fmt.Sprintf("tactics: the pick budget is %d; use 1 or more, or math.MaxInt for no limit", units))
	}
	m := stock[*picks](w)
	m.budget, m.Left = units, min(m.Left, units)
}

// picks is the module that shares the budget among picks, and keeps the reservations.
type picks struct {
	picksState
	budget int
	inLine map[ai.Entity]bool
	index  reservationIndex
	spare  []ai.Point

	resume     func(ai.Element, *ai.Context) bool // m.resumeIn, made once
	unfinished bool                               // it has left a query undecided
}

type picksState struct {
	_        ai.Versioned
	Left     int           // of this update's budget
	Line     []ai.Entity   // the agents whose picks wait for a turn; 0 for one that has been removed
	Reserved []reservation // zero for one that has ended since the last review
}

func newPicks() *picks {
	m := &picks{picksState: picksState{Left: defaultPickBudget}, budget: defaultPickBudget, inLine: map[ai.Entity]bool{}}
	m.resume, m.index.byAgent = m.resumeIn, map[ai.Entity]int{}
	return m
}

func (*picks) Name() string { return "picks" }

func (m *picks) State() any { return &m.picksState }

func (m *picks) Restored(w *world.World) {
	clear(m.inLine)
	for _, e := range m.Line {
		if e != 0 {
			m.inLine[e] = true
		}
	}
	for i, r := range m.Reserved {
		if !w.Exists(r.Agent) || r.OfEntity && !w.Exists(r.Entity) {
			m.Reserved[i] = reservation{}
		}
	}
	m.index.rebuild(m.Reserved)
}

func (m *picks) Removed(_ *world.World, e ai.Entity) {
	if m.inLine[e] {
		m.Line[slices.Index(m.Line, e)] = 0 // in place, as Think may be going through it
		delete(m.inLine, e)
	}
	m.releaseAll(e)
}

// Think serves the line before the agents tick, so those that ask in this update get only what is left.
func (m *picks) Think(w *world.World, dt time.Duration) {
	m.review(w, dt)
	m.Left = m.budget
	served := 0
	for ; served < len(m.Line) && m.Left > 0; served++ {
		e, hadAll := m.Line[served], m.Left == m.budget
		if m.unfinished = false; e != 0 && w.Agent(e) != nil {
			w.Agent(e).Amend("its turn to pick", m.resume)
		}
		if m.unfinished && !hadAll {
			break
		}
		// One that a whole budget did not satisfy goes to the back, so as not to hold up the others.
		m.Line[served] = 0
		if delete(m.inLine, e); m.unfinished && w.Exists(e) {
			m.join(e)
		}
	}
	m.Line = slices.Delete(m.Line, 0, served)
}

// resumeIn goes on with each pick that is running. One that is paused joins the line again at its next tick.
func (m *picks) resumeIn(e ai.Element, c *ai.Context) (descend bool) {
	if e.Status(c) != ai.Running {
		return false
	}
	r, isPick := e.Runner().(*picker)
	if isPick && r.query.Get(c).Stage != decided && !m.serve(c, r) {
		m.unfinished = true
	}
	return !isPick
}

// serve spends what is left of the budget on a query, and reports whether that is decided.
func (m *picks) serve(c *ai.Context, r *picker) bool {
	if m.Left > 0 {
		r.work(c, m)
	}
	return r.query.Get(c).Stage == decided
}

// ask serves a query in its agent's tick, or else puts the agent in the line.
func (m *picks) ask(c *ai.Context, r *picker) {
	if c.Agent().Schedule().Phase == ai.Manual { // it may be ticked any number of times between updates
		defer func(left int) { m.Left = left }(m.Left)
		m.Left = math.MaxInt
	}
	if !m.serve(c, r) {
		m.join(c.Entity())
	}
}

func (m *picks) join(e ai.Entity) {
	if !m.inLine[e] {
		m.Line, m.inLine[e] = append(m.Line, e), true
	}
}
