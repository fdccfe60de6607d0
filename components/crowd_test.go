package components_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var person = components.MovementData{Solid: true, Radius: 10, Speed: 100}

func personWith(change func(*components.MovementData)) components.MovementData {
	body := person
	change(&body)
	return body
}

// drawn returns a scene on a map, and the first place of each mark.
func drawn(drawing string) (*ct.Scene, map[rune]ai.Vec2) {
	grid, marks := ct.Map(drawing)
	first := map[rune]ai.Vec2{}
	for mark, places := range marks {
		first[mark] = places[0]
	}
	return ct.New(systems.Options{Grid: grid}), first
}

func expectAllArrive(t *testing.T, s *ct.Scene, limit time.Duration) {
	t.Helper()
	if left := s.Finish(limit); left > 0 || s.Overlap > 0.01 || s.InWall > 0 {
		s.Fail(t, "after %v, %d have not arrived; the deepest overlap was %.3f, and %.2f in a wall", s.Now(), left, s.Overlap, s.InWall)
	}
}

func seedsOf(count int) int {
	if testing.Short() {
		return 1 + count/10
	}
	return count
}

// paces are frame rates, and times between an agent's thoughts.
var paces = map[string]struct{ frame, every time.Duration }{
	"60 frames": {frame: time.Second / 60}, "10 frames": {frame: time.Second / 10}, "144 frames": {frame: time.Second / 144},
	"10 thoughts": {time.Second / 60, time.Second / 10},
}

func atEachPace(t *testing.T, seeds int, scene func(seed int) *ct.Scene, check func(*testing.T, *ct.Scene)) {
	t.Helper()
	for name, pace := range paces {
		for seed := range seedsOf(seeds) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				s := scene(seed)
				s.Frame = pace.frame
				for _, b := range s.Bodies {
					if b.Agent != nil {
						b.Agent.SetSchedule(ai.Schedule{Every: pace.every})
					}
				}
				check(t, s)
			})
		}
	}
}

func TestCrowdsPassBottlenecksWithoutShivering(t *testing.T) {
	for name, c := range map[string]struct {
		drawing string
		a, b    int
	}{"door": {ct.Door, 30, 0}, "door from both sides": {ct.Door, 10, 10}, "corridor from both sides": {ct.Corridor, 10, 10}} {
		t.Run(name, func(t *testing.T) {
			atEachPace(t, 3, func(seed int) *ct.Scene { return ct.Crossing(c.drawing, c.a, c.b, seed, systems.Options{}) }, func(t *testing.T, s *ct.Scene) {
				if expectAllArrive(t, s, 25*time.Second); s.Reversals() > 1 {
					s.Fail(t, "the mean body turns back %.1f times a second", s.Reversals())
				}
				if through := s.Across(); through != c.a+c.b {
					s.Fail(t, "%d ended on the other side; want %d", through, c.a+c.b)
				}
			})
		})
	}
}

func TestEveryoneInRandomRoomsArrives(t *testing.T) {
	atEachPace(t, 25, func(seed int) *ct.Scene { return ct.Errands(seed, systems.Options{}) }, func(t *testing.T, s *ct.Scene) {
		expectAllArrive(t, s, 3*time.Minute)
		for _, b := range s.Bodies {
			file := 0.0 // of those who share its goal
			for _, other := range s.Bodies {
				if other != b && other.Goal.Dist(b.Goal) < 1 {
					file += 2.5 * (other.Radius + b.Radius)
				}
			}
			if b.Ended != nil && b.Ended.Dist(b.Goal) > b.Radius+file {
				s.Fail(t, "one succeeded at %.0f, %.0f from its goal", *b.Ended, b.Ended.Dist(b.Goal))
			}
		}
	})
}

func TestCrowdsThatMeetInTheOpenDoNotJam(t *testing.T) {
	expectAllArrive(t, ct.Circle(100), 1100*250*time.Millisecond)
	if !testing.Short() {
		expectAllArrive(t, ct.Blocks(0), 3000*250*time.Millisecond)
	}
}

// swerve is how far a body has been from the line along which it began.
func swerve(b *ct.Body) (most float64) {
	for _, at := range b.Track {
		most = max(most, math.Abs(at.Y-b.Track[0].Y))
	}
	return most
}

func headOn(first, second components.MovementData) (s *ct.Scene, a, b *ct.Body) {
	s = ct.New(systems.Options{})
	return s, s.Add(wt.V(0, 0), first, components.MoveTo(wt.V(400, 0))), s.Add(wt.V(400, 0), second, components.MoveTo(wt.V(0, 0)))
}

func TestTwoWhoMeetHeadOnKeepRightAndLoseLittleTime(t *testing.T) {
	s, a, b := headOn(person, person)
	expectAllArrive(t, s, 4100*time.Millisecond)
	if middle := len(a.Track) / 2; a.Track[middle].Y < 8 || b.Track[middle].Y > -8 {
		s.Fail(t, "they pass at %v and %v", a.Track[middle], b.Track[middle])
	}
}

func TestTheHeavierHasTheRightOfWay(t *testing.T) {
	ogre := personWith(func(b *components.MovementData) { b.Mass = 10 })
	s, light, heavy := headOn(person, ogre)
	if expectAllArrive(t, s, 5*time.Second); swerve(heavy) > swerve(light)/3 {
		s.Fail(t, "the heavy one swerves by %.1f, and the light one by %.1f", swerve(heavy), swerve(light))
	}
	s, at := drawn(ct.Corridor)
	s.Add(at['A'], person, components.MoveTo(at['B']))
	heavy = s.Add(at['B'].Sub(wt.V(60, 0)), ogre, components.MoveTo(at['A']))
	expectAllArrive(t, s, 25*time.Second)
	for i, p := range heavy.Track[1:] {
		if p.X < heavy.Track[i].X-0.01 && p.X < at['A'].X-60 {
			t.Fatalf("the heavy one gives ground at %v", p)
		}
	}
}

func TestGroupsSayWhoAvoidsWhom(t *testing.T) {
	flyer := personWith(func(b *components.MovementData) { b.Group = 2 })
	s, a, b := headOn(person, flyer)
	expectAllArrive(t, s, 4*time.Second)
	wt.Equal(t, "the swerve of a walker and a flyer", swerve(a)+swerve(b), 0)

	flyer.Avoids = 1 | 2
	s, a, b = headOn(person, flyer)
	expectAllArrive(t, s, 5*time.Second)
	if swerve(a) != 0 || swerve(b) < 20 {
		t.Errorf("one that is avoided swerves by %v, and the other by %v", swerve(a), swerve(b))
	}
}

const oneDoor = `
	.....#.....
	.....#.....
	a....D....g
	.....#.....
	.....#.....`

func TestAnIdleAgentMakesWayUnlessItIsPlanted(t *testing.T) {
	plant := components.Do("Plant", components.Movement, func(_ *ai.Context, body *components.MovementData) ai.Status {
		body.Plant()
		return ai.Running
	})
	for name, c := range map[string]struct {
		body   components.MovementData
		root   ai.Node
		paused bool
		want   ai.Status
	}{
		"idle":         {body: person, root: bt.Idle(), want: ai.Success},
		"heavy":        {body: personWith(func(b *components.MovementData) { b.Mass = 9 }), root: bt.Idle(), want: ai.Success},
		"planted":      {body: personWith(func(b *components.MovementData) { b.Planted = true }), root: bt.Idle(), want: ai.Failure},
		"by an action": {body: person, root: plant, want: ai.Failure},
		"paused":       {body: person, root: bt.Idle(), paused: true, want: ai.Failure},
		"no agent":     {body: person, want: ai.Failure},
	} {
		t.Run(name, func(t *testing.T) {
			s, at := drawn(oneDoor)
			walker, other := s.Add(at['a'], person, components.MoveTo(at['g'])), s.Add(at['D'], c.body, c.root)
			if s.Play(); c.paused {
				other.Agent.Pause()
			}
			waited := false
			for ; walker.Agent.Status() == ai.Running && s.Now() < 20*time.Second; s.Play() {
				facts := s.World().Explain(walker.Entity(), nil)
				waited = waited || len(facts) == 1 && facts[0] == ai.Fact{Name: "waits for", Value: other.Entity()}
			}
			wt.Equal(t, "the status", walker.Agent.Status(), c.want)
			wt.Equal(t, "whether it stood its ground", other.At() == at['D'], c.want == ai.Failure)
			if c.want == ai.Failure {
				wt.Equal(t, "the reason", components.LastWalkFailure(walker.Agent), components.Blocked)
				wt.Equal(t, "whether it said whom it waits for", waited, true)
			}
		})
	}
}

func TestOneInADeadEndIsLetOut(t *testing.T) {
	const pocket = `
		.....######
		a....b....g
		.....######`
	s, at := drawn(pocket)
	s.Add(at['a'], personWith(func(b *components.MovementData) { b.Mass = 5 }), components.MoveTo(at['g']))
	s.Add(at['g'], person, bt.Sequence(bt.Wait(2*time.Second), components.MoveTo(at['a'])))
	expectAllArrive(t, s, 20*time.Second)

	s, at = drawn(pocket)
	walker := s.Add(at['a'], person, components.MoveTo(at['g']).Within(2))
	s.Add(at['g'], person, bt.Succeed())
	expectAllArrive(t, s, 20*time.Second)
	wt.Equal(t, "whether it took the idler's place", walker.At().Dist(at['g']) <= 2, true)
}

func TestThePlayerWalksThroughACrowdAndIsNeverPushed(t *testing.T) {
	for _, byIntent := range []bool{true, false} {
		s := ct.New(systems.Options{})
		player := s.Add(wt.V(-60, 1), person, nil)
		for i := range 36 {
			s.Add(wt.V(float64(i/6)*24, float64(i%6)*24-60), personWith(func(b *components.MovementData) { b.Speed = 60 }), bt.Idle())
		}
		s.Add(wt.V(300, 1), person, components.MoveTo(wt.V(-200, 1)))
		for range 180 {
			if byIntent {
				player.Intent.X = 120
			} else {
				player.Put(player.At().Add(wt.V(2, 0)))
			}
			s.Play()
		}
		if at := player.At(); at.Dist(wt.V(300, 1)) > 2 || s.Overlap > 0.05 {
			s.Fail(t, "by intent %v: the player ends at %v, with an overlap of %.3f", byIntent, at, s.Overlap)
		}
	}
}

func TestThePlayerIsStoppedByWhatCannotMove(t *testing.T) {
	s, at := drawn(oneDoor)
	player := s.Add(at['a'], person, nil)
	s.Add(at['D'], person, nil)
	player.Intent.X = 3000
	s.Run(time.Second)
	if player.At().X > at['D'].X || s.Overlap > 0.01 {
		t.Errorf("the player ends at %v, with an overlap of %v", player.At(), s.Overlap)
	}
}

func TestSolidAloneIsEnoughForBodiesSpawnedOnOneSpot(t *testing.T) {
	s, at := drawn(ct.Door)
	for range 40 {
		s.Add(at['B'], components.MovementData{Solid: true, Speed: 100}, bt.Idle())
	}
	s.Run(4 * time.Second)
	s.Overlap = 0
	if s.Play(); s.Overlap > 0.05 || s.InWall > 0 || s.Bodies[0].Radius != ct.Cell/3.0 {
		s.Fail(t, "the overlap is %.2f, at a radius of %v", s.Overlap, s.Bodies[0].Radius)
	}
}

func TestWantedSteeredAndActualVelocityAreKeptApart(t *testing.T) {
	s := ct.New(systems.Options{})
	walker := s.Add(wt.V(0, 0), person, components.Do("East", components.Movement, func(_ *ai.Context, body *components.MovementData) ai.Status {
		body.Intent.X = 100
		return ai.Running
	}))
	walker.Agent.SetSchedule(ai.Schedule{Every: time.Second / 4})
	s.Add(wt.V(100, 0), person, nil)
	var applied ai.Vec2
	s.Physics = func() { // in mud
		if walker.Velocity.Dist(applied) > 1e-3 {
			t.Fatalf("the velocity is %v; want %v", walker.Velocity, applied)
		}
		applied = walker.Intent.Scale(0.5)
		walker.Put(walker.At().Add(applied.Scale(s.Frame.Seconds())))
	}
	s.Run(time.Second)
	if walker.Wanted != wt.V(100, 0) || walker.Intent.Y < 10 {
		t.Errorf("it wants %v, and is steered to %v", walker.Wanted, walker.Intent)
	}
	if s.Run(3 * time.Second); walker.Intent != wt.V(100, 0) || s.Overlap > 0 {
		t.Errorf("past the obstacle it is steered to %v; the overlap was %v", walker.Intent, s.Overlap)
	}
}

func TestAgentsOnOtherClocksStillPass(t *testing.T) {
	s := ct.Crossing(ct.Door, 6, 6, 1, systems.Options{})
	for i, b := range s.Bodies {
		b.Agent.SetTimeScale([]float64{0.5, 1, 2}[i%3])
	}
	expectAllArrive(t, s, 40*time.Second)
}

func TestIntentsThatAreNotNumbersMoveNobody(t *testing.T) {
	s, at := drawn(oneDoor)
	odd := s.Add(at['a'].Add(wt.V(60, 0)), person, components.Do("Odd", components.Movement, func(_ *ai.Context, body *components.MovementData) ai.Status {
		body.Intent, body.Look = wt.V(math.NaN(), math.Inf(1)), wt.V(math.NaN(), 0)
		return ai.Running
	}))
	walker := s.Add(at['a'], person, components.MoveTo(at['g']))
	s.Run(6 * time.Second)
	wt.Equal(t, "the walker's status", walker.Agent.Status(), ai.Success)
	wt.Equal(t, "whether the other is on the map", s.Grid.Fits(odd.At(), 9), true)
}

func TestACrowdAllocatesNothing(t *testing.T) {
	s, at := drawn(ct.Door)
	for i := range 10 {
		s.Add(at['B'].Add(wt.V(0, float64(i-5)*25)), person, components.Patrol([]ai.Vec2{at['A'], at['B']}))
	}
	s.Run(40 * time.Second)
	wt.Equal(t, "the allocations of a frame", testing.AllocsPerRun(600, func() {
		s.Update(s.Frame)
		s.Move(s.Frame)
	}), 0)
}
