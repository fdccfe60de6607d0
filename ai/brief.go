package ai

import (
	"time"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// brief is an agent in a snapshot. It fills one cache line, and for a simple
// agent it is all that there is to copy.
type brief struct {
	graph  *Graph // the lowest
	serial uint64
	whole  bool // what follows is not enough, so the agent is in Snapshot.wholes

	flags  flags
	status Status
	phase  Phase
	now    time.Duration
	random uint64
	inline [3]uint64
}

func (in *Instance) fitsBrief() bool {
	return in.block == raw.BlockOf(in.inline[:]) && in.extra == nil && in.side == nil && in.flags&(timed|asleep) == 0
}

// keep copies an agent to place i.
func (s *Snapshot) keep(i int, in *Instance) error {
	b := &s.briefs[i]
	if b.graph, b.serial, b.whole = in.Graph(), in.serial, !in.fitsBrief(); !b.whole {
		b.flags, b.status, b.phase, b.now, b.random, b.inline = in.flags, in.status, in.phase, in.now, in.random, in.inline
		return nil
	}
	if i >= len(s.wholes) {
		s.wholes = append(s.wholes, make([]*Instance, len(s.briefs)-len(s.wholes))...)
	}
	if s.wholes[i] == nil {
		s.wholes[i] = new(Instance)
	}
	return s.wholes[i].copyState(in)
}

// giveBack gives an agent the state of the one at place i.
func (s *Snapshot) giveBack(i int, in *Instance) error {
	b := &s.briefs[i]
	switch in.serial = b.serial; {
	case b.whole:
		return in.copyState(s.wholes[i])
	case in.fitsBrief():
		b.expand(in)
		return nil
	}
	return b.replace(in)
}

func (b *brief) expand(in *Instance) {
	in.graph, in.flags, in.status, in.phase, in.now, in.random, in.inline = b.graph, b.flags, b.status, b.phase, b.now, b.random, b.inline
}

// replace is expand for an agent that has since gained more than a brief holds.
func (b *brief) replace(in *Instance) error {
	simple := &in.rt.expanded
	simple.block = raw.BlockOf(simple.inline[:])
	b.expand(simple)
	return in.copyState(simple)
}
