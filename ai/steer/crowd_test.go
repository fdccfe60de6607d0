package steer

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

func randomVector(random *rand.Rand, length float64) ai.Vec2 {
	return rotated(ai.Vec2{X: length}, 2*math.Pi*random.Float64())
}

func TestSolveFindsTheNearestAllowedVelocity(t *testing.T) {
	random, met := rand.New(rand.NewPCG(1, 1)), 0
	for range 500 {
		var planes []halfPlane
		for range random.IntN(6) {
			planes = append(planes, halfPlane{normal: randomVector(random, 1), bound: random.Float64() - 0.3})
		}
		allows := func(v ai.Vec2, least float64) bool {
			for _, plane := range planes {
				if plane.normal.Dot(v) > max(plane.bound, least)+1e-6 {
					return false
				}
			}
			return v.Len() <= 1+1e-6
		}
		preferred := randomVector(random, 1.5*random.Float64())
		v, enough := solve(&planes, preferred, 1)
		if !allows(v, 0) || enough && !allows(v, -1) {
			t.Fatalf("%v gives %v, which it does not allow", planes, v)
		}
		for range 300 {
			if other := randomVector(random, math.Sqrt(random.Float64())); allows(other, -1) {
				if met++; !enough || other.Dist(preferred) < v.Dist(preferred)-1e-6 {
					t.Fatalf("%v gives %v, %v; but %v is allowed and nearer to %v", planes, v, enough, other, preferred)
				}
			}
		}
	}
	if met < 10_000 {
		t.Errorf("only %d velocities were compared", met)
	}
}

func TestMoveKeepsBodiesApartWhateverTheirVelocities(t *testing.T) {
	random, crowd := rand.New(rand.NewPCG(2, 2)), Crowd{}
	for i := range 100 {
		crowd.Bodies = append(crowd.Bodies, Body{At: ai.Vec2{X: float64(i % 10 * 21), Y: float64(i / 10 * 21)}, Radius: 2 + 8*random.Float64()})
	}
	moved := 0.0
	for range 200 {
		for i := range crowd.Bodies {
			b := &crowd.Bodies[i]
			b.Steered = randomVector(random, 40*random.Float64()).Add(ai.Vec2{X: 100, Y: 100}.Sub(b.At).Scale(0.1))
		}
		crowd.Move(time.Second)
		for i, a := range crowd.Bodies {
			moved += a.Velocity.Len()
			for _, b := range crowd.Bodies[:i] {
				if a.At.Dist(b.At) < (a.Radius+b.Radius)*(1-1e-6) {
					t.Fatalf("%v and %v overlap", a.At, b.At)
				}
			}
		}
	}
	if moved < 100*200 {
		t.Errorf("they have moved only %v in all", moved)
	}
}

func TestTurn(t *testing.T) {
	east, south := ai.Vec2{X: 1}, ai.Vec2{Y: 1}
	for _, c := range []struct {
		heading, toward, want ai.Vec2
		degrees               float64
	}{
		{east, south.Scale(5), ai.Vec2{X: 1, Y: 1}.Unit(), 45},
		{south, east, east, 91},
		{ai.Vec2{}, south, south, 0},
		{east, ai.Vec2{}, east, 90},
	} {
		if got := Turn(c.heading, c.toward, c.degrees); got.Dist(c.want) > 1e-9 {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
