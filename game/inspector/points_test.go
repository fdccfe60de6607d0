package inspector

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/tactics"
)

func TestAPicksPointsAreDrawnWithScoresAndReasonsForAWhile(t *testing.T) {
	u, _ := newUserOn(t, twoRooms...)
	spot, hidden := ai.NewKey[ai.Vec2]("spot"), centre(5, 0)
	points := tactics.Spots([]ai.Vec2{centre(4, 0), hidden, centre(0, 4), centre(8, 4)})
	u.pickWalker(centre(3, 0), 2, bt.Sequence(
		tactics.Pick(spot, points).Where(components.InSight(spot, centre(0, 0))),
		bt.Wait(time.Hour),
	))
	u.wait(2)
	u.sees("picked: -50", "1  no room for the body", "1  fails in_sight", "2  scored from -64 to -50")
	u.misses("-20, fails in_sight")
	u.frame(input{pointer: u.options.ToScreen(hidden)})
	u.sees("-20, fails in_sight")
	u.wait(400)
	u.misses("picked")
}
