package bt_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

// model is a node of a plain, recursive interpreter, written from the manual.
// It shares no code with the runtime, which compiles trees to jumps.
type model struct {
	kind, name string
	children   []*model
	count      int // times, successes, or a duration in ticks

	running bool
	began   time.Duration
	current int
	results []ai.Status
	readyAt time.Duration
}

var (
	modelLeaves     = []string{"action", "action", "do", "check", "wait"}
	modelComposites = []string{"sequence", "selector", "reactive_sequence", "reactive_selector", "priority", "parallel"}
	modelDecorators = []string{"invert", "always_succeed", "always_fail", "loop", "if", "while", "during", "delay", "timeout", "cooldown", "use", "named"}
)

func randomModel(r *rand.Rand, name string, depth int) *model {
	kinds, children := modelLeaves, 0
	switch roll := r.IntN(6); {
	case depth == 0 || roll == 0:
	case roll < 4:
		kinds, children = modelComposites, 1+r.IntN(3)
	default:
		kinds, children = modelDecorators, 1
	}
	m := &model{kind: kinds[r.IntN(len(kinds))], name: name, count: 1 + r.IntN(3)}
	for i := range children {
		m.children = append(m.children, randomModel(r, fmt.Sprint(name, i), depth-1))
	}
	return m
}

func (m *model) span() time.Duration { return time.Duration(m.count) * tick }

func (m *model) node(kit *testkit.Kit) ai.Node {
	var children []ai.Node
	var rules []bt.Rule
	for _, child := range m.children {
		children = append(children, child.node(kit))
		rules = append(rules, bt.When(kit.Check(child.name+"?"), children[len(children)-1]))
	}
	child, p := append(children, bt.Idle())[0], kit.Check(m.name+"!")
	if m.kind == "use" {
		return bt.Use(ai.MustCompile(m.name, child))
	}
	return map[string]ai.Node{
		"action": kit.Action(m.name), "do": kit.Do(m.name), "check": p, "wait": bt.Wait(m.span()),
		"sequence": bt.Sequence(children...), "selector": bt.Selector(children...),
		"reactive_sequence": bt.ReactiveSequence(children...), "reactive_selector": bt.ReactiveSelector(children...),
		"priority": bt.Priority(rules...), "parallel": bt.Parallel(children...).Successes(min(m.count, len(children))),
		"invert": bt.Invert(child), "always_succeed": bt.AlwaysSucceed(child), "always_fail": bt.AlwaysFail(child),
		"loop": bt.Loop(child).Times(m.count), "if": bt.If(p, child), "while": bt.While(p, child), "during": bt.During(p, child),
		"delay": bt.Delay(m.span(), child), "timeout": bt.Timeout(m.span(), child), "cooldown": bt.Cooldown(m.span(), child),
		"named": ai.Named(m.name, bt.Sequence(child)),
	}[m.kind]
}

type interpreter struct {
	kit   *testkit.Kit
	now   time.Duration
	calls []string
}

func (in *interpreter) note(hook testkit.Hook, leaf, why string) {
	in.calls = append(in.calls, fmt.Sprint(hook, " ", leaf, " ", why))
}

func (in *interpreter) holds(name string) bool {
	in.note(testkit.Call, name, "")
	return in.kit.Holds(name, 1, in.now)
}

func (in *interpreter) update(m *model) ai.Status {
	if !m.running {
		m.running, m.began, m.current, m.results = true, in.now, 0, make([]ai.Status, len(m.children))
		if m.kind == "action" {
			in.note(testkit.Start, m.name, "")
		}
	}
	status := in.decide(m)
	if status != ai.Running {
		in.stop(m, ai.Outcome(status))
	}
	return status
}

func (in *interpreter) stop(m *model, why ai.Outcome) {
	if m.running {
		in.interruptBut(m, nil)
		if m.running = false; m.kind == "action" {
			in.note(testkit.Stop, m.name, why.String())
		}
	}
}

func (in *interpreter) interruptBut(m, spared *model) {
	for _, child := range m.children {
		if child != spared {
			in.stop(child, ai.Interrupted)
		}
	}
}

func (in *interpreter) decide(m *model) ai.Status {
	switch {
	case slices.Contains(modelComposites, m.kind):
		return in.composite(m)
	case slices.Contains(modelDecorators, m.kind):
		return in.decorator(m, m.children[0])
	case m.kind == "check":
		return ai.Result(in.holds(m.name + "!"))
	case m.kind == "wait" && in.now-m.began >= m.span():
		return ai.Success
	case m.kind == "wait":
		return ai.Running
	}
	in.note(map[string]testkit.Hook{"action": testkit.Update, "do": testkit.Call}[m.kind], m.name, "")
	return in.kit.Status(m.name, 1, in.now)
}

func (in *interpreter) composite(m *model) ai.Status {
	goOn := ai.Result(m.kind == "sequence" || m.kind == "reactive_sequence")
	if m.kind != "sequence" && m.kind != "selector" {
		m.current = 0
	}
	for ; m.current < len(m.children); m.current++ {
		switch child := m.children[m.current]; m.kind {
		case "priority":
			if in.holds(child.name + "?") {
				in.interruptBut(m, child)
				return in.update(child)
			}
		case "parallel":
			if !m.results[m.current].Finished() {
				m.results[m.current] = in.update(child)
			}
			if status := m.tally(); status != ai.Running {
				return status
			}
			goOn = ai.Running
		default:
			if status := in.update(child); status != goOn {
				in.interruptBut(m, child)
				return status
			}
		}
	}
	return goOn
}

func (m *model) tally() ai.Status {
	counts, needed := map[ai.Status]int{}, min(m.count, len(m.children))
	for _, result := range m.results {
		counts[result]++
	}
	switch {
	case counts[ai.Success] >= needed:
		return ai.Success
	case len(m.children)-counts[ai.Failure] < needed:
		return ai.Failure
	}
	return ai.Running
}

func (in *interpreter) decorator(m, child *model) ai.Status {
	passed := in.now-m.began >= m.span()
	switch {
	case m.kind == "if" && !child.running && !in.holds(m.name+"!"), m.kind == "while" && !in.holds(m.name+"!"),
		m.kind == "timeout" && passed, m.kind == "cooldown" && in.now < m.readyAt:
		return ai.Failure
	case m.kind == "during" && !in.holds(m.name+"!"), m.kind == "delay" && !passed:
		in.stop(child, ai.Interrupted)
		return ai.Running
	}
	status := in.update(child)
	switch {
	case status == ai.Running:
	case m.kind == "invert":
		return ai.Result(status == ai.Failure)
	case m.kind == "always_succeed", m.kind == "always_fail":
		return ai.Result(m.kind == "always_succeed")
	case m.kind == "cooldown" && status == ai.Success:
		m.readyAt = in.now + m.span()
	case m.kind == "loop":
		if m.current++; m.current < m.count {
			return ai.Running
		}
	}
	return status
}

func TestTreesMatchAPlainInterpreter(t *testing.T) {
	kit := testkit.New(testkit.Config{})
	for seed := range uint64(1500) {
		root := randomModel(rand.New(rand.NewPCG(seed, 0)), fmt.Sprint(seed, "_"), 5)
		reference, agent := interpreter{kit: kit}, newAgent(root.node(kit))
		if seed%3 == 0 {
			agent.Watch(func(ai.Change) {})
		}
		for range 40 {
			reference.now, reference.calls = reference.now+tick, nil
			want, got := reference.update(root), agent.Update(tick)
			var runtime interpreter
			for _, e := range kit.Take() {
				if e.Hook != testkit.Stop {
					e.Note = ""
				}
				runtime.note(e.Hook, e.Leaf, e.Note)
			}
			if got != want || !slices.Equal(runtime.calls, reference.calls) {
				t.Fatalf("seed %d at %v:\n got %v %q\nwant %v %q", seed, reference.now, got, runtime.calls, want, reference.calls)
			}
		}
	}
}
