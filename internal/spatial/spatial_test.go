package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func build(x *Index, points []ai.Vec2) {
	x.Reset()
	for i, p := range points {
		x.Add(Item{At: p, Entity: ai.Entity(i), Order: uint64(i)})
	}
	x.Build()
}

func TestNearAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...float64) float64 { return from[random.IntN(len(from))] }
	var x Index
	found := 0
	for range 1500 {
		spread, offset := pick(0, 1e-3, 10, 1000, 1e12), pick(0, 0, -1e4, 1e15)
		point := func() ai.Vec2 {
			// Whole eighths, so that points fall on cells' edges and circles' rims.
			coordinate := func() float64 { return offset + spread*float64(random.IntN(33)-16)/8 }
			return ai.Vec2{X: coordinate(), Y: coordinate()}
		}
		points := make([]ai.Vec2, random.IntN(150))
		for i := range points {
			if points[i] = point(); i%2 == 0 && len(points)%3 == 0 {
				points[i].X += 1000 * spread // a second cluster
			}
		}
		build(&x, points)
		for range 10 {
			p, radius := point(), pick(0, spread/8, spread*5/8, spread*random.Float64(), spread*9, math.Inf(1))
			var got, want []int
			for i, q := range points {
				if d := q.Sub(p); d.Dot(d) <= radius*radius {
					want = append(want, i)
				}
			}
			slices.SortStableFunc(want, func(a, b int) int { return slices.Compare([]float64{points[a].Dist(p)}, []float64{points[b].Dist(p)}) })
			var unsorted []int
			x.Within(p, radius, func(item *Item, _ float64) bool { unsorted = append(unsorted, int(item.Entity)); return true })
			if !slices.Equal(slices.Sorted(slices.Values(unsorted)), slices.Sorted(slices.Values(want))) {
				t.Fatalf("in any order, within %v of %v are %v; want %v", radius, p, unsorted, want)
			}
			x.Nearest(p, radius, func(item *Item, _ float64) bool { got = append(got, int(item.Entity)); return true })
			if found += len(got); !slices.Equal(got, want) {
				t.Fatalf("within %v of %v are %v; want %v", radius, p, got, want)
			}
		}
	}
	if found < 100_000 {
		t.Errorf("only %d items were found", found)
	}
}

func TestWhatIsNotFiniteFindsNothingAndIsNotFound(t *testing.T) {
	var x Index
	count := func(p ai.Vec2, radius float64) (found int) {
		note := func(*Item, float64) bool { found++; return true }
		x.Within(p, radius, note)
		x.Nearest(p, radius, note)
		return found
	}
	nan, inf := math.NaN(), math.Inf(1)
	empty := count(ai.Vec2{}, inf)
	build(&x, []ai.Vec2{{X: nan}, {Y: inf}, {X: 1}, {X: -math.MaxFloat64}, {X: 2}})
	if got := [...]int{empty, count(ai.Vec2{}, 5), count(ai.Vec2{X: nan}, inf), count(ai.Vec2{}, nan), count(ai.Vec2{}, -1)}; got != [...]int{0, 4, 0, 0, 0} {
		t.Errorf("the searches found %v", got)
	}
}

// The work of a search is the items in the cells that it looks through.
func TestCellsStaySmallHoweverThingsLie(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, place := range map[string]func(i int) ai.Vec2{
		"evenly":  func(int) ai.Vec2 { return ai.Vec2{X: random.Float64(), Y: random.Float64()} },
		"in rows": func(i int) ai.Vec2 { return ai.Vec2{X: float64(i % 125), Y: float64(i / 125)} },
		"in two armies": func(i int) ai.Vec2 {
			return ai.Vec2{X: float64(i%2)*9000 + 400*random.Float64(), Y: 400 * random.Float64()}
		},
		"with strays": func(i int) ai.Vec2 { return ai.Vec2{X: float64(i/3990)*1e12 + random.Float64(), Y: random.Float64()} },
	} {
		points := make([]ai.Vec2, 4000)
		for i := range points {
			points[i] = place(i)
		}
		var x Index
		build(&x, points)
		if sharing := x.count(1 / x.scale); sharing > crowded {
			t.Errorf("%s, an item shares its cell with %.0f", name, sharing)
		}
	}
}

// Items that are moved into range behind the index's back show which it looks at.
func TestASearchLooksAtFewItems(t *testing.T) {
	points := make([]ai.Vec2, 10_000)
	for i := range points {
		points[i] = ai.Vec2{X: float64(i % 100 * 10), Y: float64(i / 100 * 10)}
	}
	var x Index
	build(&x, points)
	centre, within, nearest := ai.Vec2{X: 505, Y: 505}, 0, 0
	for i := range x.items {
		x.items[i].At = centre
	}
	x.Within(centre, 20, func(*Item, float64) bool { within++; return true })
	// All are at distance 0 now, so the first ring takes every item that it looks at, and later rings take none.
	x.Nearest(centre, math.Inf(1), func(*Item, float64) bool { nearest++; return true })
	if within == 0 || within > 60 || nearest == 0 || nearest > 60 {
		t.Errorf("of %d items, Within looked at %d and the first ring of Nearest at %d", len(points), within, nearest)
	}
	if allocations := testing.AllocsPerRun(3, func() { build(&x, points) }); allocations != 0 {
		t.Errorf("a warm rebuild made %v allocations", allocations)
	}
}
