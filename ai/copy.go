package ai

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// copyState makes the agent's progress, keys and clocks a copy of src's, in
// storage of its own. Its identity and its listeners stay.
func (in *Instance) copyState(src *Instance) error {
	layers := (in.flags | src.flags) & layered
	in.flags = src.flags&^observed | in.flags&observed
	in.status, in.phase, in.random = src.status, src.phase, src.random
	in.now, in.wake, in.ticked, in.due = src.now, src.wake, src.ticked, src.due
	if in.extra != nil || src.extra != nil {
		if err := in.ensureExtra().copyFrom(src.extra); err != nil {
			return err
		}
	}
	if layers == 0 {
		return in.copyFrom(&src.frame, in.inline[:])
	}
	var frames []frame
	inline := in.inline[:]
	for f := range src.frames {
		frames = append(frames, frame{})
		if err := frames[len(frames)-1].copyFrom(f, inline); err != nil {
			return err
		}
		inline = nil
	}
	in.setFrames(frames)
	return nil
}

// setFrames gives the agent its graph's frame and those pushed over it.
func (in *Instance) setFrames(frames []frame) {
	in.frame, in.flags = frame{}, in.flags&^layered
	if in.extra != nil {
		in.extra.beneath = nil
	}
	top := len(frames) - 1
	if top >= 0 {
		in.frame = frames[top]
	}
	if top > 0 {
		in.ensureExtra().beneath = frames[:top]
		in.flags |= layered
	}
}

// copyFrom keeps the block in inline if it fits there.
func (f *frame) copyFrom(src *frame, inline []uint64) error {
	g := src.graph
	switch {
	case g == nil:
		*f = frame{}
		return nil
	case g.words <= len(inline):
		f.block = raw.BlockOf(inline)
	case f.graph != g:
		f.block = newFrame(g).block
	}
	if f.graph != g || src.side == nil {
		f.graph, f.side = g, nil
	}
	if copy(f.block.Words(g.words), src.block.Words(g.words)); src.side == nil {
		return nil
	}
	return f.copySide(src)
}

func (f *frame) copySide(src *frame) error {
	side := f.ensureSide()
	for _, n := range f.graph.boxed {
		for i := range n.cells {
			c := &n.cells[i]
			if c.box == 0 {
				continue
			}
			if value := src.value(n, c); !value.IsValid() {
				f.zero(c)
			} else if err := plain.Copy(f.room(c), value); err != nil {
				return fmt.Errorf("the state of %s: %w", Element{n}.Path(), err)
			}
		}
	}
	for i, sub := range src.side.subframes {
		if sub == nil {
			side.subframes[i] = nil
			continue
		}
		if side.subframes[i] == nil {
			side.subframes[i] = &subframe{}
		}
		if err := side.subframes[i].copyFrom(&sub.frame, nil); err != nil {
			return err
		}
	}
	return nil
}

func (x *extra) copyFrom(src *extra) error {
	if src == nil {
		src = &extra{}
	}
	x.every, x.scale = src.every, src.scale
	x.heard, x.slots = append(x.heard[:0], src.heard...), append(x.slots[:0], src.slots...)
	x.emptyQueue()
	for e := range eventsIn(src.queue) {
		x.queue = append(x.queue, queued{Event: e}) // between updates, all are due in the next
	}
	reusable := len(x.board)
	x.board = slices.Grow(x.board[:0], len(src.board))[:len(src.board)]
	for i, from := range src.board {
		e := &x.board[i]
		if i >= reusable || e.key.Type != from.key.Type {
			e.value = reflect.New(from.key.Type).UnsafePointer()
		}
		if e.key, e.set = from.key, from.set; !e.set {
			continue
		}
		if err := plain.Copy(e.reflect(), from.reflect()); err != nil {
			x.board = x.board[:i]
			return fmt.Errorf("the key $%s: %w", e.key.Name(), err)
		}
	}
	return nil
}

// mapEntities replaces every entity in the agent's keys, events and nodes.
func (in *Instance) mapEntities(to func(plain.Entity) plain.Entity) {
	for f := range in.frames {
		f.mapEntities(to)
	}
	if in.extra == nil {
		return
	}
	for _, e := range in.extra.board {
		if e.set {
			plain.MapEntities(e.reflect(), to)
		}
	}
	mapPayload := func(e *Event) {
		if *e = e.unpacked(); e.payload != nil {
			e.payload = clonePayload(reflect.ValueOf(e.payload).Elem())
			plain.MapEntities(reflect.ValueOf(e.payload).Elem(), to)
		}
	}
	for i := range in.extra.queue {
		mapPayload(&in.extra.queue[i].Event)
	}
	for i := range in.extra.heard {
		mapPayload(&in.extra.heard[i])
	}
}

func (f *frame) mapEntities(to func(plain.Entity) plain.Entity) {
	for _, n := range f.graph.nodes {
		for _, c := range n.saved {
			if value := f.value(n, c); value.IsValid() {
				plain.MapEntities(value, to)
			}
		}
		if inner := f.inside(n); inner != nil {
			inner.mapEntities(to)
		}
	}
}
