package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Set writes a key and succeeds.
func Set[T any](key ai.Key[T], to ai.Value[T]) ai.Node { return &set{key.Any(), to.Any()} }

type set struct {
	key ai.Key[any]   `ai:"key,main"`
	to  ai.Value[any] `ai:"to,required" like:"key" doc:"A value, or another key."`
}

func (*set) Kind() ai.Kind { return ai.Kind{Name: "set", Summary: "Writes a key and succeeds."} }

func (n *set) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.Instant("", func(c *ai.Context) { n.key.SetFrom(c, n.to) }).Build(b)
}

// Clear takes a key's value away, so that it has its default again, and succeeds.
func Clear(key ai.AnyKey) ai.Node { return &clearNode{key.Any()} }

type clearNode struct {
	key ai.Key[any] `ai:"key,main"`
}

func (*clearNode) Kind() ai.Kind {
	return ai.Kind{Name: "clear", Summary: "Takes a key's value away, so that it has its default again, and succeeds."}
}

func (n *clearNode) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.Instant("", func(c *ai.Context) { n.key.Clear(c) }).Build(b)
}

// Send queues an event for the agent itself, unless To or All says otherwise.
// It fails if the receiver is gone or its queue is full.
func Send(event string) SendNode { return SendNode{event: event} }

// SendNode is what [Send] returns.
type SendNode struct {
	event   string            `ai:"the event,main"`
	to      ai.Key[ai.Entity] `ai:"to" doc:"The receiver; the agent itself if left out."`
	all     bool              `ai:"all" doc:"Send it to every other agent."`
	payload ai.Value[any]     `ai:"payload" doc:"A value or a key."`
}

// To sends the event to the entity in a key.
func (n SendNode) To(key ai.Key[ai.Entity]) SendNode {
	n.to = key
	return n
}

// All sends the event to every other agent.
func (n SendNode) All() SendNode {
	n.all = true
	return n
}

// Payload gives the event a constant payload.
func (n SendNode) Payload(value any) SendNode {
	n.payload = ai.Const(value)
	return n
}

// PayloadFrom gives the event a key's value as its payload.
func (n SendNode) PayloadFrom(key ai.AnyKey) SendNode {
	n.payload = key.Any().Value()
	return n
}

// Kind implements [ai.Part].
func (SendNode) Kind() ai.Kind {
	return ai.Kind{Name: "send", Summary: "Queues an event; fails if the receiver is gone."}
}

// Build implements [ai.Node].
func (n SendNode) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	addressed := n.to.Name() != ""
	if addressed && n.all {
		b.Errorf("all", "it has both to and all; keep one")
	}
	return ai.Do("", func(c *ai.Context) ai.Status {
		event := ai.Event{Name: n.event}.WithPayload(c, n.payload)
		switch {
		case n.all:
			c.Broadcast(event)
			return ai.Success
		case addressed:
			return ai.Result(c.Send(event, n.to.Get(c)))
		}
		return ai.Result(c.Send(event, c.Entity()))
	}).Build(b)
}

// Log writes text to the runtime's logger, at the info level, and succeeds.
func Log(text string) ai.Node { return &logNode{text} }

type logNode struct {
	text string `ai:"the text,main"`
}

func (*logNode) Kind() ai.Kind { return ai.Kind{Name: "log", Summary: "Logs the text and succeeds."} }

func (n *logNode) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.Instant("", func(c *ai.Context) { c.Log().Info(n.text) }).Build(b)
}

// Succeed succeeds at once.
func Succeed() ai.Node {
	return &constant{ai.Kind{Name: "succeed", Summary: "Succeeds at once."}, ai.Success}
}

// Fail fails at once.
func Fail() ai.Node { return &constant{ai.Kind{Name: "fail", Summary: "Fails at once."}, ai.Failure} }

// Idle runs for ever.
func Idle() ai.Node { return &constant{ai.Kind{Name: "idle", Summary: "Runs for ever."}, ai.Running} }

type constant struct {
	kind   ai.Kind
	status ai.Status
}

func (n *constant) Kind() ai.Kind                { return n.kind }
func (n *constant) Update(*ai.Context) ai.Status { return n.status }

func (n *constant) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return n
}
