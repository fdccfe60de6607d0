package ai

import (
	"fmt"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/internal/savefile"
)

// Snapshot is an in-memory copy of the state of all of a runtime's agents. The zero
// Snapshot is empty. Taking a new snapshot into the same value reuses its storage.
type Snapshot struct {
	timeline
	taken     bool
	planQueue []planRequest
	briefs    []brief     // one for each agent
	wholes    []*Instance // by the same places, so that each reuses its storage, for those that have had more
	world     any         // the host's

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
	return rt.snapshot(into, func(reuse any) any { return rt.options.Host.Capture(reuse, nil) })
}

// snapshot calls capture for the host's state, if there is a host.
func (rt *Runtime) snapshot(into *Snapshot, capture func(reuse any) any) error {
	rt.endNaps()
	into.taken, into.timeline = false, rt.timeline()
	into.planQueue = append(into.planQueue[:0], rt.plans.queue...)
	if !into.hasAgentsOf(rt) {
		into.runtime, into.departures, into.agents = rt, rt.departures, slices.AppendSeq(into.agents[:0], rt.Agents())
	}
	into.briefs = slices.Grow(into.briefs[:0], len(into.agents))[:len(into.agents)]
	for i, in := range into.agents { // in order: interleaving stretches is three times as slow on some processors
		if err := into.keep(i, in); err != nil {
			return fmt.Errorf("ai: cannot copy entity %d: %w", in.entity, err)
		}
	}
	if into.taken = true; rt.options.Host != nil {
		into.world = capture(into.world)
	} else {
		into.world = nil
	}
	if sections, ok := into.world.(*savefile.Sections); ok && sections.Err() != nil {
		into.taken = false
		return fmt.Errorf("ai: cannot copy %w", sections.Err())
	}
	return nil
}

// hasAgentsOf reports whether rt has just the agents that were copied.
func (s *Snapshot) hasAgentsOf(rt *Runtime) bool {
	return s.runtime == rt && s.departures == rt.departures && len(s.agents) == len(rt.agents)-rt.lingering
}

// Restore puts every agent back as it was in a snapshot, and calls no hooks. Agents that
// were not in the snapshot are detached. entityOf maps an entity in the snapshot to the
// current entity, or reports false if there is none. If entityOf is nil, entities are
// unchanged. After an error, nothing has changed.
func (rt *Runtime) Restore(s *Snapshot, entityOf func(Entity) (Entity, bool)) ([]Restart, error) {
	rt.mustBeIdle("Restore")
	if !s.taken {
		return nil, fmt.Errorf("ai: %w", errEmptySnapshot)
	}
	m := &rt.restoring
	defer func() { *m = mover{} }()
	mapping := &entityMap{entityOf: entityOf}
	agents, allThere := rt.agents, entityOf == nil && s.hasAgentsOf(rt) && rt.lingering == 0
	if !allThere {
		agents, rt.spare = rt.spare[:0], nil
		agents = append(agents, s.agents...)
	}
	for i := 0; !allThere && i < len(agents); i++ {
		in, kept := agents[i], &s.briefs[i]
		if entityOf != nil || in.rt != rt || in.flags&detached != 0 {
			agents[i] = rt.agentFor(mapping.to(in.entity), kept.serial, in)
		}
		if agents[i] == nil && kept.graph != nil {
			m.report(0, kept.graph.ID(), noAgent(uint64(in.entity)))
		}
	}
	if entityOf != nil {
		if err := checkDistinct(agents); err != nil {
			return nil, fmt.Errorf("ai: cannot restore: %w", err)
		}
	}
	revivable := rt.replaceAgents(agents, s.timeline, func(i int, in *Instance) {
		if err := s.giveBack(i, in); err != nil {
			panic(fmt.Errorf("ai: a value that was copied into a snapshot cannot be copied out: %w", err))
		}
		if entityOf != nil {
			in.mapEntities(mapping.plain)
		}
	})
	rt.plans.queue = append(rt.plans.queue[:0], s.planQueue...)
	world := s.world
	if entityOf != nil {
		world = mapWorld(world, mapping)
	}
	if sections, ok := world.(*savefile.Sections); ok && s.runtime != rt {
		world = m.fitSections(*sections, rt.options.Host)
	}
	m.resume(rt, world, revivable)
	return m.restarts, nil
}
