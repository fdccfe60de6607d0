package tactics

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Member puts an entity on a team. It need not be an agent.
var Member = donburi.NewComponentType[MemberData]().SetName("Member")

// MemberData says which team an entity is on.
type MemberData struct {
	Team string // the team's name; "" is none
}

// TeamOf returns the name of an entity's team, or "" if it has none or is gone.
func TeamOf(w *world.World, e ai.Entity) string {
	if member := world.Get(w, e, Member); member != nil {
		return member.Team
	}
	return ""
}

// Allied reports whether two entities are on one team, on teams that are allies, or both on none.
func Allied(w *world.World, a, b ai.Entity) bool { return TeamOf(w, a) == TeamOf(w, b) }
