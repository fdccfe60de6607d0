package inspector

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAnOptionOpensIntoItsCurveWithThePresentPoint(t *testing.T) {
	u := newUser(t, systems.Options{})
	hunger := ai.Measure("Hunger", func(*ai.Context) float64 { return 25 })
	u.watch(utility.System(utility.Option(utility.Variable(hunger, 0, 100), busy("Eat")), utility.Option(ai.Number(0.6), busy("Stroll"))))
	u.wait(1)
	u.sees("0.25 Eat", "0.60 Stroll", "Stroll at 0.6 over Eat at 0.25")
	u.misses("Hunger")
	u.click("Eat")
	u.sees("option Eat score variable(Hunger, range [0, 100])")
	u.click("fold Eat")
	u.sees("variable range [0, 100]", "25 Hunger")

	shapes := u.canvas.shapes
	curve := shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.colour == violet && s.points != nil })].points
	dot := shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.icon == iconDot && s.colour == ui.Warning })].area
	if want := curve[len(curve)/4]; want.Dist(ai.Vec2{X: dot.X, Y: dot.Y}) > 0.01 {
		t.Errorf("the point is at %v, and a quarter of the curve at %v", dot, want)
	}
}

func TestARequestShowsItsCandidatesItsClaimAndTheObjectsBehaviour(t *testing.T) {
	u := newUser(t, systems.Options{})
	for i, name := range []string{"pies", "nuts", "apples"} {
		offer := smartobjects.Offers{{Need: "hunger", Amount: 1 / float64(i+1), Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", busy("Chew"))}}}
		stall := u.place(name, ai.Vec2{X: 100, Y: 130}, smartobjects.Object)
		smartobjects.Object.SetValue(u.world.Entry(stall), smartobjects.ObjectData{Smart: offer, Tags: []string{name}})
	}
	u.watch(smartobjects.RequestAction{Need: "hunger", Without: []string{"nuts"}})
	u.wait(2)
	u.sees("pies: claimed", "nuts: has the tag nuts", "apples: ranked lower", "eat Chew", "claimed: pies")
	if name, claim := u.texts()[1], u.texts()[0]; name.text != "Ada" || name.area.Y > 100-reach || claim.area.Y < 130+reach-4 {
		t.Errorf("a tag hides the agent or its claim: %+v, %+v", name, claim)
	}
	u.click("History")
	u.sees("request hunger: pies: claimed")
	u.misses("request hunger: apples")
}

func TestWhyATreeCameToItsAction(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(bt.Selector(bt.Sequence(from("HasKey", 99), busy("Unlock")), busy("Knock")))
	u.wait(2)
	u.sees("Doing Knock", "Ruled out sequence(HasKey, Unlock) failed: HasKey is false")
}

func TestTheViewFollowsAReloadAndOutlivesADespawn(t *testing.T) {
	files, lib := fstest.MapFS{"g.yaml": {Data: []byte("root: {wait: 10s}")}}, systems.NewLibrary()
	if err := lib.Load(files, "g.yaml").Err(); err != nil {
		t.Fatal(err)
	}
	g, _ := lib.Graph("g")
	u := newUser(t, systems.Options{Library: lib})
	e := u.spawn("Ada", ai.Vec2{}, g)
	u.wait(1)
	u.click("Ada")
	files["g.yaml"] = &fstest.MapFile{Data: []byte("root: {wait: 20s}")}
	if err := lib.Reload().Err(); err != nil {
		t.Fatal(err)
	}
	u.wait(2)
	u.sees("Doing wait 20s")
	u.world.Remove(e)
	u.wait(2)
	u.sees("Ada despawned", "wait 20s interrupted by despawn")
	if _, ok := u.Picked(); ok || u.spot("Swap").click != nil {
		t.Error("the agent still seems to be there")
	}
	u.Scrub(3)
	u.wait(1)
	u.sees("Doing wait 20s")
}

// thousand has 1,001 nodes, and takes a tick for each of its leaves.
func thousand() ai.Node {
	groups := make([]ai.Node, 100)
	for i := range groups {
		var leaves []ai.Node
		for j := range 9 {
			leaves = append(leaves, ai.Named(fmt.Sprint("leaf ", 9*i+j), bt.Wait(step)))
		}
		groups[i] = bt.Sequence(leaves...)
	}
	return bt.Sequence(groups...)
}

func TestALargeGraphFollowsWhatRunsAndDrawsOnlyAPage(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(thousand())
	for tick := range 300 {
		u.wait(1)
		u.spot(fmt.Sprint("leaf ", tick))
	}
	if len(u.canvas.shapes) > 200 {
		t.Errorf("the picture has %d shapes", len(u.canvas.shapes))
	}
	u.click("fold sequence")
	first := u.scrolls[outlineTab]
	if u.wait(30); u.scrolls[outlineTab] != first {
		t.Error("the outline scrolled away from what the user had opened")
	}
	u.click("Follow")
	u.spot(fmt.Sprint("leaf ", u.Tick()-1))
}

func BenchmarkFrame(b *testing.B) {
	for name, root := range map[string]ai.Node{"guard": guard(), "1000 nodes": thousand()} {
		b.Run(name, func(b *testing.B) {
			u := newUser(b, systems.Options{})
			u.watch(root)
			for b.Loop() {
				u.wait(1)
			}
		})
	}
}

// Random graphs of every paradigm, on screens of many sizes, under random clicks and keys.
func TestNoTextOverlapsOrLeavesItsPanel(t *testing.T) {
	keys := []ebiten.Key{ebiten.KeyComma, ebiten.KeyPeriod, ebiten.KeyF8, ebiten.KeyArrowDown, ebiten.KeyArrowRight, ebiten.KeyEnter, ebiten.KeyEscape, ebiten.KeyF3, ebiten.KeyF4}
	for seed, size := range slices.Repeat([]image.Point{{1280, 720}, {640, 480}, {320, 240}, {2560, 1440}, {374, 684}, {900, 300}}, 3) {
		u, random := newUser(t, systems.Options{}), rand.New(rand.NewPCG(uint64(seed), 0))
		u.width, u.height = float64(size.X), float64(size.Y)
		e := u.spawn(strings.Repeat("Ada\n", 1+seed), ai.Vec2{X: -999}, testkit.New(testkit.Config{Seed: uint64(seed)}).Main())
		for range 120 {
			if u.Recorder() == nil || !u.IsOpen() {
				u.SetOpen(true)
				_ = u.Pick(e)
				u.wait(1)
			}
			if random.IntN(3) == 0 {
				u.key(keys[random.IntN(len(keys))])
			} else {
				at := u.canvas.spots[random.IntN(len(u.canvas.spots))].area
				u.frame(input{clicked: true, wheel: float64(random.IntN(3) - 1), pointer: ai.Vec2{X: at.X + at.W/2, Y: at.Y + at.H/2}.Scale(u.canvas.scale)})
			}
			if err := u.clutter(); err != nil {
				t.Fatalf("seed %d at %v: %v", seed, size, err)
			}
		}
	}
}

func (u *user) clutter() error {
	texts := slices.DeleteFunc(u.texts(), func(s shape) bool { return s.area.X < -100 }) // the agent's tag
	for i, s := range texts {
		a := s.area
		if a.X < 0 || a.Y < 0 || (a.X+a.W)*u.canvas.scale > u.width || (a.Y+a.H)*u.canvas.scale > u.height {
			return fmt.Errorf("%q at %v is off the screen", s.text, a)
		}
		for _, other := range texts[:i] {
			if b := other.area; a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H {
				return fmt.Errorf("%q at %v overlaps %q at %v", s.text, a, other.text, b)
			}
		}
	}
	return nil
}

func TestTheWorldShowsTheSightConeAndThePath(t *testing.T) {
	grid := nav.NewGrid(20, 20, 20)
	for y := range 8 {
		grid.SetCost(nav.Cell{X: 8, Y: y}, nav.Blocked)
	}
	u, eye := newUser(t, systems.Options{Grid: grid}), ai.Vec2{X: 100, Y: 100}
	e := u.spawn("Ada", eye, ai.MustCompile("g", components.MoveTo(ai.Vec2{X: 250, Y: 100})), components.Movement, components.Senses)
	components.Senses.SetValue(u.world.Entry(e), components.SensesData{Sight: 50, Cone: 180, Facing: ai.Vec2{X: 1}, HoldFacing: true})
	if err := u.Pick(e); err != nil {
		t.Fatal(err)
	}
	u.wait(1)
	drawn := func(test func(points []ai.Vec2) bool) bool {
		return slices.ContainsFunc(u.canvas.shapes, func(s shape) bool { return len(s.points) > 2 && s.points[0] == eye && test(s.points[1:]) })
	}
	if path := components.Path(u.picked.agent); !drawn(func(points []ai.Vec2) bool { return slices.Equal(points, path) }) {
		t.Errorf("no line goes round the wall by %v", path)
	}
	if !drawn(func(rim []ai.Vec2) bool {
		return rim[0].Dist(ai.Vec2{X: 100, Y: 50})+rim[len(rim)/2].Dist(ai.Vec2{X: 150, Y: 100})+rim[len(rim)-1].Dist(ai.Vec2{X: 100, Y: 150}) < 1
	}) {
		t.Error("no half circle lies before the agent")
	}
}

func TestTimesStartAfreshAfterASwapAndALoad(t *testing.T) {
	u := newUser(t, systems.Options{})
	e := u.watch(bt.Sequence(busy("Work")))
	before := u.picked.agent.Graph()
	u.wait(5)
	save, err := u.brains.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	u.wait(30)
	_ = u.brains.Swap(e, ai.MustCompile("g", bt.Sequence(busy("Rest"))))
	u.wait(5)
	if _, err := u.brains.Load(save, nil, before); err != nil {
		t.Fatal(err)
	}
	u.Retarget(u.brains, u.options, nil)
	u.wait(12)
	if got := strings.Count(u.reads(), "≥ 1.2s"); got < 2 {
		t.Errorf("the sequence and its child should both have run for 1.2s or more:\n%s", u.reads())
	}
	u.misses("0.0s")
}
