package systems

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/internal/claims"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// Claims lists every slot that is held and every place in a queue, in order of arrival.
func (b *Behaviours) Claims() []smartobjects.Claim {
	type arrival struct {
		smartobjects.Claim
		ticket uint64
	}
	var arrivals []arrival
	for object, c := range b.host.Claims.All() {
		claim := smartobjects.Claim{Object: object, Agent: c.Agent, Slot: max(c.Slot, 0), Queued: c.Slot == claims.Waiting}
		arrivals = append(arrivals, arrival{claim, c.Ticket})
	}
	slices.SortFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.ticket, b.ticket) })
	list := make([]smartobjects.Claim, len(arrivals))
	for i, a := range arrivals {
		list[i] = a.Claim
	}
	return list
}
