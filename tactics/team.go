package tactics

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Member puts an entity on a team. It need not be an agent.
var Member = donburi.NewComponentType[MemberData]().SetName("Member")

// MemberData says which team an entity is on. The game may change it at any
// time; the team's lists follow in the next update. It is saved.
type MemberData struct {
	Team string // the team's name; "" is none
}

// Team makes an agent a team's commander, whose behaviour is the team's own. The
// commander shares the team's keys and gets its events. It does not appear in lists such
// as [Teammates], and needs no position.
var Team = donburi.NewComponentType[TeamData]().SetName("Team")

// TeamData says which team a commander leads.
type TeamData struct {
	Name string
}

// TeamOf returns the name of a member's or a commander's team, or "" if it has none or is gone.
func TeamOf(w *world.World, e ai.Entity) string {
	if member := world.Get(w, e, Member); member != nil && member.Team != "" {
		return member.Team
	}
	if commander := world.Get(w, e, Team); commander != nil {
		return commander.Name
	}
	return ""
}

// MembersOf returns a new list of a team's members, the oldest first.
func MembersOf(w *world.World, team string) []ai.Entity {
	return slices.Clone(currentTeam(w, team).members)
}

// KeysOf returns a team's keys, as in alarm.Set(tactics.KeysOf(w, "guards"), true). You
// may keep the result, and it stays valid after a load. The team does not need to have
// members yet.
func KeysOf(w *world.World, team string) ai.Blackboard { return currentTeam(w, team).board }

// SendToTeam queues an event for a team's agents, its commander included. It returns
// [ai.ErrQueueFull] if any could not take it. An isolated leaf must call it through
// [ai.Context.Defer].
func SendToTeam(w *world.World, team string, event ai.Event) (err error) {
	for e := range currentTeam(w, team).everyone {
		if agent := w.Agent(e); agent != nil && agent.Send(event) != nil {
			err = ai.ErrQueueFull
		}
	}
	return err
}

// currentTeam is for the game, which may have changed the members since the last update.
func currentTeam(w *world.World, name string) *team {
	mustNameTeam(name)
	m := stock[*teamsModule](w)
	if !m.updating {
		m.sync()
	}
	return m.named(name)
}

func mustNameTeam(name string) {
	if name == "" {
		panic("tactics: a team's name is empty; give one, or check what TeamOf returned")
	}
}

// ownTeam returns the team of a node's agent, or nil after a warning.
func ownTeam(c *ai.Context) *team {
	if name := TeamOf(world.Of(c), c.Entity()); name != "" {
		return world.Use[*teamsModule](c).named(name)
	}
	c.Warn("the agent has no team, so this node fails; give it a Member or a Team with a name")
	return nil
}
