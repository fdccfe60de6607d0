package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// trap is all the code that a game can give to stock kinds. One of its calls removes the agent.
type trap struct {
	*wt.World
	t                    *testing.T
	victim, heir, object ai.Entity
	left                 int      // calls until then
	late                 []string // those made after it
}

func (tr *trap) call(name string) {
	if tr.heir != 0 {
		tr.late = append(tr.late, name)
	}
	if tr.left--; tr.left == 0 {
		tr.Remove(tr.victim)
		// This takes the victim's id and entry, so that whatever is still written to those shows.
		tr.heir = tr.Thing(wt.V(5, 5), components.Behaviour, components.Movement, components.Senses, so.Agent)
	}
}

func (tr *trap) Capability(string) float64            { tr.call("Capability"); return 1 }
func (tr *trap) Accepts(*ai.Context, so.Request) bool { tr.call("Accepts"); return true }
func (tr *trap) Level(string) float64                 { tr.call("Level"); return 0.5 }
func (tr *trap) Cover(string, float64)                { tr.call("Cover") }
func (tr *trap) Tags(string) (_, _ []string)          { tr.call("Tags"); return nil, nil }

func (tr *trap) Steps(list []ai.Step) []ai.Step {
	tr.call("Steps")
	return append(list, ai.Step{Name: "use", Effects: []ai.Effect{"done"}}, ai.Step{Name: "reuse", Effects: []ai.Effect{"done"}, Cost: 9})
}

func (tr *trap) Interaction(*ai.Context, so.Request) *so.Interaction {
	tr.call("Interaction")
	return &so.Interaction{
		Covers:       []so.Cover{{Need: "a", Amount: 1}, {Need: "b", Amount: 1}},
		OnInitialize: func(*ai.Context, so.Request) { tr.call("OnInitialize") },
		OnComplete:   func(*ai.Context, so.Request, ai.Status) { tr.call("OnComplete") },
	}
}

func (tr *trap) kinds() map[string]ai.Node {
	no := ai.Check("No", func(*ai.Context) bool { tr.call("No"); return false })
	yes := components.Check("Yes", components.Movement, func(*ai.Context, *components.MovementData) bool { tr.call("Yes"); return true })
	score := ai.Measure("Score", func(*ai.Context) float64 { tr.call("Score"); return 0.5 })
	other := components.Measure("Other", components.Senses, func(*ai.Context, *components.SensesData) float64 { tr.call("Other"); return 0.25 })
	act := ai.Instant("Act", func(*ai.Context) { tr.call("Act") })
	list := ai.List("List", func(_ *ai.Context, list []ai.Entity) []ai.Entity {
		tr.call("List")
		return append(list, tr.object, tr.object)
	})
	place := func(*ai.Context) (ai.Vec2, bool) { tr.call("Place"); return wt.V(90, 0), true }
	key, done := ai.NewKey[ai.Entity]("it"), goap.Kept(ai.NewKey[bool]("done"))
	request := so.RequestAction{Need: "use"}
	lib := wt.Library(tr.t, wt.Files("sight.yaml", "format: 1\nblackboard: {it: {type: entity}}\nroot: {sequence: [{sees: List, into: $it}, {chase: $it}]}"), list)
	return map[string]ai.Node{
		"priority":   bt.Priority(bt.When(ai.Or(no, ai.Not(yes)), act).Retry(wt.Step), bt.When(ai.Linger(yes, wt.Step), bt.Cooldown(wt.Step, act))),
		"named":      bt.ReactiveSelector(ai.Named("first", bt.Sequence(yes, no)), ai.Named("second", bt.Sequence(ai.Named("third", yes), act))),
		"parallel":   bt.Parallel(bt.During(yes, act), bt.Guard(act, act), bt.Loop(act), bt.Sequence(act, act).Shuffle()),
		"branch":     bt.Branch(score, bt.If(ai.ScoreOf(other).Above(0), act), act),
		"decorator":  bt.Decorate("Wrap", func(_ *ai.Context, s ai.Status) ai.Status { tr.call("Wrap"); return s }, yes),
		"machine":    fsm.Machine(fsm.State("a", act, fsm.To("b").When(no), fsm.To("b").When(yes).Do(act)), fsm.State("b", nil, fsm.To("a").When(yes).Hold(wt.Step)).Enter(act)),
		"concurrent": fsm.Concurrent(fsm.State("a", act, fsm.To("b").When(yes)).Credits(2), fsm.State("b", act)),
		"utility": utility.System(utility.Option(utility.Product(score, other, components.NeedLevel("a")), act),
			utility.Bucket(utility.Option(utility.Manual(score), act)), utility.Option(other, act).Over(list, key)),
		"planner": goap.Planner(goap.Goal("g", "done").Priority(score)).Facts(done, goap.Sensed("ok", yes), goap.Counted("n", other)).
			Steps(goap.Step("s", act, "done").Requires("ok").Plus(score)).Closed(),
		"offered steps": goap.Planner(goap.Goal("g", "done").Offered()).Facts(done),
		"move_to":       components.MoveTo(place),
		"flee":          components.Flee(place),
		"distance":      ai.ScoreOf(components.Distance(place)).Above(0),
		"sees":          bt.Use(wt.Graph(tr.t, lib, "sight")),
		"request":       request,
		"ranked":        so.RequestAction{Need: "use", Search: list, Rank: score},
		"offer":         utility.System(utility.Option(so.BestOffer(request), act), utility.Option(score, act).Over(so.Candidates(request), key)),
	}
}

func TestNoKindGoesOnOnceTheGamesCodeHasRemovedItsAgent(t *testing.T) {
	for name := range (&trap{t: t, World: wt.New(t, systems.Options{})}).kinds() {
		for _, watched := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", watched ", watched), func(t *testing.T) {
				calls := 1
				for ; springTrap(t, name, calls, watched); calls++ {
				}
				if calls < 3 {
					t.Errorf("only %d calls were tried", calls-1)
				}
			})
		}
	}
}

// springTrap reports whether the agent made that many calls.
func springTrap(t *testing.T, kind string, call int, watched bool) bool {
	tr := &trap{t: t, World: wt.New(t, systems.Options{}), left: call}
	for range 2 {
		tr.object = tr.Thing(wt.V(0, 0), so.Object)
		so.Object.Get(tr.Entry(tr.object)).Smart = tr
	}
	agent := tr.Spawn(ai.MustCompile("g", tr.kinds()[kind]), wt.V(0, 0), components.Movement, components.Senses, so.Agent)
	if tr.victim = agent.Entity(); watched {
		agent.Watch(func(ai.Change) {})
	}
	so.Agent.Get(tr.Entry(tr.victim)).Smart = tr
	for range 3 {
		if tr.Run(1); tr.heir != 0 {
			heir := tr.Entry(tr.heir)
			_, recalls := components.Senses.Get(heir).Recall(tr.object)
			if len(tr.late) > 0 || recalls || tr.At(tr.heir) != wt.V(5, 5) || len(tr.Claims()) > 0 || strings.Contains(tr.Log.String(), "WARN") {
				t.Fatalf("after call %d came %v; the heir is at %v, the claims are %v and the log is %q", call, tr.late, tr.At(tr.heir), tr.Claims(), &tr.Log)
			}
			wt.Equal(t, "the reused id", donburi.Entity(tr.heir).Id(), donburi.Entity(tr.victim).Id())
			return true
		}
	}
	return false
}
