package life

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// Audit counts the claims on objects that should not be there.
func (v *Village) Audit() int { return v.leaks(v.Brains.Claims()) }

// leaks holds claims against the world and the agents' graphs. A claim needs a
// live object, a slot of its own, and a request that is still running.
func (v *Village) leaks(claims []smartobjects.Claim) (leaked int) {
	backed := map[smartobjects.Claim]int{}
	for agent := range v.Brains.Agents() {
		requests := smartobjects.Requests(agent)
		for _, request := range requests[:min(len(requests), activeRequests(agent))] {
			backed[request.Claim]++
		}
	}
	for i, claim := range claims {
		sameSlot := func(other smartobjects.Claim) bool {
			return !claim.Queued && !other.Queued && other.Object == claim.Object && other.Slot == claim.Slot
		}
		if backed[claim]--; backed[claim] < 0 || !v.hasSlot(claim) || slices.ContainsFunc(claims[:i], sameSlot) {
			leaked++
		}
	}
	return leaked
}

func (v *Village) hasSlot(claim smartobjects.Claim) bool {
	object := donburi.Entity(claim.Object)
	return v.World.Valid(object) && claim.Slot < smartobjects.Object.Get(v.World.Entry(object)).Slots
}

// activeRequests goes by the nodes' statuses, not by what the requests say that they hold.
func activeRequests(agent *ai.Instance) (count int) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if e.Part().Kind().Name == "request" {
			if status := e.Status(c); status == ai.Running || status == ai.Paused {
				count++
			}
		}
		return true
	})
	return count
}
