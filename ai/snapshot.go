package ai

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/internal/plain"
)

// Snapshot is a copy in memory of all that a runtime's agents have done and
// know. The zero Snapshot is empty, and taking one again reuses its storage.
type Snapshot struct {
	timeline
	taken  bool
	copies []Instance
	world  any // the host's

	// The agents that were copied, which are all still attached while their runtime's departures are the same.
	agents     []*Instance
	runtime    *Runtime
	departures uint64
}

// timeline is the state that a runtime's agents share.
type timeline struct {
	Seed       uint64                `json:"seed"`
	LastSerial uint64                `json:"last_serial"`
	Elapsed    [Manual]time.Duration `json:"elapsed"`
	Resume     [Manual]uint64        `json:"next_turn"`
	LapEnd     [Manual]uint64        `json:"lap_end"`
}

func (rt *Runtime) timeline() timeline {
	return timeline{rt.options.Seed, rt.lastSerial, rt.elapsed, rt.resume, rt.lapEnd}
}

// Snapshot copies the state of all agents. Call it between updates. Only a
// type's own MarshalBinary can make it fail, which leaves the snapshot empty.
func (rt *Runtime) Snapshot(into *Snapshot) error {
	rt.mustBeIdle("Snapshot")
	into.taken, into.timeline = false, rt.timeline()
	into.runtime, into.departures, into.agents = rt, rt.departures, slices.Grow(into.agents[:0], len(rt.agents))
	copies := slices.Grow(into.copies[:0], len(rt.agents))
	for _, in := range rt.agents {
		if in.flags&detached != 0 {
			continue
		}
		copies = copies[:len(copies)+1]
		kept := &copies[len(copies)-1]
		into.agents, kept.entity, kept.serial = append(into.agents, in), in.entity, in.serial
		if err := kept.copyState(in); err != nil {
			return fmt.Errorf("ai: cannot copy entity %d: %w", in.entity, err)
		}
	}
	if into.copies, into.taken = copies, true; rt.options.Host != nil {
		into.world = rt.options.Host.Capture(into.world, nil)
	}
	return nil
}

// Restore puts every agent back as it was in a snapshot, and calls no hooks.
// Agents that were not in it are forgotten. entityOf gives the entity that now
// stands for one in the snapshot, or false if none does; nil keeps them all.
// After an error, nothing has changed.
func (rt *Runtime) Restore(s *Snapshot, entityOf func(Entity) (Entity, bool)) ([]Restart, error) {
	rt.mustBeIdle("Restore")
	if !s.taken {
		return nil, errors.New("ai: the snapshot is empty; take one first")
	}
	m := &rt.restoring
	defer func() { *m = mover{} }()
	mapping := &entityMap{entityOf: entityOf}
	agents := rt.spare[:0]
	agents = append(agents, s.agents...)
	allThere := entityOf == nil && s.runtime == rt && s.departures == rt.departures
	for i := 0; !allThere && i < len(agents); i++ {
		kept := &s.copies[i]
		if in := agents[i]; entityOf != nil || in.rt != rt || in.flags&detached != 0 {
			agents[i] = rt.agentFor(mapping.to(kept.entity), kept.serial, in)
		}
		if agents[i] == nil && kept.graph != nil {
			m.report(0, kept.Graph().ID(), noAgent(uint64(kept.entity)))
		}
	}
	if entityOf != nil {
		if err := checkDistinct(agents); err != nil {
			return nil, fmt.Errorf("ai: cannot restore: %w", err)
		}
	}
	rt.replaceAgents(agents, s.timeline, func(i int, in *Instance) {
		in.serial = s.copies[i].serial
		if err := in.copyState(&s.copies[i]); err != nil {
			panic(fmt.Errorf("ai: a value that was copied into a snapshot cannot be copied out: %w", err))
		}
		if entityOf != nil {
			in.mapEntities(mapping.plain)
		}
	})
	world := s.world
	if entityOf != nil && world != nil {
		world = clonePayload(reflect.ValueOf(world).Elem())
		plain.MapEntities(reflect.ValueOf(world).Elem(), mapping.plain)
	}
	m.resume(rt, world)
	return m.restarts, nil
}

func noAgent(id uint64) string {
	return fmt.Sprintf("no agent stands for the entity that was %d, so its progress is dropped", id)
}

// agentFor returns the instance that is to take over an earlier agent, or nil.
// With no host, that is the one with its serial, made again if need be.
func (rt *Runtime) agentFor(e Entity, serial uint64, earlier *Instance) *Instance {
	if rt.options.Host != nil {
		return rt.Find(e)
	}
	if in := rt.Find(Entity(serial)); in != nil {
		return in
	}
	if earlier != nil && earlier.rt == rt {
		return earlier
	}
	return &Instance{rt: rt, entity: Entity(serial), flags: gone}
}

func checkDistinct(agents []*Instance) error {
	seen := make(map[*Instance]bool, len(agents))
	for _, in := range agents {
		if in != nil && seen[in] {
			return fmt.Errorf("two agents are mapped to entity %d; give each its own", in.entity)
		}
		seen[in] = true
	}
	return nil
}

// replaceAgents makes agents, less the nils, the only ones. set gives each its state.
func (rt *Runtime) replaceAgents(agents []*Instance, t timeline, set func(i int, in *Instance)) {
	unchanged := slices.Equal(rt.agents, agents)
	for i := 0; !unchanged && i < len(rt.agents); i++ {
		rt.agents[i].flags |= gone // until set says otherwise
	}
	for i, in := range agents {
		if in == nil {
			continue
		}
		before := in.Graph()
		if set(i, in); in.Graph() != before {
			in.tellBody()
		}
		if in.graph != nil && (in.flags&layered != 0 || len(in.graph.revivable) > 0) {
			rt.toRevive = append(rt.toRevive, in)
		}
	}
	rt.options.Seed, rt.lastSerial, rt.elapsed, rt.resume, rt.lapEnd = t.Seed, t.LastSerial, t.Elapsed, t.Resume, t.LapEnd
	if rt.spare = agents; unchanged {
		return
	}
	rt.departures++
	for _, in := range rt.agents {
		if in.flags&detached != 0 && rt.options.Host != nil {
			rt.options.Host.Forget(in)
		}
	}
	// A new list, since the game may be ranging over the old one.
	rt.agents, rt.spare, rt.lingering = slices.DeleteFunc(agents, func(in *Instance) bool { return in == nil }), nil, 0
}

// resume ends a restore or a load, once every agent has its state.
func (m *mover) resume(rt *Runtime, world any) {
	if rt.options.Host != nil {
		rt.options.Host.Reinstate(world)
	}
	agents := rt.toRevive
	rt.toRevive = nil
	for _, in := range agents {
		if in.flags&detached == 0 && in.graph != nil {
			m.reviveAgent(in)
		}
	}
	clear(agents)
	rt.toRevive = agents[:0]
}

// entityMap gives each earlier entity its present one. Those with none get
// numbers that no host uses, so that they read as gone and stay apart.
type entityMap struct {
	entityOf func(Entity) (Entity, bool)
	gone     map[any]Entity
}

func (m *entityMap) to(e Entity) Entity {
	if e == 0 || m.entityOf == nil {
		return e
	}
	if mapped, ok := m.entityOf(e); ok {
		return mapped
	}
	return m.goneFor(e)
}

func (m *entityMap) plain(e plain.Entity) plain.Entity { return plain.Entity(m.to(Entity(e))) }

func (m *entityMap) goneFor(identity any) Entity {
	if m.gone == nil {
		m.gone = map[any]Entity{}
	}
	if m.gone[identity] == 0 {
		m.gone[identity] = 1<<31 + Entity(len(m.gone))
	}
	return m.gone[identity]
}
