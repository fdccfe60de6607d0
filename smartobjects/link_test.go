package smartobjects_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// ladderScene has a gulf with a ladder over it, and bodies on each side who want to be on the other. One in four goes to use an object.
func ladderScene(count int, solid bool, climb *ai.Graph, options systems.Options) *ct.Scene {
	grid, at := wt.Map(`
		..........###..........
		..........###..........
		..........###..........
		..........###..........
		.........1###2.........
		..........###..........
		..........###..........
		..........###..........
		..........###..........`)
	options.Grid = grid
	s := ct.New(options)
	s.Frame = time.Second / 30
	object := func(at ai.Vec2, offer smartobjects.Offer) ai.Entity {
		e := s.ECS.Entry(s.ECS.Create(smartobjects.Object, transform.Transform))
		smartobjects.Object.Get(e).Smart = smartobjects.Offers{offer}
		s.World().SetPosition(ai.Entity(e.Entity()), at)
		return ai.Entity(e.Entity())
	}
	ladder := object(at['1'], smartobjects.Offer{Need: "climb", Amount: 1, Interaction: smartobjects.Interaction{Behaviour: climb}})
	grid.SetLink("ladder", nav.Link{From: at['1'], To: at['2'], Object: ladder})
	for i := range count {
		from := wt.V(15+float64(i/2/8)*20, 15+float64(i/2%8)*20)
		to := wt.V(460-from.X, from.Y)
		if i%2 == 1 {
			from, to = to, from
		}
		var root ai.Node = components.MoveTo(to)
		if need := fmt.Sprint("need", i); i%4 == 0 {
			object(to, smartobjects.Offer{Need: need, Amount: 1})
			root = smartobjects.RequestAction{Need: need}
		}
		s.Add(from, components.MovementData{Speed: 100, Radius: 6, Solid: solid}, root)
	}
	return s
}

var slowClimb = ai.MustCompile("climb", bt.Sequence(bt.Wait(time.Second/5), components.Cross().Speed(80)))

func TestALadderTakesOneAtATime(t *testing.T) {
	for name, climb := range map[string]*ai.Graph{"no behaviour": nil, "a wait": ai.MustCompile("pause", bt.Wait(time.Second/5)), "a climb": slowClimb} {
		for _, solid := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", solid ", solid), func(t *testing.T) {
				s := ladderScene(40, solid, climb, systems.Options{})
				for s.Finish(s.Frame) > 0 && s.Now() < 100*time.Second {
					if crossing := len(slices.DeleteFunc(slices.Clone(s.Bodies), func(b *ct.Body) bool { return !b.Crossing })); crossing > 1 {
						t.Fatalf("%d are on the ladder at %v", crossing, s.Now())
					}
				}
				wt.Equal(t, "whether solid bodies overlapped", solid && s.Overlap > 0.1, false)
				wt.Equal(t, "how many have not arrived", s.Finish(s.Frame), 0)
				wt.Equal(t, "the claims", len(s.Claims()), 0)
			})
		}
	}
}

func TestLinksResumeExactly(t *testing.T) {
	const frames = 240
	for _, budget := range []int{0, 20} {
		scene := func(workers int) *ct.Scene {
			return ladderScene(6, true, slowClimb, systems.Options{PathBudget: budget, Workers: workers})
		}
		straight, saves, snapshots := scene(0), map[int][]byte{}, map[int]*systems.Snapshot{}
		for straight.Frames < frames {
			if straight.Play(); straight.Frames%11 == 0 || straight.Frames > 40 && straight.Frames < 60 {
				save, err := straight.Save(nil)
				saves[straight.Frames], snapshots[straight.Frames] = save, new(systems.Snapshot)
				if err != nil || straight.Snapshot(snapshots[straight.Frames]) != nil {
					t.Fatal(err)
				}
			}
		}
		var want [][]ai.Vec2
		for _, b := range straight.Bodies {
			want = append(want, slices.Clone(b.Track))
		}
		expect := func(how string, s *ct.Scene, from int, back func() ([]ai.Restart, error)) {
			for i, b := range s.Bodies {
				b.Put(want[i][from])
			}
			if restarts, err := back(); err != nil || len(restarts) > 0 {
				t.Fatalf("budget %d, %s from frame %d: %v, %v", budget, how, from, restarts, err)
			}
			for range frames - from {
				s.Play()
			}
			for i, b := range s.Bodies {
				if b.At() != want[i][frames] {
					t.Fatalf("budget %d, %s from frame %d: body %d ends at %v; want %v", budget, how, from, i, b.At(), want[i][frames])
				}
			}
		}
		for frame, save := range saves {
			loaded := scene(2)
			expect("loaded", loaded, frame, func() ([]ai.Restart, error) { return loaded.Load(save, nil) })
			expect("restored", straight, frame, func() ([]ai.Restart, error) { return straight.Restore(snapshots[frame], nil) })
		}
	}
}

func TestAWalkThatStopsFreesItsLink(t *testing.T) {
	s := ladderScene(2, false, slowClimb, systems.Options{})
	for !s.Bodies[1].Crossing {
		s.Play()
	}
	s.Bodies[1].Agent.Stop()
	wt.Equal(t, "the stopped agent's claims", slices.ContainsFunc(s.Claims(), func(c smartobjects.Claim) bool { return c.Agent == s.Bodies[1].Entity() }), false)
}

func TestAPushedWalkCanTakeTheLadderBack(t *testing.T) {
	for walker := range 2 { // a request, and a move_to
		s := ladderScene(2, false, slowClimb, systems.Options{})
		body := s.Bodies[walker]
		s.Bodies[1-walker].Agent.Stop()
		home := body.At()
		for !body.Crossing {
			s.Play()
		}
		body.Agent.Push(ai.MustCompile("back", bt.Sequence(components.MoveTo(home), bt.Idle())))
		for s.Now() < 15*time.Second {
			s.Play()
		}
		wt.Equal(t, "whether it is home", body.At().Dist(home) < 10, true)
	}
}

func TestAWalkThatWasLedAwayFromItsLinkGoesThroughNoWall(t *testing.T) {
	grid, at := wt.Map(`
		a#....#...
		.#.b.1#2.z
		.#....#...
		......#...`)
	lib := systems.NewLibrary()
	if err := lib.Load(fstest.MapFS{"door.yaml": {Data: []byte("{format: 1, root: {wait: 1s}}")}}).Err(); err != nil {
		t.Fatal(err)
	}
	grid.SetLink("door", nav.Link{From: at['1'], To: at['2'], Behaviour: "door"})
	s := ct.New(systems.Options{Grid: grid, Library: lib})
	s.Add(at['b'], components.MovementData{Speed: 100, Radius: 6}, components.MoveTo(at['z']))
	body := s.Bodies[0]
	for s.Now() < time.Second {
		s.Play()
	}
	body.Agent.Push(ai.MustCompile("away", components.MoveTo(at['a'])))
	for s.Now() < 15*time.Second {
		if s.Play(); body.Crossing && body.At().X < at['b'].X {
			t.Fatalf("it is crossing at %v, far from the door", body.At())
		}
	}
	wt.Equal(t, "whether it has arrived", body.At().Dist(at['z']) < 10, true)
}

func TestAWaiterWhoseTurnComesSeesItsLinkThrough(t *testing.T) {
	grid, at := wt.Map(`
		..#.........
		a1#2......bo
		..#.........`)
	opened := 0
	lib := systems.NewLibrary(ai.Instant("Open", func(*ai.Context) { opened++ }))
	if err := lib.Load(fstest.MapFS{"door.yaml": {Data: []byte("{format: 1, root: {sequence: [Open, {wait: 3s}]}}")}}).Err(); err != nil {
		t.Fatal(err)
	}
	grid.SetLink("door", nav.Link{From: at['1'], To: at['2'], Behaviour: "door"})
	s := ct.New(systems.Options{Grid: grid, Library: lib})
	e := s.ECS.Entry(s.ECS.Create(smartobjects.Object, transform.Transform))
	use := smartobjects.Interaction{Behaviour: ai.MustCompile("use", bt.Wait(time.Second))}
	smartobjects.Object.SetValue(e, smartobjects.ObjectData{Line: wt.V(-20, 0), Smart: smartobjects.Offers{{Need: "use", Amount: 1, Interaction: use}}})
	s.World().SetPosition(ai.Entity(e.Entity()), at['o'])
	for _, start := range "ba" {
		s.Add(at[start], components.MovementData{Speed: 100, Radius: 6}, smartobjects.RequestAction{Need: "use", Queue: ai.Const(time.Minute)})
	}
	for s.Finish(s.Frame) > 0 && s.Now() < 20*time.Second {
		save, err := s.Save(nil)
		if restarts, _ := s.Load(save, nil); err != nil || len(restarts) > 0 {
			t.Fatalf("at %v: %v, %v", s.Now(), restarts, err)
		}
	}
	wt.Equal(t, "how many have not finished", s.Finish(s.Frame), 0)
	wt.Equal(t, "how often the door was opened", opened, 1)
}
