package host

import (
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Agent implements ai.Host.
func (h *Host) Agent(e ai.Entity, sync bool) *ai.Instance {
	entity := donburi.Entity(e)
	if sync {
		h.attachCreated()
		if a := h.attached(entity); a != nil {
			a.sync()
		} else {
			h.attach(newcomer{entity: entity})
		}
	}
	return h.Attached(entity)
}

// Refresh takes up every Behaviour that the game has added, removed, replaced
// or given another graph. None of those fires a hook, so a checksum over the
// components shows whether there is anything to look for.
func (h *Host) Refresh() {
	h.LearnShapes()
	h.attachCreated()
	if h.worldChecksum() == h.checksum {
		return
	}
	for in := range h.Runtime.Agents() {
		in.Body().(*Agent).sync()
	}
	for _, s := range h.shapesWith(h.behaviour) {
		for row, e := range s.entities() {
			if h.attached(e) == nil {
				h.created = append(h.created, newcomer{e, row})
			}
		}
	}
	h.attachCreated()
	h.LearnShapes()
}

func (h *Host) worldChecksum() (sum uint64) {
	for _, s := range h.shapesWith(h.behaviour) {
		behaviours := s.cells(h.behaviour)
		for row, e := range s.entities() {
			b := (*Behaviour)(behaviours.at(h, e, row))
			sum += fingerprint(e, b.agent, b.Graph)
		}
		s.renumber()
	}
	return sum
}

// fingerprint mixes its arguments, so that no two likely changes cancel out in a sum.
func fingerprint(e donburi.Entity, a *Agent, g *ai.Graph) uint64 {
	high, low := bits.Mul64(uint64(e)+raw.Address(g), raw.Address(a)^0x9e3779b97f4a7c15)
	return high ^ low
}

func (h *Host) attachCreated() {
	for _, n := range h.created {
		if h.attached(n.entity) == nil {
			h.attach(n)
		}
	}
	// The room that a whole level's worth took is given back.
	if h.created = h.created[:0]; cap(h.created) > 1024 {
		h.created = nil
	}
}

// Attached returns the agent that an entity has now, or nil, and changes nothing.
func (h *Host) Attached(e donburi.Entity) *ai.Instance {
	if a := h.attached(e); a != nil {
		return &a.Instance
	}
	return nil
}

func (h *Host) attached(e donburi.Entity) *Agent {
	if id := int(e.Id()); id < len(h.records) {
		if a := h.records[id].agent; a != nil && a.Entity() == ai.Entity(e) {
			return a
		}
	}
	return nil
}

func (h *Host) attach(n newcomer) {
	e := n.entity
	entry, ok := h.Entry(ai.Entity(e))
	if !ok || slices.Contains(h.removing, e) {
		return
	}
	if s := h.shapeOf(entry); s.thinks {
		a := &Agent{Entry: entry}
		h.Runtime.Attach(&a.Instance, ai.Entity(e), a)
		*a.row() = table.Row{Table: &s.Table, Number: n.row}
		h.records[e.Id()].agent = a
		h.checksum += a.fingerprint()
		if b := a.own(a.behaviour()); b.Graph != nil {
			a.adopt(b)
		}
	}
}

func (h *Host) detach(a *Agent) {
	// Deferred, since a fault handler may panic once the hooks have run.
	defer h.Forget(&a.Instance)
	h.Runtime.Detach(&a.Instance)
}

// Forget implements ai.Host.
func (h *Host) Forget(in *ai.Instance) {
	e := donburi.Entity(in.Entity())
	if a := h.attached(e); a != nil && &a.Instance == in {
		h.records[e.Id()].agent = nil
		h.checksum -= a.fingerprint()
	}
}
