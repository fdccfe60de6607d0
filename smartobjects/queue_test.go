package smartobjects_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestQueueIsInOrderOfArrivalNotOfTicks(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, ai.MustCompile("slow", bt.WaitTicks(4)))
	for _, late := range []int{3, 1, 2, 0} {
		w.person(bt.Sequence(bt.WaitTicks(late), waitToEat))
	}
	w.Run(4)
	w.expectClaims("4 2? 3? 1?")
	w.Run(30)
	w.Expect(t, "init 4, success 4, release 4, init 2, success 2, release 2, init 3, success 3, release 3, init 1, success 1, release 1")
}

func TestNewcomerCannotJumpTheQueue(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, forever)
	holder, newcomer := w.person(eat), w.person(bt.Delay(wt.Step, eat))
	w.person(waitToEat)
	w.Run(1)
	holder.Stop()
	w.Run(1)
	w.expectFailure(newcomer, so.AllBusy)
	w.expectClaims("3")
}

func TestQueueTimeLimitStandsStillWhilePaused(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, forever)
	w.person(eat)
	waiter := w.person(so.RequestAction{Need: "hunger", Queue: ai.Const(5 * wt.Step)})
	w.Run(3)
	waiter.Push(forever)
	w.Run(50)
	waiter.Pop()
	wt.Equal(t, "the wait that was left", w.Finish(waiter, ai.Failure, 10), 3)
	w.expectFailure(waiter, so.AllBusy)
	w.Expect(t, "init 1")
	w.expectClaims("1")
}

func TestPausedWaiterKeepsItsPlaceAndLetsOthersPass(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(origin, 1, forever)
	holder, dozing, next := w.person(eat), w.person(waitToEat), w.person(waitToEat)
	w.person(waitToEat)
	w.Run(1)
	dozing.Pause()
	holder.Stop()
	w.Run(1)
	w.expectClaims("2? 3 4?")
	dozing.Unpause()
	next.Stop()
	w.Run(1)
	w.expectClaims("2 4?")
}

func TestFreeObjectBeatsQueueingAtABetterOne(t *testing.T) {
	w := newTown(t, systems.Options{})
	poor, good := w.food(origin, 0.1, forever), w.food(origin, 1, forever)
	w.person(eat)
	second, third := w.person(waitToEat), w.person(waitToEat)
	w.Run(1)
	wt.Equal(t, "the second's choice", chosen.Get(second), poor)
	wt.Equal(t, "the third's choice", chosen.Get(third), good)
	w.expectClaims("1 2 3?")
}

func TestWaiterIsValidatedAgainAtItsTurn(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.place(origin, so.ObjectData{Smart: picky{Offers: so.Offers{w.offer("hunger", 1, forever)}, accepts: func(c *ai.Context, _ so.Request) bool { return !alarm.Get(c) }}})
	holder, banned := w.person(eat), w.person(waitToEat)
	w.person(waitToEat)
	w.Run(1)
	alarm.Set(banned, true)
	holder.Stop()
	w.Run(1)
	w.expectFailure(banned, so.Refused)
	w.expectClaims("3")
}

func TestChangingTheNumberOfSlots(t *testing.T) {
	w := newTown(t, systems.Options{})
	bench := w.food(origin, 1, forever)
	w.person(waitToEat)
	second := w.person(waitToEat)
	w.person(waitToEat)
	w.Run(1)
	w.object(bench).Slots = 2
	w.Run(1)
	w.expectClaims("1 2 3?")
	w.object(bench).Slots = 1
	w.Run(1)
	w.expectFailure(second, so.ObjectGone)
	w.expectClaims("1 3?")
}

func TestWaitersStandInLineAndMoveUp(t *testing.T) {
	w := newTown(t, systems.Options{})
	well := w.object(w.food(wt.V(100, 0), 1, forever))
	well.Places, well.Line = []ai.Vec2{{Y: 10}}, wt.V(0, 30)
	var line []*ai.Instance
	for range 3 {
		line = append(line, w.person(waitToEat, components.Movement))
	}
	for range 2 {
		w.Run(20)
		for i, agent := range line {
			if at, want := w.At(agent.Entity()), wt.V(100, 10+30*float64(i)); at.Dist(want) > 1 {
				t.Errorf("number %d in line is at %v; want %v", i, at, want)
			}
		}
		line[0].Stop()
		line = line[1:]
	}
}
