package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Use runs another graph. Keys that the graph declares are local to this run of it,
// unless a binding in with connects them to the caller. Keys that the graph does not
// declare are shared with the caller.
func Use(graph *ai.Graph, with ...ai.Binding) ai.Node { return &use{ai.Ref{Graph: graph}, with} }

// UseID is like [Use], for a graph that a library knows by id. If the library replaces
// that graph, the node uses the new one.
func UseID(id string, with ...ai.Binding) ai.Node { return &use{ai.Ref{ID: id}, with} }

// Bind sets a key of the used graph to a constant, or makes it an alias for a key of the
// calling graph, for both reading and writing.
func Bind[T any](key ai.Key[T], to ai.Value[T]) ai.Binding {
	return ai.Binding{Key: key.Name(), Value: to.Any()}
}

type use struct {
	graph ai.Ref       `ai:"the graph's id,main"`
	with  []ai.Binding `ai:"with" doc:"The used graph's keys, each bound to a value or to a key of the caller."`
}

func (n *use) Kind() ai.Kind { return ai.Kind{Name: "use", Summary: "Runs another graph."} }

func (n *use) Build(b *ai.Builder) ai.Runner {
	child := b.Include(n.graph, n.with)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label { return j.Run(child, success, failure) })
}

// Slot runs whatever graph [ai.Instance.Fill] has put under name for this agent, and
// fails while the slot is empty.
func Slot(name string) ai.Node { return &slot{name} }

type slot struct {
	name string `ai:"the slot's name,main"`
}

func (*slot) Kind() ai.Kind {
	return ai.Kind{Name: "slot", Summary: "A gap that the game fills with a graph for each agent. It fails while it is empty."}
}

func (n *slot) Build(b *ai.Builder) ai.Runner { return b.Slot(n.name) }
