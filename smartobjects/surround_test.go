package smartobjects_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// fight is a solid player, whom the test moves, and solid swordsmen who take turns at it.
type fight struct {
	square
	player    *crowdtest.Body
	swordsmen []*crowdtest.Body
	blows     map[ai.Entity]int
	farthest  float64 // from which a blow was struck
}

func newFight(s square, at ai.Vec2, data so.ObjectData, starts ...ai.Vec2) *fight {
	f := &fight{square: s, player: s.Add(at, solid, nil), blows: map[ai.Entity]int{}}
	strike := ai.Instant("Strike", func(c *ai.Context) {
		from, _ := s.World().Position(c.Entity())
		f.blows[c.Entity()]++
		f.farthest = max(f.farthest, from.Dist(f.player.At()))
	})
	data.Smart = so.Offers{{Need: "hunger", Amount: 1, Interaction: so.Interaction{Behaviour: ai.MustCompile("attack", bt.Sequence(bt.Wait(time.Second), strike))}}}
	f.player.Entry.AddComponent(so.Object)
	so.Object.SetValue(f.player.Entry, data)
	f.player.MovementData = components.Movement.Get(f.player.Entry)
	for _, start := range starts {
		f.swordsmen = append(f.swordsmen, s.Add(start, solid, waitInLine))
		f.swordsmen[len(f.swordsmen)-1].Agent.SetRunOnce(false)
	}
	return f
}

func squad(corner ai.Vec2, count int) (starts []ai.Vec2) {
	for i := range count {
		starts = append(starts, corner.Add(wt.V(float64(i%4*26), float64(i/4*26))))
	}
	return starts
}

// lead walks the player through some points.
func (f *fight) lead(speed float64, points ...ai.Vec2) {
	for _, point := range points {
		for end := f.Now() + 10*time.Second; f.player.At().Dist(point) > 5 && f.Now() < end; f.Play() {
			f.player.Intent = point.Sub(f.player.At()).Unit().Scale(speed)
		}
	}
	f.player.Intent = ai.Vec2{}
}

func (f *fight) tally() (fewest, most, total int) {
	fewest = math.MaxInt
	for _, b := range f.swordsmen {
		blows := f.blows[b.Entity()]
		fewest, most, total = min(fewest, blows), max(most, blows), total+blows
	}
	return fewest, most, total
}

func (f *fight) expectOrder(t *testing.T) {
	t.Helper()
	if f.Overlap > 0.05 || f.InWall > 0.05 || f.Reversals() > 0.5 || f.farthest > 60 {
		f.Fail(t, "overlap %.2f, in a wall %.2f, %.2f reversals a second, a blow from %.0f away", f.Overlap, f.InWall, f.Reversals(), f.farthest)
	}
}

var ringed = so.ObjectData{Slots: 2, Ring: 90}

func TestWaitersSpreadEvenlyRoundARingAndStandStill(t *testing.T) {
	onEachGround(t, func(t *testing.T, s square) {
		s.stall(middle, bt.Idle(), so.ObjectData{Ring: 90})
		for _, start := range squad(wt.V(500, 300), 8) {
			s.Add(start, solid, waitInLine)
		}
		s.Run(10 * time.Second)
		frame := s.Frames
		s.Run(2 * time.Second)
		var bearings []float64
		for _, b := range s.Bodies {
			offset := b.At().Sub(middle)
			bearings = append(bearings, math.Atan2(offset.Y, offset.X)*180/math.Pi)
			if strayed(b, frame) > 0 || !isUsing(b) && math.Abs(offset.Len()-90) > 15 || b.Heading.Dot(offset.Unit()) > -0.99 {
				s.Fail(t, "one is %.0f away, faces %v and has moved by %.1f", offset.Len(), b.Heading, strayed(b, frame))
			}
		}
		slices.Sort(bearings)
		for i, bearing := range bearings {
			if gap := math.Mod(bearings[(i+1)%8]-bearing+360, 360); gap < 25 || gap > 65 {
				s.Fail(t, "the bearings are %.0f", bearings)
			}
		}
	})
}

func TestTurnsGoRoundFairly(t *testing.T) {
	placed := so.ObjectData{Places: []ai.Vec2{{X: 26}, {X: -26}}, Ring: 90}
	for name, test := range map[string]struct {
		data  so.ObjectData
		count int
	}{"beside": {ringed, 8}, "at places": {placed, 8}, "more than fit": {so.ObjectData{Slots: 3, Ring: 60}, 20}} {
		t.Run(name, func(t *testing.T) {
			f := newFight(square{crowdtest.New(systems.Options{})}, middle, test.data, squad(wt.V(500, 300), test.count)...)
			f.Run(40 * time.Second)
			if fewest, most, total := f.tally(); fewest == 0 || most-fewest > 2 || total < 25 {
				f.Fail(t, "each struck from %d to %d blows, and all %d", fewest, most, total)
			}
			f.expectOrder(t)
		})
	}
}

const fort = `
	####################
	#......#...........#
	#.p....#...........#
	#......#.....#.....#
	#......#..s........#
	#...d.....e........#
	#......#.......r...#
	###.####...........#
	###.################
	###.################
	###c################
	###.################
	####################`

func TestRingFollowsAPlayerWhoRunsAbout(t *testing.T) {
	for _, speed := range []float64{50, 90, 150} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			grid, at := crowdtest.Map(fort)
			f := newFight(square{crowdtest.New(systems.Options{Grid: grid})}, at['r'][0], ringed, squad(at['s'][0], 7)...)
			f.Run(4 * time.Second)
			f.lead(speed, at['e'][0], at['d'][0], at['p'][0], wt.V(45, 45))
			clear(f.blows)
			f.Run(20 * time.Second)
			if fewest, _, total := f.tally(); fewest == 0 || total < 15 {
				f.Fail(t, "with the player in a corner, one struck %d blows, and all %d", fewest, total)
			}
			f.expectOrder(t)
		})
	}
}

func TestThoseInFrontFightOnInACorridor(t *testing.T) {
	grid, at := crowdtest.Map(fort)
	f := newFight(square{crowdtest.New(systems.Options{Grid: grid})}, at['c'][0], ringed, squad(at['p'][0], 6)...)
	f.Run(30 * time.Second)
	if _, _, total := f.tally(); total < 12 {
		f.Fail(t, "%d blows were struck", total)
	}
	f.expectOrder(t)
}

func TestFarUserLetsANearWaiterHaveItsTurn(t *testing.T) {
	f := newFight(square{crowdtest.New(systems.Options{})}, middle, so.ObjectData{Ring: 90}, wt.V(3000, 0), middle.Add(wt.V(100, 0)))
	f.Run(2500 * time.Millisecond)
	wt.Equal(t, "the near one's blows", f.blows[f.swordsmen[1].Entity()], 1)
}

func TestUserKeepsToAPlaceThatMovesAndTurns(t *testing.T) {
	behind := []ai.Vec2{{X: -40}}
	for name, test := range map[string]struct {
		data so.ObjectData
		want ai.Vec2 // from the object, once that has gone down the screen
	}{
		"turns":   {so.ObjectData{Places: behind, Turns: true}, wt.V(0, -40)},
		"moves":   {so.ObjectData{Places: behind, Moves: true}, wt.V(-40, 0)},
		"neither": {so.ObjectData{Places: behind}, wt.V(-40, -180)},
	} {
		t.Run(name, func(t *testing.T) {
			onEachGround(t, func(t *testing.T, s square) {
				cart := s.stall(middle, bt.Idle(), test.data, components.Movement)
				user := s.Add(middle.Add(wt.V(100, 0)), solid, eat)
				s.Run(3 * time.Second)
				components.Movement.Get(cart).Intent = wt.V(0, 60)
				s.Run(3 * time.Second)
				if offset := user.At().Sub(ai.Vec2(transform.WorldPosition(cart))); offset.Dist(test.want) > 6 || !isUsing(user) {
					s.Fail(t, "the user is at %v from it; using: %t", offset, isUsing(user))
				}
			})
		})
	}
}

func TestPlacesAndLineTurnWithATransform(t *testing.T) {
	s := square{crowdtest.New(systems.Options{})}
	desk := s.stall(middle, bt.Idle(), so.ObjectData{Places: []ai.Vec2{{X: 30, Y: 10}}, Line: wt.V(30, 0), Turns: true})
	transform.SetWorldRotation(desk, 90)
	user, waiter := s.Add(wt.V(300, 450), solid, eat), s.Add(wt.V(400, 450), solid, waitInLine)
	s.Run(4 * time.Second)
	if user.At().Dist(middle.Add(wt.V(-10, 30))) > 6 || waiter.At().Dist(middle.Add(wt.V(-10, 60))) > 6 {
		s.Fail(t, "they stand at %v and %v", user.At(), waiter.At())
	}
}

func TestPlaceInAWallIsMovedBesideItsObject(t *testing.T) {
	grid, at := crowdtest.Map(fort)
	data := so.ObjectData{Places: []ai.Vec2{{X: -30}}, Moves: true}
	f := newFight(square{crowdtest.New(systems.Options{Grid: grid})}, wt.V(45, 100), data, at['d'][0])
	f.Run(4 * time.Second)
	wt.Equal(t, "whether it has struck", len(f.blows), 1)
	f.expectOrder(t)
}
