package fsm

import (
	"github.com/ebimiso/ebimiso/ai"
)

// StateDef is one state of a machine.
type StateDef struct {
	name        string       `ai:"name,label,required"`
	do          ai.Node      `ai:"do" doc:"What runs in the state. Once finished, it keeps its result."`
	enter       ai.Node      `ai:"enter" doc:"A one-tick action, run on every entry."`
	exit        ai.Node      `ai:"exit" doc:"A one-tick action, run whenever the state is left."`
	credits     int          `ai:"credits" min:"0" max:"1000000" doc:"In a concurrent machine, the credits that it starts with."`
	transitions []Transition `ai:"transitions" doc:"Tried in order."`
}

// State is a state that runs do, and tries its transitions in order. Once do
// has finished, the state keeps its result. With a nil do it stays running.
func State(name string, do ai.Node, transitions ...Transition) StateDef {
	return StateDef{name: name, do: do, transitions: transitions}
}

// Enter sets a one-tick action that runs whenever the state is entered, including as the
// initial state.
func (s StateDef) Enter(action ai.Node) StateDef {
	s.enter = action
	return s
}

// Exit sets a one-tick action that runs whenever the state is left, by a transition or
// because the machine itself stops.
func (s StateDef) Exit(action ai.Node) StateDef {
	s.exit = action
	return s
}

// Credits says how many credits the state starts with, in a [Concurrent] machine.
func (s StateDef) Credits(count int) StateDef {
	s.credits = count
	return s
}

// state is a compiled state. It is a node, so that the runtime starts and
// stops it and it hosts its transitions' perceptions; but the machine updates
// its action directly.
type state struct {
	name        string
	index       int
	node        ai.Child
	do          optional
	enter, exit optional
	polled      routes
	evented     routes
	all         []*route // in the order that Fire searches
	tokens      ai.State[tokens]
}

// optional is a child that may have been left out.
type optional struct {
	ai.Child
	present bool
}

func buildOptional(b *ai.Builder, n ai.Node) optional {
	if n == nil {
		return optional{}
	}
	return optional{b.Child(n), true}
}

// buildBrief builds a one-tick action.
func buildBrief(b *ai.Builder, n ai.Node) optional {
	if _, ok := n.(ai.Perception); ok {
		n = &perceptionHost{n}
	}
	return buildOptional(b, n)
}

// perceptionHost starts and stops a perception that stands for a one-tick
// action. The state cannot host it: what it hosts has stopped before its exit runs.
type perceptionHost struct{ perception ai.Node }

func (*perceptionHost) Kind() ai.Kind {
	return ai.Kind{Name: "ask", Summary: "Asks a perception once."}
}

func (h *perceptionHost) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return ai.RunnerFunc(b.Child(h.perception).Update)
}

// once runs a one-tick action.
func (o optional) once(c *ai.Context) {
	if o.present && o.Update(c) == ai.Running {
		o.Interrupt(c)
	}
}

func (s *state) Start(c *ai.Context)              { s.enter.once(c) }
func (s *state) Stop(c *ai.Context, _ ai.Outcome) { s.exit.once(c) }
func (*state) Update(*ai.Context) ai.Status       { return ai.Running }

// proceed updates the state's action and tries its polled transitions.
func (s *state) proceed(c *ai.Context, m mover, checkBefore bool) ai.Status {
	if !checkBefore {
		s.work(c)
	}
	if r := s.polled.search(c, m, s, ""); r != nil {
		if status := m.take(c, s, r, false); !r.stay {
			return status
		}
	}
	if checkBefore {
		s.work(c)
	}
	return ai.Running
}

func (s *state) work(c *ai.Context) {
	if s.do.present && !s.do.Status(c).Finished() {
		s.do.Update(c)
	}
}

// statuses returns those of a state's action at which it has come to p. Any but a result counts as running.
func (p Progress) statuses() (come [ai.Paused + 1]bool) {
	for status := range ai.Paused + 1 {
		come[status] = p == "" || p == Running && !status.Finished() || status.Finished() && (p == Finished || p == Progress(status.String()))
	}
	return come
}

func (s *state) progress(c *ai.Context) ai.Status {
	if s.do.present {
		return s.do.Status(c)
	}
	return ai.Running
}

// stateNode is how a state stands in the graph.
type stateNode struct {
	name  string
	build func(*ai.Builder) ai.Runner
}

func (n *stateNode) Kind() ai.Kind {
	return ai.Kind{Name: "state", Label: n.name, Summary: "One state of a machine."}
}

func (n *stateNode) Build(b *ai.Builder) ai.Runner { return n.build(b) }
