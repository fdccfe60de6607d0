package steer_test

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
)

func TestLead(t *testing.T) {
	from, target := ai.Vec2{X: 10, Y: 10}, ai.Vec2{X: 10, Y: 50}
	for name, test := range map[string]struct {
		velocity ai.Vec2
		speed    float64
		want     ai.Vec2
		meets    bool
	}{
		"standing":              {ai.Vec2{}, 5, target, true},
		"crossing":              {ai.Vec2{X: 3}, 5, ai.Vec2{X: 40, Y: 50}, true},
		"coming as fast":        {ai.Vec2{Y: -5}, 5, ai.Vec2{X: 10, Y: 30}, true},
		"coming faster":         {ai.Vec2{Y: -15}, 5, ai.Vec2{X: 10, Y: 20}, true},
		"leaving as fast":       {ai.Vec2{Y: 5}, 5, target, false},
		"leaving faster":        {ai.Vec2{Y: 9}, 5, target, false},
		"crossing faster":       {ai.Vec2{X: 9}, 5, target, false},
		"no speed":              {ai.Vec2{Y: -5}, 0, target, false},
		"a speed of no number":  {ai.Vec2{X: 3}, math.NaN(), target, false},
		"a shot that is a beam": {ai.Vec2{X: 3}, math.Inf(1), target, true},
	} {
		if got, meets := steer.Lead(from, target, test.velocity, test.speed); meets != test.meets || !(got.Dist(test.want) < 1e-9) {
			t.Errorf("%s: got %v, %v; want %v, %v", name, got, meets, test.want, test.meets)
		}
	}
}
