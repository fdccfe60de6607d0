package tactics

import (
	"cmp"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// teamsModule keeps each team's members, keys and relations.
type teamsModule struct {
	world  *world.World
	teams  []*team // by name; each stays for good, since the game may hold its board
	byName map[string]*team
	nobody *team // those whose Member names no team

	relations map[[2]string]Relation // those that are not Enemy

	changes  uint64 // grows whenever any roster does change; not saved
	regroup  bool   // the teams' lists are out of date
	updating bool   // agents are ticking, so the rosters stand
	spare    []ai.Entity
}

// roster is who was on a team at the latest sync, the oldest first.
type roster struct {
	members, commanders []ai.Entity
	revision            uint64 // grows with each change
}

type team struct {
	name string
	roster
	board *ai.Board
	teamLists

	former roster // only during a sync
}

// everyone yields the members, and then the commanders.
func (r *roster) everyone(yield func(ai.Entity) bool) {
	for _, list := range [...][]ai.Entity{r.members, r.commanders} {
		for _, e := range list {
			if !yield(e) {
				return
			}
		}
	}
}

func (*teamsModule) Name() string { return "teams" }

func (m *teamsModule) Join(w *world.World) {
	m.world, m.byName, m.relations = w, map[string]*team{}, map[[2]string]Relation{}
	m.nobody = m.named("")
}

// named returns a team, which it makes if need be.
func (m *teamsModule) named(name string) *team {
	t := m.byName[name]
	if t != nil {
		return t
	}
	t = &team{name: name}
	t.board = ai.NewBoard(func(yield func(*ai.Instance) bool) {
		for e := range t.everyone {
			if agent := m.world.Agent(e); agent != nil && !yield(agent) {
				return
			}
		}
	})
	m.makeLists(t)
	i, _ := slices.BinarySearchFunc(m.teams, name, func(t *team, name string) int { return cmp.Compare(t.name, name) })
	m.teams, m.byName[name], m.regroup = slices.Insert(m.teams, i, t), t, true
	return t
}

// BoardOf implements [ai.Teams].
func (m *teamsModule) BoardOf(e ai.Entity) *ai.Board {
	if name := TeamOf(m.world, e); name != "" {
		return m.named(name).board
	}
	return nil
}

func (m *teamsModule) Sense(*world.World, time.Duration) {
	if m.sync(); m.regroup {
		m.fillLists()
	}
	m.updating = true
}

func (m *teamsModule) Plan(*world.World, time.Duration) { m.updating = false }

// commands returns the team of which an entity is the commander and no member, or "".
func (m *teamsModule) commands(e ai.Entity) string {
	if member := world.Get(m.world, e, Member); member != nil && member.Team != "" {
		return ""
	}
	return TeamOf(m.world, e)
}

// isCurrent reports whether the rosters are what the components say.
func (m *teamsModule) isCurrent() bool {
	unlisted := 0
	for range world.Each(m.world, Member) {
		unlisted++
	}
	for e := range world.Each(m.world, Team) {
		if m.commands(e) != "" {
			unlisted++
		}
	}
	for _, t := range m.teams {
		unlisted -= len(t.members) + len(t.commanders)
		if slices.ContainsFunc(t.members, func(e ai.Entity) bool { return !m.isMember(e, t) }) ||
			slices.ContainsFunc(t.commanders, func(e ai.Entity) bool { return m.commands(e) != t.name }) {
			return false
		}
	}
	return unlisted == 0
}

func (m *teamsModule) isMember(e ai.Entity, of *team) bool {
	member := world.Get(m.world, e, Member)
	return member != nil && member.Team == of.name
}

// sync takes up the changes to the components.
func (m *teamsModule) sync() {
	if m.isCurrent() {
		return
	}
	for _, t := range m.teams {
		t.former, t.members, t.commanders = t.roster, t.former.members[:0], t.former.commanders[:0]
	}
	for e, member := range world.Each(m.world, Member) {
		t := m.named(member.Team)
		t.members = append(t.members, e)
	}
	for e := range world.Each(m.world, Team) {
		if name := m.commands(e); name != "" {
			t := m.named(name)
			t.commanders = append(t.commanders, e)
		}
	}
	for _, t := range m.teams {
		if members, commanders := m.settle(t.members, t.former.members), m.settle(t.commanders, t.former.commanders); members || commanders {
			t.revision++
		}
	}
	m.changes, m.regroup = m.changes+1, true
}

// settle sorts a new list, and wakes those who have come or gone, as their team's keys are now others.
func (m *teamsModule) settle(list, former []ai.Entity) (changed bool) {
	w := m.world
	slices.SortFunc(list, func(a, b ai.Entity) int { return cmp.Compare(w.Order(a), w.Order(b)) })
	for len(list)+len(former) > 0 {
		var e ai.Entity
		switch {
		case len(list) > 0 && len(former) > 0 && list[0] == former[0]:
			list, former = list[1:], former[1:]
			continue
		case len(list) == 0 || len(former) > 0 && (!w.Exists(former[0]) || w.Order(former[0]) < w.Order(list[0])):
			e, former = former[0], former[1:]
		default:
			e, list = list[0], list[1:]
		}
		if changed = true; w.Agent(e) != nil {
			w.Agent(e).Wake()
		}
	}
	return changed
}

func (m *teamsModule) Explain(w *world.World, agent ai.Entity) []ai.Fact {
	name := TeamOf(w, agent)
	if name == "" {
		return nil
	}
	facts := []ai.Fact{{Name: "team", Value: name}}
	if t := m.byName[name]; t != nil {
		facts = append(facts, ai.Fact{Name: "team's members", Value: len(t.members)})
	}
	for _, other := range m.teams {
		if relation := m.between(name, other.name); other != m.nobody && other.name != name && relation != Enemy {
			facts = append(facts, ai.Fact{Name: "relation to " + other.name, Value: string(relation)})
		}
	}
	return facts
}
