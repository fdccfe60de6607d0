package systems

import (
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
	return b.runtime.Reload(b.lookup(nil))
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
