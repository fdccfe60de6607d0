package systems

import (
	"cmp"
	"log/slog"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Reload moves agents to the library's present graphs, if it has changed, and
// reports the progress that did not fit; see [ai.Runtime.Reload]. Update does
// so by itself. Call it to get the report, or if all agents tick by hand.
func (b *Behaviours) Reload() []ai.Restart {
	b.host.Refresh()
	return b.followLibrary()
}

func (b *Behaviours) followLibrary() []ai.Restart {
	if b.library == nil || b.library.Revision() == b.revision {
		return nil
	}
	b.revision = b.library.Revision()
	b.warnOfOrphans()
	return b.runtime.Reload(b.lookup(nil))
}

// warnOfOrphans tells of graphs that have left the library while agents run them.
func (b *Behaviours) warnOfOrphans() {
	left, ids := map[string]bool{}, b.library.IDs()
	for _, id := range b.libraryIDs {
		if _, found := slices.BinarySearch(ids, id); !found {
			left[id] = true
		}
	}
	if b.libraryIDs = ids; len(left) == 0 {
		return
	}
	for agent := range b.runtime.Agents() {
		if g := agent.Graph(); g != nil && left[g.ID()] {
			delete(left, g.ID())
			cmp.Or(b.logger, slog.Default()).Warn("a graph has left the library, so its agents keep the old version; if its id changed, swap them", "graph", g.ID())
		}
	}
}

// lookup finds graphs by id: among given, and then in the library.
func (b *Behaviours) lookup(given []*ai.Graph) func(id string) *ai.Graph {
	found := map[string]*ai.Graph{}
	for _, g := range given {
		found[g.ID()] = g
	}
	return func(id string) *ai.Graph {
		g, known := found[id]
		if !known && b.library != nil {
			g, _ = b.library.Graph(id) // nil where it has none
			found[id] = g
		}
		return g
	}
}
