package ai

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Bulletin sends the same events to many agents, which share one list of the events. Once
// its storage has grown it allocates nothing, provided that T holds at most one string
// and 32 bytes of numbers. The zero Bulletin is ready to use.
type Bulletin[T any] struct {
	packing *packing
	posted  *sharedEvents
	lists   []*sharedEvents // oldest first
}

// sharedEvents is a list that is written again only once no queue refers to it.
type sharedEvents struct {
	events  []Event
	readers atomic.Int32 // agents on workers let go at the same time
}

// mostLists bounds what a Bulletin keeps for agents that are slow to tick.
const mostLists = 128

// packing stands in for the payload of an event that holds its own.
type packing struct {
	raw.Packing
	of   reflect.Type
	fits bool
}

// Post replaces the bulletin's list with one event for each payload. The payloads are
// copied. Events that were already sent are not affected.
func (b *Bulletin[T]) Post(t EventType[T], payloads []T) {
	if b.packing == nil {
		b.packing = &packing{of: reflect.TypeFor[T]()}
		b.packing.Packing, b.packing.fits = raw.PackingOf(b.packing.of)
	}
	b.posted = b.unreadList()
	events := b.posted.events[:0]
	for i := range payloads {
		if b.packing.fits {
			packed, text := b.packing.Pack(raw.Pointer(&payloads[i]))
			events = append(events, Event{Name: t.name, payload: b.packing, packed: packed, text: text})
		} else {
			events = append(events, t.With(payloads[i]))
		}
	}
	b.posted.events = events
}

func (b *Bulletin[T]) unreadList() *sharedEvents {
	for _, list := range b.lists {
		if list.readers.Load() == 0 {
			return list
		}
	}
	if len(b.lists) == mostLists {
		b.lists = slices.Delete(b.lists, 0, 1)
	}
	b.lists = append(b.lists, &sharedEvents{})
	return b.lists[len(b.lists)-1]
}

// Send queues the posted events from index first up to end for an agent, as
// [Instance.Send] does. It takes the same time as sending one event.
func (b *Bulletin[T]) Send(to *Instance, first, end int) error {
	if first == end {
		return nil
	}
	events := slices.Clip(b.posted.events)[first:end]
	return to.enqueue(events[0], events[1:], b.posted)
}

// emptyQueue drops the events that wait, and keeps the storage.
func (x *extra) emptyQueue() {
	for i := range x.queue {
		x.queue[i].letGo()
	}
	x.queue = slices.Delete(x.queue, 0, len(x.queue))
}

func (q *queued) letGo() {
	if q.shared != nil {
		q.shared.readers.Add(-1)
		q.more, q.shared = nil, nil
	}
}
