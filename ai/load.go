package ai

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/savefile"
)

// Load is like [Runtime.Restore], for the bytes that [Runtime.Save] returned. entityOf
// returns the entity for a saved id, or false if there is none. If entityOf is nil, each
// id is used as the entity's number. lookup returns the graph with an id, or nil. If a
// graph has been edited since the save, Load keeps progress as [Runtime.Reload] does, and
// reports what it could not keep.
//
// If the runtime has no [Host], Load finds agents by their serial numbers, and creates
// any that are missing.
func (rt *Runtime) Load(save []byte, entityOf func(id uint64) (Entity, bool), lookup func(id string) *Graph) ([]Restart, error) {
	rt.mustBeIdle("Load")
	m := &mover{graph: lookup, save: &savedState{}, waiting: map[*subframe]*savedFrame{}}
	mapping := &entityMap{}
	if entityOf != nil {
		mapping.entityOf = func(id Entity) (Entity, bool) { return entityOf(uint64(id)) }
	}
	world, err := m.read(rt, save, mapping)
	var agents []*Instance
	for i := 0; err == nil && i < len(m.save.Agents); i++ {
		a := &m.save.Agents[i]
		in := rt.agentFor(mapping.to(Entity(a.Entity)), a.Serial, nil)
		if agents = append(agents, in); in == nil && len(a.Frames) > 0 {
			m.report(0, m.save.Graphs[a.Frames[0].Graph].ID, noAgent(a.Entity))
		}
	}
	if err == nil {
		err = checkDistinct(agents)
	}
	if err != nil {
		return nil, fmt.Errorf("ai: cannot load the save: %w", err)
	}
	revivable := rt.replaceAgents(agents, m.save.timeline, func(i int, in *Instance) { m.loadAgent(in, &m.save.Agents[i]) })
	rt.plans.queue = m.save.PlanQueue
	m.resume(rt, world, revivable)
	return m.restarts, nil
}

// read does all that can fail, and returns the host's state.
func (m *mover) read(rt *Runtime, save []byte, mapping *entityMap) (world any, err error) {
	state, err := savefile.Open(save)
	if err != nil {
		return nil, err
	}
	if err = m.save.parse(state); err == nil {
		err = m.save.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	m.values = &plain.Decoder{Entity: mapping.read}
	return m.readWorld(rt.options.Host)
}

// read turns a saved entity into the present one.
func (m *entityMap) read(id uint64, gone bool) plain.Entity {
	if gone {
		return plain.Entity(m.goneFor(id))
	}
	return m.plain(plain.Entity(id))
}

func (m *mover) event(v savedValue) Event {
	e := Event{Name: v.Name, text: v.Target, result: v.Result}
	if v.Layout != "" {
		e.payload = m.values.Loose(v.Layout, v.Value)
	}
	return e
}

const noGraph = "no graph has this id now; pass it to the load, or add it to the library"

func (m *mover) loadAgent(in *Instance, a *savedAgent) {
	frames := m.loadFrames(in, a)
	in.flags &= observed
	in.serial, in.random, in.now, in.status, in.phase = a.Serial, a.Random, a.Now, a.Status, Normal
	if in.extra != nil {
		in.extra.emptyQueue()
		*in.extra = extra{listeners: in.extra.listeners}
	}
	in.setFrames(frames)
	if in.graph != nil && len(in.graph.revivable) > 0 {
		in.flags |= hosting // until reviveAgent knows better
	}
	in.SetRunOnce(a.RunOnce)
	if t := a.Timing; t != nil {
		in.SetSchedule(Schedule{t.Phase, t.Every})
		in.SetTimeScale(t.Scale)
		in.flags, in.ticked, in.due = in.flags|timed, t.Ticked, t.Due
	}
	m.loadExtra(in, a)
	switch {
	case a.Stopped || in.graph == nil:
		in.retire(a.Status)
	case a.Paused:
		in.flags |= paused
	case a.Wake != nil:
		in.flags, in.wake = in.flags|asleep|unsure, *a.Wake
	}
}

// loadFrames leaves an agent whose graph is missing with a fresh start in the one that it has.
func (m *mover) loadFrames(in *Instance, a *savedAgent) (frames []frame) {
	for i := range a.Frames {
		saved := &a.Frames[i]
		id := m.save.Graphs[saved.Graph].ID
		g := m.graph(id)
		if g == nil {
			if m.report(in.entity, id, noGraph); i > 0 {
				continue
			}
			if g = in.Graph(); g == nil {
				return nil
			}
			saved = &savedFrame{Graph: saved.Graph}
		}
		f := frame{graph: g, block: raw.BlockOf(in.inline[:])}
		if i == 0 && g.words <= len(in.inline) {
			clear(in.inline[:])
		} else {
			f = newFrame(g)
		}
		m.fill(in.entity, &f, saved)
		frames = append(frames, f)
	}
	return frames
}

// fill gives a fresh frame what fits of a saved one.
func (m *mover) fill(e Entity, f *frame, saved *savedFrame) {
	fit := m.refit(e, m.save.Graphs[saved.Graph], f.graph)
	for i := range saved.Nodes {
		n := &saved.Nodes[i]
		if to := fit.target(n.Node); to != nil {
			fit.decode(f, to, n)
		}
		fit.account(n.Node, n.Life != None, n.State != nil)
		if fit.obstacle(n.Node) != "" {
			continue
		}
		to := fit.target(n.Node)
		life, result := n.marks()
		if f.setMarks(to, life, result); n.Inside != nil && to.subgraph != 0 {
			sub := &subframe{}
			f.ensureSide().subframes[to.subgraph-1], m.waiting[sub] = sub, n.Inside
		} else if n.Inside != nil && n.Inside.isRunning() {
			m.reportEvicted(e, to, m.save.Graphs[n.Inside.Graph].ID)
		}
	}
}

func (f *fitting) decode(into *frame, to *node, n *savedNode) {
	for k, text := range n.State {
		if text == nil {
			continue
		}
		value, layout := into.room(to.saved[k]), strings.TrimPrefix(f.from.Nodes[n.Node].State[k], to.saved[k].purpose())
		if err := f.mover.values.Read(value, layout, text); err != nil {
			f.refused[n.Node] = "its state cannot be read: " + err.Error()
		} else if !f.movePicks(n.Node, value, true) {
			f.refused[n.Node] = childRemoved
		}
	}
	for i := 0; f.refused[n.Node] != "" && i < len(to.saved); i++ {
		into.zero(to.saved[i])
	}
}

func (m *mover) loadExtra(in *Instance, a *savedAgent) {
	if len(a.Slots)+len(a.Keys)+len(a.Queue)+len(a.Heard) == 0 {
		return
	}
	x := in.ensureExtra()
	for _, slot := range a.Slots {
		if g := m.graph(slot.Graph); g != nil {
			x.slots = append(x.slots, filledSlot{slot.Name, g})
		} else {
			m.report(in.entity, slot.Graph, noGraph)
		}
	}
	for _, saved := range a.Keys {
		x.board = append(x.board, entry{params.NewKey(saved.Name, looseType), raw.Pointer(m.values.Loose(saved.Layout, saved.Value)), true})
	}
	m.adoptDeclaredKeys(in)
	for _, saved := range a.Queue {
		x.queue, in.flags = append(x.queue, queued{Event: m.event(saved)}), in.flags|hasMail
	}
	for _, saved := range a.Heard {
		x.heard = append(x.heard, m.event(saved))
	}
}

// adoptDeclaredKeys gives loaded values the types that the agent's graph
// declares. The others get theirs when first used.
func (m *mover) adoptDeclaredKeys(in *Instance) {
	if in.graph == nil {
		return
	}
	board := in.extra.board
	for i := range board {
		v := in.Graph().root.scope.lookup(board[i].key.ID)
		if v == nil {
			continue
		}
		typed := func(e entry) bool { return e.key.ID == v.key.ID && e.key.Type == v.key.Type }
		last := i+1 == len(board) || board[i+1].key.ID != v.key.ID
		if !slices.ContainsFunc(board, typed) && !board[i].adopt(v.key) && last {
			m.report(in.entity, "$"+v.key.Name(), "it now has another type, so it has no value")
		}
	}
}
