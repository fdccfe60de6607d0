package sim

import (
	"encoding/json"
	"math"
	"slices"
	"testing"
)

func TestRandomContinuesAfterJSON(t *testing.T) {
	original := NewRandom(7)
	original.IntN(10)
	text, err := json.Marshal(original)
	if err != nil {
		t.Fatal(err)
	}
	var loaded Random
	if err := json.Unmarshal(text, &loaded); err != nil {
		t.Fatal(err)
	}
	if got, want := loaded.Perm(20), original.Perm(20); !slices.Equal(got, want) {
		t.Errorf("the loaded stream gave %v, want %v", got, want)
	}
}

func TestTurnTowardsTakesTheShortWay(t *testing.T) {
	for _, c := range []struct{ from, to, limit, want float64 }{
		{0, 1, 0.25, 0.25},
		{0, -1, 2, -1},
		{3, -3, 0.1, 3.1},
		{3, -3, 1, -3},
	} {
		if got := TurnTowards(c.from, c.to, c.limit); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("TurnTowards(%v, %v, %v) = %v, want %v", c.from, c.to, c.limit, got, c.want)
		}
	}
}
