package components_test

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// ghost is kept from others only by the game's own physics.
var ghost = components.MovementData{Radius: 10, Speed: 100}

const nearAndFarDoor = `
	.....#.....
	a....D....g
	.....#.....
	.....#.....
	.....#.....
	.....#.....
	.....E.....`

// withCollisions gives a scene the plainest physics: each overlap is pushed apart. Bodies that are no agents stay put.
func withCollisions(s *ct.Scene) *ct.Scene {
	slide := func(b *ct.Body, step ai.Vec2) {
		switch {
		case b.Agent == nil:
		case s.Grid == nil:
			b.Put(b.At().Add(step))
		default:
			b.Put(s.Grid.Slide(b.At(), step, b.Radius))
		}
	}
	s.Physics = func() {
		s.Move(s.Frame)
		for range 4 {
			for i, a := range s.Bodies {
				for _, b := range s.Bodies[:i] {
					if between := a.At().Sub(b.At()); between.Len() < a.Radius+b.Radius {
						push := between.Unit().Scale((a.Radius + b.Radius - between.Len()) / 2)
						slide(a, push)
						slide(b, push.Scale(-1))
					}
				}
			}
		}
	}
	return s
}

func TestAWalkTakesAnotherDoorOrFailsAsBlocked(t *testing.T) {
	for name, body := range map[string]components.MovementData{"solid": person, "not solid": ghost} {
		for plugs, want := range map[string]ai.Status{"D": ai.Success, "DE": ai.Failure} {
			t.Run(name+"/"+plugs, func(t *testing.T) {
				atEachPace(t, 1, func(int) *ct.Scene {
					s, at := drawn(nearAndFarDoor)
					s.Add(at['a'], body, components.MoveTo(at['g']))
					for _, door := range plugs {
						s.Add(at[door], body, nil).Radius = 16
					}
					return withCollisions(s)
				}, func(t *testing.T, s *ct.Scene) {
					walker := s.Bodies[0].Agent
					if s.Finish(30 * time.Second); walker.Status() != want || want == ai.Failure && components.LastWalkFailure(walker) != components.Blocked {
						s.Fail(t, "the status is %v, for the reason %q", walker.Status(), components.LastWalkFailure(walker))
					}
				})
			})
		}
	}
}

func TestAQueueBehindAPluggedDoorTakesAnother(t *testing.T) {
	s, at := drawn(nearAndFarDoor)
	for i := range 12 {
		s.Add(wt.V(20+float64(i%4)*30, 20+float64(i/4)*30), person, components.MoveTo(at['g']))
	}
	s.Add(at['D'], person, nil)
	expectAllArrive(t, s, 25*time.Second)
}

func TestAWalkGoesRoundARowOfBodies(t *testing.T) {
	for name, body := range map[string]components.MovementData{"solid": person, "not solid": ghost} {
		t.Run(name, func(t *testing.T) {
			s := withCollisions(ct.New(systems.Options{}))
			walker := s.Add(wt.V(0, 0), body, components.MoveTo(wt.V(300, 0)))
			for i := range 10 {
				s.Add(wt.V(150, float64(i)*22-99), body, nil)
			}
			if s.Finish(30*time.Second) > 0 {
				s.Fail(t, "it ends at %.0f: %s", walker.At(), components.LastWalkFailure(walker.Agent))
			}
		})
	}
}

func TestBodiesThatTheGameKeepsApartGetThroughADoor(t *testing.T) {
	for seed := range seedsOf(20) {
		s := withCollisions(ct.Crossing(ct.Door, 12, 0, seed, systems.Options{}))
		for _, b := range s.Bodies {
			b.Solid = false
		}
		if s.Finish(30 * time.Second); s.Across() != 12 {
			s.Fail(t, "seed %d: %d are through", seed, s.Across())
		}
	}
}

func TestAWalkThatIsSlowedOnPurposeIsNotBlocked(t *testing.T) {
	for name, slow := range map[string]func(*ct.Scene, *ct.Body){
		"by its speed":  func(_ *ct.Scene, b *ct.Body) { b.Speed = 0.05 },
		"to no speed":   func(_ *ct.Scene, b *ct.Body) { b.Speed = 0 },
		"by its clock":  func(_ *ct.Scene, b *ct.Body) { b.Agent.SetTimeScale(0.001) },
		"by a pause":    func(_ *ct.Scene, b *ct.Body) { b.Agent.Pause() },
		"by its limits": func(_ *ct.Scene, b *ct.Body) { b.Acceleration, b.TurnRate, b.Heading = 0.2, 10, wt.V(-1, 0) },
		"by the game's physics": func(s *ct.Scene, b *ct.Body) {
			s.Physics = func() { b.Put(b.At().Add(b.Intent.Scale(0.03 * s.Frame.Seconds()))) }
		},
		"by a game that zeroes its intent": func(s *ct.Scene, b *ct.Body) { s.Physics = func() { b.Intent = ai.Vec2{} } },
	} {
		for _, body := range []components.MovementData{person, ghost} {
			s, at := drawn(oneDoor)
			walker := s.Add(at['a'], body, components.MoveTo(at['g']))
			if name != "by its limits" {
				s.Play()
			}
			slow(s, walker)
			if s.Run(40 * time.Second); walker.Agent.Status().Finished() || swerve(walker) > 5 {
				t.Errorf("%s: the status is %v, and it has swerved by %.1f", name, walker.Agent.Status(), swerve(walker))
			}
		}
	}
}

func TestAWalkSoonGivesUpAGoalThatIsTaken(t *testing.T) {
	s, at := drawn(nearAndFarDoor)
	walker := s.Add(at['g'].Add(wt.V(-60, 60)), person, components.MoveTo(at['g'].Add(wt.V(-30, 0))))
	s.Add(at['g'].Add(wt.V(-33, 0)), person, nil)
	s.Finish(3 * time.Second)
	wt.Equal(t, "the reason", components.LastWalkFailure(walker.Agent), components.Blocked)
}
