package components_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/components"
	pt "github.com/ebimiso/ebimiso/internal/test/platformtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// cliffs has a pit, spikes, a platform and a ladder between a and g.
const cliffs = `
	...................g
	..............#H####
	...............H....
	...............H....
	...............H....
	...............H....
	..............====..
	.a.b....c..^.d......
	#####..#############`

type sideView struct {
	*wt.World
	t     *testing.T
	grid  *nav.Grid
	marks map[rune]ai.Vec2
}

func newSideView(t *testing.T, drawing string, options systems.Options) sideView {
	grid, marks := pt.Draw(drawing)
	level, err := platform.New(grid, pt.Bodies())
	if err != nil {
		t.Fatal(err)
	}
	options.Map = level
	return sideView{wt.New(t, options), t, grid, marks}
}

func (s sideView) start(root ai.Node, mark rune) (*ai.Instance, *components.MovementData) {
	agent := s.Once(root, s.marks[mark], components.Movement)
	return agent, components.Movement.Get(s.Entry(agent.Entity()))
}

func (s sideView) frame() {
	s.Update(time.Second / 60)
	s.Move(time.Second / 60)
}

// until plays for up to 20 seconds.
func (s sideView) until(what string, done func() bool) {
	s.t.Helper()
	for range 1200 {
		if s.frame(); done() {
			return
		}
	}
	s.t.Fatalf("it never happens that %s", what)
}

func (s sideView) finish(agent *ai.Instance, want ai.Status) {
	s.t.Helper()
	if s.until("it finishes", func() bool { return agent.Status() != ai.Running }); agent.Status() != want {
		s.t.Fatalf("it ends in %v at %v: %s", agent.Status(), s.At(agent.Entity()), components.LastWalkFailure(agent))
	}
}

func (s sideView) expectAt(agent *ai.Instance, mark rune, within float64) {
	s.t.Helper()
	if at := s.At(agent.Entity()); at.Dist(s.marks[mark]) > within {
		s.t.Errorf("it is at %v; want within %v of %v", at, within, s.marks[mark])
	}
}

func TestMoveToCrossesAPlatformLevel(t *testing.T) {
	for name, prepare := range map[string]func(*ai.Instance, *components.MovementData){
		"plainly":         func(*ai.Instance, *components.MovementData) {},
		"slowly":          func(_ *ai.Instance, body *components.MovementData) { body.Speed = 30 },
		"solid":           func(_ *ai.Instance, body *components.MovementData) { body.Solid = true },
		"with inertia":    func(_ *ai.Instance, body *components.MovementData) { body.Mover = "floaty" },
		"thinking seldom": func(a *ai.Instance, _ *components.MovementData) { a.SetSchedule(ai.Schedule{Every: time.Second / 2}) },
		"as a flyer":      func(_ *ai.Instance, body *components.MovementData) { body.Mover = "bat" },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSideView(t, cliffs, systems.Options{})
			agent, body := s.start(components.MoveTo(s.marks['g']), 'a')
			prepare(agent, body)
			jumped, climbed := false, false
			s.until("it arrives", func() bool {
				if jumped, climbed = jumped || body.Jump, climbed || body.Climb; s.grid.Cost(s.grid.CellAt(s.At(agent.Entity()))) > 1 {
					t.Fatal("it is in the spikes")
				}
				return agent.Status() == ai.Success
			})
			s.expectAt(agent, 'g', 8)
			wt.Equal(t, "whether it jumped and climbed", jumped && climbed, body.Mover != "bat")
		})
	}
}

func TestAJumpOutlastsItsNode(t *testing.T) {
	for name, next := range map[string]func(sideView) ai.Node{
		"a wait":      func(sideView) ai.Node { return bt.Wait(time.Second) },
		"a walk back": func(s sideView) ai.Node { return components.MoveTo(s.marks['a']) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSideView(t, cliffs, systems.Options{})
			agent, body := s.start(components.MoveTo(s.marks['c']), 'a')
			s.until("it is over the pit", func() bool { return body.Jump && s.At(agent.Entity()).X > 85 })
			if path := components.Path(agent); len(path) == 0 || path[0].X < 7*pt.Cell {
				t.Errorf("in mid-jump its path is %v; want the landing first", path)
			}
			if err := s.Swap(s.Entry(agent.Entity()).Entity(), ai.MustCompile("next", next(s))); err != nil {
				t.Fatal(err)
			}
			s.until("it lands beyond the pit", func() bool { return s.At(agent.Entity()).Dist(wt.V(120, 121)) < 9 })
			s.finish(agent, ai.Success)
		})
	}
}

func TestAPlatformWalkResumesExactlyFromAnyFrame(t *testing.T) {
	scene := func(workers int) (sideView, *ai.Instance) {
		s := newSideView(t, cliffs, systems.Options{Workers: workers})
		agent, body := s.start(components.MoveTo(s.marks['g']), 'a')
		body.Mover = "floaty"
		return s, agent
	}
	straight, agent := scene(0)
	var track []ai.Vec2
	var saves [][]byte
	var snapshots []*systems.Snapshot
	straight.until("it arrives", func() bool {
		save, err := straight.Save(nil)
		snapshot := new(systems.Snapshot)
		if err != nil || straight.Snapshot(snapshot) != nil {
			t.Fatal(err)
		}
		track, saves, snapshots = append(track, straight.At(agent.Entity())), append(saves, save), append(snapshots, snapshot)
		return agent.Status() == ai.Success
	})
	for from := 0; from < len(track); from += 7 {
		s, e := straight, agent.Entity()
		back := func() ([]ai.Restart, error) { return s.Restore(snapshots[from], nil) }
		if from%2 == 0 {
			s, _ = scene(2)
			back = func() ([]ai.Restart, error) { return s.Load(saves[from], nil) }
		}
		s.Put(e, track[from])
		if restarts, err := back(); err != nil || len(restarts) > 0 {
			t.Fatal(restarts, err)
		}
		for i, want := range track[from+1:] {
			if s.frame(); s.At(e) != want {
				t.Fatalf("%d frames after frame %d it is at %v; want %v", i+1, from, s.At(e), want)
			}
		}
	}
}

func TestAQuarryInTheAirIsChasedToWhereItWillLand(t *testing.T) {
	s := newSideView(t, "q..................... "+strings.Repeat("...................... ", 12)+"............a......... ..........############", systems.Options{})
	agent, quarry := hunt(s.World, components.Chase(who), s.marks['a'], s.marks['q'])
	s.Put(quarry, s.marks['q'].Add(wt.V(130, 0)))
	for i := range 20 { // it is thrown from over the pit to beyond the chaser
		seconds := float64(i) / 60
		s.Put(quarry, s.marks['q'].Add(wt.V(160+200*seconds, 450*seconds*seconds)))
		s.frame()
	}
	if path := components.Path(agent); len(path) == 0 || math.Abs(path[len(path)-1].X-310) > 20 {
		t.Errorf("the chase is %v, by %v; want it to end near x = 310", agent.Status(), path)
	}
}

func TestAPlatformWalkFollowsTheMap(t *testing.T) {
	s := newSideView(t, "....#... ....#... ....#... ....#... a...x..g ########", systems.Options{})
	agent, _ := s.start(components.MoveTo(s.marks['g']), 'a')
	s.frame()
	shut(s.grid, s.marks['x'])
	s.finish(agent, ai.Failure)
	wt.Equal(t, "the reason", components.LastWalkFailure(agent), nav.WalledOff)

	agent, _ = s.start(components.MoveTo(s.marks['g']).Closest(), 'a')
	s.finish(agent, ai.Success)
	s.expectAt(agent, 'x', 16)

	s.grid.SetLink("portal", nav.Link{From: s.marks['a'].Add(wt.V(16, 0)), To: s.marks['g'].Sub(wt.V(16, 0)), Instant: true})
	agent, _ = s.start(components.MoveTo(s.marks['g']), 'a')
	s.finish(agent, ai.Success)
	s.expectAt(agent, 'g', 8)
}

func TestAFallIntoAPitEndsTheWalk(t *testing.T) {
	s := newSideView(t, cliffs, systems.Options{})
	agent, body := s.start(components.MoveTo(s.marks['c']), 'a')
	s.until("it jumps", func() bool { return body.Jump })
	s.Put(agent.Entity(), wt.V(96, 160))
	s.finish(agent, ai.Failure)
	wt.Equal(t, "the reason", components.LastWalkFailure(agent), nav.StartOffMap)
}

func TestTheOtherNodesKeepOutOfPitsAndSpikes(t *testing.T) {
	s := newSideView(t, cliffs, systems.Options{})
	leader := s.Thing(s.marks['g'])
	right := ai.Do("Right", func(c *ai.Context) ai.Status {
		components.Movement.Get(s.Entry(c.Entity())).Intent.X = 500
		return ai.Running
	})
	for _, c := range []struct {
		root        ai.Node
		from, to    rune
		least, most float64
	}{
		{components.Flee(s.marks['a']).Until(200), 'b', 'a', 200, 230},
		{components.Flee(s.marks['c']).Until(900), 'b', 'c', 120, 140},
		{components.KeepDistance(s.marks['a'], 100, 130), 'b', 'a', 100, 130},
		{components.KeepDistance(s.marks['d'], 10, 30), 'a', 'd', 10, 30},
		{components.Follow(who), 'a', 'g', 0, 60},
		{components.Intercept(who), 'a', 'g', 0, 8},
		{components.Patrol([]ai.Vec2{s.marks['g'], s.marks['b']}).Once(), 'a', 'b', 0, 8},
		{bt.Loop(bt.Selector(components.WanderAround(s.marks['c'], 100), bt.WaitTicks(1))), 'c', 'c', 1, 160},
		{right, 'a', 'a', 50, 62},
		{right, 'c', 'c', 20, 40},
	} {
		agent, _ := s.start(c.root, c.from)
		who.Set(agent, leader)
		for range 900 {
			if s.frame(); s.grid.Cost(s.grid.CellAt(s.At(agent.Entity()))) != 1 && s.At(agent.Entity()).Y > 0 {
				t.Fatalf("%s: it is at %v", c.root.Kind().Name, s.At(agent.Entity()))
			}
		}
		if distance := s.At(agent.Entity()).Dist(s.marks[c.to]); distance < c.least || distance > c.most {
			t.Errorf("%s from %c: it ends %v from %c; want %v to %v", c.root.Kind().Name, c.from, distance, c.to, c.least, c.most)
		}
		s.Remove(agent.Entity())
	}
}

func TestARequestIsMetAcrossAPlatformLevel(t *testing.T) {
	s := newSideView(t, cliffs, systems.Options{})
	meal := smartobjects.Offers{{Need: "hunger", Amount: 1, Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", bt.WaitTicks(2))}}}
	smartobjects.Object.SetValue(s.Entry(s.Thing(s.marks['g'], smartobjects.Object)), smartobjects.ObjectData{Smart: meal})
	agent, _ := s.start(smartobjects.RequestAction{Need: "hunger"}, 'a')
	s.finish(agent, ai.Success)
	s.expectAt(agent, 'g', 20)
}

func TestABodyThatIsNotMovedSaysSo(t *testing.T) {
	s := newSideView(t, cliffs, systems.Options{})
	agent := s.Once(components.MoveTo(s.marks['g']), s.marks['a'].Add(wt.V(0, 1)), components.Movement)
	orbiter, _ := s.start(components.Orbit(s.marks['b'], 20), 'a')
	for range 150 {
		s.Update(time.Second / 60)
	}
	wt.Equal(t, "the reason", components.LastWalkFailure(agent), platform.Stuck)
	wt.Equal(t, "the orbit", orbiter.Status(), ai.Failure)
	for _, want := range []string{"apply Intent, Jump, Drop and Climb", "use it for a flyer"} {
		if !strings.Contains(s.Log.String(), want) {
			t.Errorf("no warning says %q", want)
		}
	}
}

func TestAPlatformWalkAllocatesNothing(t *testing.T) {
	s := newSideView(t, cliffs, systems.Options{})
	s.start(components.Patrol([]ai.Vec2{s.marks['g'], s.marks['a']}), 'a')
	lap := func() {
		for range 900 {
			s.frame()
		}
	}
	lap()
	wt.Equal(t, "the allocations in a lap", testing.AllocsPerRun(1, lap), 0)
}
