package tactics

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Announce queues an event for the other agents of the agent's team, its
// commander included, and succeeds. It fails if the agent has no team.
func Announce(event string) AnnounceNode { return AnnounceNode{event: event} }

// AnnounceNode is what [Announce] returns.
type AnnounceNode struct {
	event   string        `ai:"the event,main"`
	payload ai.Value[any] `ai:"payload" doc:"A value or a key."`
}

// Payload gives the event a constant payload.
func (n AnnounceNode) Payload(value any) AnnounceNode {
	n.payload = ai.Const(value)
	return n
}

// PayloadFrom gives the event a key's value as its payload.
func (n AnnounceNode) PayloadFrom(key ai.AnyKey) AnnounceNode {
	n.payload = key.Any().Value()
	return n
}

// Kind implements [ai.Part].
func (AnnounceNode) Kind() ai.Kind {
	return ai.Kind{Name: "announce", Summary: "Queues an event for the rest of the agent's team.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n AnnounceNode) Build(b *ai.Builder) ai.Runner {
	return ai.Do("", func(c *ai.Context) ai.Status {
		t := ownTeam(c)
		if t == nil {
			return ai.Failure
		}
		event := ai.Event{Name: n.event}.WithPayload(c, n.payload)
		for e := range t.everyone {
			if e != c.Entity() {
				c.Send(event, e)
			}
		}
		return ai.Success
	}).Build(b)
}

// JoinTeam moves the agent to a team, or to none for "", and succeeds. It fails if the agent has no [Member].
func JoinTeam[S ai.StringOrKey](name S) ai.Node { return &joinTeam{ai.ValueOf[string](name)} }

type joinTeam struct {
	name ai.Value[string] `ai:"the team,main"`
}

func (*joinTeam) Kind() ai.Kind {
	return ai.Kind{Name: "join_team", Summary: "Moves the agent to another team.", NeedsWorld: true}
}

func (n *joinTeam) Build(b *ai.Builder) ai.Runner {
	membership := world.Data(Member)
	return ai.Do("", func(c *ai.Context) ai.Status {
		member := membership.Need(c)
		if member == nil {
			return ai.Failure
		}
		if member.Team = n.name.Get(c); member.Team != "" {
			ownTeam(c) // so that its lists exist at once
		}
		return ai.Success
	}).Build(b)
}
