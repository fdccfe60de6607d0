package fsm

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Machine is a state machine, which is in one of its states at a time. It begins in the
// first state, unless Initial names another.
func Machine(states ...StateDef) MachineNode { return MachineNode{states: states} }

// Concurrent is a state machine that can be in several states at once. A state is active
// while it holds a token, called a credit, and each transition passes on one credit. If
// no state is given any credits, the initial state starts with one.
func Concurrent(states ...StateDef) MachineNode { return MachineNode{concurrent: true, states: states} }

// MachineNode is what [Machine] and [Concurrent] return.
type MachineNode struct {
	concurrent bool
	initial    string       `ai:"initial" doc:"The state to begin in; the first if left out."`
	check      string       `ai:"check" default:"after" choices:"before after" doc:"Whether transitions are tried before or after the state's action."`
	maxActive  int          `ai:"max_active" min:"0" doc:"In a concurrent machine, the most states active at once; 0 is any number."`
	states     []StateDef   `ai:"the set of states,main"`
	fromAny    []Transition `ai:"any" doc:"Transitions to put at the top of each state's list."`
}

// Initial names the state to begin in.
func (n MachineNode) Initial(state string) MachineNode {
	n.initial = state
	return n
}

// Any adds transitions at the top of every state's list. A transition is not added to the
// state that is its own To or Push target.
func (n MachineNode) Any(transitions ...Transition) MachineNode {
	n.fromAny = transitions
	return n
}

// CheckBefore makes the machine check transitions before it updates the state's action.
// In a tick in which a transition fires, the action is not updated.
func (n MachineNode) CheckBefore() MachineNode {
	n.check = "before"
	return n
}

// MaxActive caps a [Concurrent] machine's active states, by barring any transition that would exceed it.
func (n MachineNode) MaxActive(states int) MachineNode {
	n.maxActive = states
	return n
}

// Kind implements [ai.Part].
func (n MachineNode) Kind() ai.Kind {
	if n.concurrent {
		return ai.Kind{Name: "concurrent", Summary: "A state machine that can be in several states at once. A state is active while it holds a token, called a credit."}
	}
	return ai.Kind{Name: "machine", Summary: "A state machine: it is in one state at a time, and changes state by transitions."}
}

// Build implements [ai.Node].
func (n MachineNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	if copies := len(n.states) * len(n.fromAny); copies > ai.MaxNodes {
		b.Errorf("any", "%d states times %d transitions in any is more than %d; nest the states in smaller machines", len(n.states), len(n.fromAny), ai.MaxNodes)
		n.fromAny = nil
	}
	plan := n.checked(b)
	// The states come first among the children, so that a Pick is a state's index.
	plan.anyActions = make([]optional, len(n.fromAny))
	for i, s := range plan.states {
		s.node = b.Child(&stateNode{s.name, func(b *ai.Builder) ai.Runner {
			plan.buildState(b, s, &n.states[i])
			return s
		}})
	}
	for i, t := range n.fromAny {
		plan.anyActions[i] = buildBrief(b, t.do)
	}
	if n.concurrent {
		return &concurrent{plan}
	}
	r := &single{plan: plan, current: ai.NewState[ai.Pick](b)}
	if plan.stacks {
		r.stack = ai.NewMemory[[]ai.Pick](b)
	}
	return r
}

// plan is what both sorts of machine compile to.
type plan struct {
	def     MachineNode
	states  []*state
	byName  map[string]*state
	credits []int // that each state starts with; 1 for a plain machine's initial state
	before  bool
	stacks  bool

	anyActions []optional // of def.fromAny, which all states share
}

func (p *plan) buildState(b *ai.Builder, s *state, def *StateDef) {
	b.Passive()
	s.do, s.enter, s.exit = buildOptional(b, def.do), buildBrief(b, def.enter), buildBrief(b, def.exit)
	if p.def.concurrent {
		s.tokens = ai.NewMemory[tokens](b)
	}
	for i := range p.def.fromAny {
		t := &p.def.fromAny[i]
		if target, _ := t.target(); target != s.name {
			s.add(p.buildRoute(b, t, &p.anyActions[i]))
		}
	}
	for i := range def.transitions {
		t := &def.transitions[i]
		r := p.buildRoute(b, t, new(optional))
		*r.action = buildBrief(b, t.do)
		s.add(r)
	}
}
