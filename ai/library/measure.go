package library

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// MaxLoadNodes is how many nodes the graphs of one load may have in all, once
// references are expanded.
const MaxLoadNodes = 1_000_000

// measure refuses graphs that references would blow up past a limit. Counting
// takes time in proportion to the files, where compiling them would not.
func (c *change) measure(files []*native.File) {
	m := measurer{units: map[*ai.Definition]*native.Unit{}, sizes: map[*ai.Definition]int{}}
	for _, f := range files {
		for _, unit := range f.Units() {
			m.units[unit.Def] = unit
		}
	}
	total := 0
	for _, f := range files {
		reported := f.Refused()
		for _, unit := range f.Units() {
			size := m.size(unit.Def, 0)
			message := ""
			switch {
			case size > ai.MaxNodes:
				message = fmt.Sprintf("%s has more than %d nodes once references are expanded; split it, or run shared parts in a slot", unit.Def.ID, ai.MaxNodes)
			case total+size > MaxLoadNodes:
				message = fmt.Sprintf("the files have more than %d nodes in all once references are expanded; load fewer together", MaxLoadNodes)
			case !reported:
				total += size
				continue
			}
			c.failed[unit.Def] = true
			if !reported {
				c.problems = append(c.problems, ai.Problem{Place: unit.Place, Message: message})
			}
			reported = true
		}
	}
}

type measurer struct {
	units map[*ai.Definition]*native.Unit
	sizes map[*ai.Definition]int
}

// size counts a graph's nodes, up to one past the limit. Faults such as a
// circle count for little, and are left to the compiler.
func (m *measurer) size(def *ai.Definition, depth int) int {
	unit := m.units[def]
	if size, ok := m.sizes[def]; ok || unit == nil || depth > ai.MaxDepth {
		return size
	}
	m.sizes[def] = 0
	size := unit.Nodes
	for _, ref := range unit.Refs {
		if used, err := def.Lookup(ref); err == nil {
			size += m.size(used, depth+1)
		}
	}
	m.sizes[def] = min(size, ai.MaxNodes+1)
	return m.sizes[def]
}
