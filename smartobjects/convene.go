package smartobjects

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// This file holds how the module starts, ends and breaks up meetings, and tells their members.

// advanceMeetings starts and ends meetings before the agents tick, so that all members find out in the same frame.
func (m *module) advanceMeetings() {
	all := &m.meetings
	all.active = slices.DeleteFunc(all.active, func(at *meeting) bool { at.active = len(at.members) > 0; return !at.active })
	all.due = all.due[:0]
	for _, at := range all.active {
		if at.next() != gathering {
			all.due = append(all.due, at)
		}
	}
	slices.SortFunc(all.due, func(a, b *meeting) int { return cmp.Compare(m.world.Order(a.object), m.world.Order(b.object)) })
	for _, at := range all.due {
		switch next := at.next(); next { // anew, since hooks have run
		case alone:
			m.breakUp(at, PartnerLeft, nil)
		case met, over:
			for _, one := range at.members {
				one.phase = next
			}
			at.met = true
			if m.tellAll(m.listUntold(at, nil)); next == over {
				all.end(at)
			}
		}
	}
}

// next returns the phase that a meeting is due to enter: alone if a load or a reload has left it short, and gathering for no change.
func (at *meeting) next() phase {
	switch {
	case len(at.members) == 0:
	case at.met && !at.isFull():
		return alone
	case at.met && !slices.ContainsFunc(at.members, func(one *member) bool { return !one.done && one.role != hostRole }):
		return over
	case !at.met && at.isFull() && !slices.ContainsFunc(at.members, func(one *member) bool { return !one.ready }):
		return met
	}
	return gathering
}

// end empties a meeting.
func (all *meetings) end(at *meeting) {
	for _, one := range at.members {
		all.part(one)
	}
	at.members, at.met = at.members[:0], false
}

// part ends a member's tie to its meeting, and its invitation.
func (all *meetings) part(one *member) {
	if i := slices.Index(all.askers[one.guest], one); i >= 0 {
		all.askers[one.guest] = slices.Delete(all.askers[one.guest], i, i+1)
	}
	one.meeting, one.guest = nil, 0
}

// breakUp makes every member let go at once, but for one that is leaving by itself.
func (m *module) breakUp(at *meeting, why Reason, leaver *member) {
	for _, one := range at.members {
		if one.phase != over {
			one.abandoned = why
		}
	}
	from := m.listUntold(at, leaver)
	m.meetings.end(at)
	m.tellAll(from)
}

// listUntold stacks up the members to tell, since telling one runs hooks that may change any meeting.
func (m *module) listUntold(at *meeting, except *member) (from int) {
	all := &m.meetings
	from = len(all.untold)
	for _, one := range slices.Backward(at.members) {
		if one != except {
			all.untold = append(all.untold, one.agent)
		}
	}
	return from
}

func (m *module) tellAll(from int) {
	for all := &m.meetings; len(all.untold) > from; {
		last := len(all.untold) - 1
		agent := m.world.Agent(all.untold[last])
		if all.untold = all.untold[:last]; agent != nil {
			agent.Amend("its meeting", all.tell)
		}
	}
}

func (m *module) tellMember(e ai.Element, c *ai.Context) (descend bool) {
	if r, ok := e.Runner().(*requester); ok {
		r.hear(c, m, r.state.Get(c))
	}
	return true
}

// leaveMeeting follows the release of a request.
func (m *module) leaveMeeting(c *ai.Context, p *progress) {
	own := m.meetings.members[c.Entity()]
	if p.phase == alone || own == nil || own.object != p.object {
		return
	}
	publish(c, Partner, 0)
	switch at := own.meeting; {
	case at == nil:
	case own.phase == over: // while the others are being told
		at.members = slices.DeleteFunc(at.members, func(one *member) bool { return one == own })
		m.meetings.part(own)
	case usable(m, p.object) == nil:
		m.breakUp(at, ObjectGone, own)
	default:
		m.breakUp(at, PartnerLeft, own)
	}
	if *own = (member{}); !exists(c, c.Entity()) { // it was removed in its own tick
		delete(m.meetings.members, c.Entity())
	}
}

// forgetMeetings follows the removal of an entity. If it was an agent, it has left its meeting.
func (m *module) forgetMeetings(e ai.Entity) {
	all := &m.meetings
	if at := all.at[e]; at != nil {
		m.breakUp(at, ObjectGone, nil)
	}
	for len(all.askers[e]) > 0 {
		if asker := all.askers[e][0]; asker.meeting.awaitsGuest() {
			m.breakUp(asker.meeting, PartnerLeft, nil)
		} else {
			all.askers[e] = slices.Delete(all.askers[e], 0, 1)
		}
	}
	delete(all.at, e)
	delete(all.askers, e)
	if !all.isEngaged(e) {
		delete(all.members, e)
	}
}
