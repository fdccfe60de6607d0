package smartobjects

import "github.com/ebimiso/ebimiso/ai"

// An invitation is no message, but stands for as long as a meeting lacks its host, or has a role for a member's guest.

// invitation returns the member who has longest been asking an agent to a meeting for a need, or nil. "" is any need.
func (all *meetings) invitation(agent ai.Entity, need string) (asker *member) {
	if len(all.active) == 0 {
		return nil
	}
	consider := func(one *member) {
		if own := all.members[agent]; own != nil && own.meeting == one.meeting {
			return
		}
		if (need == "" || one.need == need) && (asker == nil || one.ticket < asker.ticket) {
			asker = one
		}
	}
	if at := all.at[agent]; at != nil && len(at.members) > 0 && at.lacksHost() {
		for _, one := range at.members {
			consider(one)
		}
	}
	for _, one := range all.askers[agent] {
		if one.meeting.awaitsGuest() && one.object != agent {
			consider(one)
		}
	}
	return asker
}

func (at *meeting) awaitsGuest() bool { return !at.met && at.roleFor(0, at.interaction) >= 0 }

// answerInvitation takes up an invitation, if the node is a Join or the meeting is what its request is after.
// So two who ask each other have one meeting.
func (r *requester) answerInvitation(c *ai.Context, m *module, p *progress) bool {
	self := c.Entity()
	asker := m.meetings.invitation(self, r.Need)
	if asker == nil || asker.need != r.Need || p.cue != cueNone || m.meetings.isEngaged(self) {
		return false
	}
	object, sought, interaction := asker.object, asker.object, asker.meeting.interaction
	if object == self {
		sought = asker.agent
	}
	if !r.joins && (r.Invite.Name() == "" || r.Invite.Get(c) != asker.agent) {
		if _, fits := r.searcher.fits(c, sought); !fits {
			return false
		}
	}
	data := usable(m, object)
	if data == nil || object != self && !r.canVisit(c, m, object, data) {
		return false
	}
	r.release(c, searching) // its place in a queue
	if object != self {
		return r.take(c, m, p, object, data, newcomer) == ""
	}
	p.hosts = true
	r.claim(c, m, p, self, 0, approaching)
	p.ticket = 0 // it has no claim
	r.interaction.Get(c).Value = interaction
	r.hook(c, p, interaction.OnInitialize)
	c.AbandonIfDetached()
	return true
}

func (r *requester) canVisit(c *ai.Context, m *module, object ai.Entity, data *ObjectData) bool {
	_, reached := nearestSlot(c, m, object, data)
	return reached && hasRoom(m, object, data, newcomer) && r.ask(c, m, object) == ""
}

// Join accepts an invitation to a meeting for a need, either as the meeting's host or as
// a guest in a role. It then behaves like a request. With no invitation it fails, and
// does not change [LastFailure].
func Join(need string) ai.Node { return &join{need} }

type join struct {
	need string `ai:"the need,main"`
}

func (*join) Kind() ai.Kind {
	return ai.Kind{Name: "join", Summary: "Takes part in a meeting to which the agent is invited, and fails if there is none.", NeedsWorld: true}
}

func (n *join) Build(b *ai.Builder) ai.Runner {
	r := RequestAction{Need: n.need}.build(b)
	r.joins = true
	return r
}

// Invited is true while the agent is invited to a meeting for a need, and while it takes
// part in one by [Join].
func Invited(need string) InvitedPerception { return InvitedPerception{need: need} }

// InvitedPerception is what [Invited] returns.
type InvitedPerception struct {
	need string            `ai:"the need,main,optional" doc:"Any need, if left empty."`
	into ai.Key[ai.Entity] `ai:"into" doc:"A key in which to store the entity that sent the invitation."`
}

// Into stores the entity that sent the invitation in a key.
func (p InvitedPerception) Into(key ai.Key[ai.Entity]) InvitedPerception {
	p.into = key
	return p
}

// IsPerception implements [ai.Perception].
func (InvitedPerception) IsPerception() {}

// Kind implements [ai.Part].
func (InvitedPerception) Kind() ai.Kind {
	return ai.Kind{Name: "invited", Summary: "True while the agent is asked to a meeting, or has joined one.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (p InvitedPerception) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		all := &moduleOf(c).meetings
		if own := all.members[c.Entity()]; own != nil && own.joined && (p.need == "" || own.need == p.need) {
			return ai.Success
		}
		asker := all.invitation(c.Entity(), p.need)
		if asker != nil {
			setIfNamed(c, p.into, asker.agent)
		}
		return ai.Result(asker != nil)
	})
}

// Decline refuses an invitation for a need, or for any need with "". The agents at that
// meeting fail at once, as [Refused], and need not wait until their patience runs out.
// With no invitation it fails.
func Decline(need string) ai.Node { return &decline{need} }

type decline struct {
	need string `ai:"the need,main,optional" doc:"Any need, if left empty."`
}

func (*decline) Kind() ai.Kind {
	return ai.Kind{Name: "decline", Summary: "Refuses an invitation to a meeting, and fails if there is none.", NeedsWorld: true}
}

func (n *decline) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		m := moduleOf(c)
		asker := m.meetings.invitation(c.Entity(), n.need)
		if asker == nil {
			return ai.Failure
		}
		m.breakUp(asker.meeting, Refused, nil)
		c.AbandonIfDetached()
		return ai.Success
	})
}
