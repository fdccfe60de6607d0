package tactics

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Relation is how two teams regard each other. It is the same in both directions.
type Relation string

// The relations. Different teams are enemies until that is changed.
const (
	Ally    Relation = "ally"
	Neutral Relation = "neutral"
	Enemy   Relation = "enemy"
)

// RelationOf returns the relation between two teams. A team is its own ally, and "" is
// neutral to all others.
func RelationOf(w *world.World, team, other string) Relation {
	if team == other {
		return Ally
	}
	return stock[*teamsModule](w).between(team, other)
}

// Allied reports whether two entities are on the same team, are on allied teams, or both
// have no team.
func Allied(w *world.World, a, b ai.Entity) bool {
	return RelationOf(w, TeamOf(w, a), TeamOf(w, b)) == Ally
}

// SetRelation changes the relation between two different teams. The relation is included
// in saves. The lists of allies and enemies reflect it by the next update.
func SetRelation(w *world.World, team, other string, to Relation) {
	mustNameTeam(team)
	mustNameTeam(other)
	switch {
	case team == other:
		panic(fmt.Sprintf("tactics: the team %q is always its own ally; give two teams", team))
	case to != Ally && to != Neutral && to != Enemy:
		panic(fmt.Sprintf("tactics: %q is not a relation; use Ally, Neutral or Enemy", to))
	}
	m := stock[*teamsModule](w)
	m.regroup = m.regroup || m.between(team, other) != to
	if m.relations[pairOf(team, other)] = to; to == Enemy {
		delete(m.relations, pairOf(team, other))
	}
}

func pairOf(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

func (m *teamsModule) between(a, b string) Relation {
	switch {
	case a == b:
		return Ally
	case a == "" || b == "":
		return Neutral
	}
	if relation, set := m.relations[pairOf(a, b)]; set {
		return relation
	}
	return Enemy
}

// Relate changes the relation between the agent's team and another team, and succeeds. It
// fails if the agent has no team, or if other is its own team.
func Relate[S ai.StringOrKey](other S, to Relation) ai.Node {
	return &relate{ai.ValueOf[string](other), to}
}

type relate struct {
	other ai.Value[string] `ai:"the other team,main"`
	to    Relation         `ai:"as,required" choices:"ally neutral enemy" doc:"The new relation between the two teams."`
}

func (*relate) Kind() ai.Kind {
	return ai.Kind{Name: "relate", Summary: "Changes the relation between the agent's team and another team.", NeedsWorld: true}
}

func (n *relate) Build(b *ai.Builder) ai.Runner {
	if name, constant := n.other.Constant(); constant && name == "" {
		b.Errorf("the other team", "the other team's name is empty; give one")
	}
	return ai.Do("", func(c *ai.Context) ai.Status {
		own, other := ownTeam(c), n.other.Get(c)
		if own == nil || other == "" || other == own.name {
			return ai.Failure
		}
		SetRelation(world.Of(c), own.name, other, n.to)
		return ai.Success
	}).Build(b)
}
