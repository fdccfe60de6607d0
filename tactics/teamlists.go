package tactics

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Teammates lists the other members of the agent's team, nearest first.
func Teammates() ai.Targets {
	return teamList("teammates", "The other members of the agent's team, nearest first.", func(t *team) *world.Group { return &t.mates })
}

// Allies lists the other members of the agent's team and of its allies, nearest first.
func Allies() ai.Targets {
	return teamList("allies", "The other members of the agent's team and of its allies, nearest first.", func(t *team) *world.Group { return &t.allies })
}

// Enemies lists the members of the teams that are enemies of the agent's, nearest first.
func Enemies() ai.Targets {
	return teamList("enemies", "The members of the teams that are its team's enemies, nearest first.", func(t *team) *world.Group { return &t.enemies })
}

func teamList(name, summary string, of func(*team) *world.Group) ai.Targets {
	return components.Grouped(ai.Kind{Name: name, Summary: summary, NeedsWorld: true}, func(c *ai.Context) *world.Group {
		m := world.Use[*teamsModule](c)
		t := m.byName[TeamOf(m.world, c.Entity())]
		switch t {
		case nil: // its team is new in this update
			return nil
		case m.nobody:
			c.Warn("the agent has no team, so this list is empty; give it a Member with a team's name")
			return nil
		}
		return of(t)
	})
}

// teamLists are the groups that a team's members search.
type teamLists struct {
	mates, allies, enemies world.Group

	// Only while the lists are filled:
	friends  []*team // it and its allies
	peaceful int     // how many members are no enemies
}

func (m *teamsModule) makeLists(t *team) {
	related := func(relation Relation) func(ai.Entity) bool {
		return func(e ai.Entity) bool {
			member := world.Get(m.world, e, Member)
			return member != nil && m.between(t.name, member.Team) == relation
		}
	}
	t.mates.Component, t.mates.Has = Member, func(e ai.Entity) bool { return m.isMember(e, t) }
	t.allies.Component, t.allies.Has = Member, related(Ally)
	t.enemies.Component, t.enemies.Has = Member, related(Enemy)
}

// indexCost is about how many entities a search can pass over in the time that it takes to index one.
const indexCost = 4

// fillLists makes the groups follow the rosters and the relations.
func (m *teamsModule) fillLists() {
	total := 0
	for _, t := range m.teams {
		total += len(t.members)
		t.friends, t.peaceful = append(t.friends[:0], t), len(t.members)+len(m.nobody.members)
	}
	for names, relation := range m.relations { // in any order, which a search does not show
		if a, b := m.byName[names[0]], m.byName[names[1]]; a != nil && b != nil {
			a.peaceful, b.peaceful = a.peaceful+len(b.members), b.peaceful+len(a.members)
			if relation == Ally {
				a.friends, b.friends = append(a.friends, b), append(b.friends, a)
			}
		}
	}
	for _, t := range m.teams {
		allied := 0
		for _, friend := range t.friends {
			allied += len(friend.members)
		}
		t.mates.List(t.members...)
		m.fill(&t.allies, t, Ally, t.friends, allied, total)
		m.fill(&t.enemies, t, Enemy, m.teams, total-t.peaceful, total)
	}
	m.regroup = false
}

// fill gives a group of that size an index of its own, unless it is cheaper
// for each of the team to pass over all who are not in the group.
func (m *teamsModule) fill(g *world.Group, t *team, relation Relation, among []*team, size, total int) {
	if t == m.nobody || (len(t.members)+len(t.commanders))*(total-size) <= indexCost*size {
		g.Unlist()
		return
	}
	m.spare = m.spare[:0]
	for _, other := range among {
		if len(other.members) > 0 && m.between(t.name, other.name) == relation {
			m.spare = append(m.spare, other.members...)
		}
	}
	g.List(m.spare...)
}
