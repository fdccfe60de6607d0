package tactics

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

type teamsState struct {
	members   world.PerEntity[string]
	teams     []savedTeam
	relations []savedRelation
}

type savedTeam struct {
	name string
	roster
	keys ai.Board
}

type savedRelation struct {
	teams    [2]string
	relation Relation
}

func (m *teamsModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s, ok := reuse.(*teamsState)
	if !ok {
		s = new(teamsState)
	}
	world.Gather(w, Member, &s.members, saved, func(into *string, member *MemberData) { *into = member.Team })
	s.teams = s.teams[:0]
	for _, t := range m.teams {
		if t.revision == 0 && t.board.IsEmpty() {
			continue // it has only been asked for
		}
		s.teams = slices.Grow(s.teams, 1)[:len(s.teams)+1]
		into := &s.teams[len(s.teams)-1]
		into.name = t.name
		into.copyFrom(&t.roster)
		into.keys.CopyFrom(t.board)
	}
	s.relations = s.relations[:0]
	for teams, relation := range m.relations {
		s.relations = append(s.relations, savedRelation{teams, relation})
	}
	slices.SortFunc(s.relations, func(a, b savedRelation) int { return slices.Compare(a.teams[:], b.teams[:]) })
	return s
}

func (r *roster) copyFrom(other *roster) {
	*r = roster{append(r.members[:0], other.members...), append(r.commanders[:0], other.commanders...), other.revision}
}

func (m *teamsModule) Reinstate(w *world.World, state any) {
	s := state.(*teamsState)
	world.Scatter(w, Member, s.members, func(member *MemberData, team string) { member.Team = team })
	for _, t := range m.teams {
		t.copyFrom(&roster{})
		t.board.CopyFrom(&noKeys)
	}
	for i := range s.teams {
		t := m.named(s.teams[i].name)
		t.copyFrom(&s.teams[i].roster)
		t.board.CopyFrom(&s.teams[i].keys)
	}
	clear(m.relations)
	for _, r := range s.relations {
		m.relations[r.teams] = r.relation
	}
	m.changes++
	m.fillLists()
}

// noKeys is never written.
var noKeys ai.Board
