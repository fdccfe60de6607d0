package inspect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/utility"
)

func wantOutline(t *testing.T, root ai.Node, want string) inspect.Outline {
	t.Helper()
	outline := inspect.Describe(ai.MustCompile("g", root))
	var got strings.Builder
	for _, n := range outline {
		fmt.Fprintf(&got, "\n%*s%s", 2*n.Depth, "", strings.Trim(n.Role+": "+n.Title+" | "+n.Detail, ": |"))
	}
	if got.String() != want {
		t.Errorf("got:%s\nwant:%s", &got, want)
	}
	return outline
}

func TestOutlineOfNestedParadigms(t *testing.T) {
	var s aitest.Stage
	do := func(name string) ai.Node { return s.Action(name, "") }
	patience := ai.NewKey[time.Duration]("patience")
	outline := wantOutline(t, bt.Priority(
		bt.When(ai.Or(ai.And(s.Perception("Hurt", ""), ai.Not(s.Perception("Cornered", ""))), ai.Received("retreat")), do("Flee")).Retry(time.Second),
		bt.Otherwise(fsm.Machine(
			fsm.State("rest", bt.Wait(patience), fsm.To("work").Name("wake").When(s.Perception("Dawn", "")).Do(do("Yawn"))).Enter(do("LieDown")),
			fsm.State("work", ai.Named("chores", utility.System(
				utility.Option(utility.Linear(s.Factor("Dirt", 0), 2, 0), do("Sweep")).Commit(time.Second),
				utility.Exit(ai.Number(0.1), ai.Success),
			).Inertia(1.5))),
		).Any(fsm.Finish(ai.Failure).Event("fired"))),
	), `
priority
  when (Hurt and not Cornered) or received retreat | retry 1s
    when: or
      and
        Hurt
        not
          Cornered
      received retreat
    do: Flee
  always
    do: machine
      rest
        enter: LieDown
        do: wait $patience
        → failure | event fired
        → work | when Dawn, do Yawn, named wake
          when: Dawn
          do: Yawn
      work
        do: chores | utility, inertia 1.5
          Sweep | commit 1s
            score: linear | slope 2
              Dirt
            do: Sweep
          finish with success
            score: 0.1
        → failure | event fired`)
	at := func(title string) *inspect.Node { return &outline[outline.Find(title)] }
	if link := at("→ work").Link; link.To != outline.Find("work") || link.Shared != 0 || !at("rest").Initial || at("work").Initial {
		t.Errorf("the link to work is %+v", link)
	}
	if link := outline[len(outline)-1].Link; link.To != -1 || link.End != "failure" || link.Shared != outline.Find("→ failure") {
		t.Errorf("the link from any state is %+v", link)
	}
	if curve := at("linear").Curve; !slices.Contains(curve, ai.Vec2{X: 0.25, Y: 0.5}) || curve[len(curve)-1] != (ai.Vec2{X: 1, Y: 1}) {
		t.Errorf("the curve is %v", curve)
	}
}

// rota is a user's kind, which says nothing to the inspector but its tags.
type rota struct {
	Shifts []shift       `ai:"the shifts,main"`
	Length time.Duration `ai:"length" doc:"Of a shift."`
	Order  string        `ai:"order" default:"forward"`
	Spare  ai.Node       `ai:"spare"`
}

type shift struct {
	Name string `ai:",label"`
	Do   ai.Node
	Pay  int
}

func (rota) Kind() ai.Kind { return ai.Kind{Name: "rota", Summary: "Takes turns."} }

func (r rota) Build(b *ai.Builder) ai.Runner {
	runner := &rotaRunner{b.Child(r.Spare)}
	for _, s := range r.Shifts {
		runner.last = b.Child(s.Do)
	}
	b.Child(bt.Fail())
	return runner
}

type rotaRunner struct{ last ai.Child }

func (r *rotaRunner) Update(c *ai.Context) ai.Status { return r.last.Update(c) }

func TestAUsersKindAppearsWithNoExtraWork(t *testing.T) {
	root := rota{[]shift{{"day", bt.Wait(time.Second), 0}, {"night", bt.Wait(time.Minute), 2}}, time.Hour, "forward", bt.Idle()}
	outline := wantOutline(t, root, `
rota | length 1h0m0s
  day
    do: wait 1s
  night | pay 2
    do: wait 1m0s
  spare: idle
  fail`)
	if n := outline[0]; n.Summary != "Takes turns." || !slices.Equal(n.Settings, []inspect.Setting{{Name: "length", Value: "1h0m0s", Doc: "Of a shift."}}) {
		t.Errorf("the node is %+v", n)
	}
	agent := newAgent(root)
	agent.Update(step)
	if got := inspect.Look(agent, inspect.Options{}).String(); got != "g: rota\n  night\n    wait 1m0s\n" {
		t.Errorf("it is running as:\n%s", got)
	}
}

func TestALeafIsToldByItsNameAndNotByItsInsides(t *testing.T) {
	nap := ai.Leaf("Nap", bt.Sequence(bt.Wait(time.Second), bt.Idle()))
	if got := inspect.Describe(ai.MustCompile("g", bt.Loop(nap).Times(2)))[0].Expression; got != "loop(Nap, times 2)" {
		t.Errorf("got %s", got)
	}
}

func TestNamesCannotBreakALineOfText(t *testing.T) {
	r := play(1, func(s *aitest.Stage) ai.Node { return s.Action("a\nb\x1b[2J", "R") })
	var out strings.Builder
	if _, err := r.WriteTo(&out); err != nil || out.String() != "   1    0.10s  a b [2J started\n" || r.View().String() != "g: a b [2J\n" {
		t.Errorf("got %q and %q, %v", &out, r.View(), err)
	}
}

func TestOnlyASwitchIsShownByItsNameAlone(t *testing.T) {
	x, word := ai.NewKey[bool]("x"), ai.NewKey[string]("word")
	wantOutline(t, bt.Sequence(bt.Set(x, ai.Const(true)), bt.Set(word, ai.Const("true")), ai.Equals(x, ai.Const(true)), bt.Send("hi").All()), `
sequence
  set $x | to true
  set $word | to true
  compare $x | equals true
  send hi | all`)
}
