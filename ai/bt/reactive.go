package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// ReactiveSequence is a [Sequence] that runs its earlier children again in each tick. If
// an earlier child now fails or returns Running, the later child that was running is then
// interrupted.
func ReactiveSequence(children ...ai.Node) ai.Node { return &reactive{ai.Success, children} }

// ReactiveSelector is a [Selector] that runs its earlier children again in each tick. If
// an earlier child now succeeds or returns Running, the later child that was running is
// then interrupted.
func ReactiveSelector(children ...ai.Node) ai.Node { return &reactive{ai.Failure, children} }

type reactive struct {
	goOn     ai.Status
	children []ai.Node `ai:"the list,main"`
}

func (n *reactive) Kind() ai.Kind {
	if n.goOn == ai.Success {
		return ai.Kind{Name: "reactive_sequence", Summary: "A sequence that begins at its first child on every tick."}
	}
	return ai.Kind{Name: "reactive_selector", Summary: "A selector that begins at its first child on every tick."}
}

func (n *reactive) Build(b *ai.Builder) ai.Runner {
	children := b.Children(n.children)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		return chain(j, children, n.goOn, success, failure, j.Interrupt)[0]
	})
}
