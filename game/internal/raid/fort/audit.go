package fort

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/tactics"
)

// The audits judge the library by where the bodies really are, and by which nodes really run.

const (
	auditTicks = 15 // between looks at walks and claims
	stuckTicks = 10 * sim.TicksPerSecond
	headway    = 32 // how far a walker must get to have gained ground
)

// A Trek is how long a foe has tried to leave a place.
type Trek struct {
	From   ai.Vec2
	Ticks  int
	Rested bool // it was not walking at the last look
}

func (f *Fort) audit() {
	f.Counts.Overlaps += f.overlaps()
	if f.Frame%auditTicks == 0 {
		f.Counts.Stuck += f.stuck()
		f.Counts.LeakedClaims += f.leaks(f.Brains.Claims(), tactics.Reservations(f.Brains.World()))
	}
}

// overlaps counts the pairs of bodies that are more than a tenth inside each other.
func (f *Fort) overlaps() (pairs int) {
	f.discs = f.discs[:0]
	for _, e := range f.Fighters {
		d := disc{f.Get(e).At, f.Body(e).Radius}
		for _, other := range f.discs {
			if gap, least := d.at.Sub(other.at), 0.9*(d.radius+other.radius); gap.Dot(gap) < least*least {
				pairs++
			}
		}
		f.discs = append(f.discs, d)
	}
	return pairs
}

type disc struct {
	at     ai.Vec2
	radius float64
}

// stuck counts the foes that have just spent ten seconds within a cell of one place, while they had a path or wanted to move.
// A walk that fails and begins again at once is still the same try.
func (f *Fort) stuck() (count int) {
	for _, e := range f.Foes() {
		foe, agent := f.Get(e), f.Brains.World().Agent(ai.Entity(e))
		rests := agent == nil || agent.Status() == ai.Paused || f.Body(e).Wanted == (ai.Vec2{}) && len(components.Path(agent)) == 0
		t := &foe.Trek
		if t.Ticks += auditTicks; rests && t.Rested || foe.At.Dist(t.From) > headway {
			t.From, t.Ticks = foe.At, 0
		}
		if t.Rested = rests; t.Ticks == stuckTicks {
			count++
		}
	}
	return count
}

// leaks counts the claims and reservations that should not be there. A claim needs a live foe in which
// a request is running, and a slot of the raider's to itself. A reservation needs a live foe.
func (f *Fort) leaks(claims []smartobjects.Claim, reservations []tactics.Reservation) (leaked int) {
	raider := f.Fighters[0]
	slots := smartobjects.Object.Get(f.World.Entry(raider)).Slots
	for i, claim := range claims {
		clashes := func(other smartobjects.Claim) bool {
			return other.Agent == claim.Agent || !claim.Queued && !other.Queued && other.Slot == claim.Slot
		}
		if claim.Object != ai.Entity(raider) || !claim.Queued && claim.Slot >= slots || !f.isRequesting(claim.Agent) || slices.ContainsFunc(claims[:i], clashes) {
			leaked++
		}
	}
	for _, r := range reservations {
		if !slices.Contains(f.Foes(), donburi.Entity(r.Agent)) {
			leaked++
		}
	}
	return leaked
}

func (f *Fort) isRequesting(e ai.Entity) (found bool) {
	if !slices.Contains(f.Foes(), donburi.Entity(e)) {
		return false
	}
	f.Brains.World().Agent(e).Walk(func(node ai.Element, c *ai.Context) bool {
		found = found || node.Part().Kind().Name == "request" && (node.Status(c) == ai.Running || node.Status(c) == ai.Paused)
		return !found
	})
	return found
}
