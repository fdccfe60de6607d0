package smartobjects

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// meetings is who is meeting whom. Like the claims, it is rebuilt from the requests after a restore.
// Its entries last as long as their entities, so that meeting again allocates nothing.
type meetings struct {
	at      map[ai.Entity]*meeting  // by object
	members map[ai.Entity]*member   // by agent, which can be in one meeting at a time
	askers  map[ai.Entity][]*member // by guest: the members who have invited it
	active  []*meeting              // those that have members, and some that have just lost them

	due    []*meeting
	untold []ai.Entity
	tell   func(ai.Element, *ai.Context) bool // module.tellMember, bound once
}

type meeting struct {
	object      ai.Entity
	need        string
	interaction *Interaction
	members     []*member // by role
	met, active bool
}

// member is an agent's part in a meeting. It outlasts the meeting until the agent's request has let go.
type member struct {
	agent, object, guest ai.Entity
	meeting              *meeting // nil once that has ended
	need                 string
	ticket               uint64
	role                 int
	phase                phase
	abandoned            Reason
	joined               bool // by a Join node
	ready, done          bool
}

func (all *meetings) clear() {
	for _, one := range all.active {
		*one = meeting{object: one.object, members: one.members[:0]}
	}
	for _, one := range all.members {
		*one = member{}
	}
	for guest, list := range all.askers {
		all.askers[guest] = list[:0]
	}
	all.active = all.active[:0]
}

func (all *meetings) isEngaged(agent ai.Entity) bool {
	own := all.members[agent]
	return own != nil && own.phase != alone
}

func entryOf[T any](entries *map[ai.Entity]*T, e ai.Entity) *T {
	if *entries == nil {
		*entries = map[ai.Entity]*T{}
	}
	if (*entries)[e] == nil {
		(*entries)[e] = new(T)
	}
	return (*entries)[e]
}

// enrol records a request's part, or brings the record up to date. It reports false if the agent or the role is taken.
func (all *meetings) enrol(c *ai.Context, p *progress, r *requester, interaction *Interaction) bool {
	own, at, role := entryOf(&all.members, c.Entity()), entryOf(&all.at, p.object), int(p.role)
	if p.hosts {
		role = hostRole
	}
	if own.phase != alone { // as after a reload
		same := own.object == p.object && own.role == role
		if same && own.meeting != nil {
			at.interaction = interaction
		}
		return same
	}
	if p.phase != over && at.playing(role) != nil {
		return false
	}
	*own = member{agent: c.Entity(), object: p.object, need: r.Need, ticket: p.ticket, role: role, phase: p.phase, joined: r.joins}
	if all.note(c, p); p.phase == over {
		return true
	}
	own.meeting, at.object, at.need, at.interaction, at.met = at, p.object, r.Need, interaction, p.phase == met
	i, _ := slices.BinarySearchFunc(at.members, role, func(other *member, role int) int { return other.role - role })
	if at.members = slices.Insert(at.members, i, own); !at.active {
		at.active, all.active = true, append(all.active, at)
	}
	if own.guest = p.guest; own.guest != 0 && exists(c, own.guest) {
		if all.askers == nil {
			all.askers = map[ai.Entity][]*member{}
		}
		all.askers[own.guest] = append(all.askers[own.guest], own)
	}
	return true
}

// note records whether a member is at its place, and whether it has played its role.
func (all *meetings) note(c *ai.Context, p *progress) {
	if p.phase != alone {
		own := all.members[c.Entity()]
		own.ready, own.done = p.stage == using && !p.astray && !p.paused, p.behaved
	}
}

// playing returns who has a role, or nil. The meeting may be nil.
func (at *meeting) playing(role int) *member {
	if at != nil {
		for _, one := range at.members {
			if one.role == role {
				return one
			}
		}
	}
	return nil
}

// roleFor returns the role of a slot if that is free, and otherwise the first that is, or -1.
func (at *meeting) roleFor(slot int, interaction *Interaction) int {
	if slot < interaction.visitors() && at.playing(slot) == nil {
		return slot
	}
	for role := range interaction.visitors() {
		if at.playing(role) == nil {
			return role
		}
	}
	return -1
}

func (at *meeting) lacksHost() bool { return at.interaction.Host != nil && at.playing(hostRole) == nil }

func (at *meeting) isFull() bool { return !at.lacksHost() && at.roleFor(0, at.interaction) < 0 }

// keepsWaiting reports whether a member is held up by the others: by a host that has not answered, or at its place by anyone.
func (at *meeting) keepsWaiting(own *member) bool {
	return at.lacksHost() || own.ready && (!at.isFull() || slices.ContainsFunc(at.members, func(one *member) bool { return !one.ready && !one.done }))
}

// isBusy reports whether an object's meeting has no role for an agent now, or the object would be its host and is meeting others.
func (all *meetings) isBusy(agent, object ai.Entity, need string, interaction *Interaction) bool {
	if at := all.at[object]; at != nil && len(at.members) > 0 && (at.met || at.need != need || at.roleFor(0, interaction) < 0) {
		return true
	}
	host := all.members[object]
	if interaction.Host == nil || host == nil || host.phase == alone {
		return false
	}
	// One that has come to ask this very agent is to be had, as the agent will answer it.
	return host.meeting == nil || host.object != object && (host.object != agent || host.need != need)
}

// isMeetingBusy is isBusy for an object whose interaction may be no meeting. It asks for that only if it could matter.
func (s *searcher) isMeetingBusy(c *ai.Context, m *module, object ai.Entity, data *ObjectData) bool {
	all := &m.meetings
	if len(all.members) == 0 {
		return false
	}
	if at := all.at[object]; (at == nil || len(at.members) == 0) && !all.isEngaged(object) {
		return false
	}
	defer m.leave(m.enter(c))
	interaction := data.Smart.Interaction(c, s.request(object, 0))
	c.AbandonIfDetached()
	return interaction.isMeeting() && all.isBusy(c.Entity(), object, s.need, interaction)
}

func (all *meetings) explain(c *ai.Context, p *progress) []ai.Fact {
	facts := []ai.Fact{{Name: "meeting at", Value: p.object}}
	own := all.members[c.Entity()]
	if own == nil || own.meeting == nil {
		return facts
	}
	at := own.meeting
	facts = append(facts, ai.Fact{Name: "role", Value: at.interaction.nameOf(own.role)})
	for role := hostRole; role < at.interaction.visitors(); role++ {
		switch one, name := at.playing(role), at.interaction.nameOf(role); {
		case one == own || role == hostRole && at.interaction.Host == nil:
		case one == nil:
			facts = append(facts, ai.Fact{Name: name, Value: "nobody yet"})
		case !one.ready:
			facts = append(facts, ai.Fact{Name: name + ", not at its place", Value: one.agent})
		default:
			facts = append(facts, ai.Fact{Name: name, Value: one.agent})
		}
	}
	return facts
}
