package systems_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// badge says whose it is and which component holds it, so that a leaf given the wrong one shows.
type badge struct{ text string }

var (
	frontBadge, backBadge = donburi.NewComponentType[badge](), donburi.NewComponentType[badge]()

	errMischief = errors.New("mischief")
)

// parade is a crowd on random trees of component leaves, whose answers seldom change.
type parade struct {
	*wt.World
	seed   uint64
	random *rand.Rand
	leaves int
	graphs []*ai.Graph
	agents []*ai.Instance
	calls  []string
}

func (p *parade) roll(c *ai.Context, name string, period int) uint32 {
	serial := c.Agent().Serial()
	sum := crc32.ChecksumIEEE(fmt.Append(nil, name, serial, (int(c.Now()/wt.Step)+int(serial))/period))
	return uint32(rand.NewPCG(p.seed, uint64(sum)).Uint64())
}

// called records a leaf's call, and now and then has it change something.
func (p *parade) called(c *ai.Context, name string, b *badge, mayMeddle bool) {
	intent := ai.Vec2{}
	if entry := components.Entry(c); entry.HasComponent(components.Movement) {
		body := components.Movement.Get(entry)
		intent, body.Intent = body.Intent, wt.V(1, 1)
	}
	p.calls = append(p.calls, fmt.Sprint(c.Agent().Serial(), c.Now(), c.Delta(), name, b, intent))
	switch roll := p.roll(c, name+" mischief", 1); {
	case roll%800 == 0:
		panic(errMischief)
	case roll%800 == 1:
		p.Remove(c.Entity())
	case roll%100 == 2:
		c.Agent().Swap(p.graphs[roll>>12%2])
	case roll%100 == 3:
		c.Defer(func() { p.calls = append(p.calls, "deferred") })
	case roll%100 == 4 && mayMeddle:
		p.meddle(p.agents[int(roll>>12)%len(p.agents)], roll>>8)
	case roll%20 == 5 && mayMeddle:
		p.meddle(c.Agent(), roll>>8)
	}
}

func (p *parade) meddle(agent *ai.Instance, roll uint32) {
	if agent.Detached() {
		return
	}
	entry, component := p.Entry(agent.Entity()), []*donburi.ComponentType[badge]{frontBadge, backBadge}[roll/8%2]
	switch roll % 8 {
	case 0:
		agent.Pause()
	case 1:
		entry.RemoveComponent(component)
	case 2, 3:
		if fresh := (&badge{fmt.Sprint(agent.Serial(), " since ", agent.Now())}); entry.HasComponent(component) {
			component.Set(entry, fresh)
		} else {
			donburi.Add(entry, component, fresh)
		}
	default:
		agent.Unpause()
		agent.Start()
	}
}

func (p *parade) name() string {
	p.leaves++
	return fmt.Sprint("leaf", p.leaves)
}

func (p *parade) condition() ai.Perception {
	name := p.name()
	holds := func(c *ai.Context, b *badge) bool {
		result := p.roll(c, name, 12)%2 == 0
		p.called(c, name, b, false)
		return result
	}
	switch p.random.IntN(14) {
	case 0:
		return ai.And(p.condition(), p.condition())
	case 1:
		return ai.Or(p.condition(), ai.Not(p.condition()))
	case 2:
		return components.Check(name, backBadge, holds)
	case 3:
		return ai.Check(name, func(c *ai.Context) bool { return holds(c, nil) })
	case 4: // a perception that fetches another component on its own
		return ai.ScoreOf(components.Measure(name, backBadge, func(c *ai.Context, b *badge) float64 {
			return map[bool]float64{true: 1}[holds(c, b)]
		})).Above(0.5)
	}
	return components.Check(name, frontBadge, holds)
}

func (p *parade) action() ai.Node {
	name := p.name()
	act := func(c *ai.Context, b *badge) ai.Status {
		roll := p.roll(c, name, 1) % 16
		if p.called(c, name, b, true); roll < 2 {
			return ai.Result(roll == 0)
		}
		return ai.Running
	}
	switch p.random.IntN(12) {
	case 0:
		return bt.Wait(3 * wt.Step)
	case 1:
		return ai.Do(name, func(c *ai.Context) ai.Status { return act(c, nil) })
	case 2:
		return components.Do(name, backBadge, act)
	case 3:
		return components.Action[badge, struct{}]{
			Name: name, Component: frontBadge,
			Update: func(c *ai.Context, b *badge, _ *struct{}) ai.Status { return act(c, b) },
			Stop: func(_ *ai.Context, _ *badge, _ *struct{}, why ai.Outcome) {
				p.calls = append(p.calls, fmt.Sprint(name, why))
			},
		}
	}
	return components.Do(name, frontBadge, act)
}

func (p *parade) tree(depth int) ai.Node {
	if depth == 0 {
		return p.action()
	}
	child := func() ai.Node { return p.tree(p.random.IntN(depth)) }
	switch p.random.IntN(9) {
	case 0:
		return bt.Sequence(p.condition(), child(), child())
	case 1:
		return bt.Selector(p.condition(), child(), child())
	case 2:
		return bt.ReactiveSequence(p.condition(), p.condition(), child(), child())
	case 3:
		return bt.ReactiveSelector(bt.If(p.condition(), child()), child())
	case 4:
		return bt.While(p.condition(), bt.Invert(child()))
	case 5:
		return bt.Priority(bt.When(p.condition(), child()).Retry(2*wt.Step), bt.Otherwise(ai.Named(p.name(), child())))
	case 6:
		return bt.ReactiveSelector(bt.ReactiveSequence(p.condition(), child()), bt.ReactiveSequence(p.condition(), child()), child())
	}
	return bt.Priority(bt.When(p.condition(), child()), bt.When(p.condition(), child()), bt.Otherwise(child()))
}

func march(t *testing.T, seed uint64, watched bool) []string {
	p := &parade{seed: seed, random: rand.New(rand.NewPCG(seed, 0))}
	p.World = wt.New(t, systems.Options{OnFault: func(fault *ai.Fault) {
		if !errors.Is(fault, errMischief) {
			t.Fatalf("seed %d: %v", seed, fault)
		}
		where, _, _ := strings.Cut(fault.Error(), "\n")
		p.calls = append(p.calls, where)
	}})
	p.graphs = []*ai.Graph{ai.MustCompile("first", p.tree(3)), ai.MustCompile("second", p.tree(3))}
	for i := range 12 {
		with := []donburi.IComponentType{frontBadge, backBadge, components.Movement}[:2+i/3%2]
		agent := p.Spawn(p.graphs[i/8], ai.Vec2{}, with...)
		frontBadge.SetValue(p.Entry(agent.Entity()), badge{fmt.Sprint("front of ", i)})
		backBadge.SetValue(p.Entry(agent.Entity()), badge{fmt.Sprint("back of ", i)})
		if p.agents = append(p.agents, agent); watched {
			agent.Watch(func(ai.Change) {})
		}
	}
	for range 60 {
		p.meddle(p.agents[p.random.IntN(len(p.agents))], p.random.Uint32())
		p.Update(wt.Step)
		for _, agent := range p.agents {
			p.calls = append(p.calls, fmt.Sprint(agent.Status(), agent.Now()))
		}
	}
	return p.calls
}

// A watched agent takes none of the short ways through a tick.
func TestComponentLeavesAreCalledAlikeWatchedOrNot(t *testing.T) {
	for seed := range uint64(150) {
		plain, watched := march(t, seed, false), march(t, seed, true)
		if slices.Equal(plain, watched) {
			continue
		}
		i := 0
		for i < min(len(plain), len(watched))-1 && plain[i] == watched[i] {
			i++
		}
		t.Fatalf("seed %d: after %q came %q, but %q when watched", seed, plain[max(0, i-8):i], plain[i], watched[i])
	}
}
