package nav

import (
	"math/rand/v2"
	"testing"
)

func TestConnectivityAgreesWithAFlood(t *testing.T) {
	var c connectivity
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 3))
		count := 1 + random.IntN(90)
		arcs := make([]arc, random.IntN(2*count))
		for i := range arcs {
			arcs[i] = arc{random.Int32N(int32(count)), random.Int32N(int32(count))}
		}
		if c.build(count, arcs); seed%2 == 1 {
			c.words = 0 // as if there were too many parts
		}
		for from := range int32(count) {
			reached := map[int32]bool{from: true}
			for known := 0; known < len(reached); {
				known = len(reached)
				for _, a := range arcs {
					if reached[a.from] {
						reached[a.to] = true
					}
				}
			}
			for to := range int32(count) {
				if c.reaches(from, to) != reached[to] {
					t.Fatalf("seed %d: %d reaches %d: got %v", seed, from, to, !reached[to])
				}
			}
		}
	}
}
