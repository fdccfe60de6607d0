package steer_test

import (
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
)

func ExampleCrowd() {
	crowd := steer.Crowd{Bodies: []steer.Body{
		{At: ai.Vec2{X: -100}, Radius: 10, Wanted: ai.Vec2{X: 100}},
		{At: ai.Vec2{X: 100}, Radius: 10, Wanted: ai.Vec2{X: -100}},
	}}
	for range 120 {
		crowd.Steer(time.Second / 60)
		crowd.Move(time.Second / 60)
	}
	fmt.Printf("%.0f %.0f\n", crowd.Bodies[0].At, crowd.Bodies[1].At)
	// Output: {99 12} {-99 -12}
}
