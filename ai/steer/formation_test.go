package steer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
)

func TestSlotsKeepTheirSpacing(t *testing.T) {
	for _, shape := range []steer.Shape{steer.Line, steer.Column, steer.Wedge, steer.Ring} {
		for count := 1; count < 20; count++ {
			slots, least := shape.Slots([]ai.Vec2{{}}, count, 10), math.Inf(1)
			for i, slot := range slots {
				for _, other := range slots[:i] {
					least = min(least, slot.Dist(other))
				}
			}
			if len(slots) != count+1 || math.Abs(least-10) > 1e-9 {
				t.Errorf("a %s of %d has %d slots, the nearest %v apart", shape, count, len(slots)-1, least)
			}
		}
	}
}

// bestByTrial tries every pairing. Each row that has a column is worth more than all later rows and all costs.
func bestByTrial(costs [][]float64, taken int) float64 {
	if len(costs) == 0 {
		return 0
	}
	best := bestByTrial(costs[1:], taken)
	for column, cost := range costs[0] {
		if taken&(1<<column) == 0 {
			best = min(best, cost-float64(int(1000)<<len(costs))+bestByTrial(costs[1:], taken|1<<column))
		}
	}
	return best
}

func TestTheMatcherFindsTheCheapestPairing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m steer.Matcher
	for range 1000 {
		costs, columns := make([][]float64, random.IntN(6)), random.IntN(6)
		for row := range costs {
			for range columns {
				costs[row] = append(costs[row], []float64{math.Inf(1), float64(random.IntN(20) - 10)}[min(1, random.IntN(4))])
			}
		}
		got, total := m.Cheapest(len(costs), columns, func(row, column int) float64 { return costs[row][column] }), 0.0
		for row, column := range got {
			if column >= 0 && slices.Index(got, column) == row {
				total += costs[row][column] - float64(int(1000)<<(len(costs)-row))
			}
		}
		if want := bestByTrial(costs, 0); total != want {
			t.Fatalf("for %v it gives %v, worth %v; want %v", costs, got, total, want)
		}
	}
}

func TestWaysToSlotsDoNotCross(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	side := func(a, b, p ai.Vec2) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }
	var m steer.Matcher
	for round := range 200 {
		slots := []steer.Shape{steer.Line, steer.Column, steer.Wedge, steer.Ring}[round%4].Slots(nil, 2+round%15, 30)
		var bodies []ai.Vec2
		for range slots {
			bodies = append(bodies, ai.Vec2{X: random.NormFloat64() * 100, Y: random.NormFloat64() * 100})
		}
		slotOf := m.Uncrossed(bodies, slots)
		for i, a := range bodies {
			for j, b := range bodies[:i] {
				toA, toB := slots[slotOf[i]], slots[slotOf[j]]
				if toA == toB || side(a, toA, b)*side(a, toA, toB) < 0 && side(b, toB, a)*side(b, toB, toA) < 0 {
					t.Fatalf("round %d: the ways of %d and %d cross", round, i, j)
				}
			}
		}
	}
}
