package components_test

import (
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var limitedBodies = map[string]components.MovementData{
	"skater": {Acceleration: 150},
	"tank":   {Acceleration: 200, TurnRate: 120},
	"turret": {TurnRate: 90},
	"car":    {Acceleration: 200, TurnRadius: 45},
	"ship":   {Acceleration: 60, TurnRate: 60, TurnRadius: 30},
}

// The game's physics here knows no walls, so only steering keeps a body out of them.
func TestPathsAreFollowedWithinABodysLimits(t *testing.T) {
	for name, limits := range limitedBodies {
		t.Run(name, func(t *testing.T) {
			atEachPace(t, 12, func(seed int) *ct.Scene {
				random := ct.Random(seed)
				grid, places := ct.Rooms(random)
				s, body := ct.New(systems.Options{Grid: grid}), limits
				body.Radius, body.Speed, body.Solid = 6+7*random.Float64(), 60+100*random.Float64(), seed%2 == 0
				body.Heading = wt.V(random.Float64()-0.5, random.Float64()-0.5).Unit()
				s.Add(s.FreeSpot(random, places, body.Radius), body, components.MoveTo(places[random.IntN(len(places))]))
				return s
			}, expectLimitsKept)
		})
	}
}

func expectLimitsKept(t *testing.T, s *ct.Scene) {
	b, seconds := s.Bodies[0], s.Frame.Seconds()
	velocity, heading := ai.Vec2{}, b.Heading
	s.Physics = func() {
		turn := math.Abs(math.Atan2(heading.X*b.Heading.Y-heading.Y*b.Heading.X, heading.Dot(b.Heading)))
		change, turns := b.Intent.Dist(velocity), b.TurnRate > 0 || b.TurnRadius > 0
		if turns {
			change = math.Abs(b.Intent.Dot(b.Heading) - velocity.Dot(heading))
		}
		if b.Acceleration > 0 && change > b.Acceleration*seconds+1e-6 || b.Intent.Len() > b.Speed+1e-6 ||
			b.TurnRate > 0 && turn > b.TurnRate*math.Pi/180*seconds+1e-6 || b.TurnRadius > 0 && turn > b.Intent.Len()*seconds/b.TurnRadius+1e-6 ||
			turns && math.Abs(b.Intent.Dot(b.Heading)) < b.Intent.Len()-1e-6 {
			t.Fatalf("it goes from %v facing %v to %v facing %v", velocity, heading, b.Intent, b.Heading)
		}
		velocity, heading = b.Intent, b.Heading
		if b.Put(b.At().Add(velocity.Scale(seconds))); !s.Grid.Fits(b.At(), b.Radius*0.98) {
			t.Fatalf("it is in a wall at %v", b.At())
		}
	}
	if s.Finish(90*time.Second) > 0 {
		s.Fail(t, "it ends at %.0f: %s", b.At(), components.LastWalkFailure(b.Agent))
	}
}

func TestABodyBrakesInTimeForItsGoal(t *testing.T) {
	for name, body := range limitedBodies {
		s := ct.New(systems.Options{})
		body.Radius, body.Speed = 10, 150
		b := s.Add(wt.V(0, 0), body, components.MoveTo(wt.V(500, 0)))
		if s.Run(10 * time.Second); b.At().Dist(wt.V(500, 0)) > 10 || b.Velocity != (ai.Vec2{}) {
			t.Errorf("%s: it ends at %.1f, going %v", name, b.At(), b.Velocity)
		}
	}
}

func TestACarReachesAGoalInsideItsCircle(t *testing.T) {
	s, car := ct.New(systems.Options{}), limitedBodies["car"]
	car.Radius, car.Speed, car.Heading = 5, 100, wt.V(1, 0)
	s.Add(wt.V(0, 0), car, components.MoveTo(wt.V(0, 40)))
	expectAllArrive(t, s, 6*time.Second)
}

func TestVehiclesPassADoorFromBothSides(t *testing.T) {
	for _, name := range []string{"skater", "tank", "car"} {
		t.Run(name, func(t *testing.T) {
			s := ct.Crossing(ct.Door, 4, 4, 0, systems.Options{})
			for _, b := range s.Bodies {
				b.Acceleration, b.TurnRate, b.TurnRadius = limitedBodies[name].Acceleration, limitedBodies[name].TurnRate, limitedBodies[name].TurnRadius
			}
			expectAllArrive(t, s, time.Minute)
		})
	}
}
