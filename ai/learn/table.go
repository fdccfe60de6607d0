package learn

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Table is what a learner has learned: for each state and option, the discounted reward
// to expect. A Table that [TableOf], [Tables.Table] or [ReadTable] returns never changes.
type Table struct {
	_ ai.Versioned
	// The layout is kept as text, which all agents' tables can share, and which is quick to compare.
	layout string
	origin uint64 // the hash of the shipped table that it began from, or 0
	cells  []cell // a row for each state; empty until something is learned
}

// cell is what is known of one option in one state.
type cell struct {
	value float64
	tries uint32
}

// untried serves as any row of a table that has no cells. It is never written.
var untried [maxOptions]cell

func (t *Table) row(state, options int) []cell {
	if len(t.cells) == 0 {
		return untried[:options]
	}
	return t.cells[state*options:][:options]
}

// parse returns the table's layout. It reports false for the zero Table, and for one from a save that was tampered with.
func (t *Table) parse() (l layout, ok bool) {
	if json.Unmarshal([]byte(t.layout), &l) != nil || l.check() != nil || len(t.cells) != 0 && len(t.cells) != l.states()*len(l.Options) {
		return layout{}, false
	}
	return l, true
}

func (t *Table) clone() *Table {
	return &Table{layout: t.layout, origin: t.origin, cells: slices.Clone(t.cells)}
}

// Options returns the names of the options, in order.
func (t *Table) Options() []string {
	l, _ := t.parse()
	return l.Options
}

// Values returns what each option is worth in a state; 0 for one that is untried.
// Give the state as a bin for each observation, counting from 0. It panics if there is no such state.
func (t *Table) Values(bins ...int) []float64 {
	l, _ := t.parse()
	state, ok := l.stateOf(bins)
	if !ok {
		panic(fmt.Sprintf("learn: the table has no state %v; give a bin for each of its %d observations, counting from 0", bins, len(l.Observe)))
	}
	values := make([]float64, len(l.Options))
	for i, c := range t.row(state, len(l.Options)) {
		values[i] = c.value
	}
	return values
}

// hashOf never returns 0.
func hashOf(layout string, cells []cell) uint64 {
	h, buffer := fnv.New64a(), []byte(layout)
	for _, c := range cells {
		buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(c.value))
		buffer = binary.LittleEndian.AppendUint32(buffer, c.tries)
	}
	h.Write(buffer)
	return h.Sum64() | 1
}

// fitShipped returns the table that agents begin from. shipped may be nil.
func (l *learner) fitShipped(shipped *Table) *Table {
	if shipped == nil {
		return &Table{layout: l.text}
	}
	first := &Table{layout: l.text, origin: hashOf(shipped.layout, shipped.cells), cells: shipped.cells}
	if shipped.layout != l.text {
		first.cells = fit(shipped, &l.layout)
	}
	return first
}

// supersedes reports whether the learner ships another table than the one that t began from.
func (l *learner) supersedes(t *Table) bool {
	origin := l.first().origin
	return origin != 0 && origin != t.origin
}

// fits reports whether the learner can use t as it is.
func (l *learner) fits(t *Table) bool {
	return t.layout == l.text && !l.supersedes(t) && (len(t.cells) == 0 || len(t.cells) == l.layout.states()*len(l.children))
}

// refit returns what the learner can keep of t, in storage of its own.
func (l *learner) refit(t *Table) Table {
	if len(t.cells) == 0 || l.supersedes(t) {
		return *l.first().clone()
	}
	return Table{layout: l.text, origin: t.origin, cells: fit(t, &l.layout)}
}

// stored returns the agent's own or shared table, fitted to this learner.
func (l *learner) stored(c *ai.Context) *Table {
	if tables, ok := l.sharedIn(c); ok {
		return tables.open(l)
	} else if l.shared != "" {
		c.Warn("there is nowhere to keep a shared table, so each agent learns alone; add a *learn.Tables to Services in the runtime's options")
	}
	t := l.own.Get(c)
	if !l.fits(t) {
		*t = l.refit(t)
	}
	return t
}

// reading is stored, but spares an agent that has learned nothing a copy of the shipped table.
func (l *learner) reading(c *ai.Context) *Table {
	if l.shared == "" && l.own.Get(c).layout == "" {
		return l.first()
	}
	return l.stored(c)
}

// peek is reading for those who must change nothing.
func (l *learner) peek(c *ai.Context) *Table {
	t := l.own.Get(c)
	if tables, ok := l.sharedIn(c); ok {
		t = tables.peek(l)
	}
	if t.layout == "" {
		return l.first()
	}
	if l.fits(t) {
		return t
	}
	return new(l.refit(t))
}
