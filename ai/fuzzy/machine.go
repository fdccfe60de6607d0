package fuzzy

import (
	"iter"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Machine is a fuzzy state machine. It is in several states at once, each to a degree,
// and the degrees add up to 1. Its first state begins with a degree of 1, and transitions
// move degree from state to state over time. Each state's action runs with the state's
// degree as its [ai.Context.Intensity]. The machine never finishes.
func Machine(states ...StateDef) MachineNode {
	return MachineNode{states: states, threshold: ai.Const(0.01)}
}

// MachineNode is what [Machine] returns.
type MachineNode struct {
	states    []StateDef        `ai:"the set of states,main"`
	initial   string            `ai:"initial" doc:"The state that begins with a degree of 1; the first if left out."`
	threshold ai.Value[float64] `ai:"threshold" default:"0.01" min:"0" max:"1" doc:"A state's action runs while its degree is above this."`
}

// Initial names the state that begins with a degree of 1.
func (n MachineNode) Initial(state string) MachineNode {
	n.initial = state
	return n
}

// Threshold sets the degree that a state must exceed for its action to run. The default
// is 0.01.
func (n MachineNode) Threshold(above float64) MachineNode {
	n.threshold = ai.Const(above)
	return n
}

// ThresholdFrom is Threshold with the degree from a key.
func (n MachineNode) ThresholdFrom(above ai.Key[float64]) MachineNode {
	n.threshold = above.Value()
	return n
}

// StateDef is one state of a fuzzy machine.
type StateDef struct {
	name        string       `ai:"name,label,required"`
	do          ai.Node      `ai:"do" doc:"What runs, with the state's degree as its intensity. If it finishes, it starts again in the next tick."`
	transitions []Transition `ai:"transitions" doc:"All of them pass degree along at once."`
}

// State is a state that runs do, which may be nil. If do finishes, it starts again in the next tick.
func State(name string, do ai.Node, transitions ...Transition) StateDef {
	return StateDef{name, do, transitions}
}

// Transition passes degree from its state to another.
type Transition struct {
	to   string                  `ai:"to,required" doc:"The state that gains the degree."`
	rate ai.Factor               `ai:"rate" doc:"How fast it flows; 1 if left out. At a steady rate r, a state keeps e^-r of its degree after each unit of time."`
	per  ai.Value[time.Duration] `ai:"per" min:"0" doc:"The rate's unit of time; 1s if left out."`
	when ai.Perception           `ai:"when" doc:"Nothing flows while this is false."`
}

// To passes degree to a state. At a steady rate r, the source keeps e^-r of its degree
// after each second. A nil rate is 1. No transition is faster than 100 a second.
func To(state string, rate ai.Factor) Transition { return Transition{to: state, rate: rate} }

// Per sets the unit of time for the rate. The default is one second.
func (t Transition) Per(d time.Duration) Transition {
	t.per = ai.Const(d)
	return t
}

// PerFrom is Per with the duration from a key.
func (t Transition) PerFrom(d ai.Key[time.Duration]) Transition {
	t.per = d.Value()
	return t
}

// When lets degree flow only while p is true.
func (t Transition) When(p ai.Perception) Transition {
	if t.when = p; p == nil {
		t.when = ai.Not(nil) // so that Compile reports it
	}
	return t
}

// Degrees yields the name and the degree of each state of a fuzzy machine that an agent
// is in, outer machines first. It leaves out machines that are suspended, or beneath a
// pushed graph.
func Degrees(agent *ai.Instance) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		more := true
		agent.Walk(func(e ai.Element, c *ai.Context) bool {
			if status := e.Status(c); !more || status != ai.Running && status != ai.Paused || e.SetAside(c) {
				return false
			}
			if m, ok := e.Runner().(*machine); ok {
				for _, s := range m.states {
					if degree := *s.degree.Get(c); degree > 0 && more {
						more = yield(s.name, degree)
					}
				}
			}
			return true
		})
	}
}

// Kind implements [ai.Part].
func (MachineNode) Kind() ai.Kind {
	return ai.Kind{Name: "fuzzy_machine", Summary: "A state machine that is in several states at once, each to a degree. Transitions move degree between states."}
}

// Build implements [ai.Node].
func (n MachineNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	m := &machine{threshold: n.threshold}
	index, names := map[string]int{}, make([]string, len(n.states))
	for i := range n.states {
		def := &n.states[i]
		if _, taken := index[def.name]; taken {
			b.Errorf(def, "there are two states named %q; rename one", def.name)
		}
		index[def.name], names[i], m.states = i, def.name, append(m.states, &state{StateDef: def})
	}
	sound := len(index) == len(names) && len(names) > 0
	find := func(at any, name, what string) int {
		i, known := index[name]
		if sound = sound && known; !known && name != "" {
			b.Unknownf(at, name, names, "%s %q, which is not a state", what, name)
		}
		return i
	}
	if n.initial != "" {
		m.initial = find("initial", n.initial, "initial is")
	}
	for _, s := range m.states {
		for i := range s.transitions {
			t := &s.transitions[i]
			if t.to == s.name {
				b.Errorf(&t.to, "%s passes degree to itself, which changes nothing; name another state", s.name)
			}
			to := find(&t.to, t.to, "a transition leads to")
			s.routes = append(s.routes, route{Transition: t, target: to, destination: m.states[to]})
		}
		s.node = b.Child(&stateNode{s})
	}
	if sound {
		m.warnOfUnreachable(b)
	}
	m.update = m.updateState
	return m
}

func (m *machine) warnOfUnreachable(b *ai.Builder) {
	reached := map[int]bool{m.initial: true}
	for queue := []int{m.initial}; len(queue) > 0; queue = queue[1:] {
		for _, r := range m.states[queue[0]].routes {
			if !reached[r.target] {
				reached[r.target], queue = true, append(queue, r.target)
			}
		}
	}
	for i, s := range m.states {
		if !reached[i] {
			b.Warnf(s.StateDef, "no transition leads to the state %q; add one, or remove it", s.name)
		}
	}
}
