package bt

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Cooldown locks do for d each time that it succeeds, and fails while it is
// locked. The lock runs down whatever the agent is doing, even if the root
// starts again.
func Cooldown[D ai.DurationOrKey](d D, do ai.Node) ai.Node {
	return &cooldown{timed{ai.ValueOf[time.Duration](d), do}}
}

type cooldown struct{ timed }

func (*cooldown) Kind() ai.Kind {
	return ai.Kind{Name: "cooldown", Summary: "Locks the child for the duration after each success, and fails while it is locked."}
}

func (n *cooldown) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	child, rest := b.Child(n.do), newRest(b, n.duration)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		return rest.ifOver(j, j.Run(child, rest.begin(j, success), failure), failure)
	})
}

// rest is a time for which something is passed over, as steps of a program.
type rest struct {
	length ai.Value[time.Duration]
	memory ai.State[ai.Cooldown]
}

func newRest(b *ai.Builder, length ai.Value[time.Duration]) rest {
	return rest{length, ai.NewMemory[ai.Cooldown](b)}
}

func (r rest) begin(j *ai.Jumps, next ai.Label) ai.Label {
	return j.If(func(c *ai.Context) bool {
		r.memory.Get(c).Start(c, r.length.Get(c))
		return true
	}, next, next)
}

func (r rest) ifOver(j *ai.Jumps, yes, no ai.Label) ai.Label {
	return j.If(func(c *ai.Context) bool { return r.memory.Get(c).Ready(c) }, yes, no)
}
