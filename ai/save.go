package ai

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/savefile"
)

// Save returns the state of all agents in the portable format of docs/saving.md. Call it
// between updates. idOf returns the game's own persistent id for an entity, or 0 to leave
// the entity out. If idOf is nil, the entity's number is used. The same state and ids
// give the same bytes.
func (rt *Runtime) Save(idOf func(Entity) uint64) ([]byte, error) {
	rt.mustBeIdle("Save")
	rt.endNaps()
	id := rt.savedID(idOf)
	return writeSave(savedHead{rt.timeline(), rt.plans.queue}, rt.Agents(), rt.captureSaved(id), id, &rt.saveSize)
}

// savedID returns a function that gives an entity's id, or 0 if a save leaves it out.
func (rt *Runtime) savedID(idOf func(Entity) uint64) func(Entity) uint64 {
	host := rt.options.Host
	return func(e Entity) uint64 {
		switch {
		case host != nil && !host.Exists(e):
			return 0
		case idOf == nil:
			return uint64(e)
		}
		return idOf(e)
	}
}

// captureSaved returns the host's state for a save, or nil if there is no host. It
// reuses no storage: a list that was emptied is saved differently from one that was never made.
func (rt *Runtime) captureSaved(id func(Entity) uint64) any {
	if rt.options.Host == nil {
		return nil
	}
	return rt.options.Host.Capture(nil, func(e Entity) bool { return id(e) != 0 })
}

// savedHead is how the state in a save begins.
type savedHead struct {
	timeline
	PlanQueue []planRequest `json:"plan_queue,omitempty"`
}

// writeSave reads nothing but its arguments. size is a guess at the result's, which it corrects.
func writeSave(t savedHead, agents iter.Seq[*Instance], world any, id func(Entity) uint64, size *int) ([]byte, error) {
	w := &saver{id: id, indices: map[*Graph]int{}, graphs: []*outline{}, byID: map[string]*Graph{}, gone: map[Entity]uint64{}}
	w.Text, w.ID = make([]byte, savefile.HeaderRoom, *size+*size/16+4096), w.entity
	shared, _ := json.Marshal(t)                       // whole numbers cannot fail
	w.Text = append(w.Text, shared[:len(shared)-1]...) // with the object left open
	list := w.list(`,"agents":[`)
	for in := range agents {
		if id := id(in.entity); id != 0 {
			w.put(list.next())
			w.agent(in, id)
		}
		if w.Err != nil {
			return nil, fmt.Errorf("ai: cannot save entity %d: %w", in.entity, w.Err)
		}
	}
	list.close()
	graphs, _ := json.Marshal(w.graphs) // strings and whole numbers cannot fail
	if w.Text = append(append(w.Text, `,"graphs":`...), graphs...); world != nil {
		w.world(world)
	}
	if w.Err != nil {
		return nil, fmt.Errorf("ai: cannot save: %w", w.Err)
	}
	w.put("}")
	*size = len(w.Text)
	return savefile.Seal(w.Text), nil
}

type saver struct {
	saveText
	id      func(Entity) uint64
	graphs  []*outline
	indices map[*Graph]int    // in graphs
	byID    map[string]*Graph // those that a load will look up
	gone    map[Entity]uint64 // numbered as they are met

	board []entry // storage for sorting
	heard []Event
}

// entity gives an entity's id, or says that it is the nth that is gone.
func (w *saver) entity(e plain.Entity) (id uint64, gone bool) {
	if id := w.id(Entity(e)); id != 0 {
		return id, false
	}
	if w.gone[Entity(e)] == 0 {
		w.gone[Entity(e)] = uint64(len(w.gone) + 1)
	}
	return w.gone[Entity(e)], true
}

func (w *saver) agent(in *Instance, id uint64) {
	w.Reserve()
	w.uint(`{"entity":`, id)
	w.uint(`,"serial":`, in.serial)
	w.uint(`,"random":`, in.random)
	w.int(`,"now":`, int64(in.now))
	w.status(`,"status":`, in.status)
	w.putIf(in.flags&stopped != 0, `,"stopped":true`)
	w.putIf(in.flags&paused != 0, `,"paused":true`)
	w.putIf(in.flags&runsOnce != 0, `,"run_once":true`)
	if in.flags&asleep != 0 {
		w.int(`,"wake":`, int64(in.wake))
	}
	if in.flags&timed != 0 {
		w.timing(in)
	}
	list := w.list(`,"frames":[`)
	for f := range in.frames {
		w.noteID(f.graph)
		w.put(list.next())
		w.put("{")
		w.closeFrame(f, w.nodes(f))
	}
	if list.close(); in.extra != nil {
		w.extra(in.extra)
	}
	w.put("}")
}

func (w *saver) timing(in *Instance) {
	w.put(`,"timing":{"scale":`)
	w.Text = strconv.AppendFloat(w.Text, in.TimeScale(), 'g', -1, 64)
	if in.phase != Normal {
		w.int(`,"phase":`, int64(in.phase))
	}
	if every := in.Schedule().Every; every != 0 {
		w.int(`,"every":`, int64(every))
	}
	w.int(`,"ticked":`, int64(in.ticked))
	w.int(`,"due":`, int64(in.due))
	w.put("}")
}

func (w *saver) noteID(g *Graph) {
	switch other := w.byID[g.ID()]; {
	case other == nil:
		w.byID[g.ID()] = g
	case other != g:
		w.Err = fmt.Errorf("two different graphs have the id %q, so a load could not tell them apart; compile it once, or give each its own id", g.ID())
	}
}

func (w *saver) extra(x *extra) {
	slots := w.list(`,"slots":[`)
	for _, slot := range x.slots {
		w.noteID(slot.graph)
		w.put(slots.next())
		w.string(`{"name":`, slot.name)
		w.string(`,"graph":`, slot.graph.ID())
		w.put("}")
	}
	slots.close()

	w.board = slices.DeleteFunc(append(w.board[:0], x.board...), func(e entry) bool { return !e.set })
	slices.SortStableFunc(w.board, func(a, b entry) int { return cmp.Compare(a.key.Name(), b.key.Name()) })
	keys := w.list(`,"keys":[`)
	for _, e := range w.board {
		w.named(&keys, e.key.Name(), e.reflect().Addr().Interface(), "the key $")
	}
	keys.close()

	queue := w.list(`,"queue":[`)
	for q := range eventsIn(x.queue) {
		q = q.unpacked()
		w.openValue(queue.next(), q.Name, plain.LayoutAt(q.payload))
		if w.value(q.payload, "the event ", q.Name); q.target() != "" {
			w.string(`,"target":`, q.target())
		}
		w.status(`,"result":`, q.result)
		w.put("}")
	}
	queue.close()

	w.heard = append(w.heard[:0], x.heard...)
	slices.SortFunc(w.heard, func(a, b Event) int { return cmp.Compare(a.Name, b.Name) })
	heard := w.list(`,"heard":[`)
	for _, e := range w.heard {
		w.named(&heard, e.Name, e.unpacked().payload, "the event ")
	}
	heard.close()
}

// layoutOf is "" if there is nothing to save of what pointer points to.
// named adds a value to a list, unless there is nothing to save of it.
func (w *saver) named(list *saveList, name string, pointer any, what string) {
	if layout := plain.LayoutAt(pointer); layout != "" {
		w.openValue(list.next(), name, layout)
		w.value(pointer, what, name)
		w.put("}")
	}
}

func (w *saver) openValue(before, name, layout string) {
	w.put(before)
	if w.string(`{"name":`, name); layout != "" {
		w.string(`,"layout":`, layout)
	}
}

// value writes what pointer points to, if anything.
func (w *saver) value(pointer any, what, name string) {
	if w.Err != nil || plain.LayoutAt(pointer) == "" {
		return
	}
	w.put(`,"value":`)
	if w.Encode(reflect.ValueOf(pointer).Elem()); w.Err != nil {
		w.Err = fmt.Errorf("%s%s: %w", what, name, w.Err)
	}
}

func (w *saver) closeFrame(f *frame, hasNodes bool) {
	index, known := w.indices[f.graph]
	if !known {
		index, w.indices[f.graph] = len(w.graphs), len(w.graphs)
		w.graphs = append(w.graphs, outlineOf(f.graph))
	}
	w.putIf(hasNodes, ",")
	w.int(`"graph":`, int64(index))
	w.put("}")
}

// nodes writes those that have something to keep, and reports whether there are any.
func (w *saver) nodes(f *frame) bool {
	list := w.list(`"nodes":[`)
	for _, n := range f.graph.nodes {
		life, result := f.marks(n)
		inner := f.inside(n)
		if life == 0 && result == 0 && len(n.saved) == 0 && inner == nil {
			continue
		}
		before := list
		start := len(w.Text)
		w.put(list.next())
		w.int(`{"node":`, int64(n.index))
		bare := len(w.Text)
		w.marks(life, result)
		if w.cells(f, n); inner != nil {
			w.inside(inner)
		}
		if len(w.Text) == bare {
			w.Text, list = w.Text[:start], before
		} else {
			w.put("}")
		}
	}
	return list.close()
}

func (w *saver) marks(life, result uint8) {
	w.status(`,"life":`, Status(life&markStatus))
	w.putIf(life&markFrozen != 0, `,"frozen":true`)
	w.putIf(life&markHeld != 0, `,"held":true`)
	w.status(`,"result":`, Status(result&markStatus))
	w.putIf(result&markDone != 0, `,"done":true`)
}

func (w *saver) inside(inner *frame) {
	start := len(w.Text)
	if w.put(`,"inside":{`); w.nodes(inner) {
		w.closeFrame(inner, true)
	} else {
		w.Text = w.Text[:start]
	}
}

// cells writes a node's values, with null for each that is zero, unless they all are.
func (w *saver) cells(f *frame, n *node) {
	start, list, kept := len(w.Text), w.list(`,"state":[`), false
	for _, c := range n.saved {
		w.put(list.next())
		at := len(w.Text)
		if value := f.value(n, c); w.Err == nil && value.IsValid() {
			nonzero := w.Encode(value)
			if w.Err != nil {
				w.Err = fmt.Errorf("the state of %s: %w", Element{n}.Path(), w.Err)
			}
			if nonzero {
				kept = true
				continue
			}
		}
		w.Text = append(w.Text[:at], "null"...)
	}
	if list.close(); !kept {
		w.Text = w.Text[:start]
	}
}
