package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func build(x *Index, points []ai.Vec2, cellSize float64) {
	x.Reset()
	for i, p := range points {
		x.Add(Item{At: p, Entity: ai.Entity(i), Order: uint64(i)})
	}
	x.Build(cellSize)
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
			points[i] = point()
		}
		build(&x, points, pick(spread/8, spread/3, spread*9, 1e-9, 0, -1, math.NaN(), math.Inf(1)))
		for range 10 {
			p, radius := point(), pick(0, spread/8, spread*5/8, spread*random.Float64(), spread*9, math.Inf(1))
			var got, want []int
			for i, q := range points {
				if d := q.Sub(p); d.Dot(d) <= radius*radius {
					want = append(want, i)
				}
			}
			slices.SortStableFunc(want, func(a, b int) int { return slices.Compare([]float64{points[a].Dist(p)}, []float64{points[b].Dist(p)}) })
			hits := x.Near(p, radius, nil)
			SortByDistance(hits)
			for _, hit := range hits {
				got = append(got, int(hit.Entity))
			}
			if found += len(got); !slices.Equal(got, want) {
				t.Fatalf("within %v of %v are %v; want %v", radius, p, got, want)
			}
		}
	}
	if found < 100_000 {
		t.Errorf("only %d items were found", found)
	}
}

func TestNonsenseFindsNothing(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	var x Index
	if hits := x.Near(ai.Vec2{}, inf, nil); len(hits) > 0 {
		t.Errorf("the zero Index has %v", hits)
	}
	build(&x, []ai.Vec2{{X: 5, Y: 5}, {X: nan}, {X: inf, Y: -inf}, {Y: inf}, {X: 1.7e308, Y: 1.7e308}}, 10)
	if hits := x.Near(ai.Vec2{}, inf, nil); len(hits) != 2 {
		t.Errorf("%d items were kept; want the 2 finite ones", len(hits))
	}
	for _, query := range [][3]float64{{5, 5, -1}, {5, 5, -inf}, {5, 5, nan}, {nan, 5, 9}, {inf, 5, inf}, {-inf, inf, 1}} {
		if hits := x.Near(ai.Vec2{X: query[0], Y: query[1]}, query[2], nil); len(hits) > 0 {
			t.Errorf("x, y and radius of %v found %d", query, len(hits))
		}
	}
}

// Items that are moved into range behind the index's back show which it looks at.
func TestNearLooksAtFewItems(t *testing.T) {
	points := make([]ai.Vec2, 10_000)
	for i := range points {
		points[i] = ai.Vec2{X: float64(i % 100 * 10), Y: float64(i / 100 * 10)}
	}
	var x Index
	build(&x, points, 20)
	centre := ai.Vec2{X: 505, Y: 505}
	for i := range x.items {
		x.items[i].At = centre
	}
	if looked := len(x.Near(centre, 20, nil)); looked == 0 || looked > 40 {
		t.Errorf("it looked at %d of %d items", looked, len(points))
	}
	if allocations := testing.AllocsPerRun(3, func() { build(&x, points, 30) }); allocations != 0 {
		t.Errorf("a warm rebuild made %v allocations", allocations)
	}
}
