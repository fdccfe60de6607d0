package tactics

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Formation moves in a shape with the teammates that are also running a Formation node.
// One of them leads and runs [FormationNode.Do], unless there is a
// [FormationNode.Leader].
//
// Each member's node ends with the leader's result. If the leader fails, all fail at
// once. If it succeeds, all succeed once they are in place. A follower's node also fails
// if it has had no path to its place for too long.
func Formation(shape steer.Shape) FormationNode { return FormationNode{shape: shape} }

// FormationNode is what [Formation] returns.
type FormationNode struct {
	shape    steer.Shape             `ai:"the shape,main" choices:"line column wedge ring"`
	offsets  ai.Value[[]ai.Vec2]     `ai:"offsets" doc:"The first places, each as [ahead, to the right] of the leader. Any further followers take the shape behind them."`
	spacing  ai.Value[float64]       `ai:"spacing" min:"0" unit:"units" doc:"The distance between neighbours. If left out, it depends on the size and speed of the bodies."`
	leader   ai.Key[ai.Entity]       `ai:"leader" doc:"The entity that leads, for as long as it exists. It need not run this node."`
	do       ai.Node                 `ai:"do" doc:"What the member that leads does, such as a patrol."`
	squad    ai.Value[string]        `ai:"squad" doc:"A name that keeps this formation separate from the team's others."`
	size     ai.Value[int]           `ai:"size" min:"1" max:"128" doc:"The most members of one formation; 32 if left out. The rest form another."`
	patience ai.Value[time.Duration] `ai:"patience" min:"0" doc:"How long the leader waits for a straggler; 5s if left out."`
}

const usualFormation, largestFormation = 32, 128

// Offsets sets the places of the first followers: X is ahead of the leader, and Y is to
// its right. Any further followers form the shape behind them.
func (n FormationNode) Offsets(offsets ...ai.Vec2) FormationNode {
	n.offsets = ai.Const(offsets)
	return n
}

// OffsetsFrom is Offsets from a key.
func (n FormationNode) OffsetsFrom(offsets ai.Key[[]ai.Vec2]) FormationNode {
	n.offsets = offsets.Value()
	return n
}

// Spacing is the distance between neighbours. The default depends on the size and speed
// of the bodies.
func (n FormationNode) Spacing(distance float64) FormationNode {
	n.spacing = ai.Const(distance)
	return n
}

// Leader says who leads, such as the player. When that entity is gone, a member takes
// over.
func (n FormationNode) Leader(who ai.Key[ai.Entity]) FormationNode {
	n.leader = who
	return n
}

// Do sets the behaviour that the leading member runs.
func (n FormationNode) Do(lead ai.Node) FormationNode {
	n.do = lead
	return n
}

// Squad names the formation, to keep it separate from the team's other formations.
func (n FormationNode) Squad(name string) FormationNode {
	n.squad = ai.Const(name)
	return n
}

// SquadFrom is Squad from a key.
func (n FormationNode) SquadFrom(name ai.Key[string]) FormationNode {
	n.squad = name.Value()
	return n
}

// Size sets the largest number of members in one formation, up to 128. The default is 32.
// Extra members form another formation, or fail if the node has a [FormationNode.Leader].
func (n FormationNode) Size(members int) FormationNode {
	n.size = ai.Const(members)
	return n
}

// Patience is how long the leader waits for a straggler. The default is five seconds.
func (n FormationNode) Patience(d time.Duration) FormationNode {
	n.patience = ai.Const(d)
	return n
}

// Kind implements [ai.Part].
func (FormationNode) Kind() ai.Kind {
	return ai.Kind{Name: "formation", Summary: "Moves in a shape with the teammates that do the same, behind a leader.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FormationNode) Build(b *ai.Builder) ai.Runner {
	r := &formationRunner{FormationNode: n, Walks: components.NewWalks(b), state: ai.NewState[marching](b)}
	if n.do != nil {
		r.lead = b.Child(n.do)
	}
	return r
}

// marching is what one member's node remembers.
type marching struct {
	_      ai.Versioned
	ticket uint64        // tells this run of the node from the agent's others
	cutOff time.Duration // for how long it has had no way to its place
}

type formationRunner struct {
	FormationNode
	components.Walks
	lead  ai.Child
	state ai.State[marching]
}

func (r *formationRunner) Start(c *ai.Context) {
	r.Walks.Start(c)
	r.state.Get(c).ticket = world.Use[*formationsModule](c).issue()
}

func (r *formationRunner) Stop(c *ai.Context, why ai.Outcome) {
	r.Walks.Stop(c, why)
	if _, own := world.Use[*formationsModule](c).find(c.Entity()); own != nil && own.ticket == r.state.Get(c).ticket {
		world.Use[*formationsModule](c).leave(c.Entity())
	}
}

func (r *formationRunner) Update(c *ai.Context) ai.Status {
	w, canMove := components.WalkerOf(c)
	if !canMove {
		c.Warn("the agent has no Movement or no position, so this node fails")
		return ai.Failure
	}
	f, own := r.enlist(c)
	switch {
	case f == nil:
		c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: "the formation is full"})
		return ai.Failure
	case r.Crosses(&w):
		if f.leader != c.Entity() || r.do == nil || r.lead.Status(c) != ai.Running {
			return ai.Running
		}
	case f.result != ai.None:
		return f.result
	}
	if f.leader == c.Entity() {
		return r.goAhead(c, f)
	}
	if r.do != nil {
		r.lead.Interrupt(c)
	}
	return r.keepPlace(c, &w, f, own)
}

// enlist returns the agent's place in a formation, which it joins if need be. It returns nil if there is no room.
func (r *formationRunner) enlist(c *ai.Context) (*formation, *marcher) {
	m, w := world.Use[*formationsModule](c), world.Of(c)
	key := formationKey{team: TeamOf(w, c.Entity()), squad: r.squad.Get(c)}
	if r.leader.Name() != "" {
		key.given = r.leader.Get(c)
	} else if t := stock[*teamsModule](w).byName[key.team]; r.do == nil && t != nil && len(t.commanders) > 0 {
		key.given = t.commanders[0]
	}
	if _, placed := w.Position(key.given); !placed {
		key.given = 0
	}
	f, own := m.enlist(w, c.Entity(), r.state.Get(c).ticket, key, min(max(valueOr(c, r.size, usualFormation), 1), largestFormation))
	if f != nil && (f.leader == c.Entity() || own == &f.members[0] && f.member(f.leader) == nil) {
		f.setLayout(r.shape, r.offsets.Get(c), r.spacing.Get(c))
		f.patience = max(0, valueOr(c, r.patience, 5*time.Second))
	}
	return f, own
}

// goAhead runs the leader's behaviour, at the pace that its followers can keep.
func (r *formationRunner) goAhead(c *ai.Context, f *formation) ai.Status {
	r.CurrentWalk(c).Cancel(c)
	r.CurrentWalk(c).Reset()
	if f.wish = (ai.Vec2{}); r.do == nil || f.arrived {
		return ai.Running
	}
	status := r.lead.Update(c)
	if f, _ = world.Use[*formationsModule](c).find(c.Entity()); f == nil { // the child may have run any code
		return status
	}
	if status == ai.Failure {
		f.result = status
		return status
	}
	f.arrived = status == ai.Success
	if body := world.Own(c, components.Movement); body != nil && !body.Crossing {
		f.wish, body.Intent = body.Intent, body.Intent.Scale(f.pace)
	}
	return ai.Running
}

func (r *formationRunner) keepPlace(c *ai.Context, w *components.Walker, f *formation, own *marcher) ai.Status {
	s := r.state.Get(c)
	if !own.placed {
		return ai.Running // it has only just joined
	}
	order, patience, looks := own.order, f.patience, f.isResting() && own.lag < f.spacing*inPlace
	if looks {
		world.Own(c, components.Movement).Look = f.forward
	}
	if w.KeepAt(r.CurrentWalk(c), order.spot, order.velocity) == ai.Failure {
		s.cutOff += c.Delta()
		if s.cutOff >= patience {
			return ai.Failure
		}
		return ai.Running
	}
	s.cutOff = 0
	if body := world.Own(c, components.Movement); body != nil && order.limited && !body.Crossing && body.Intent.Len() > order.limit {
		body.Intent = body.Intent.Unit().Scale(order.limit)
	}
	return ai.Running
}

func (r *formationRunner) Explain(c *ai.Context) []ai.Fact {
	f, own := world.Use[*formationsModule](c).find(c.Entity())
	switch {
	case f == nil:
		return nil
	case f.leader == c.Entity():
		return []ai.Fact{{Name: "followers", Value: len(f.members) - 1}, {Name: "pace", Value: ai.Level(f.pace)}}
	}
	return []ai.Fact{
		{Name: "place", Value: own.order.spot}, {Name: "in single file", Value: own.inFile},
		{Name: "lags by", Value: own.lag}, {Name: "waited for", Value: own.late < f.patience},
	}
}
