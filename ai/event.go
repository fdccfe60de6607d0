package ai

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// MaxQueuedEvents is how many events can wait for one agent.
const MaxQueuedEvents = 4096

// ErrQueueFull is returned when an agent already has [MaxQueuedEvents] events waiting.
var ErrQueueFull = fmt.Errorf("ai: the agent already has %d events waiting; tick it, or send fewer", MaxQueuedEvents)

// Event is a message to an agent. Event{Name: "alarm"} is one with no payload;
// for one with a payload, see [NewEvent].
type Event struct {
	Name    string
	payload any // a pointer to a value that never changes, or the *packing of one that is in packed and text

	packed raw.Packed
	text   string // a packed payload's string, or an order's target
	result Status // of an order from Instance.End
}

// target returns what an order from Instance.End or Instance.Fire is for, and otherwise "".
func (e *Event) target() string {
	if _, packed := e.payload.(*packing); packed {
		return ""
	}
	return e.text
}

// unpacked returns the event with a pointer to its payload, which may take an allocation.
func (e Event) unpacked() Event {
	p, packed := e.payload.(*packing)
	if !packed {
		return e
	}
	value := reflect.New(p.of)
	p.Unpack(value.UnsafePointer(), &e.packed, e.text)
	return Event{Name: e.Name, payload: value.Interface()}
}

// WithPayload returns the event with a copy of what v holds now.
func (e Event) WithPayload(c *Context, v Value[any]) Event {
	e = Event{Name: e.Name, payload: v.operand.Constant, text: e.target(), result: e.result}
	if value := v.reflect(c); e.payload == nil && value.IsValid() {
		e.payload = clonePayload(value)
	}
	return e
}

func clonePayload(value reflect.Value) any {
	clone := reflect.New(value.Type())
	mustCopy(clone.Elem(), value)
	return clone.Interface()
}

// Fires reports whether e was queued by [Instance.Fire] for the named transition. It is
// for authors of node kinds.
func (e Event) Fires(transition string) bool {
	return transition != "" && e.target() == transition && e.result == None
}

// StorePayload copies the event's payload into a key. If the event has no payload of the
// key's type, it clears the key, so that an earlier payload is not mistaken for this
// event's.
func (e Event) StorePayload(c *Context, into Key[any]) {
	var value reflect.Value
	if p, packed := e.payload.(*packing); packed && p.of == into.Type() {
		spare := Scratch[sparePayload](c)
		if !spare.IsValid() || spare.Type() != p.of {
			spare.Value = reflect.New(p.of).Elem()
		}
		value = spare.Value
		p.Unpack(value.Addr().UnsafePointer(), &e.packed, e.text)
	} else if p := e.payloadAs(into.Type()); p != nil {
		value = reflect.ValueOf(p).Elem()
	} else if e.payload != nil {
		c.Warn("an event's payload has a different type from the key that should store it")
	}
	c.assign(into.key, value)
}

// sparePayload is where a payload is unpacked on its way to a key.
type sparePayload struct{ reflect.Value }

// payloadAs returns a pointer to the payload if it is a t and is not packed, and otherwise nil.
func (e Event) payloadAs(t reflect.Type) any {
	if loaded, ok := e.payload.(*plain.Loose); ok && t != nil {
		return loaded.As(t)
	}
	if e.payload == nil || reflect.TypeOf(e.payload).Elem() != t {
		return nil
	}
	return e.payload
}

// EventType is the name of an event together with the type of its payload.
type EventType[T any] struct{ name string }

// NewEvent declares an event with a payload; see [State] for what T may hold.
// It panics if T cannot be saved.
func NewEvent[T any](name string) EventType[T] {
	if err := plain.Check(reflect.TypeFor[T]()); err != nil {
		panic(fmt.Sprintf("ai: the payload of the event %q %v", name, err))
	}
	return EventType[T]{name}
}

// Name returns the event's name.
func (t EventType[T]) Name() string { return t.name }

// With returns an event that carries a copy of payload.
func (t EventType[T]) With(payload T) Event {
	return Event{Name: t.name, payload: clonePayload(params.Copy(reflect.ValueOf(payload)))}
}

// In returns the payload of e. It reports false if e is not an event of this type.
func (t EventType[T]) In(e Event) (payload T, ok bool) {
	if e.Name != t.name {
		return payload, false
	}
	return t.read(&e)
}

// Payload returns the payload of an event of this type. That is the event that a
// transition is testing or was fired by, or otherwise the latest one delivered. The
// payload stays readable in later ticks.
func (t EventType[T]) Payload(c *Context) (payload T, ok bool) {
	if extra := c.agent.extra; extra != nil {
		if i := indexOfEvent(extra.heard, t.name); i >= 0 {
			return t.read(&extra.heard[i])
		}
	}
	return payload, false
}

// Delivered yields the payload of each event of this type that is being delivered in this
// tick.
func (t EventType[T]) Delivered(c *Context) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, e := range c.events {
			if payload, ok := t.In(e); ok && !yield(payload) {
				return
			}
		}
	}
}

func (EventType[T]) read(e *Event) (payload T, ok bool) {
	if p, ok := e.payload.(*packing); ok && p.of == reflect.TypeFor[T]() {
		p.Unpack(raw.Pointer(&payload), &e.packed, e.text)
		return payload, true
	}
	if p, ok := e.payload.(*T); ok {
		return *p, true
	}
	if p, ok := e.payloadAs(reflect.TypeFor[T]()).(*T); ok {
		return *p, true
	}
	return payload, false
}

func indexOfEvent(events []Event, name string) int {
	return slices.IndexFunc(events, func(e Event) bool { return e.Name == name })
}

// Events returns the events being delivered in this tick, in order. Do not keep the slice.
func (c *Context) Events() []Event { return c.events }

// Consider makes [EventType.Payload] return the payload of e. It returns the event that e
// replaces, so that the caller can put it back. It is for authors of node kinds.
func (c *Context) Consider(e Event) (previous Event) {
	extra := c.agent.ensureExtra()
	i := indexOfEvent(extra.heard, e.Name)
	if i < 0 {
		if e.payload != nil {
			extra.heard = append(extra.heard, e)
		}
		return Event{Name: e.Name}
	}
	previous, extra.heard[i] = extra.heard[i], e
	return previous
}

// queued is an event with the number of the update in or after which it was sent.
type queued struct {
	Event
	sent uint64

	more    []Event       // of the same name, which follow it
	shared  *sharedEvents // the list that they are in, if it is a Bulletin's
	bundled int           // how many such there are in the queue, up to here
}

// eventsIn yields the events of a queue.
func eventsIn(queue []queued) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for _, q := range queue {
			if !yield(q.Event) || slices.ContainsFunc(q.more, func(e Event) bool { return !yield(e) }) {
				return
			}
		}
	}
}

// Send queues an event for the agent's next tick. An event sent during an update is never
// delivered in that same update. A paused agent keeps its events until it is unpaused,
// but a stopped agent drops them.
func (in *Instance) Send(e Event) error { return in.enqueue(e, nil, nil) }

func (in *Instance) enqueue(e Event, more []Event, shared *sharedEvents) (err error) {
	if in.flags&(stopped|detached) != 0 {
		return nil
	}
	extra, bundled := in.ensureExtra(), 0
	if last := len(extra.queue) - 1; last >= 0 {
		bundled = extra.queue[last].bundled
	}
	switch room := MaxQueuedEvents - len(extra.queue) - bundled - 1; {
	case room < 0:
		return ErrQueueFull
	case room < len(more):
		more, err = more[:room], ErrQueueFull
	}
	if len(more) == 0 {
		more, shared = nil, nil
	} else if shared != nil {
		shared.readers.Add(1)
	}
	extra.queue = append(extra.queue, queued{e, in.rt.updates, more, shared, bundled + len(more)})
	in.endNap()
	in.flags |= hasMail
	return err
}

// End queues a request, as Send queues an event, to end the running node with that name.
// Instead of its next update, the node returns result, which is Success or Failure.
func (in *Instance) End(name string, result Status) error {
	mustBeResult("End", result)
	return in.Send(Event{text: name, result: result})
}

// Fire queues a request, as Send queues an event, to take the transition with that name,
// whatever its guards say. If the machine has moved to another state by then, the request
// is dropped.
func (in *Instance) Fire(transition string) error { return in.Send(Event{text: transition}) }

func mustBeResult(method string, result Status) {
	if !result.Finished() {
		panic(fmt.Sprintf("ai: %s was given %v; use Success or Failure", method, result))
	}
}

func (in *Instance) mailIsDue(update uint64) bool {
	return in.flags&hasMail != 0 && in.extra.queue[0].sent < update
}

// deliver moves what was queued before this update into the context.
func (c *Context) deliver() {
	in := c.agent
	queue, due := in.extra.queue, 0
	for ; due < len(queue) && queue[due].sent < in.rt.updates; due++ {
		first := len(c.events)
		c.events, c.restless = append(append(c.events, queue[due].Event), queue[due].more...), true
		last := c.events[len(c.events)-1]
		if c.Consider(last); last.result != None {
			c.program = watchedProgram
			c.switchTo(c.frame)
		}
		for i := first; in.watched() && last.Name != "" && i < len(c.events); i++ {
			c.notify(Change{Type: Delivered, Text: last.Name})
		}
	}
	for i := range due {
		queue[i].letGo()
	}
	for i := due; i < len(queue) && due > 0; i++ {
		queue[i].bundled -= queue[due-1].bundled
	}
	if in.extra.queue = slices.Delete(queue, 0, due); len(in.extra.queue) == 0 {
		in.flags &^= hasMail
	}
}

// orderedResult returns the result that End has ordered for n, or None.
func (c *Context) orderedResult(n *node) Status {
	for _, e := range c.events {
		if e.result != None && e.text == n.name {
			return e.result
		}
	}
	return None
}
