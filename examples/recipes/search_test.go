package recipes

import (
	"testing"
	"time"

	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAWatchmanFindsAPlayerWhoHidesAndGivesUpOnOneWhoHasLeft(t *testing.T) {
	grid, marks := worldtest.Map(`
		W.........P.....
		#########..#####
		.....#.....#....
		.H...#.....#....
		.....#..........
		...........#....
		################
		.......X........`)
	for hideout, found := range map[rune]bool{'H': true, 'X': false} {
		g := newGame(t, "A search", systems.Options{Grid: grid})
		player, post := g.body(marks['P'], Player), marks['W']

		watchman, agent := g.spawn("watchman", post, components.Senses)
		ai.NewKey[ai.Vec2]("post").Set(agent, post)

		g.play(time.Second / 2)
		transform.SetWorldPosition(player, math.Vec2(marks[hideout]))
		g.play(30 * time.Second)
		struck, home := len(g.deeds) > 0, positionOf(watchman).Dist(post) < 10
		if struck != found || home == found {
			t.Errorf("with the player at %c, the watchman is at %v after %d blows", hideout, positionOf(watchman), len(g.deeds))
		}
	}
}
