package inspector

import (
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/systems"
)

// jumps is one score before a tick, and another from then on.
func jumps(name string, before float64, tick time.Duration, after float64) ai.Factor {
	return ai.Measure(name, func(c *ai.Context) float64 {
		if c.Now() < tick*step {
			return before
		}
		return after
	})
}

func TestBecauseNamesTheInertiaThatDecided(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(utility.System(utility.Option(ai.Number(0.25), busy("Eat")), utility.Option(jumps("Fun", 0, 3, 0.54), busy("Play"))).Inertia(2.5))
	u.wait(4)
	u.sees("Because utility: Eat at 0.25 over Play at 0.54 (inertia 2.5 makes the running option's 0.25 count as 0.625)")
}

func TestOnlyTheLatestOptionIsTicked(t *testing.T) {
	u := newUser(t, systems.Options{})
	instant := func(name string) ai.Node { return ai.Instant(name, func(*ai.Context) {}) }
	u.watch(utility.System(
		utility.Option(ai.Number(0.5), instant("Strike")),
		utility.Option(jumps("Mana", 0, 3, 0.9), ai.Named("Special", bt.Sequence(instant("Heal"), instant("Recoil")))),
	))
	for _, want := range []string{"Strike", "Special"} {
		u.wait(2)
		var ticked []string
		for _, r := range u.rows {
			if symbol, _ := look(u.view(), r.index); symbol == iconTick && r.node.Kind == "option" {
				ticked = append(ticked, r.node.Title)
			}
		}
		if !slices.Equal(ticked, []string{want}) {
			t.Errorf("%v are ticked, want only %s", ticked, want)
		}
	}
}

func TestABreakpointOnATransitionWithNoCondition(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(fsm.Machine(fsm.State("nap", bt.Wait(5*step), fsm.To("work").Status(fsm.Finished)), fsm.State("work", nil)))
	u.wait(1)
	u.click("break → work")
	u.wait(20)
	u.isAt(6, 6)
	u.sees("Breakpoint: machine: nap → work: status finished", "Taken")
}

func TestTheHistoryJumpsToThePreviousInterruption(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(guard())
	u.wait(30)
	u.click("History")
	u.click("Previous interruption")
	u.isAt(31, 5)
	if u.spot("Previous interruption").click != nil {
		t.Error("it offers an interruption before the first")
	}
}

func TestALoadTakesWhatItUndidOutOfTheHistory(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(guard())
	u.wait(2)
	save, err := u.brains.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	u.wait(6)
	u.click("History")
	u.click("Pause")
	u.sees("Flee started")
	if _, err := u.brains.Load(save, nil, u.picked.agent.Graph()); err != nil {
		t.Fatal(err)
	}
	u.Retarget(u.brains, u.options, nil)
	u.wait(1)
	u.sees("the game was loaded", "Patrol started")
	u.misses("Flee started")
	u.click("Why")
	u.sees("why it runs Patrol is not known")
	u.Scrub(6)
	u.wait(1)
	u.sees("not recorded at this tick")
}

func TestAWorldThatCannotFollowThePanelSaysSo(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(guard())
	u.wait(2)
	var only systems.Snapshot
	if err := u.brains.Snapshot(&only); err != nil {
		t.Fatal(err)
	}
	u.options.Rewind = func(int) (int, error) {
		_, err := u.brains.Restore(&only, nil)
		return 2, err
	}
	u.wait(7)
	u.click("Back")
	u.sees("The panel shows tick 8, but the game could only go to tick 2.", "Doing Flee")
}
