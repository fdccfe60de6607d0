package inspector

import (
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

var pies = smartobjects.Offers{{Need: "hunger", Amount: 1, Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", busy("Chew"))}}}

// isTold checks the Why tab, the History tab, and the recorder that the editor reads too.
func (u *user) isTold(sentence string) {
	u.t.Helper()
	for _, tab := range []string{"History", "Why"} {
		u.click(tab)
		u.sees(sentence)
	}
	var written strings.Builder
	if _, err := u.Recorder().WriteTo(&written); err != nil || !strings.Contains(written.String(), sentence) {
		u.t.Errorf("%q is not in the recorder's output (%v):\n%s", sentence, err, &written)
	}
}

func TestAFailedWalkSaysWhy(t *testing.T) {
	for why, to := range map[nav.Reason]ai.Vec2{nav.WalledOff: centre(6, 1), nav.GoalBlocked: centre(4, 0), nav.GoalOffMap: centre(-9, 0)} {
		u, grid := newUserOn(t, twoRooms...)
		grid.SetCost(doorway, nav.Blocked)
		u.pickWalker(centre(1, 1), 0, bt.Selector(components.MoveTo(to), busy("Sulk")))
		u.wait(3)
		u.isTold("failed: " + string(why))
		u.click("Keys")
		u.sees("$walk_failure")
	}
}

func TestAWalkThatFailsInEveryTickIsOneLineWithItsLatestReason(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	grid.SetCost(doorway, nav.Blocked)
	u.pickWalker(centre(1, 1), 0, bt.Loop(components.MoveTo(centre(6, 1))))
	u.wait(20)
	u.isTold("failed: the goal is walled off")
	u.sees("the goal is walled off (repeated to tick 23)")
	grid.SetCost(nav.Cell{X: 6, Y: 1}, nav.Blocked)
	u.wait(5)
	u.isTold("failed: the goal is in a wall")
	u.click("History")
	if count := strings.Count(u.reads(), "failed: the goal is walled off"); count != 1 {
		t.Errorf("the first reason shows %d times in:\n%s", count, u.reads())
	}
}

func TestARequestThatFailsOnTheWayGivesTheWalksReason(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	stall := u.place("pies", centre(7, 0), smartobjects.Object)
	smartobjects.Object.SetValue(u.world.Entry(stall), smartobjects.ObjectData{Smart: pies})
	u.pickWalker(centre(0, 0), 0, bt.Selector(smartobjects.RequestAction{Need: "hunger"}, busy("Sulk")))
	u.wait(3)
	grid.SetCost(doorway, nav.Blocked)
	u.wait(3)
	u.isTold("request hunger failed: no way there: the goal is walled off")
}

func TestAWaiterWithNoWayToItsPlaceInLineSaysSoOnce(t *testing.T) {
	u, grid := newUserOn(t, twoRooms...)
	grid.SetCost(doorway, nav.Blocked)
	stall := u.place("pies", centre(3, 0), smartobjects.Object)
	smartobjects.Object.SetValue(u.world.Entry(stall), smartobjects.ObjectData{Smart: pies, Line: ai.Vec2{X: 3 * cellSize}})
	request := smartobjects.RequestAction{Need: "hunger", Queue: ai.Const(time.Minute)}
	u.walker(centre(2, 0), 0, ai.MustCompile("g", request))
	u.pickWalker(centre(0, 0), 0, request)
	u.wait(20)
	if count := strings.Count(u.reads(), string(nav.WalledOff)); count != 1 {
		t.Errorf("the reason shows %d times in:\n%s", count, u.reads())
	}
}
