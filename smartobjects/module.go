package smartobjects

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// Modules returns this package's modules for one world, which keep its claims. Package
// systems adds them, so games do not call Modules.
func Modules() []world.Module { return []world.Module{&module{widths: map[ai.Entity]float64{}}} }

// module saves neither claims nor meetings, since each request makes its own again after a load.
type module struct {
	world  *world.World
	claims claims.Registry

	owners    owners
	vacancies vacancies
	meetings  meetings

	library sync.Mutex // held while a worker reads an object's file
	game    sync.Mutex // held while a worker is in the game's code, which need not be safe for several

	stage   uint64                // changes as the agents begin to tick, and when they have
	objects int                   // how many there were as they began
	widths  map[ai.Entity]float64 // what widest has measured in this stage
	circles circles               // the rings of waiters that have been laid out in this stage
}

func moduleOf(c *ai.Context) *module { return world.Use[*module](c) }

// enter comes before a call into the game's code. Give its result to leave afterwards.
func (m *module) enter(c *ai.Context) (locked bool) {
	if locked = c.OnWorker(); locked {
		m.game.Lock()
	}
	return locked
}

func (m *module) leave(locked bool) {
	if locked {
		m.game.Unlock()
	}
}

func (*module) Name() string { return "smart objects" }

func (m *module) Join(w *world.World) {
	m.world, m.vacancies.offer, m.meetings.tell = w, m.offerVacancy, m.tellMember
}

// Think brings the objects up to date with their files, so that searches on workers need not.
// First it sees to meetings and queues, whose hooks may change any object.
func (m *module) Think(w *world.World, _ time.Duration) {
	m.nextStage()
	m.advanceMeetings()
	m.fillVacancies()
	m.nextStage()
	m.objects = 0
	for _, data := range world.Each(w, Object) {
		upToDate(data)
		m.objects++
	}
}

func (m *module) Plan(*world.World, time.Duration) { m.nextStage() }

func (m *module) Restored(*world.World) {
	m.claims.Clear()
	m.meetings.clear()
	m.nextStage()
}

func (m *module) nextStage() {
	m.stage++
	clear(m.widths)
	m.circles.forget()
}

// Removed makes the requests that hold an object let go, while it can still be read.
func (m *module) Removed(w *world.World, object ai.Entity) {
	m.forgetMeetings(object)
	defer m.owners.forget(w, object) // last, so that hooks can read the owner
	for _, claim := range slices.Collect(m.claims.Of(object)) {
		if agent := w.Agent(claim.Agent); agent != nil {
			agent.Amend("the object went away", func(e ai.Element, c *ai.Context) bool {
				if request, ok := e.Runner().(*requester); ok {
					request.evict(c, object)
				}
				return true
			})
		}
	}
}

// NeedLevel implements [components.NeedSource].
func (*module) NeedLevel(c *ai.Context, name string) (float64, bool) {
	if own := world.Own(c, Agent); own != nil && own.Smart != nil {
		return own.Smart.Level(name), true
	}
	return 0, false
}

// ClaimsIn lists every slot that is held in a world and every place in a queue, in order of arrival.
func ClaimsIn(w *world.World) []Claim {
	type arrival struct {
		Claim
		ticket uint64
	}
	var arrivals []arrival
	if m, ok := world.Find[*module](w); ok {
		for object, c := range m.claims.All() {
			arrivals = append(arrivals, arrival{Claim{Object: object, Agent: c.Agent, Slot: max(c.Slot, 0), Queued: c.Slot == claims.Waiting}, c.Ticket})
		}
	}
	slices.SortFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.ticket, b.ticket) })
	list := make([]Claim, len(arrivals))
	for i, a := range arrivals {
		list[i] = a.Claim
	}
	return list
}
