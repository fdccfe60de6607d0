package ai

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/savefile"
)

// Save returns the state of all agents in the portable format of
// docs/saving.md. Call it between updates. idOf gives the game's own lasting id
// for an entity, or 0 to leave the entity out; nil uses its number. The same
// state and ids give the same bytes.
func (rt *Runtime) Save(idOf func(Entity) uint64) ([]byte, error) {
	rt.mustBeIdle("Save")
	rt.endNaps()
	w := &saver{rt: rt, idOf: idOf, outlines: map[*Graph]int{}, byID: map[string]*Graph{}, gone: map[Entity]int{}}
	w.state.timeline, w.state.PlanQueue = rt.timeline(), rt.plans.queue
	for in := range rt.Agents() {
		if id := w.id(in.entity); id != 0 {
			w.state.Agents = append(w.state.Agents, w.agent(in, id))
		}
		if w.err != nil {
			return nil, fmt.Errorf("ai: cannot save entity %d: %w", in.entity, w.err)
		}
	}
	if host := rt.options.Host; host != nil {
		w.world(host.Capture(nil, func(e Entity) bool { return w.id(e) != 0 }))
	}
	if w.err != nil {
		return nil, fmt.Errorf("ai: cannot save: %w", w.err)
	}
	return savefile.Wrap(&w.state)
}

type saver struct {
	rt       *Runtime
	idOf     func(Entity) uint64
	state    savedState
	outlines map[*Graph]int
	byID     map[string]*Graph // those that a load will look up
	gone     map[Entity]int    // numbered as they are met
	err      error
}

func (w *saver) id(e Entity) uint64 {
	switch host := w.rt.options.Host; {
	case host != nil && !host.Exists(e):
		return 0
	case w.idOf == nil:
		return uint64(e)
	}
	return w.idOf(e)
}

func (w *saver) agent(in *Instance, id uint64) savedAgent {
	a := savedAgent{
		Entity: id, Serial: in.serial, Random: in.random, Now: in.now, Status: in.status,
		Stopped: in.flags&stopped != 0, Paused: in.flags&paused != 0, RunOnce: in.flags&runsOnce != 0,
	}
	if in.flags&asleep != 0 {
		a.Wake = new(in.wake)
	}
	if in.flags&timed != 0 {
		a.Timing = &savedTiming{in.phase, in.Schedule().Every, in.TimeScale(), in.ticked, in.due}
	}
	for f := range in.frames {
		w.noteID(f.graph)
		a.Frames = append(a.Frames, w.frame(f, w.nodes(f)))
	}
	if in.extra != nil {
		w.extra(&a, in.extra)
	}
	return a
}

func (w *saver) noteID(g *Graph) {
	if other := w.byID[g.ID()]; other != nil && other != g {
		w.err = fmt.Errorf("two different graphs have the id %q, so a load could not tell them apart; compile it once, or give each its own id", g.ID())
	}
	w.byID[g.ID()] = g
}

func (w *saver) extra(a *savedAgent, x *extra) {
	for _, slot := range x.slots {
		w.noteID(slot.graph)
		a.Slots = append(a.Slots, savedSlot{slot.name, slot.graph.ID()})
	}
	board := slices.DeleteFunc(slices.Clone(x.board), func(e entry) bool { return !e.set })
	slices.SortStableFunc(board, func(a, b entry) int { return cmp.Compare(a.key.Name(), b.key.Name()) })
	for _, e := range board {
		if key := w.value(e.key.Name(), e.reflect().Addr().Interface(), "the key $"); key.Layout != "" {
			a.Keys = append(a.Keys, key)
		}
	}
	for q := range eventsIn(x.queue) {
		a.Queue = append(a.Queue, savedEvent{w.value(q.Name, q.payload, "the event "), q.target, q.result})
	}
	for _, e := range slices.SortedFunc(slices.Values(x.heard), func(a, b Event) int { return cmp.Compare(a.Name, b.Name) }) {
		if heard := w.value(e.Name, e.payload, "the event "); heard.Layout != "" {
			a.Heard = append(a.Heard, heard)
		}
	}
}

// value saves what pointer points to, if anything.
func (w *saver) value(name string, pointer any, what string) savedValue {
	saved := savedValue{Name: name}
	if pointer == nil {
		return saved
	}
	v := reflect.ValueOf(pointer).Elem()
	if saved.Layout = plain.Layout(v.Type()); v.Type() == looseType {
		saved.Layout = pointer.(*plain.Loose).Layout
	}
	if tree, _, err := plain.Encode(v); err != nil {
		w.err = fmt.Errorf("%s%s: %w", what, name, err)
	} else if saved.Layout != "" {
		saved.Value = plain.MapTree(tree, w.leaf)
	}
	return saved
}

// leaf writes an entity as its id, or as the nth that is gone.
func (w *saver) leaf(leaf any) any {
	e, ok := leaf.(plain.Entity)
	if !ok {
		return leaf
	}
	type entity struct {
		Entity *uint64 `json:"entity,omitempty"`
		Gone   int     `json:"gone,omitempty"`
	}
	if e == 0 {
		return entity{Entity: new(uint64)}
	}
	if id := w.id(Entity(e)); id != 0 {
		return entity{Entity: &id}
	}
	if w.gone[Entity(e)] == 0 {
		w.gone[Entity(e)] = len(w.gone) + 1
	}
	return entity{Gone: w.gone[Entity(e)]}
}

func (w *saver) frame(f *frame, nodes []savedNode) *savedFrame {
	index, known := w.outlines[f.graph]
	if !known {
		index, w.outlines[f.graph] = len(w.state.Graphs), len(w.state.Graphs)
		w.state.Graphs = append(w.state.Graphs, outlineOf(f.graph))
	}
	return &savedFrame{index, nodes}
}

func (w *saver) nodes(f *frame) (nodes []savedNode) {
	for _, n := range f.graph.nodes {
		saved := savedNode{Node: int(n.index), State: w.cells(f, n)}
		saved.setMarks(f.marks(n))
		if inner := f.inside(n); inner != nil {
			if inside := w.nodes(inner); len(inside) > 0 {
				saved.Inside = w.frame(inner, inside)
			}
		}
		if saved.Life != None || saved.Result != None || saved.State != nil || saved.Inside != nil {
			nodes = append(nodes, saved)
		}
	}
	return nodes
}

func (w *saver) cells(f *frame, n *node) (trees []any) {
	for k, c := range n.saved {
		value := f.value(n, c)
		if !value.IsValid() {
			continue
		}
		switch tree, zero, err := plain.Encode(value); {
		case err != nil:
			w.err = fmt.Errorf("the state of %s: %w", Element{n}.Path(), err)
		case !zero:
			if trees == nil {
				trees = make([]any, len(n.saved))
			}
			trees[k] = plain.MapTree(tree, w.leaf)
		}
	}
	return trees
}
