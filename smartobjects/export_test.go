package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Census reports whether the latest search for a need had a census that held,
// and how many objects the long searches since the last write have looked at.
func Census(c *ai.Context, need string) (holds bool, spent int) {
	s := sweep{searcher: &searcher{query: query{need: need}}, c: c, m: moduleOf(c)}
	return s.knowledge().holds, s.knowledge().spent
}

// Leaks counts the roles, invitations and ownerships that the module records for no live request or entity.
func Leaks(w *world.World) (count int) {
	m := moduleIn(w)
	for e, one := range m.meetings.members {
		inMeeting := false
		if agent := w.Agent(e); agent != nil {
			agent.Walk(func(e ai.Element, c *ai.Context) bool {
				r, ok := e.Runner().(*requester)
				inMeeting = inMeeting || ok && r.state.Get(c).phase != alone
				return true
			})
		}
		if !w.Exists(e) || inMeeting != (one.phase != alone) {
			count++
		}
	}
	for e, at := range m.meetings.at {
		for _, one := range at.members {
			if !w.Exists(e) || one.meeting != at || m.meetings.members[one.agent] != one {
				count++
			}
		}
	}
	for guest, askers := range m.meetings.askers {
		for _, one := range askers {
			if one.meeting == nil || one.guest != guest {
				count++
			}
		}
	}
	for object, owner := range m.owners.owner {
		if !w.Exists(object) || owner != 0 && !w.Exists(owner) {
			count++
		}
	}
	return count
}
