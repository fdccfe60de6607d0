package library

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// What the graphs of one load may have in all, once references are expanded.
const (
	maxLoadNodes   = 1_000_000
	maxLoadValues  = 10 * maxLoadNodes
	maxLoadAliased = 1_000_000
)

func tooManyInAll(limit int, things string) string {
	return fmt.Sprintf("the files have more than %d %s in all once references are expanded; load fewer together", limit, things)
}

// size is what a graph comes to with its references expanded, up to one past each limit.
type size struct{ nodes, values int }

// measure refuses graphs that references would blow up past a limit. Counting
// takes time in proportion to the files, where compiling them would not. It
// returns the graphs that others refer to.
func (c *change) measure(files []*file) map[*ai.Definition]bool {
	m := measurer{units: map[*ai.Definition]*native.Unit{}, sizes: map[*ai.Definition]size{}, referred: map[*ai.Definition]bool{}}
	for _, f := range files {
		for _, unit := range f.Units() {
			m.units[unit.Def] = unit
		}
	}
	for _, f := range files {
		for _, unit := range f.Units() {
			m.size(unit.Def, 0)
		}
	}
	var total size
	for _, f := range files {
		refused := f.Refused()
		for _, unit := range f.Units() {
			s, message := m.sizes[unit.Def], ""
			switch {
			case refused || unit != f.Main && m.referred[unit.Def] && s.nodes <= ai.MaxNodes && s.values <= native.MaxValues:
				continue
			case s.nodes > ai.MaxNodes:
				message = fmt.Sprintf("%s has more than %d nodes once references are expanded; split it, or run shared parts in a slot", unit.Def.ID, ai.MaxNodes)
			case s.values > native.MaxValues:
				message = fmt.Sprintf("%s has more than %d values once references are expanded; split it, or run shared parts in a slot", unit.Def.ID, native.MaxValues)
			case total.nodes+s.nodes > maxLoadNodes:
				return c.refuseAll(m, unit.Place, tooManyInAll(maxLoadNodes, "nodes"))
			case total.values+s.values > maxLoadValues:
				return c.refuseAll(m, unit.Place, tooManyInAll(maxLoadValues, "values"))
			default:
				total = size{total.nodes + s.nodes, total.values + s.values}
				continue
			}
			c.problems, refused = append(c.problems, ai.Problem{Place: unit.Place, Message: message}), true
		}
		for _, unit := range f.Units() {
			c.refused[unit.Def] = refused
		}
	}
	return m.referred
}

func (c *change) refuseAll(m measurer, place ai.Place, message string) map[*ai.Definition]bool {
	for def := range m.units {
		c.refused[def] = true
	}
	c.problems = append(c.problems, ai.Problem{Place: place, Message: message})
	return m.referred
}

type measurer struct {
	units    map[*ai.Definition]*native.Unit
	sizes    map[*ai.Definition]size
	referred map[*ai.Definition]bool
}

// size counts faults such as a circle for little, and leaves them to the compiler.
func (m *measurer) size(def *ai.Definition, depth int) size {
	unit := m.units[def]
	if s, ok := m.sizes[def]; ok || unit == nil || depth > ai.MaxDepth {
		return s
	}
	m.sizes[def] = size{}
	s := size{unit.Nodes, unit.Values}
	for _, ref := range unit.Refs {
		if used, err := def.Lookup(ref); err == nil {
			m.referred[used] = true
			inner := m.size(used, depth+1)
			s = size{min(s.nodes+inner.nodes, ai.MaxNodes+1), min(s.values+inner.values, native.MaxValues+1)}
		}
	}
	m.sizes[def] = s
	return s
}
