package fsm_test

import (
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func TestAnEventSentFromInsideAMachineIsQueued(t *testing.T) {
	next := fsm.To("c").Event("next")
	testkit.Check(t, plays{
		{Name: "from enter", Want: "running A | running !A | running C", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", next).Enter(bt.Send("next")), busy(s, "c"))
		}},
		{Name: "from exit", Want: "running A !A | running | running C", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.To("b")).Exit(bt.Send("next")), busy(s, "b", next), busy(s, "c"))
		}},
		{Name: "from the action", Want: "running A | running !A | running C", Root: func(s stage) ai.Node {
			return fsm.Machine(fsm.State("a", bt.Sequence(bt.Send("next"), s.Action("A", "R")), next), busy(s, "c"))
		}},
		{Name: "from an enter that it leads back to", Want: "running -a | running -a", Before: before{0: send("next")}, Root: func(s stage) ai.Node {
			return fsm.Machine(fsm.State("a", nil, fsm.To("a").Event("next")).Exit(bt.Sequence(bt.Send("next"), s.Action("-a", "S"))))
		}},
	})
}

func TestTheNextStateDoesNotInheritASuccess(t *testing.T) {
	testkit.Check(t, plays{{Name: "send and succeed", Want: "running | running | running B | running B", Root: func(s stage) ai.Node {
		return fsm.Machine(fsm.State("a", bt.Send("done"), fsm.To("b").Event("done")), busy(s, "b", fsm.Finish(ai.Success).Status(fsm.Success)))
	}}})
}

func TestExitsRunInnermostFirst(t *testing.T) {
	nested := func(s stage) ai.Node {
		middle := fsm.State("b", fsm.Machine(loud(s, "c"))).Exit(s.Action("-b", "S"))
		return fsm.Machine(fsm.State("a", fsm.Machine(middle), fsm.To("d").Event("leave")).Exit(s.Action("-a", "S")), loud(s, "d"))
	}
	testkit.Check(t, plays{
		{Name: "on a move", Root: nested, Before: before{1: send("leave")}, Want: "running +c C | running -c -b -a +d !C"},
		{Name: "on a stop", Root: nested, Before: before{1: (*ai.Instance).Stop}, Want: "running +c C | none -c -b -a !C"},
	})
}

func TestTheGuardAndTheTargetReadAnEventsPayload(t *testing.T) {
	attacked := ai.NewEvent[ai.Entity]("attacked")
	var read []ai.Entity
	isEnemy := ai.Check("IsEnemy", func(c *ai.Context) bool {
		attacker, _ := attacked.Payload(c)
		return attacker == 7
	})
	note := ai.Instant("Note", func(c *ai.Context) {
		attacker, _ := attacked.Payload(c)
		read = append(read, attacker, testkit.Target.Get(c))
	})
	agent := newAgent(fsm.Machine(
		fsm.State("calm", nil, fsm.To("fight").Event(attacked.Name()).When(isEnemy).Into(testkit.Target)),
		fsm.State("fight", note).Enter(note)))
	for _, attacker := range []ai.Entity{5, 7, 9} {
		if err := agent.Send(attacked.With(attacker)); err != nil {
			t.Fatal(err)
		}
	}
	agent.Update(tick)
	agent.Update(tick)
	if !slices.Equal(read, []ai.Entity{7, 7, 7, 7}) {
		t.Errorf("enter and the action read %v, want 7 each time", read)
	}
}
