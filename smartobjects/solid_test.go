package smartobjects_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	solid      = components.MovementData{Solid: true, Radius: 10, Speed: 100}
	waitInLine = so.RequestAction{Need: "hunger", Queue: ai.Const(time.Hour)}
	middle     = wt.V(336, 336)
)

// square is a scene of solid bodies.
type square struct{ *crowdtest.Scene }

// onEachGround runs a test with no grid, and on an open one.
func onEachGround(t *testing.T, test func(t *testing.T, s square)) {
	t.Run("no grid", func(t *testing.T) { test(t, square{crowdtest.New(systems.Options{})}) })
	t.Run("grid", func(t *testing.T) {
		test(t, square{crowdtest.New(systems.Options{Grid: nav.NewGrid(21, 21, crowdtest.Cell)})})
	})
}

func (s square) stall(at ai.Vec2, use ai.Node, data so.ObjectData, with ...donburi.IComponentType) *donburi.Entry {
	e := s.ECS.Entry(s.ECS.Create(append(with, transform.Transform, so.Object)...))
	data.Smart = so.Offers{{Need: "hunger", Amount: 1, Interaction: so.Interaction{Behaviour: ai.MustCompile("use", use)}}}
	so.Object.SetValue(e, data)
	s.World().SetPosition(ai.Entity(e.Entity()), at)
	return e
}

func isUsing(b *crowdtest.Body) bool {
	requests := so.Requests(b.Agent)
	return len(requests) > 0 && requests[0].Arrived
}

// strayed returns the farthest that a body has been from where it was at a frame.
func strayed(b *crowdtest.Body, since int) (most float64) {
	for _, at := range b.Track[since:] {
		most = max(most, at.Dist(b.Track[since]))
	}
	return most
}

// stampede sends heavy bodies across a point, and returns the frame at which they set off.
func (s square) stampede(t *testing.T, across ai.Vec2) (frame int) {
	t.Helper()
	heavy, frame := solid, s.Frames
	heavy.Mass = 5
	var herd []*crowdtest.Body
	for i := range 15 {
		offset := wt.V(float64(i%5-2)*21, float64(i/5)*21)
		b := s.Add(across.Add(offset).Add(wt.V(0, -150)), heavy, components.MoveTo(across.Add(offset).Add(wt.V(0, 150))))
		herd = append(herd, b)
	}
	s.Run(10 * time.Second)
	for _, b := range herd {
		wt.Equal(t, "a passer's walk", b.Agent.Status(), ai.Success)
	}
	return frame
}

func TestUserIsNotPushedOffItsSlot(t *testing.T) {
	for name, use := range map[string]ai.Node{"busy": bt.Idle(), "waiting": bt.Wait(time.Hour)} {
		t.Run(name, func(t *testing.T) {
			onEachGround(t, func(t *testing.T, s square) {
				s.stall(middle, use, so.ObjectData{Places: []ai.Vec2{{}}})
				user := s.Add(middle.Add(wt.V(50, 0)), solid, eat)
				s.Run(time.Second)
				wt.Equal(t, "how far the user was pushed", strayed(user, s.stampede(t, user.At())), 0)
				wt.Equal(t, "its use", isUsing(user), true)
			})
		})
	}
}

func TestUserWhoseBehaviourWalksMovesAndThenMakesWay(t *testing.T) {
	onEachGround(t, func(t *testing.T, s square) {
		s.stall(middle.Add(wt.V(150, 0)), bt.Sequence(bt.Wait(time.Second), components.MoveTo(middle), bt.Idle()), so.ObjectData{Places: []ai.Vec2{{}}})
		user := s.Add(middle.Add(wt.V(200, 0)), solid, eat)
		s.Run(4 * time.Second)
		wt.Equal(t, "being where the behaviour led", user.At().Dist(middle) <= solid.Radius, true)
		frame, spot := s.Frames, user.At()
		s.Add(middle.Add(wt.V(0, 100)), solid, components.MoveTo(spot).Within(1))
		s.Run(4 * time.Second)
		wt.Equal(t, "having made way", strayed(user, frame) > solid.Radius, true)
	})
}

func TestEarlierUserMakesWay(t *testing.T) {
	test := func(t *testing.T, s square, slot ai.Vec2) {
		s.stall(slot, bt.Wait(time.Second), so.ObjectData{Places: []ai.Vec2{{}}})
		for i := range 5 {
			s.Add(slot.Add(wt.V(100+25*float64(i), 40)), solid, waitInLine)
		}
		if left := s.Finish(30 * time.Second); left > 0 || s.Overlap > 0.01 {
			s.Fail(t, "%d have not eaten, and the overlap was %.2f", left, s.Overlap)
		}
	}
	onEachGround(t, func(t *testing.T, s square) { test(t, s, middle) })
	t.Run("in a corner", func(t *testing.T) {
		test(t, square{crowdtest.New(systems.Options{Grid: nav.NewGrid(21, 21, crowdtest.Cell)})}, wt.V(16, 16))
	})
}

func TestSolidLineStandsStillAndInOrder(t *testing.T) {
	for name, data := range map[string]so.ObjectData{
		"roomy":     {Places: []ai.Vec2{{}}, Line: wt.V(32, 0)},
		"too tight": {Places: []ai.Vec2{{}}, Line: wt.V(8, 0)},
		"no places": {Line: wt.V(20, 0)},
	} {
		for seed := range 6 {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				onEachGround(t, func(t *testing.T, s square) {
					s.stall(middle, bt.Wait(12*time.Second), data)
					random, leave := crowdtest.Random(seed), components.MoveTo(wt.V(100, 100))
					for i, row := range random.Perm(7) {
						body := solid
						body.Radius = 7 + 5*random.Float64()
						s.Add(wt.V(150+400*random.Float64(), 200+40*float64(row)), body, bt.Sequence(bt.WaitTicks(i), waitInLine, leave))
					}
					for served := range 4 {
						s.Run(8 * time.Second)
						frame := s.Frames
						s.Run(3 * time.Second)
						line := s.Bodies[served+1:]
						for i, b := range line {
							if off := b.At().Y - middle.Y; strayed(b, frame) > 0 || off*off > 18*18 || i > 0 && b.At().X < line[i-1].At().X {
								s.Fail(t, "with %d served, waiter %d is at %v and has moved by %.1f", served, i, b.At(), strayed(b, frame))
								return
							}
						}
						for end := s.Now() + 10*time.Second; len(so.Requests(s.Bodies[served].Agent)) > 0 && s.Now() < end; {
							s.Play()
						}
					}
					if s.Reversals() > 0.2 {
						s.Fail(t, "a body turns back %.2f times a second", s.Reversals())
					}
				})
			})
		}
	}
}

func TestWaiterWhosePlaceIsTakenStopsTryingAndKeepsItsTurn(t *testing.T) {
	onEachGround(t, func(t *testing.T, s square) {
		s.stall(middle, bt.Wait(time.Minute), so.ObjectData{Places: []ai.Vec2{{}}, Line: wt.V(40, 0)})
		s.Add(middle, solid, eat)
		waiter := s.Add(middle.Add(wt.V(100, 100)), solid, waitInLine)
		s.Add(middle.Add(wt.V(40, 0)), solid, nil)
		s.Run(10 * time.Second)
		frame := s.Frames
		s.Run(49 * time.Second)
		wt.Equal(t, "how far it fidgets", strayed(waiter, frame), 0)
		s.Run(10 * time.Second)
		wt.Equal(t, "its use", isUsing(waiter), true)
	})
}

func TestSolidObjectIsUsedFromBesideIt(t *testing.T) {
	for _, radius := range []float64{10, 30, 80} {
		for _, sort := range []string{"fixed", "an agent", "carried"} {
			t.Run(fmt.Sprint(sort, radius), func(t *testing.T) {
				onEachGround(t, func(t *testing.T, s square) {
					big, data := solid, so.ObjectData{Slots: 3}
					big.Radius = radius
					var holder *donburi.Entry
					switch sort {
					case "fixed":
						holder = s.stall(middle, bt.Idle(), data, components.Movement)
					case "an agent":
						holder = s.stall(middle, bt.Idle(), data, components.Movement, components.Behaviour)
						components.Behaviour.Get(holder).Graph = forever
					default:
						holder = s.Add(middle, big, bt.Idle()).Entry
						transform.AppendChild(holder, s.stall(wt.V(-radius/2, 0), bt.Idle(), data), false)
					}
					components.Movement.SetValue(holder, big)
					var users []*crowdtest.Body
					for i := range 3 {
						users = append(users, s.Add(middle.Add(wt.V(200+30*float64(i), 0)), solid, eat))
					}
					s.Run(6 * time.Second)
					for i, b := range users {
						if gap := b.At().Dist(middle) - radius - b.Radius; !isUsing(b) || gap < -0.1 || gap > 15 {
							s.Fail(t, "user %d is %.1f from it; using: %t", i, gap, isUsing(b))
						}
					}
					if way := users[0].At().Sub(middle).Unit(); way.X < 0.7 {
						s.Fail(t, "the first user went round to the side %v", way)
					}
					wt.Equal(t, "the holder's position", ai.Vec2(transform.WorldPosition(holder)), middle)
				})
			})
		}
	}
}

func TestBlockedRequestSaysSo(t *testing.T) {
	grid, at := crowdtest.Map(`
		#######
		a..b..f
		#######`)
	s := square{crowdtest.New(systems.Options{Grid: grid})}
	s.stall(at['f'][0], bt.Idle(), so.ObjectData{})
	s.Add(at['b'][0], components.MovementData{Solid: true, Radius: 14}, nil)
	agent := s.Add(at['a'][0], solid, eat).Agent
	s.Finish(time.Minute)
	wt.Equal(t, "the status", agent.Status(), ai.Failure)
	wt.Equal(t, "the reason", so.LastFailure(agent), so.Blocked)
	wt.Equal(t, "holding a claim", slices.ContainsFunc(s.Claims(), func(c so.Claim) bool { return c.Agent == agent.Entity() }), false)
}
