package bt

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Delay waits for d, and then runs do. The first update of do is in the tick in which the
// time runs out.
func Delay[D ai.DurationOrKey](d D, do ai.Node) ai.Node {
	return &delay{timed{ai.ValueOf[time.Duration](d), do}}
}

// Timeout runs do, and fails once d has passed. In the tick in which the time runs out,
// do is not updated.
func Timeout[D ai.DurationOrKey](d D, do ai.Node) ai.Node {
	return &timeout{timed{ai.ValueOf[time.Duration](d), do}}
}

type timed struct {
	duration ai.Value[time.Duration] `ai:"duration,main" min:"0"`
	do       ai.Node                 `ai:"do,required"`
}

type timedRunner struct {
	span
	child ai.Child
}

type delay struct{ timed }

func (*delay) Kind() ai.Kind {
	return ai.Kind{Name: "delay", Summary: "Waits for the duration, then runs the child."}
}

func (n *delay) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return &delayRunner{newSpan(b, n.duration), b.Child(n.do)}
}

type delayRunner timedRunner

func (r *delayRunner) Update(c *ai.Context) ai.Status {
	if r.child.Status(c) == ai.Running || r.passed(c) {
		return r.child.Update(c)
	}
	return ai.Running
}

type timeout struct{ timed }

func (*timeout) Kind() ai.Kind {
	return ai.Kind{Name: "timeout", Summary: "Interrupts the child and fails once the duration has passed."}
}

func (n *timeout) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return &timeoutRunner{newSpan(b, n.duration), b.Child(n.do)}
}

type timeoutRunner timedRunner

func (r *timeoutRunner) Update(c *ai.Context) ai.Status {
	if r.passed(c) {
		return ai.Failure
	}
	return r.child.Update(c)
}
