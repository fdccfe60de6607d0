package inspector

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/systems"
)

var solidBody = components.MovementData{Solid: true, Radius: 10, Speed: 40}

// newCrowdUser has no grid, the crowd layer on, and a camera that zooms and has y going up.
func newCrowdUser(t testing.TB) *user {
	u := newUser(t, systems.Options{})
	u.options.ToScreen = func(p ai.Vec2) ai.Vec2 { return ai.Vec2{X: 300 + 2*p.X, Y: 300 - 2*p.Y} }
	u.wait(1)
	u.click("Crowd")
	return u
}

// mover makes a body, which is no agent if root is nil.
func (u *user) mover(name string, at ai.Vec2, body components.MovementData, root ai.Node) (e donburi.Entity) {
	if root == nil {
		e = u.place(name, at, components.Movement)
	} else {
		e = u.spawn(name, at, ai.MustCompile(name, root), components.Movement)
	}
	components.Movement.SetValue(u.world.Entry(e), body)
	return e
}

// inked returns the points of all that is drawn in a colour, either in batches or not.
func (u *user) inked(colour color.NRGBA, kind batch) (points []ai.Vec2) {
	for _, s := range u.canvas.shapes {
		if s.colour == colour && s.batch == kind {
			points = append(points, s.points...)
		}
	}
	return points
}

func (u *user) drawsTo(p ai.Vec2, colour color.NRGBA, kind batch) bool {
	return slices.ContainsFunc(u.inked(colour, kind), func(on ai.Vec2) bool { return on.Dist(u.project(p)) < 0.01 })
}

func TestTheCrowdLayerDrawsBodiesAndBothVelocitiesWithNoGrid(t *testing.T) {
	u := newCrowdUser(t)
	u.sees("nothing with a Movement")
	slow := solidBody
	slow.Acceleration = 100
	u.mover("Ada", ai.Vec2{}, slow, components.MoveTo(ai.Vec2{Y: 500}))
	u.mover("Ghost", ai.Vec2{X: 80}, components.MovementData{Radius: 5}, nil)
	u.mover("Far", ai.Vec2{X: -900}, solidBody, nil)
	u.wait(1)
	u.sees("Crowd: 2 movers, with 0 hold-ups.", "wanted steered")
	u.misses("no grid")
	u.misses("actual")
	for ink, circle := range map[color.NRGBA][2]float64{ui.Bright: {0, 10}, ui.Muted: {80, 5}} {
		points := u.inked(ink, segmentBatch)
		if len(points) < 12 || slices.ContainsFunc(points, func(p ai.Vec2) bool { return math.Abs(p.Dist(u.project(ai.Vec2{X: circle[0]}))-2*circle[1]) > 0.01 }) {
			t.Errorf("the circle of radius %v is drawn through %v", circle[1], points)
		}
	}
	if !u.drawsTo(ai.Vec2{Y: 20}, wantedInk, segmentBatch) || !u.drawsTo(ai.Vec2{Y: 5}, steeredInk, segmentBatch) {
		t.Errorf("wanted is drawn as %v, and steered as %v", u.inked(wantedInk, segmentBatch), u.inked(steeredInk, segmentBatch))
	}
}

func TestThePickedBodyShowsThreeVelocities(t *testing.T) {
	u := newCrowdUser(t)
	slow := solidBody
	slow.Acceleration = 100
	ada := u.mover("Ada", ai.Vec2{}, slow, components.MoveTo(ai.Vec2{Y: 500}))
	if err := u.Pick(ada); err != nil {
		t.Fatal(err)
	}
	u.wait(1)
	u.brains.World().SetPosition(ai.Entity(ada), ai.Vec2{X: 3}) // the game's physics has other ideas
	u.wait(1)
	u.sees("wanted steered actual neighbour")
	body := components.Movement.Get(u.world.Entry(ada))
	for ink, velocity := range map[color.NRGBA]ai.Vec2{wantedInk: body.Wanted, steeredInk: body.Intent, actualInk: {X: 30}} {
		if !u.drawsTo(ai.Vec2{X: 3}.Add(velocity.Scale(0.5)), ink, noBatch) {
			t.Errorf("no arrow in %v shows the velocity %v", ink, velocity)
		}
	}
	u.click("Crowd")
	if len(u.inked(wantedInk, noBatch)) > 0 {
		t.Error("an arrow is drawn with the layer off")
	}
}

func TestThePickedBodyShowsItsNeighboursAndWhomItWaitsFor(t *testing.T) {
	u, _ := newUserOn(t, "............")
	u.click("Crowd")
	body := components.MovementData{Solid: true, Radius: 4, Speed: 10}
	ada := u.mover("Ada", centre(2, 0), body, components.MoveTo(centre(11, 0)))
	u.mover("Bram", centre(2.85, 0), body, nil)
	u.mover("Behind", centre(1, 0), body, nil)
	u.mover("Far", centre(8, 0), body, nil)
	u.mover("Ghost", centre(2.4, 0), components.MovementData{Radius: 4}, nil)
	if err := u.Pick(ada); err != nil {
		t.Fatal(err)
	}
	u.wait(3)
	u.sees("waits for Bram", "with 1 hold-up.")
	for x, want := range map[float64]bool{2.85: true, 1: true, 8: false, 2.4: false} {
		if got := u.drawsTo(centre(x, 0), neighbourInk, noBatch); got != want {
			t.Errorf("a line to the body in column %v: %t", x, got)
		}
	}
	// The editor shows the same view.
	u.click("Crowd")
	u.click("Keys")
	u.sees("waits for Bram")
	if facts := u.Recorder().View().Facts; len(facts) != 1 || facts[0].Name != "waits for" || facts[0].Text != "Bram" {
		t.Errorf("the facts are %+v", facts)
	}
}

func crowdOf(t testing.TB, count int) *user {
	u := newCrowdUser(t)
	for i := range count {
		body := components.MovementData{Radius: 1.4, Solid: true, Wanted: ai.Vec2{X: 9}, Intent: ai.Vec2{Y: 9}}
		u.mover("", ai.Vec2{X: float64(i%100) * 3, Y: float64(i/100) * 2}, body, nil)
	}
	u.layOut(u.width, u.height)
	return u
}

func TestALargeCrowdTakesAFewShapesAndHasALimit(t *testing.T) {
	few, many := crowdOf(t, 600), crowdOf(t, maxBodies+1)
	many.sees("only the first 5000 movers")
	if a, b := len(few.canvas.shapes), len(many.canvas.shapes); a != b {
		t.Errorf("600 bodies take %d shapes, and 5000 take %d", a, b)
	}
	if allocations := testing.AllocsPerRun(3, func() { many.drawCrowd(ui.Box(0, 0, 1280, 720)) }); allocations > 20 {
		t.Errorf("the layer allocates %v times", allocations)
	}
}

func BenchmarkCrowdLayer(b *testing.B) {
	u := crowdOf(b, maxBodies)
	for b.Loop() {
		u.layOut(u.width, u.height)
	}
}
