package systems

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/world"
)

// Reload moves agents to the library's current graphs, if the library has changed, and
// reports any progress that could not be kept; see [ai.Runtime.Reload]. Update does this
// automatically. Call Reload yourself to get the report, or if you tick all agents by
// hand.
func (b *Behaviours) Reload() []ai.Restart {
	b.driver.Sync()
	return b.library.follow()
}

// follower is the module that keeps agents on a library's present graphs.
type follower struct {
	*library.Library // nil for none

	runtime  *ai.Runtime
	logger   *slog.Logger
	revision uint64   // of the library, when the agents last followed it
	ids      []string // and its ids then
}

func newFollower(lib *library.Library, logger *slog.Logger) *follower {
	f := &follower{Library: lib, logger: logger}
	if lib != nil {
		f.revision, f.ids = lib.Revision(), lib.IDs()
	}
	return f
}

func (*follower) Name() string { return "library" }

func (f *follower) Sense(*world.World, time.Duration) { f.follow() }

func (f *follower) follow() []ai.Restart {
	if f.Library == nil || f.Revision() == f.revision {
		return nil
	}
	f.revision = f.Revision()
	f.warnOfOrphans()
	return f.runtime.Reload(f.lookup(nil))
}

// warnOfOrphans tells of graphs that have left the library while agents run them.
func (f *follower) warnOfOrphans() {
	left, ids := map[string]bool{}, f.IDs()
	for _, id := range f.ids {
		if _, found := slices.BinarySearch(ids, id); !found {
			left[id] = true
		}
	}
	if f.ids = ids; len(left) == 0 {
		return
	}
	for agent := range f.runtime.Agents() {
		if g := agent.Graph(); g != nil && left[g.ID()] {
			delete(left, g.ID())
			cmp.Or(f.logger, slog.Default()).Warn("a graph has left the library, so its agents keep the old version; if its id changed, swap them", "graph", g.ID())
		}
	}
}

// linkBehaviour implements components.LinkBehaviour.
func (f *follower) linkBehaviour(link nav.Link) (*ai.Graph, error) {
	switch {
	case link.Behaviour == "":
		return smartobjects.LinkRequest(), nil
	case f.Library == nil:
		return nil, fmt.Errorf("there is no library to find its behaviour %q in; set Library in the Options", link.Behaviour)
	}
	return f.Graph(link.Behaviour)
}

// lookup finds graphs by id: among given, and then in the library.
func (f *follower) lookup(given []*ai.Graph) func(id string) *ai.Graph {
	found := map[string]*ai.Graph{}
	for _, g := range given {
		found[g.ID()] = g
	}
	return func(id string) *ai.Graph {
		g, known := found[id]
		if !known && f.Library != nil {
			g, _ = f.Graph(id) // nil where it has none
			found[id] = g
		}
		return g
	}
}
