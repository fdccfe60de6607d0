package smartobjects_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAUserThatPlantsItselfCanBeDodged(t *testing.T) {
	f := newFight(square{crowdtest.New(systems.Options{})}, middle, ringed, middle.Add(wt.V(100, 0)))
	ticks := 0
	windUp := components.Do("WindUp", components.Movement, func(_ *ai.Context, body *components.MovementData) ai.Status {
		body.Plant()
		ticks++
		return ai.Running
	})
	attack := ai.MustCompile("attack", bt.Sequence(bt.AlwaysSucceed(bt.Timeout(3*time.Second, windUp)), bt.Idle()))
	so.Object.Get(f.player.Entry).Smart = so.Offers{{Need: "hunger", Amount: 1, Interaction: so.Interaction{Behaviour: attack}}}
	f.Run(1500 * time.Millisecond)
	swordsman, frame, before := f.swordsmen[0], f.Frames, ticks
	f.lead(150, middle.Add(wt.V(-150, 0)))
	if before == 0 || strayed(swordsman, frame) > 0 || ticks-before != f.Frames-frame {
		f.Fail(t, "it moved by %.0f, and wound up in %d of %d frames", strayed(swordsman, frame), ticks-before, f.Frames-frame)
	}
	if f.Run(5 * time.Second); swordsman.At().Dist(f.player.At()) > 40 {
		f.Fail(t, "it did not catch up afterwards")
	}
}

func TestBackRowsStandStillHoweverManyThereAre(t *testing.T) {
	wall := strings.Repeat("#", 20) + "\n"
	grid, at := crowdtest.Map(wall + "######...........s.#\n" + "######.............#\n" + "#p.................#\n" + strings.Repeat("######.............#\n", 3) + wall)
	s := square{crowdtest.New(systems.Options{Grid: grid})}
	s.stall(at['p'][0], bt.Idle(), so.ObjectData{Ring: 60})
	for i := range 9 {
		s.Add(at['p'][0].Add(wt.V(float64(60+30*i), 0)), solid, waitInLine)
	}
	s.Run(20 * time.Second)
	frame := s.Frames
	s.Run(3 * time.Second)
	for _, b := range s.Bodies {
		if strayed(b, frame) > 1 {
			s.Fail(t, "one that is %.0f away has moved by %.0f", b.At().Dist(at['p'][0]), strayed(b, frame))
		}
	}
}
