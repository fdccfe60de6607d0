package tactics

import (
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// mostHolders bounds a role's count, since a review's work grows with its square.
const mostHolders = 64

// Role is one of the roles that [Roles] hands out.
type Role struct {
	Name  string        `ai:"name,label,required"`
	Count ai.Value[int] `ai:"count" min:"0" max:"64" doc:"How many members hold the role. If left out, all who have no other role."`
	Score ai.Factor     `ai:"score" doc:"How well the member suits the role; 0 rules the member out. If left out, all suit it equally."`
}

// Roles assigns roles to the agents in its own agent's team, for as long as it runs. It
// fills the earlier roles first, and maximises the sum of the holders' scores. Each
// member is put in the member key while its scores are read. If no role has a score,
// member may be the zero Key.
//
// Only one Roles node is in charge of a team at a time. Any others wait, and take over
// when that node stops or is paused.
func Roles(member ai.Key[ai.Entity], roles ...Role) RolesNode {
	return RolesNode{roles: roles, into: member}
}

// RolesNode is what [Roles] returns.
type RolesNode struct {
	roles   []Role                  `ai:"roles,main"`
	into    ai.Key[ai.Entity]       `ai:"into" doc:"The key that holds each member while its scores are read."`
	every   ai.Value[time.Duration] `ai:"every" min:"0" doc:"How often it reviews the roles; 1s if left out. It also reviews them when the members change."`
	inertia ai.Value[float64]       `ai:"inertia" min:"1" doc:"Multiplies a holder's score for its role; 1.3 if left out."`
}

// Every says how often the roles are reviewed. They are also reviewed when the members
// change. The default is a second.
func (n RolesNode) Every(d time.Duration) RolesNode {
	n.every = ai.Const(d)
	return n
}

// Inertia multiplies a holder's score for its role. The default is 1.3.
func (n RolesNode) Inertia(factor float64) RolesNode {
	n.inertia = ai.Const(factor)
	return n
}

// Kind implements [ai.Part].
func (RolesNode) Kind() ai.Kind {
	return ai.Kind{Name: "roles", Summary: "Hands out roles to the team's members that suit them best, while it runs.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n RolesNode) Build(b *ai.Builder) ai.Runner {
	r := &rolesRunner{n, make([]ai.Gauge, len(n.roles)), ai.NewState[rolesReview](b)}
	for i := range n.roles {
		role := &n.roles[i]
		if slices.ContainsFunc(n.roles[:i], func(other Role) bool { return other.Name == role.Name }) {
			b.Errorf(role, "the role %q is given twice; remove one", role.Name)
		}
		if role.Score == nil {
			continue
		}
		if r.gauges[i] = b.Gauge(role.Score); n.into.Name() == "" {
			b.Errorf(nil, "the roles have scores, but no key for the member that they are read for; give one with into")
		}
	}
	return r
}

type rolesReview struct {
	_        ai.Versioned
	ticket   uint64
	team     string
	revision uint64 // of the team's roster at the last review
	last     ai.Timer
}

type rolesRunner struct {
	RolesNode
	gauges []ai.Gauge
	review ai.State[rolesReview]
}

func (r *rolesRunner) Start(c *ai.Context) {
	r.review.Get(c).ticket = world.Use[*rolesModule](c).issue()
}

func (r *rolesRunner) Stop(c *ai.Context, _ ai.Outcome) {
	world.Use[*rolesModule](c).resign(r.review.Get(c))
}

func (r *rolesRunner) Restore(c *ai.Context) (*ai.Graph, bool) {
	if ch := world.Use[*rolesModule](c).heldBy(r.review.Get(c)); ch != nil {
		ch.orphaned.Value = false
	}
	return nil, true
}

func (r *rolesRunner) Update(c *ai.Context) ai.Status {
	t := ownTeam(c)
	if t == nil {
		return ai.Failure
	}
	m, s := world.Use[*rolesModule](c), r.review.Get(c)
	if s.team != t.name {
		m.resign(s)
		s.team = t.name
	}
	inCharge, isNew := m.takeCharge(world.Of(c), c.Entity(), s)
	if inCharge && (isNew || s.revision != t.revision || s.last.Passed(c, valueOr(c, r.every, time.Second))) {
		s.revision = t.revision
		s.last.Start(c)
		r.handOut(c, m, t)
	}
	return ai.Running
}

// rolesTable is the storage of one review.
type rolesTable struct {
	members []ai.Entity
	scores  []float64 // for each role, of each member
	places  []int     // the role of each place that is to be filled
	roleOf  []int     // of each member, or -1
	grants  []roleGrant
	matcher steer.Matcher
}

func (t *rolesTable) score(role, member int) float64 { return t.scores[role*len(t.members)+member] }

func (r *rolesRunner) handOut(c *ai.Context, m *rolesModule, of *team) {
	t := ai.Scratch[rolesTable](c)
	r.readScores(c, m, of, t)
	t.places, t.roleOf = t.places[:0], t.roleOf[:0]
	for i, role := range r.roles {
		for range min(role.Count.Get(c), len(t.members), mostHolders) {
			t.places = append(t.places, i)
		}
	}
	for member := range t.members {
		t.roleOf = append(t.roleOf, r.bestUncounted(t, member))
	}
	for place, member := range t.matcher.Cheapest(len(t.places), len(t.members), func(place, member int) float64 {
		if score := t.score(t.places[place], member); score > 0 {
			return -score
		}
		return math.Inf(1)
	}) {
		if member >= 0 {
			t.roleOf[member] = t.places[place]
		}
	}
	t.grants = t.grants[:0]
	for member, role := range t.roleOf {
		if role >= 0 {
			t.grants = append(t.grants, roleGrant{t.members[member], r.roles[role].Name})
		}
	}
	m.grant(r.review.Get(c), t.grants)
}

const (
	highestScore = 1e9      // keeps sums of scores finite
	leastInertia = 1 + 1e-6 // settles a tie for the holder
)

func (r *rolesRunner) readScores(c *ai.Context, m *rolesModule, of *team, t *rolesTable) {
	w, inertia := world.Of(c), max(leastInertia, valueOr(c, r.inertia, 1.3))
	t.members = slices.DeleteFunc(append(t.members[:0], of.members...), func(e ai.Entity) bool { return w.Agent(e) == nil })
	count := len(t.members)
	t.scores = slices.Grow(t.scores[:0], len(r.roles)*count)[:len(r.roles)*count]
	for member, e := range t.members {
		if r.into.Name() != "" {
			r.into.Set(c, e)
		}
		held := m.held[e]
		for i, role := range r.roles {
			score := 1.0
			if role.Score != nil {
				score = min(r.gauges[i].Read(c), highestScore)
			}
			if held == role.Name {
				score *= inertia
			}
			t.scores[i*count+member] = score
		}
	}
}

// bestUncounted returns the role with no count that suits a member best, or -1.
func (r *rolesRunner) bestUncounted(t *rolesTable, member int) int {
	best, most := -1, 0.0
	for i, role := range r.roles {
		if score := t.score(i, member); !role.Count.IsSet() && score > most {
			best, most = i, score
		}
	}
	return best
}

func (r *rolesRunner) Explain(c *ai.Context) []ai.Fact {
	ch := world.Use[*rolesModule](c).heldBy(r.review.Get(c))
	if ch == nil {
		return []ai.Fact{{Name: "in charge", Value: false}}
	}
	var facts []ai.Fact
	for _, role := range r.roles {
		holders := []ai.Entity{}
		for _, g := range ch.grants {
			if g.role == role.Name {
				holders = append(holders, g.member)
			}
		}
		facts = append(facts, ai.Fact{Name: role.Name, Value: holders})
	}
	return facts
}

// HasRole is true while the agent holds a role that [Roles] has handed out.
func HasRole[S ai.StringOrKey](name S) ai.Perception { return &hasRole{ai.ValueOf[string](name)} }

type hasRole struct {
	name ai.Value[string] `ai:"the role,main"`
}

func (*hasRole) IsPerception() {}

func (*hasRole) Kind() ai.Kind {
	return ai.Kind{Name: "has_role", Summary: "True while the agent holds the role.", NeedsWorld: true}
}

func (p *hasRole) Build(b *ai.Builder) ai.Runner {
	b.Passive() // roles change only between ticks, and that wakes their holders
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		return ai.Result(world.Use[*rolesModule](c).held[c.Entity()] == p.name.Get(c))
	})
}
