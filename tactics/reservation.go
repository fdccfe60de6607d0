package tactics

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Reservation keeps allies' picks away from a point or an entity that an agent has picked.
// An agent has at most one. It ends with the first of these:
//
//   - the agent's next pick that reserves is decided, even if that finds nothing
//   - the agent has come within Radius, and has since gone twice that far away
//   - it has not come within [PickNode.Hold] on its own clock
//   - it is stopped, given another graph or removed, or the entity is removed
//   - [Release] is called
type Reservation struct {
	Agent  ai.Entity
	At     ai.Vec2
	Entity ai.Entity // what is reserved, if the pick was into an entity key; At follows it
	Radius float64
}

// Reservations lists every current [Reservation] in a world.
func Reservations(w *world.World) (all []Reservation) {
	for _, r := range stock[*picks](w).Reserved {
		if r.Agent != 0 {
			all = append(all, r.Reservation)
		}
	}
	return all
}

// Release ends an agent's reservation, if it has one.
func Release(w *world.World, agent ai.Entity) { stock[*picks](w).release(agent) }

type reservation struct {
	Reservation
	OfEntity bool
	Graph    string        // the id of the agent's graph
	Wait     time.Duration // that is left for it to arrive in
	Arrived  bool
}

// clashes reports whether an ally holds the wanted entity, or a point within either's radius of the wanted one.
func (m *picks) clashes(w *world.World, wanted Reservation) bool {
	return m.index.some(&wanted, func(i int) bool {
		r := &m.Reserved[i]
		return r.Agent != 0 && r.Agent != wanted.Agent && r.Entity == wanted.Entity &&
			(r.Entity != 0 || r.At.Dist(wanted.At) < max(r.Radius, wanted.Radius)) && Allied(w, r.Agent, wanted.Agent)
	})
}

func (m *picks) reserve(agent *ai.Instance, r Reservation, hold time.Duration) {
	if r.Radius > 0 && r.Radius < math.Inf(1) {
		m.Reserved = append(m.Reserved, reservation{r, r.Entity != 0, agent.Graph().ID(), hold, false})
		m.index.add(m.Reserved)
	}
}

func (m *picks) release(agent ai.Entity) {
	if i, has := m.index.byAgent[agent]; has {
		m.Reserved[i] = reservation{}
		delete(m.index.byAgent, agent)
	}
}

// releaseAll ends the reservations that an entity has, and those of it.
func (m *picks) releaseAll(e ai.Entity) {
	m.release(e)
	m.index.some(&Reservation{Entity: e}, func(i int) bool {
		if m.Reserved[i].Entity == e {
			m.release(m.Reserved[i].Agent)
		}
		return false
	})
}

// review drops the reservations that have ended.
func (m *picks) review(w *world.World, dt time.Duration) {
	all := m.Reserved
	m.Reserved = all[:0]
	for i := range all {
		if all[i].Agent != 0 && all[i].lasts(w, dt) {
			m.Reserved = append(m.Reserved, all[i])
		}
	}
	if len(m.Reserved) < len(all) {
		m.index.rebuild(m.Reserved)
	}
}

// lasts follows the agent through an update, and reports whether it keeps its reservation.
func (r *reservation) lasts(w *world.World, dt time.Duration) bool {
	agent := w.Agent(r.Agent)
	if agent == nil || agent.Status() == ai.None || agent.Graph() == nil || agent.Graph().ID() != r.Graph {
		return false
	}
	if r.OfEntity {
		r.At, _ = w.Position(r.Entity)
	}
	at, placed := w.Position(r.Agent)
	away := at.Dist(r.At)
	if r.Arrived = r.Arrived || placed && away <= r.Radius; r.Arrived {
		return away <= 2*r.Radius
	}
	r.Wait -= time.Duration(float64(dt) * w.Pace(r.Agent))
	return r.Wait > 0
}

// Explain implements [world.Explainer].
func (m *picks) Explain(_ *world.World, agent ai.Entity) []ai.Fact {
	switch i, has := m.index.byAgent[agent]; {
	case !has:
		return nil
	case m.Reserved[i].OfEntity:
		return []ai.Fact{{Name: "has reserved", Value: m.Reserved[i].Entity}}
	default:
		return []ai.Fact{{Name: "has reserved", Value: m.Reserved[i].At}}
	}
}
