package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Use runs another graph. A key that the graph declares belongs to this run of
// it alone, unless with binds it. Keys that it does not declare are its caller's.
func Use(graph *ai.Graph, with ...ai.Binding) ai.Node { return &use{ai.Ref{Graph: graph}, with} }

// UseID is [Use] for a graph that a library knows, and follows it when it is replaced.
func UseID(id string, with ...ai.Binding) ai.Node { return &use{ai.Ref{ID: id}, with} }

// Bind gives a key of the used graph a constant, or makes it stand for a key of
// the caller, for reading and writing.
func Bind[T any](key ai.Key[T], to ai.Value[T]) ai.Binding {
	return ai.Binding{Key: key.Name(), Value: to.Any()}
}

type use struct {
	graph ai.Ref       `ai:"the graph's id,main"`
	with  []ai.Binding `ai:"with" doc:"Its keys, each bound to a value or to a key of the caller."`
}

func (n *use) Kind() ai.Kind { return ai.Kind{Name: "use", Summary: "Runs another graph."} }

func (n *use) Build(b *ai.Builder) ai.Runner {
	child := b.Include(n.graph, n.with)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label { return j.Run(child, success, failure) })
}

// Slot runs whatever graph [ai.Instance.Fill] has put under name for this
// agent, and fails while that is nothing.
func Slot(name string) ai.Node { return &slot{name} }

type slot struct {
	name string `ai:"the slot's name,main"`
}

func (*slot) Kind() ai.Kind {
	return ai.Kind{Name: "slot", Summary: "A gap that the game fills with a graph for each agent. Unfilled, it fails."}
}

func (n *slot) Build(b *ai.Builder) ai.Runner { return b.Slot(n.name) }
