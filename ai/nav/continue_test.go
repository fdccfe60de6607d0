package nav

import (
	"math"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

// After any slices of work and any changes to the grid, a search is where a new
// one gets to with the same sum, and ends as Find does.
func TestProgressDependsOnlyOnTheSumOfWork(t *testing.T) {
	var sliced, restored, whole Finder
	resumed := 0
	eachWorld(t, 3000, func(w world) {
		r := Route{From: w.point(), To: w.point(), Radius: w.radius(), Within: float64(w.IntN(2)) * w.cellSize}
		restless, spent := w.IntN(2) == 0, 0
		sliced.Begin(w.Grid, r)
		for {
			if restless {
				w.SetCost(w.cell(), float64(w.IntN(4)))
			}
			budget := w.IntN(8)
			path, status, work := sliced.Continue(budget, nil)
			if work > budget || status == ai.Running && work != budget {
				t.Fatalf("%v after %d of a budget of %d", status, work, budget)
			}
			spent += work
			restored.Begin(w.Grid, r)
			if again, same, _ := restored.Continue(spent, nil); same != status || !slices.Equal(again, path) {
				t.Fatalf("after %d: %v %v in slices, %v %v at once", spent, status, path, same, again)
			}
			if status.Finished() {
				if want, found := whole.Find(w.Grid, r, nil); status != ai.Result(found) || !slices.Equal(path, want) {
					t.Fatalf("got %v %v; Find gives %v %v", status, path, found, want)
				}
				return
			}
			if resumed++; spent > 2*len(w.costs) {
				t.Fatalf("still running after %d units on %d cells", spent, len(w.costs))
			}
		}
	})
	if resumed < 5000 {
		t.Errorf("searches were resumed only %d times", resumed)
	}
}

func TestContinueLeavesThePathAloneUntilItEnds(t *testing.T) {
	g, r := draw(twoWide)
	var f Finder
	f.Begin(g, r)
	for _, budget := range []int{-5, 0, 3} {
		path, status, work := f.Continue(budget, []ai.Vec2{xy(7, 7)})
		if status != ai.Running || work != max(budget, 0) || !slices.Equal(path, []ai.Vec2{xy(7, 7)}) {
			t.Fatalf("a budget of %d gives %v, %v, %d", budget, path, status, work)
		}
	}
	want, _, _ := f.Continue(math.MaxInt, nil)
	checkPath(t, g, r, want)
	if path, status, work := f.Continue(9, nil); status != ai.Success || work != 0 || !slices.Equal(path, want) {
		t.Errorf("once over, it gives %v, %v, %d", path, status, work)
	}
}

func TestContinueNeedsBegin(t *testing.T) {
	defer func() {
		if got := recover(); got != "nav.Finder.Continue: there is no search; call Begin first" {
			t.Errorf("the panic is %v", got)
		}
	}()
	new(Finder).Continue(1, nil)
}

func TestContinueDoesNotAllocateOnceWarm(t *testing.T) {
	g, r := draw(twoWide)
	var f Finder
	var path []ai.Vec2
	allocations := testing.AllocsPerRun(10, func() {
		f.Begin(g, r)
		for status, mud := ai.Running, 1.0; status == ai.Running; mud++ {
			g.SetCost(Cell{11, 0}, mud)
			path, status, _ = f.Continue(3, path)
		}
	})
	checkPath(t, g, r, path)
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
