package nav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/test/astar"
)

// land is a random map of several tiles, which goes on changing.
type land struct {
	*nav.Grid
	*rand.Rand
	width, height int
	costly        bool
	radii         [3]float64
}

func eachLand(t *testing.T, count uint64, check func(*land)) {
	t.Helper()
	if testing.Short() {
		count /= 8
	}
	var seed uint64
	defer func() {
		if t.Failed() {
			t.Logf("seed %d", seed)
		}
	}()
	for ; seed < count; seed++ {
		l := &land{Rand: rand.New(rand.NewPCG(seed, 2))}
		l.width, l.height, l.costly = 8+l.IntN(70), 8+l.IntN(70), l.IntN(2) == 0
		l.Grid = nav.NewGrid(l.width, l.height, []float64{1, 16, 7.3}[l.IntN(3)])
		l.radii = [...]float64{l.Float64() / 2 * l.CellSize(), float64(l.IntN(3)) / 2 * l.CellSize(), l.Float64() * 2.2 * l.CellSize()}
		for range l.IntN(l.width * l.height / 12) {
			l.edit()
		}
		check(l)
	}
}

// edit paints a cell, a wall or a patch.
func (l *land) edit() {
	size := [][2]int{{1, 1}, {1, 1}, {1, 1 + l.IntN(20)}, {1 + l.IntN(20), 1}, {1 + l.IntN(6), 1 + l.IntN(6)}}[l.IntN(5)]
	cost := []float64{nav.Blocked, 1}[l.IntN(2)]
	if l.costly && l.IntN(3) == 0 {
		cost = []float64{2, 3, 1 + 9*l.Float64(), 5000}[l.IntN(4)]
	}
	left, top := l.IntN(l.width), l.IntN(l.height)
	for y := top; y < min(top+size[1], l.height); y++ {
		for x := left; x < min(left+size[0], l.width); x++ {
			l.SetCost(nav.Cell{X: x, Y: y}, cost)
		}
	}
}

func (l *land) point() ai.Vec2 {
	p := ai.Vec2{X: l.Float64() * float64(l.width), Y: l.Float64() * float64(l.height)}.Scale(l.CellSize())
	if l.IntN(3) == 0 {
		return l.Center(l.CellAt(p))
	}
	return p
}

func (l *land) route() nav.Route {
	within := []float64{0, 0, l.Float64(), 6 * l.Float64()}[l.IntN(4)]
	return nav.Route{From: l.point(), To: l.point(), Radius: l.radii[l.IntN(3)], Within: within * l.CellSize()}
}

func TestEditedMapsAgreeWithAStar(t *testing.T) {
	var finder nav.Finder
	var searches, refusals int
	var sum, oldSum float64
	eachLand(t, 400, func(l *land) {
		oracle := astar.New(l.Grid)
		for range 40 {
			l.edit()
			r := l.route()
			path, found := finder.Find(l.Grid, r, nil)
			old, want := oracle.Find(r, nil)
			if found != want || l.Reaches(r) != want || (l.WhyNot(r) == "") != want {
				t.Fatalf("%+v: A* gives %v, Find %v, Reaches %v, WhyNot %q", r, want, found, l.Reaches(r), l.WhyNot(r))
			}
			if !found {
				refusals++
				continue
			}
			if walkable := l.CanFollow(r.From, path, r.Radius); !walkable || path[len(path)-1].Dist(r.To) > r.Within {
				t.Fatalf("%+v: %v cannot be walked, or does not arrive", r, path)
			}
			// A goal with room in it may be entered at another spot, up to a cell's detour away.
			cost, searched := finder.Steps()
			if oldCost, _ := oracle.Steps(); searched && math.Abs(cost-oldCost) > 1e-3+oldCost*1e-6+min(math.Ceil(r.Within), 1) {
				t.Fatalf("%+v costs %v in steps, and %v by A*", r, cost, oldCost)
			}
			if searched {
				ratio := astar.Cost(l.Grid, r.From, path) / astar.Cost(l.Grid, r.From, old)
				searches, sum, oldSum = searches+1, sum+ratio, oldSum+1
			}
		}
	})
	if t.Log(searches, refusals, sum/oldSum); searches < refusals/4 || refusals < searches/4 || sum > oldSum*1.01 {
		t.Errorf("%d searches and %d refusals; straightened paths cost %.3f of A*'s", searches, refusals, sum/oldSum)
	}
}

func TestSharingNeverChangesAPath(t *testing.T) {
	var alone, spreading nav.Finder
	var shared nav.SharedFinder
	fields := 0
	eachLand(t, 240, func(l *land) {
		goals := [...]nav.Route{l.route(), l.route(), l.route()}
		for i := range 90 {
			if l.IntN(40) == 0 {
				l.edit()
			}
			r := goals[i/30]
			r.From, r.InSight, r.Closest = l.point(), i/30 == 1, l.IntN(8) == 0
			want, _ := alone.Find(l.Grid, r, nil)
			if got, _ := shared.Find(l.Grid, r, nil); !slices.Equal(got, want) {
				t.Fatalf("%+v: shared %v, alone %v", r, got, want)
			}
			spreading.BeginShared(l.Grid, r)
			if got, _, _ := spreading.Continue(math.MaxInt, nil); !slices.Equal(got, want) {
				t.Fatalf("%+v: begun shared %v, alone %v", r, got, want)
			}
		}
		for range shared.Fields(l.Grid) {
			fields++
		}
	})
	if fields < 10 {
		t.Errorf("only %d fields were kept", fields)
	}
}

func TestASharedSearchIsRestoredExactly(t *testing.T) {
	eachLand(t, 80, func(l *land) {
		var kept nav.Finder
		r := l.route()
		for range 12 {
			var restored nav.Finder
			if last, work := kept.Shared(); work > 0 {
				restored.BeginShared(l.Grid, last)
				restored.Continue(work, nil)
			}
			budget := 1 + l.IntN(400)
			r.From = l.point()
			kept.BeginShared(l.Grid, r)
			restored.BeginShared(l.Grid, r)
			path, status, work := kept.Continue(budget, nil)
			if again, same, sameWork := restored.Continue(budget, nil); same != status || sameWork != work || !slices.Equal(again, path) {
				t.Fatalf("%+v: %v after %d units, but restored %v after %d", r, status, work, same, sameWork)
			}
		}
	})
}

func TestInSightAndClosestEndWhereTheySay(t *testing.T) {
	var finder nav.Finder
	hidden, short := 0, 0
	eachLand(t, 240, func(l *land) {
		for range 20 {
			r := l.route()
			blind := l.Reaches(r)
			r.InSight = true
			path, found := finder.Find(l.Grid, r, nil)
			if found != l.Reaches(r) || found && (!blind || !l.InSight(path[len(path)-1], r.To) || path[len(path)-1].Dist(r.To) > r.Within) {
				t.Fatalf("%+v gives %v; Reaches is %v, and %v without sight", r, path, l.Reaches(r), blind)
			}
			if blind && !found {
				hidden++
			}
			r.Closest = true
			nearest, moves := finder.Find(l.Grid, r, nil)
			if walkable := l.CanFollow(r.From, nearest, r.Radius); moves != l.Reaches(r) || !walkable || found && !slices.Equal(nearest, path) {
				t.Fatalf("%+v gives %v, and without Closest %v", r, nearest, path)
			}
			if !moves || found {
				continue
			}
			short++
			for range 30 {
				other := nav.Route{From: r.From, To: l.point(), Radius: r.Radius}
				if other.To.Dist(r.To) < nearest[len(nearest)-1].Dist(r.To)-1.5*l.CellSize() && r.Radius <= l.CellSize()/2 && l.Reaches(other) {
					t.Fatalf("%+v ends at %v, but %v is nearer", r, nearest[len(nearest)-1], other.To)
				}
			}
		}
	})
	if hidden == 0 || short < 50 {
		t.Errorf("%d goals were out of sight, and %d paths ended short", hidden, short)
	}
}
