package tactics

import (
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// Post is an agent's part in a formation.
type Post struct {
	Leader ai.Entity // may be the agent itself
	Place  ai.Vec2   // where it should be now
	InFile bool      // it has left its slot, to follow the leader's trail
}

// PostOf returns an agent's part in a formation, for example to draw it. It reports false
// if it has none yet.
func PostOf(w *world.World, e ai.Entity) (Post, bool) {
	f, own := stock[*formationsModule](w).find(e)
	if f == nil || !own.placed {
		return Post{}, false
	}
	return Post{f.leader, own.order.spot, own.inFile}, true
}

// formationsModule keeps who marches with whom, and works out everyone's place before the agents tick.
type formationsModule struct {
	formationsState
	of map[ai.Entity]int // each member's formation
	drill
}

type formationsState struct {
	formations []formation // one with no members is spare
	tickets    uint64
}

// formationKey is what the members of one formation have in common.
type formationKey struct {
	team, squad string
	given       ai.Entity // the leader that they ask for, or 0
}

type formation struct {
	formationKey
	members []marcher // in the order that they joined
	leader  ai.Entity
	age     time.Duration
	inUse   bool // it had members at the last update, or has since

	// From the leader's node, or else the first member's.
	shape        steer.Shape
	offsets      []ai.Vec2
	givenSpacing float64
	patience     time.Duration
	wish         ai.Vec2   // the leader's velocity before it is slowed
	arrived      bool      // the leader's behaviour has succeeded
	result       ai.Status // for all, once it is over

	leaderTrack
	spacing     float64
	pace        float64 // the share of its speed that the leader keeps
	sinceReview time.Duration
	reshaped    bool // the slots must be handed out afresh
}

// marcher is one member of a formation.
type marcher struct {
	entity ai.Entity
	ticket uint64
	silent time.Duration // since its node was last updated

	placed bool
	slot   int
	inFile bool
	order  marchOrder
	lag    float64       // how far it is from where it should be
	late   time.Duration // for which it has held the leader up
}

// marchOrder is where a follower is to go in this update.
type marchOrder struct {
	spot, velocity ai.Vec2
	limited        bool
	limit          float64 // on its speed
}

func (*formationsModule) Name() string { return "formations" }

func (m *formationsModule) State() any { return &m.formationsState }

func (m *formationsModule) Join(*world.World) { m.of = map[ai.Entity]int{} }

func (m *formationsModule) Restored(*world.World) {
	clear(m.of)
	for i := range m.formations {
		for _, member := range m.formations[i].members {
			m.of[member.entity] = i
		}
	}
}

func (m *formationsModule) issue() uint64 {
	m.tickets++
	return m.tickets
}

func (f *formation) member(e ai.Entity) *marcher {
	for i := range f.members {
		if f.members[i].entity == e {
			return &f.members[i]
		}
	}
	return nil
}

// find returns pointers that last until any agent joins or leaves.
func (m *formationsModule) find(e ai.Entity) (*formation, *marcher) {
	if i, ok := m.of[e]; ok {
		return &m.formations[i], m.formations[i].member(e)
	}
	return nil, nil
}

// enlist keeps an agent in a formation with that key, or returns nil if a given leader's is full.
func (m *formationsModule) enlist(w *world.World, e ai.Entity, ticket uint64, key formationKey, size int) (*formation, *marcher) {
	if f, own := m.find(e); f != nil {
		if f.forgetLostLeader(w); f.formationKey == key && (own.ticket == ticket || f.isOpen()) {
			own.ticket, own.silent = ticket, 0
			return f, own
		}
		m.leave(e)
	}
	chosen := -1
	for i := range m.formations {
		f := &m.formations[i]
		if !f.inUse && chosen < 0 {
			chosen = i
		}
		if !f.inUse || f.formationKey != key || !f.isOpen() {
			continue
		}
		if len(f.members) < size {
			chosen = i
			break
		} else if key.given != 0 {
			return nil, nil
		}
	}
	if chosen < 0 {
		chosen, m.formations = len(m.formations), append(m.formations, formation{})
	}
	f := &m.formations[chosen]
	// One that joins late is not waited for, or a leader could be held up for ever.
	f.members = append(f.members, marcher{entity: e, ticket: ticket, late: f.age})
	f.formationKey, f.inUse, f.reshaped, m.of[e] = key, true, true, chosen
	return f, &f.members[len(f.members)-1]
}

func (f *formation) isOpen() bool { return !f.arrived && f.result == ai.None }

func (f *formation) forgetLostLeader(w *world.World) {
	if f.given != 0 {
		if _, placed := w.Position(f.given); !placed {
			f.given = 0
		}
	}
}

func (m *formationsModule) leave(e ai.Entity) {
	f := &m.formations[m.of[e]]
	f.members, f.reshaped = slices.DeleteFunc(f.members, func(member marcher) bool { return member.entity == e }), true
	delete(m.of, e)
}

func (f *formation) setLayout(shape steer.Shape, offsets []ai.Vec2, spacing float64) {
	if !(spacing > 0) {
		spacing = 0
	}
	if offsets = offsets[:min(len(offsets), largestFormation)]; shape != f.shape || !slices.Equal(offsets, f.offsets) {
		f.shape, f.offsets, f.reshaped = shape, append(f.offsets[:0], offsets...), true
	}
	f.givenSpacing = spacing
}

func (m *formationsModule) Think(w *world.World, dt time.Duration) {
	for i := range m.formations {
		f := &m.formations[i]
		if !f.inUse {
			continue
		}
		if m.dropAbsent(w, f, dt); len(f.members) == 0 {
			*f = formation{members: f.members, offsets: f.offsets[:0], leaderTrack: leaderTrack{crumbs: f.crumbs[:0]}}
			continue
		}
		f.appoint(w)
		m.direct(w, f, dt)
	}
}

// leastSilence is how long a member may go without a tick, however impatient the formation is.
const leastSilence = 2 * time.Second

// dropAbsent frees the slots of those whose nodes no longer run, as in a pause. Such a node joins again
// when it next runs. A formation that is paused as a whole is left as it is.
func (m *formationsModule) dropAbsent(w *world.World, f *formation, dt time.Duration) {
	awake := slices.ContainsFunc(f.members, func(member marcher) bool { return w.Pace(member.entity) > 0 })
	for i := len(f.members) - 1; i >= 0; i-- {
		member := &f.members[i]
		if awake {
			member.silent += dt
		}
		if _, placed := w.Position(member.entity); !placed || member.silent > max(f.patience, leastSilence)+dt {
			m.leave(member.entity)
		}
	}
}

// appoint finds a leader: the given one, or else the first to join, and after that the nearest to where the last was.
func (f *formation) appoint(w *world.World) {
	f.forgetLostLeader(w)
	next := f.given
	switch {
	case next != 0:
	case f.member(f.leader) != nil:
		return
	case f.leader == 0:
		next = f.members[0].entity
	default:
		distance := func(e ai.Entity) float64 {
			at, _ := w.Position(e)
			return at.Dist(f.at)
		}
		for _, member := range f.members {
			if next == 0 || distance(member.entity) < distance(next) {
				next = member.entity
			}
		}
	}
	if next != f.leader {
		f.leader, f.wish, f.reshaped = next, ai.Vec2{}, true
		f.handOver(w)
	}
}

func (m *formationsModule) Explain(_ *world.World, agent ai.Entity) []ai.Fact {
	if f, _ := m.find(agent); f != nil && f.leader != 0 {
		return []ai.Fact{{Name: "formation's leader", Value: f.leader}}
	}
	return nil
}
