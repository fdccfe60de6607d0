package platform_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	pt "github.com/ebimiso/ebimiso/internal/test/platformtest"
)

func build(t *testing.T, grid *nav.Grid) *platform.Level {
	t.Helper()
	level, err := platform.New(grid, pt.Bodies())
	if err != nil {
		t.Fatal(err)
	}
	return level
}

// way names the moves of a path, or says why there is none.
func way(m *platform.Map, r nav.Route) string {
	path, found := m.FindPath(r, nil)
	if !found {
		return string(m.WhyNot(r))
	}
	var moves []string
	for i := 1; i < len(path); i++ {
		if link, is := m.LinkBetween(path[i-1], path[i]); is {
			moves = append(moves, link.Kind)
		} else if path[i-1].Y != path[i].Y {
			moves = append(moves, "climb")
		}
	}
	return strings.Join(moves, " ")
}

func TestWays(t *testing.T) {
	const walledOff = string(nav.WalledOff)
	for _, c := range []struct{ name, mover, want, drawing string }{
		{"a floor", "", "", "a...b #####"},
		{"a gap", "", "jump", "a....b #....#"},
		{"too wide a gap", "", walledOff, "a......b #......#"},
		{"a wall", "", "jump", "..b ..# ..# a.# ###"},
		{"too high a wall", "", walledOff, "..b ..# ..# ..# a.# ###"},
		{"a ledge", "", "fall", "a.. #.. #.b ###"},
		{"a long fall", "", "fall", "a.. " + strings.Repeat("#.. ", 30) + "#.b ###"},
		{"up through a platform", "", "jump", ".b. === ... .a. ###"},
		{"down through one", "", "drop", ".a. === ... .b. ###"},
		{"a ceiling", "", walledOff, ".b. ### ... .a. ###"},
		{"round the end of a ledge", "", "jump", "b... ##.. .... a... ####"},
		{"a ladder", "square", "climb", "b.. #H# #H# #H# #H# aH# ###"},
		{"a ladder, for one that cannot climb", "wide", walledOff, "b... ..## #H.. .H.. .H.. .H.. .H.. .H.. .Ha. ####"},
		{"a ladder that hangs", "", "jump climb", "b.. #H# .H. .H. .H. ... a.. ###"},
		{"a tunnel beside a ladder", "", "climb step", "#H### #H..b #H### #H### aH### #####"},
		{"out of that tunnel", "", "fall climb", "b.... #H### #H### #H..a #H### #H### #####"},
		{"a low tunnel", "", "", "..#.. ..#.. ..#.. ..#.. a...b #####"},
		{"a low tunnel, for a tall body", "tall", walledOff, "..#.. ..#.. ..#.. ..#.. a...b #####"},
		{"a goal in that tunnel", "tall", string(nav.TooNarrow), "..### a...b #####"},
		{"spikes", "", "jump", "a..^..b #######"},
		{"spikes that cannot be avoided", "", "", "####### a..^..b #######"},
		{"a goal in the air", "", "", "....b ..... a.... #####"},
		{"a goal far out over a pit", "", string(platform.NoFloor), "a..............b #..............."},
	} {
		grid, marks := pt.Draw(c.drawing)
		if got := way(build(t, grid).Mover(c.mover), nav.Route{From: marks['a'], To: marks['b']}); got != c.want {
			t.Errorf("%s: the way is %q; want %q", c.name, got, c.want)
		}
	}
}

func TestItFollowsTheGrid(t *testing.T) {
	grid, marks := pt.Draw("........... a....x....b #....y....#")
	m, route := build(t, grid).Mover(""), nav.Route{From: marks['a'], To: marks['b']}
	revisions := map[uint64]bool{}
	expect := func(want string) {
		t.Helper()
		if got := way(m, route); got != want || revisions[m.Revision()] {
			t.Errorf("the way is %q, and the revision is old: %v; want %q", got, revisions[m.Revision()], want)
		}
		revisions[m.Revision()] = true
	}
	expect(string(nav.WalledOff))
	grid.SetGround(grid.CellAt(marks['y']), pt.Grounds['=']) // only its name changes
	expect("jump jump")
	grid.SetObstacle("door", nav.Rect(marks['x'].Sub(ai.Vec2{X: 40, Y: 20}), marks['y']), nav.Wall())
	grid.SetLink("portal", nav.Link{From: marks['a'], To: marks['b'], Instant: true, Cost: 1})
	expect("teleport")
	grid.RemoveObstacle("door")
	grid.SetLink("portal", nav.Link{From: marks['a'], To: marks['b'], Instant: true, Cost: 1, Movers: []string{"tall"}})
	clear(revisions) // to this mover, all is as it once was
	expect("jump jump")
}

func TestAChangedMapIsAsOneBuiltAfresh(t *testing.T) {
	rounds := 12
	if testing.Short() {
		rounds = 4
	}
	grid, random := pt.Random(1, 40, 24), rand.New(rand.NewPCG(1, 1))
	level := build(t, grid)
	for round := range rounds {
		grid.SetGround(nav.Cell{X: random.IntN(40), Y: random.IntN(24)}, pt.Grounds[rune("#=H^.."[round%6])])
		fresh := build(t, grid)
		for mover := range pt.Bodies() {
			if got, want := level.Mover(mover), fresh.Mover(mover); fmt.Sprint(slices.Collect(got.Moves())) != fmt.Sprint(slices.Collect(want.Moves())) || got.Revision() != want.Revision() {
				t.Fatalf("after change %d, the map of %q differs from a new one", round, mover)
			}
		}
	}
}

func TestAnswersAgreeWhoeverAsksAndInAnyOrder(t *testing.T) {
	grid, random := pt.Random(2, 40, 24), rand.New(rand.NewPCG(2, 2))
	shared, alone := build(t, grid).Mover(""), build(t, grid).Mover("")
	point := func() ai.Vec2 { return ai.Vec2{X: random.Float64()*700 - 30, Y: random.Float64()*440 - 30} }
	routes, goals := make([]nav.Route, 600), []ai.Vec2{point(), point(), point(), point(), point(), point(), {X: math.NaN()}, {Y: math.Inf(1)}}
	paths := make([][]ai.Vec2, len(routes))
	for i := range routes {
		routes[i] = nav.Route{From: point(), To: goals[random.IntN(len(goals))], Within: float64(random.IntN(2) * 40), InSight: i%3 == 0, Closest: i%5 == 0}
	}
	grid.SetGround(nav.Cell{X: 3, Y: 3}, nav.Wall())
	var workers sync.WaitGroup
	for worker := range 3 {
		workers.Go(func() {
			for i := worker; i < len(routes); i += 3 {
				paths[i], _ = shared.FindPath(routes[i], nil)
			}
		})
	}
	workers.Wait()
	found := 0
	for i, r := range slices.Backward(routes) {
		path, ok := alone.FindPath(r, nil)
		if !slices.Equal(path, paths[i]) || ok != (alone.WhyNot(r) == "") || ok && !nav.ViewOf(alone, "").CanFollow(path[0], path[1:], 1) {
			t.Fatalf("%+v: the paths are %v and %v, and the reason %q", r, path, paths[i], alone.WhyNot(r))
		}
		if ok {
			found++
		}
	}
	if found < 100 {
		t.Errorf("only %d routes have a path", found)
	}
}

func TestWhatIsOutOfRangeIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*platform.Body){
		`the body "imp": its Gravity is 0`: func(b *platform.Body) { b.Gravity = 0 },
		"its MaxFall is NaN":               func(b *platform.Body) { b.MaxFall = math.NaN() },
		"both JumpHeight and JumpSpeed":    func(b *platform.Body) { b.JumpSpeed = 1 },
		"its Size is 1 by 14; use 4 to":    func(b *platform.Body) { b.Size.X = 1 },
		"use larger cells":                 func(b *platform.Body) { b.Gravity = 1 },
	} {
		body := pt.Bodies()[""]
		spoil(&body)
		if _, err := platform.New(nav.NewGrid(4, 4, pt.Cell), platform.Bodies{"imp": body}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v; want %q", err, want)
		}
	}
	if _, err := platform.New(nav.NewGrid(9000, 1, 1), nil); err == nil {
		t.Error("a grid 9000 cells wide is accepted")
	}
}
