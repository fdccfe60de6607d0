package tactics

import (
	"cmp"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// RoleOf returns the role that a member holds, or "". Roles that are handed
// out or taken back in one update change at the start of the next.
func RoleOf(w *world.World, e ai.Entity) string {
	if !w.Exists(e) {
		return ""
	}
	return stock[*rolesModule](w).held[e]
}

// rolesModule keeps the roles that nodes have granted, and puts them in force between ticks.
type rolesModule struct {
	rolesState
	held, before map[ai.Entity]string // inForce by member, now and before the last change
	stale        bool
	changes      uint64 // the teams module's, when the grants were last put in force
}

type rolesState struct {
	charges []roleCharge // by team
	inForce []roleGrant
	tickets uint64
}

// roleCharge is the node that hands out one team's roles.
type roleCharge struct {
	team     string
	by       ai.Entity // 0 once the node has stopped
	ticket   uint64    // tells one run of a node from all others
	grants   []roleGrant
	awaited  bool               // another node waited for it in the latest update
	orphaned ai.Transient[bool] // its node has not come back after a load
}

type roleGrant struct {
	member ai.Entity
	role   string
}

func (*rolesModule) Name() string { return "roles" }

func (m *rolesModule) State() any { return &m.rolesState }

func (m *rolesModule) Join(*world.World) {
	m.held, m.before = map[ai.Entity]string{}, map[ai.Entity]string{}
}

func (m *rolesModule) Restored(*world.World) {
	for i := range m.charges {
		m.charges[i].orphaned.Value = true
	}
	m.index()
	m.stale = true
}

func (m *rolesModule) index() {
	clear(m.held)
	for _, g := range m.inForce {
		m.held[g.member] = g.role
	}
}

func (m *rolesModule) Think(w *world.World, _ time.Duration) {
	changes := stock[*teamsModule](w).changes
	for i := range m.charges {
		// The roles outlast their node by an update if another will take over, so that the holders are not disturbed.
		ch := &m.charges[i]
		if !ch.awaited && (ch.orphaned.Value || TeamOf(w, ch.by) != ch.team) {
			*ch, m.stale = roleCharge{team: ch.team, grants: ch.grants[:0]}, m.stale || len(ch.grants) > 0
		}
		ch.awaited = false
	}
	if !m.stale && m.changes == changes {
		return
	}
	m.stale, m.changes, m.inForce = false, changes, m.inForce[:0]
	for _, ch := range m.charges {
		for _, g := range ch.grants {
			if TeamOf(w, g.member) == ch.team {
				m.inForce = append(m.inForce, g)
			}
		}
	}
	m.held, m.before = m.before, m.held
	m.index()
	for _, roles := range [...]map[ai.Entity]string{m.held, m.before} {
		for e := range roles {
			if agent := w.Agent(e); agent != nil && m.held[e] != m.before[e] {
				agent.Wake()
			}
		}
	}
}

func (m *rolesModule) issue() uint64 {
	m.tickets++
	return m.tickets
}

func (m *rolesModule) find(team string) (int, bool) {
	return slices.BinarySearchFunc(m.charges, team, func(ch roleCharge, team string) int { return cmp.Compare(ch.team, team) })
}

// heldBy returns the charge that a node has, or nil.
func (m *rolesModule) heldBy(node *rolesReview) *roleCharge {
	if i, ok := m.find(node.team); ok && m.charges[i].ticket == node.ticket {
		return &m.charges[i]
	}
	return nil
}

// takeCharge puts a node in charge of its team, unless another is at work there. An agent's newer node replaces its older.
func (m *rolesModule) takeCharge(w *world.World, by ai.Entity, node *rolesReview) (inCharge, isNew bool) {
	i, ok := m.find(node.team)
	if !ok {
		m.charges = slices.Insert(m.charges, i, roleCharge{team: node.team})
	}
	ch := &m.charges[i]
	if ch.ticket == node.ticket {
		return true, false
	}
	if ch.by == by && ch.ticket > node.ticket || ch.by != by && TeamOf(w, ch.by) == ch.team && w.Pace(ch.by) > 0 {
		ch.awaited = true
		return false, false
	}
	*ch = roleCharge{team: ch.team, by: by, ticket: node.ticket, grants: ch.grants}
	return true, true
}

func (m *rolesModule) resign(node *rolesReview) {
	if ch := m.heldBy(node); ch != nil {
		ch.by, ch.ticket = 0, 0
	}
}

func (m *rolesModule) grant(node *rolesReview, grants []roleGrant) {
	if ch := m.heldBy(node); ch != nil && !slices.Equal(ch.grants, grants) {
		ch.grants, m.stale = append(ch.grants[:0], grants...), true
	}
}

func (m *rolesModule) Explain(_ *world.World, agent ai.Entity) []ai.Fact {
	if role := m.held[agent]; role != "" {
		return []ai.Fact{{Name: "role", Value: role}}
	}
	return nil
}
