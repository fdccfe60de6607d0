package bench

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
)

// level is one of four factors: a byte of the sense, from 0 to 1.
func (a *agentData) level(shift uint32) float64 { return float64(a.sense>>shift&0xff) / 256 }

// Eight options over four shared factors, with two each of four stock curves.
var utilityGraph = func() *ai.Graph {
	level := func(name string, shift uint32) ai.Factor {
		return ai.Isolated(components.Measure(name, agentComponent, func(_ *ai.Context, a *agentData) float64 { return a.level(shift) }))
	}
	p, q, r, s := level("P", 0), level("Q", 8), level("R", 16), level("S", 24)
	return ai.MustCompile("utility", utility.System(
		utility.Option(utility.Linear(utility.Product(p, q), 1, 0), act(1)),
		utility.Option(utility.Linear(utility.Product(r, s), -0.5, 0.5), act(2)),
		utility.Option(utility.Power(utility.Product(p, r), 0, 2, 0.25), act(3)),
		utility.Option(utility.Power(utility.Product(q, s), -0.25, 2, 0), act(4)),
		utility.Option(utility.Sigmoid(utility.Product(p, s), 10, 0.5), act(5)),
		utility.Option(utility.Sigmoid(utility.Product(q, r), 6, 0.5), act(6)),
		utility.Option(utility.Step(utility.Product(p, q), 0.75), act(7)),
		utility.Option(utility.Step(utility.Product(r, s), 0.75), act(8)),
	))
}()

func utilityByHand(agents int) Run {
	running := make([]uint8, agents) // the action's number, or 0
	return newCrowd(agents).byHand(func(entry *donburi.Entry) {
		a := agentComponent.Get(entry)
		p, q, r, s := a.level(0), a.level(8), a.level(16), a.level(24)
		scores := [9]float64{
			1: p * q,
			2: -0.5*(r*s) + 0.5,
			3: atMostOne((p*r)*(p*r) + 0.25),
			4: atMostOne((q*s + 0.25) * (q*s + 0.25)),
			5: 1 / (1 + math.Exp(-10*(p*s-0.5))),
			6: 1 / (1 + math.Exp(-6*(q*r-0.5))),
		}
		if p*q >= 0.75 {
			scores[7] = 1
		}
		if r*s >= 0.75 {
			scores[8] = 1
		}
		scores[running[a.id]] *= utility.DefaultInertia
		best := 1
		for k := 2; k < len(scores); k++ {
			if scores[k] > scores[best] {
				best = k
			}
		}
		running[a.id] = uint8(best)
		a.act(uint32(best))
	})
}

func atMostOne(x float64) float64 {
	if x > 1 {
		return 1
	}
	return x
}
