package herd

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

func start(t testing.TB, agents int) *Herd {
	t.Helper()
	h, err := New(assets.FS, 1, agents)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// run steps with the settings as they are, less what change does to them.
func (h *Herd) run(steps int, change func(*Input)) {
	for range steps {
		in := h.Unchanged()
		change(&in)
		h.Step(in, nil)
	}
}

func saved(t *testing.T, h *Herd) []byte {
	t.Helper()
	record, err := h.Record()
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func eachParadigm(t *testing.T, test func(*testing.T, Paradigm)) {
	for p := range Paradigms {
		t.Run(graphIDs[p], func(t *testing.T) { test(t, p) })
	}
}

func TestEveryParadigmLivesTheSameLife(t *testing.T) {
	const agents = 200
	var byTree Counts
	eachParadigm(t, func(t *testing.T, p Paradigm) {
		h := start(t, agents)
		var ate, drank [agents]bool
		h.run(70*sim.TicksPerSecond, func(in *Input) {
			in.Paradigm = p
			for i, a := range h.Animals {
				if !h.Land.isOpen(a.At) || math.IsNaN(a.Velocity.Len()) {
					t.Fatalf("frame %d: %+v is in a wall", h.Frame, a)
				}
				ate[i], drank[i] = ate[i] || a.Doing == Grazing, drank[i] || a.Doing == Drinking
			}
		})
		for i, a := range h.Animals {
			if !ate[i] || !drank[i] {
				t.Fatalf("%+v has eaten: %v, drunk: %v", a, ate[i], drank[i])
			}
		}
		if p == Tree {
			byTree = h.Counts
		}
		if c := h.Counts; c.Scares != 0 || math.Abs(float64(c.Meals)/float64(byTree.Meals)-1) > 0.2 || math.Abs(float64(c.Drinks)/float64(byTree.Drinks)-1) > 0.2 {
			t.Errorf("the counts are %+v, and the tree's %+v", c, byTree)
		}
	})
}

func TestAnimalsFleeAndCalmDownAtAnyDetail(t *testing.T) {
	eachParadigm(t, func(t *testing.T, p Paradigm) {
		for detail := range Details {
			h := start(t, 400)
			h.run(30, func(in *Input) { in.Paradigm, in.Detail = p, detail })
			wolf := Wolf{true, h.Animals[0].At.Add(ai.Vec2{X: 1})}
			near := func() (count int) {
				for _, a := range h.Animals {
					if a.At.Dist(wolf.At) < 40 {
						count++
					}
				}
				return count
			}
			before := near()
			h.run(TurnShare*2+2, func(in *Input) { in.Wolf = wolf })
			fleeing := h.Doing[Fleeing]
			h.run(60, func(*Input) {})
			after := near()
			h.run(150, func(in *Input) { in.Wolf = Wolf{} })
			if before < 10 || fleeing < before || after > before/5 || h.Doing[Fleeing] != 0 {
				t.Errorf("detail %d: %d were near, %d fled, %d stayed, and %d never calmed down", detail, before, fleeing, after, h.Doing[Fleeing])
			}
		}
	})
}

func TestLessDetailMeansFewerAndEvenThoughts(t *testing.T) {
	const agents = 1800
	h := start(t, agents)
	for _, c := range []struct {
		detail Detail
		want   int
	}{{ByDistance, agents / 18}, {InTurns, agents / TurnShare}, {Full, agents}} {
		h.run(30, func(in *Input) { in.Detail = c.detail })
		h.run(40, func(*Input) {
			if math.Abs(float64(h.Thoughts)/float64(c.want)-1) > 0.15 {
				t.Fatalf("detail %d, frame %d: %d animals acted, want about %d", c.detail, h.Frame, h.Thoughts, c.want)
			}
		})
	}
}

func TestAnimalsGoRoundAFence(t *testing.T) {
	h := start(t, 1)
	from := ai.Vec2{X: 720, Y: 220}
	open, _ := h.Land.Water.Cost(from)
	for _, x := range []float64{640, 800} {
		h.run(1, func(in *Input) { in.Wolf, in.Fence = Wolf{true, ai.Vec2{X: x, Y: 240}}, true })
	}
	fenced, _ := h.Land.Water.Cost(from)
	h.Animals[0].At, h.Animals[0].Thirst = from, 1
	h.run(10*sim.TicksPerSecond, func(in *Input) {
		if in.Wolf = (Wolf{}); !h.Land.isOpen(h.Animals[0].At) {
			t.Fatalf("it is on the fence, at %v", h.Animals[0].At)
		}
	})
	if fenced < open+40 || h.Counts.Drinks == 0 {
		t.Errorf("the way cost %v, and %v with the fence; the animal is %+v", open, fenced, h.Animals[0])
	}
	for _, x := range []float64{640, 800} {
		h.run(1, func(in *Input) { in.Wolf, in.Clear = Wolf{true, ai.Vec2{X: x, Y: 240}}, true })
	}
	if cleared, _ := h.Land.Water.Cost(from); cleared != open || len(h.Fences) != 0 {
		t.Errorf("%d fences are left, and the way costs %v, not %v", len(h.Fences), cleared, open)
	}
}

// play is the built-in player, with fences and changes of size.
func (h *Herd) play(steps, workers int) {
	for range steps {
		in := h.Autopilot()
		in.Workers, in.Fence, in.Agents = workers, h.Frame%400 > 380, []int{1100, 700, 1300}[h.Frame/250%3]
		h.Step(in, nil)
	}
}

func TestAnyNumberOfWorkersGivesTheSameHerd(t *testing.T) {
	var want []byte
	for _, workers := range []int{0, 2, 7} {
		h := start(t, 1100)
		h.play(1000, workers)
		if got := saved(t, h); want == nil {
			want = got
		} else if !bytes.Equal(got, want) {
			t.Errorf("%d workers give another herd than none", workers)
		}
	}
}

// Agents that can tick on workers go before those that cannot, even older ones.
func TestTheGraphsTickOnWorkers(t *testing.T) {
	eachParadigm(t, func(t *testing.T, p Paradigm) {
		h, overtaken := start(t, 1), false
		h.run(1, func(in *Input) { in.Paradigm = p })
		h.agents[0].Swap(ai.MustCompile("elder", ai.Instant("Look", func(*ai.Context) { overtaken = h.Animals[1].acted })))
		for _, workers := range []int{0, 2} {
			if h.run(3, func(in *Input) { in.Agents, in.Workers = 2, workers }); overtaken != (workers > 0) {
				t.Errorf("with %d workers, the animal went first: %v", workers, overtaken)
			}
		}
	})
}

func TestASavedHerdGoesOnAsIfNeverStopped(t *testing.T) {
	const frames, leg = 1200, 200
	whole, resumed := start(t, 1100), start(t, 1100)
	for range frames / leg {
		var err error
		if resumed, err = Load(assets.FS, saved(t, resumed)); err != nil || len(resumed.Restarts) != 0 {
			t.Fatal(err, resumed)
		}
		whole.play(leg, 0)
		resumed.play(leg, 2)
		if !bytes.Equal(saved(t, whole), saved(t, resumed)) {
			t.Fatalf("they differ by frame %d", whole.Frame)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	h := start(t, 3)
	for want, damage := range map[string]func(*Record){
		"0 animals":       func(s *Record) { s.Animals = nil },
		"its grass":       func(s *Record) { s.Grass = s.Grass[1:] },
		"its frame is -1": func(s *Record) { s.Frame = -1 },
		"no paradigm 3":   func(s *Record) { s.Paradigm = Paradigms },
		"the wolf":        func(s *Record) { s.Wolf = Wolf{true, ai.Vec2{X: 1e300}} },
		"cell -4":         func(s *Record) { s.Fences = []int{-4} },
		"animal 1":        func(s *Record) { s.Animals = []Animal{{At: ai.Vec2{X: Width}}} },
		"animal 2":        func(s *Record) { s.Animals = []Animal{{}, {Doing: Activities}} },
	} {
		s, _ := h.Record()
		damage(&s)
		data, _ := json.Marshal(s)
		if _, err := Load(assets.FS, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v; want one with %q", err, want)
		}
	}
	if _, err := New(assets.FS, 1, MaxAgents+1); err == nil || !strings.Contains(err.Error(), "use 1 to 100000") {
		t.Errorf("with too many agents, the error is %v", err)
	}
	onlyTree := fstest.MapFS{Folder + "/tree.yaml": {Data: []byte("format: 1\nroot: Flock")}}
	if _, err := New(onlyTree, 1, 1); err == nil || !strings.Contains(err.Error(), "machine") {
		t.Errorf("with a file missing, the error is %v", err)
	}
}

func TestASteadyStepDoesNotAllocate(t *testing.T) {
	eachParadigm(t, func(t *testing.T, p Paradigm) {
		h := start(t, 600)
		// An agent allocates once, when it is first given an interval.
		h.run(1, func(in *Input) { in.Detail = ByDistance })
		for detail := range Details {
			step := func() {
				in := h.Autopilot()
				in.Paradigm, in.Detail, in.Workers = p, detail, 2
				h.Step(in, nil)
			}
			step()
			if allocations := testing.AllocsPerRun(60, step); allocations != 0 {
				t.Errorf("detail %d: %v allocations", detail, allocations)
			}
		}
	})
}
