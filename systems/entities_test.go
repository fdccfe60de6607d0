package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
)

func TestDespawnInMidActionGivesOneStopWithTheDataReadable(t *testing.T) {
	direct := func(w *traced, _ *ai.Context, e ai.Entity) { w.Remove(e) }
	deferred := func(_ *traced, c *ai.Context, e ai.Entity) { c.Despawn(e) }
	for name, test := range map[string]struct {
		by      uint64 // a serial; the victim is 2
		despawn func(*traced, *ai.Context, ai.Entity)
		ticks   int
	}{
		"by itself": {2, direct, 2}, "by itself, deferred": {2, deferred, 2},
		"by an earlier agent": {1, direct, 1}, "by an earlier agent, deferred": {1, deferred, 1},
		"by a later agent": {3, direct, 2}, "by a later agent, deferred": {3, deferred, 2},
		"by another system": {0, direct, 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTraced(t)
			var victim ai.Entity
			g := ai.MustCompile("earn", components.Action[int, struct{}]{
				Component: purse,
				Update: func(c *ai.Context, coins *int, _ *struct{}) ai.Status {
					if *coins++; *coins == 2 && c.Agent().Serial() == test.by {
						test.despawn(w, c, victim)
					}
					return ai.Running
				},
				Stop: func(_ *ai.Context, coins *int, _ *struct{}, why ai.Outcome) {
					w.Add("%v %v", why, *coins == test.ticks)
				},
			})
			first := w.Spawn(g, nowhere, purse).Entity()
			victim = w.Spawn(g, nowhere, purse).Entity()
			last := w.Spawn(g, nowhere, purse).Entity()
			if w.Run(1); test.by == 0 {
				w.Remove(victim)
			}
			w.Run(4)
			w.Expect(t, "interrupted true")
			wt.Equal(t, "the victim's existence", w.Exists(victim), false)
			wt.Equal(t, "the others' ticks", [2]int{*purse.Get(w.Entry(first)), *purse.Get(w.Entry(last))}, [2]int{5, 5})
		})
	}
}

func TestLeafMayGoOnAfterRemovingItsOwnEntity(t *testing.T) {
	w := newTraced(t)
	key := ai.NewKey[int]("key")
	agent := w.running("A")[0]
	agent.Push(ai.MustCompile("last", bt.Sequence(bt.Succeed(), ai.Instant("Last", func(c *ai.Context) {
		key.Set(c, 7)
		w.Remove(c.Entity())
		w.Add("%d", key.Get(c))
	}), w.Action("Never"))))
	w.Run(2)
	w.Expect(t, "pause A, stop A, 7")
}

func TestRemovingOnlyTheBehaviour(t *testing.T) {
	for _, by := range []string{"the game", "itself", "an earlier agent"} {
		t.Run(by, func(t *testing.T) {
			w := newTraced(t)
			var sitter ai.Entity
			now := false
			strip := func(who string) func(*ai.Context) {
				return func(*ai.Context) {
					if now && by == who && w.Entry(sitter).HasComponent(components.Behaviour) {
						w.Entry(sitter).RemoveComponent(components.Behaviour)
					}
				}
			}
			rock := w.graph("Rock", strip("itself"), func(c *ai.Context) { components.Movement.Get(components.Entry(c)).Intent.X = 1 })
			smartobjects.Object.Get(w.Entry(w.Thing(nowhere, smartobjects.Object))).Smart = smartobjects.Offers{
				{Need: "rest", Amount: 1, Interaction: smartobjects.Interaction{Behaviour: rock}},
			}
			w.Spawn(ai.MustCompile("thief", ai.Instant("Strip", strip("an earlier agent"))), nowhere)
			sitter = w.Once(smartobjects.RequestAction{Need: "rest"}, nowhere, components.Movement).Entity()
			w.Run(1)
			w.Expect(t, "start Rock, Rock")
			now = true
			strip("the game")(nil)
			w.Run(3)
			w.Expect(t, map[bool]string{true: "Rock, "}[by == "itself"]+"stop Rock")
			wt.Equal(t, "the number of claims", len(w.Claims()), 0)
			wt.Equal(t, "the intent", components.Movement.Get(w.Entry(sitter)).Intent, nowhere)
		})
	}
}

func TestEveryAgentTicksOnceWhileActionsReshapeTheWorld(t *testing.T) {
	w, random := newTraced(t), rand.New(rand.NewPCG(7, 8))
	var living, ticked, killed []ai.Entity
	var g *ai.Graph
	g = ai.MustCompile("meddle", ai.Do("Meddle", func(c *ai.Context) ai.Status {
		wt.Equal(t, "the entry's entity", components.Entry(c).Entity(), donburi.Entity(c.Entity()))
		ticked = append(ticked, c.Entity())
		other := living[random.IntN(len(living))]
		component := []donburi.IComponentType{marked, purse, components.Movement}[random.IntN(3)]
		switch entry := w.Entry(other); {
		case random.IntN(8) == 0 && len(living) < 40:
			living = append(living, w.Spawn(g, nowhere).Entity())
		case random.IntN(8) == 0 && len(living) > 10:
			living = slices.DeleteFunc(living, func(e ai.Entity) bool { return e == other })
			if !slices.Contains(ticked, other) {
				killed = append(killed, other)
			}
			w.Remove(other)
		case entry.HasComponent(component):
			entry.RemoveComponent(component)
		default:
			entry.AddComponent(component)
		}
		return ai.Running
	}))
	for range 20 {
		living = append(living, w.Spawn(g, nowhere).Entity())
	}
	for round := range 200 {
		want := slices.Clone(living)
		ticked, killed = nil, nil
		w.Run(1)
		if want = slices.DeleteFunc(want, func(e ai.Entity) bool { return slices.Contains(killed, e) }); !slices.Equal(ticked, want) {
			t.Fatalf("round %d ticked\n%v; want\n%v", round, ticked, want)
		}
	}
}

// The runtime reads components straight from donburi's storage, which grows after 256 archetypes.
func TestLeavesGetTheComponentThatDonburiGivesWhileActionsMoveIt(t *testing.T) {
	w, random := newTraced(t), rand.New(rand.NewPCG(3, 4))
	number, toggled := donburi.NewComponentType[int](), []donburi.IComponentType{components.Movement}
	for range 9 {
		toggled = append(toggled, donburi.NewTag())
	}
	var agents []ai.Entity
	calls := 0
	check := func(c *ai.Context, given *int) {
		if calls++; given != number.Get(components.Entry(c)) {
			t.Fatalf("call %d was given another component than the entity has", calls)
		}
	}
	ask := components.Check("Ask", number, func(c *ai.Context, n *int) bool { check(c, n); return random.IntN(2) == 0 })
	score := components.Measure("Score", number, func(c *ai.Context, n *int) float64 { check(c, n); return random.Float64() })
	meddle := components.Do("Meddle", number, func(c *ai.Context, n *int) ai.Status {
		check(c, n)
		entry := w.Entry([]ai.Entity{c.Entity(), agents[random.IntN(len(agents))]}[random.IntN(2)])
		switch component := toggled[random.IntN(len(toggled))]; {
		case random.IntN(3) == 0:
			number.Set(entry, new(int))
		case entry.HasComponent(component):
			entry.RemoveComponent(component)
		default:
			entry.AddComponent(component)
		}
		return []ai.Status{ai.Running, ai.Running, ai.Success}[random.IntN(3)]
	})
	for _, root := range []ai.Node{
		meddle,
		bt.ReactiveSelector(bt.ReactiveSequence(ask, meddle, ask, meddle), meddle),
		fsm.Machine(fsm.State("a", meddle, fsm.To("b").When(ask)), fsm.State("b", meddle, fsm.To("a").When(ask))),
		utility.System(utility.Option(score, meddle), utility.Option(utility.Linear(score, -1, 1), meddle)),
	} {
		for range 5 {
			agents = append(agents, w.Spawn(ai.MustCompile("meddle", root), nowhere, number).Entity())
		}
	}
	if w.Run(300); calls < 6000 || len(w.ECS.Archetypes()) <= 512 {
		t.Errorf("only %d calls were made, over %d archetypes", calls, len(w.ECS.Archetypes()))
	}
}

func TestDeadTargetReadsAsGoneOnceItsIDIsReused(t *testing.T) {
	w := newTraced(t)
	dead := w.Thing(nowhere)
	w.Remove(dead)
	heir := w.Thing(nowhere)
	wt.Equal(t, "the reused id", heir>>32, dead>>32)
	held := w.Entry(heir)
	w.Once(ai.Instant("Look", func(c *ai.Context) {
		for _, e := range []ai.Entity{heir, dead, 0, 1 << 62} {
			_, exists := components.EntryOf(c, e)
			_, placed := components.PositionOf(c, e)
			w.Add("%v %v", exists, placed)
		}
		c.Despawn(dead)
	}), nowhere)
	w.Run(1)
	w.Expect(t, "true true, false false, false false, false false")
	wt.Equal(t, "whether the heir's entry is intact", held.Valid() && held.Entity() == donburi.Entity(heir), true)
}

// donburi's columns start with room for 256 archetypes, and grow only as entities enter later ones.
func TestAnArchetypeThatHasNeverHadAnEntityIsPassedOver(t *testing.T) {
	w := newTraced(t)
	agent := w.Once(bt.Succeed(), nowhere)
	for range 300 {
		w.ECS.CreateMany(0, donburi.NewTag(), components.Behaviour, components.Movement, components.Needs, components.Senses)
	}
	w.Finish(agent, ai.Success, 1)
}
