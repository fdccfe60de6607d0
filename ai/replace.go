package ai

import (
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/internal/plain"
)

// This file puts earlier agents in the place of a runtime's own, for restores and loads alike.

func noAgent(id uint64) string {
	return fmt.Sprintf("no agent matches the earlier entity %d, so its progress is dropped", id)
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

// replaceAgents makes agents, less the nils, the only ones. set gives each its
// state, in order. It reports whether any is revivable.
func (rt *Runtime) replaceAgents(agents []*Instance, t timeline, set func(i int, in *Instance)) (revivable bool) {
	rt.endNaps()
	rt.jobs.dropAll()
	own := len(agents) == len(rt.agents) && (len(agents) == 0 || &agents[0] == &rt.agents[0]) // so it must not become the spare
	unchanged := own || rt.lingering == 0 && slices.Equal(rt.agents, agents)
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
		if in.watched() {
			in.notify(Change{Type: Restored})
		}
		revivable = revivable || in.isRevivable()
	}
	rt.options.Seed, rt.lastSerial, rt.elapsed, rt.resume, rt.lapEnd = t.Seed, t.LastSerial, t.Elapsed, t.Resume, t.LapEnd
	if unchanged {
		if !own {
			rt.spare = agents
		}
		return revivable
	}
	rt.departures++
	for _, in := range rt.agents {
		if in.flags&detached != 0 && rt.options.Host != nil {
			rt.options.Host.Forget(in)
		}
	}
	// A new list, since the game may be ranging over the old one.
	rt.agents, rt.spare, rt.lingering = slices.DeleteFunc(agents, func(in *Instance) bool { return in == nil }), nil, 0
	return revivable
}

// resume ends a restore or a load, once every agent has its state.
func (m *mover) resume(rt *Runtime, world any, revivable bool) {
	if rt.options.Host != nil {
		rt.options.Host.Reinstate(world)
	}
	if !revivable {
		return
	}
	for in := range rt.Agents() {
		if in.isRevivable() {
			m.reviveAgent(in)
		}
	}
}

// entityMap gives each earlier entity its present one. Those with none get
// numbers that no host uses, so that they read as gone and stay apart.
type entityMap struct {
	entityOf func(Entity) (Entity, bool)
	gone     map[any]Entity
}

const firstGone Entity = 1 << 31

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
		m.gone[identity] = firstGone + Entity(len(m.gone))
	}
	return m.gone[identity]
}
