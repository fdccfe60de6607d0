package tactics

import (
	"cmp"
	"math"
	"slices"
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

// Reservations lists them all.
func Reservations(w *world.World) (all []Reservation) {
	for _, r := range picksOf(w).Reserved {
		all = append(all, r.Reservation)
	}
	return all
}

// Release ends an agent's reservation, if it has one.
func Release(w *world.World, agent ai.Entity) { picksOf(w).release(agent) }

type reservation struct {
	Reservation
	OfEntity bool
	Graph    string        // the id of the agent's graph
	Wait     time.Duration // that is left for it to arrive in
	Arrived  bool
}

// sortKey orders points from left to right, and puts entities last.
func (r *Reservation) sortKey() float64 {
	if r.Entity != 0 {
		return math.Inf(1)
	}
	return r.At.X
}

// firstFrom returns the index of the first reservation whose sortKey is at least x.
func (m *picks) firstFrom(x float64) int {
	i, _ := slices.BinarySearchFunc(m.Reserved, x, func(r reservation, x float64) int { return cmp.Compare(r.sortKey(), x) })
	return i
}

// clashes reports whether an ally holds the wanted entity, or a point within either's radius of the wanted one.
func (m *picks) clashes(w *world.World, wanted *Reservation) bool {
	x, reach := wanted.sortKey(), min(max(m.widest, wanted.Radius), math.MaxFloat32)
	for i := m.firstFrom(x - reach); i < len(m.Reserved) && m.Reserved[i].sortKey() <= x+reach; i++ {
		r := &m.Reserved[i]
		if r.Entity != wanted.Entity || r.Agent == wanted.Agent {
			continue
		}
		if (r.Entity != 0 || r.At == wanted.At || r.At.Dist(wanted.At) < max(r.Radius, wanted.Radius)) && Allied(w, r.Agent, wanted.Agent) {
			return true
		}
	}
	return false
}

func (m *picks) reserve(agent *ai.Instance, r Reservation, hold time.Duration) {
	if r.Radius > 0 && r.Radius < math.Inf(1) {
		m.widest = max(m.widest, r.Radius)
		m.Reserved = slices.Insert(m.Reserved, m.firstFrom(r.sortKey()), reservation{r, r.Entity != 0, agent.Graph().ID(), hold, false})
	}
}

func (m *picks) release(agent ai.Entity) {
	for i := range m.Reserved {
		if m.Reserved[i].Agent == agent {
			m.Reserved = slices.Delete(m.Reserved, i, i+1)
			return
		}
	}
}

func (m *picks) keepReservations(keep func(*reservation) bool) {
	kept := m.Reserved[:0]
	m.widest = 0
	for i := range m.Reserved {
		if r := &m.Reserved[i]; keep(r) {
			kept, m.widest = append(kept, *r), max(m.widest, r.Radius)
		}
	}
	m.Reserved = kept
}

// lasts follows the agent through an update, and reports whether it keeps its reservation.
func (r *reservation) lasts(w *world.World, dt time.Duration) bool {
	agent := w.Agent(r.Agent)
	if agent == nil || agent.Status() == ai.None || agent.Graph() == nil || agent.Graph().ID() != r.Graph {
		return false
	}
	if at, placed := w.Position(r.Entity); r.OfEntity && placed {
		r.At = at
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
	switch i := slices.IndexFunc(m.Reserved, func(r reservation) bool { return r.Agent == agent }); {
	case i < 0:
		return nil
	case m.Reserved[i].OfEntity:
		return []ai.Fact{{Name: "has reserved", Value: m.Reserved[i].Entity}}
	default:
		return []ai.Fact{{Name: "has reserved", Value: m.Reserved[i].At}}
	}
}
