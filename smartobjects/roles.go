package smartobjects

import (
	"cmp"
	"fmt"
	"iter"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// This file holds a meeting as one of its members goes through it.

// Role is one agent's part in a meeting. The agent with the first slot has the first role, and so on.
type Role struct {
	Name      string
	Behaviour *ai.Graph // with none, the role is done at once
}

// HostRole is the name of the role that an object plays in its own meeting.
const HostRole = "host"

// Partner is the key that holds the first of [Partners] while a meeting's behaviour runs.
// Files declare it as `partner: {type: entity}`.
var Partner = ai.NewKey[ai.Entity]("partner")

// Partners yields the role and the entity of each of the others who have come to the
// agent's meeting: the host first, and then the rest in order of role.
func Partners(c *ai.Context) iter.Seq2[string, ai.Entity] {
	return func(yield func(string, ai.Entity) bool) {
		if own := moduleOf(c).meetings.members[c.Entity()]; own != nil && own.meeting != nil {
			for _, other := range own.meeting.members {
				if other != own && !yield(own.meeting.interaction.nameOf(other.role), other.agent) {
					return
				}
			}
		}
	}
}

const (
	usualPatience = 10 * time.Second
	hostRole      = -1
)

func (i *Interaction) isMeeting() bool { return i != nil && (len(i.Roles) > 0 || i.Host != nil) }

// visitors is how many take part, beside a host.
func (i *Interaction) visitors() int { return max(1, len(i.Roles)) }

func (i *Interaction) nameOf(role int) string {
	switch {
	case role == hostRole:
		return HostRole
	case role < len(i.Roles):
		return i.Roles[role].Name
	}
	return "visitor"
}

func (i *Interaction) behaviourOf(p *progress) *ai.Graph {
	switch {
	case i == nil:
		return nil
	case p.hosts:
		return i.Host
	case int(p.role) < len(i.Roles):
		return i.Roles[p.role].Behaviour
	}
	return i.Behaviour
}

// phase is how far a request's meeting has come. Saves hold these numbers.
type phase uint8

const (
	alone     phase = iota // it is in none
	gathering              // some have yet to come
	met
	over // it has succeeded, and the agent's needs have been covered
)

// abandonments is why a request may have been made to let go. Saves hold the indexes.
var abandonments = [...]Reason{ObjectGone, PartnerLeft, PartnerNeverCame, Refused}

// attend is a tick of a request that has a slot at a meeting, or hosts it.
func (r *requester) attend(c *ai.Context, m *module, p *progress, data *ObjectData, interaction *Interaction) ai.Status {
	if p.phase == alone && !r.enter(c, m, p, data, interaction) {
		return fail(c, AllBusy)
	}
	own := m.meetings.members[c.Entity()]
	if p.phase == gathering && p.stage == using {
		trip, walks := newTrip(c, m, p.object, data)
		p.astray = p.astray || walks && !trip.isAt(int(p.slot)) // as when a host that has yet to answer walks on
	}
	status := r.arrive(c, m, p, data)
	if m.meetings.note(c, p); status == ai.Failure || own.meeting == nil {
		return r.outcome(c, m, p, status)
	}
	if own.meeting.keepsWaiting(own) {
		p.kept += c.Delta()
	} else {
		p.kept = 0
	}
	switch {
	case p.kept > cmp.Or(interaction.Patience, usualPatience) && p.phase == met:
		m.breakUp(own.meeting, PartnerLeft, nil)
	case p.kept > cmp.Or(interaction.Patience, usualPatience):
		m.breakUp(own.meeting, PartnerNeverCame, nil)
	case status == ai.Success:
		status = r.play(c, m, p, own, interaction)
	}
	return r.outcome(c, m, p, status)
}

// play runs the role's behaviour if everybody is there. It fails if that does.
func (r *requester) play(c *ai.Context, m *module, p *progress, own *member, interaction *Interaction) ai.Status {
	if p.phase == met && !p.behaved && !own.meeting.keepsWaiting(own) {
		status := ai.Success
		for _, partner := range Partners(c) {
			publish(c, Partner, partner)
			break
		}
		if behaviour := interaction.behaviourOf(p); behaviour != nil {
			status = r.behave(c, m, p, behaviour)
		}
		if status == ai.Failure {
			r.complete(c, p, interaction, 0, status)
			return fail(c, UseFailed)
		}
		p.behaved = status == ai.Success
	}
	r.keepPlace(c, m, p)
	m.meetings.note(c, p)
	return ai.Running
}

// outcome ends a tick of a meeting, which may have broken up during it.
func (r *requester) outcome(c *ai.Context, m *module, p *progress, status ai.Status) ai.Status {
	if status == ai.Failure {
		return ai.Failure
	}
	if r.hear(c, m, p); p.stage == evicted {
		return ai.Failure
	}
	return ai.Running
}

// enter gives the agent its role, unless the meeting has no room for it.
func (r *requester) enter(c *ai.Context, m *module, p *progress, data *ObjectData, interaction *Interaction) bool {
	if data.slots() < len(interaction.Roles) {
		panic(fmt.Sprintf("smartobjects: the interaction for %q has %d roles, and its object has fewer slots; set Slots to %[2]d", r.Need, len(interaction.Roles)))
	}
	if m.meetings.isEngaged(c.Entity()) || !p.hosts && m.meetings.isBusy(c.Entity(), p.object, r.Need, interaction) {
		return false
	}
	if p.phase = gathering; !p.hosts {
		p.role = int32(m.meetings.at[p.object].roleFor(int(p.slot), interaction))
	}
	if r.Invite.Name() != "" && r.Invite.Get(c) != c.Entity() {
		p.guest = r.Invite.Get(c)
	}
	m.meetings.enrol(c, p, r, interaction)
	return true
}

// rejoin takes up the request's meeting again after a load or a reload. It reports false if the role is no longer to be had.
func (r *requester) rejoin(c *ai.Context, m *module, p *progress, interaction *Interaction) bool {
	switch {
	case p.phase == alone || p.phase > over || p.role < 0 || p.stage == queueing || p.hosts && p.object != c.Entity():
		return false
	case interaction == nil: // the object is gone, and the next update says so
		p.phase = alone
		return true
	case !interaction.isMeeting() || int(p.role) >= interaction.visitors() || p.hosts && interaction.Host == nil:
		return false
	}
	return m.meetings.enrol(c, p, r, interaction)
}

// hear acts on what the module has decided of the request's meeting.
func (r *requester) hear(c *ai.Context, m *module, p *progress) {
	own := m.meetings.members[c.Entity()]
	if p.phase == alone || own == nil || own.object != p.object {
		return
	}
	interaction := r.interaction.Get(c).Value
	switch {
	case own.abandoned != "":
		r.abandon(c, p, interaction, own.abandoned)
	case own.phase == over && p.phase != over:
		p.phase = over
		if data := current(m, p.object); data != nil {
			r.complete(c, p, interaction, r.covered(c, data, interaction), ai.Success)
		}
	default:
		p.phase = own.phase
	}
}

// abandon lets go, even in a paused agent. The request's next update fails.
func (r *requester) abandon(c *ai.Context, p *progress, interaction *Interaction, why Reason) {
	fail(c, why)
	if interaction.OnAbandon != nil {
		r.hook(c, p, func(c *ai.Context, request Request) { interaction.OnAbandon(c, request, why) })
		c.AbandonIfDetached()
	}
	r.release(c, evicted)
	c.AbandonIfDetached()
	for i, reason := range abandonments {
		if reason == why {
			p.abandoned = uint8(i)
		}
	}
}

// PartnerIn is true if another agent has the named role in this agent's meeting. It
// stores that agent in a key.
func PartnerIn(role string, into ai.Key[ai.Entity]) ai.Perception { return &partnerIn{role, into} }

type partnerIn struct {
	role string            `ai:"the role,main"`
	into ai.Key[ai.Entity] `ai:"into" doc:"Takes the partner."`
}

func (*partnerIn) IsPerception() {}

func (*partnerIn) Kind() ai.Kind {
	return ai.Kind{Name: "partner", Summary: "True if another agent has the role in the agent's meeting.", NeedsWorld: true}
}

func (n *partnerIn) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		for role, partner := range Partners(c) {
			if role == n.role {
				setIfNamed(c, n.into, partner)
				return ai.Success
			}
		}
		return ai.Failure
	})
}

func setIfNamed(c *ai.Context, key ai.Key[ai.Entity], e ai.Entity) {
	if key.Name() != "" {
		key.Set(c, e)
	}
}
