package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// gait holds the parameter that all stock movement shares.
type gait struct {
	speed ai.Value[float64] `ai:"speed" min:"0" unit:"units/s" doc:"Overrides the Movement component's speed."`
}

var movementData = world.Data(Movement)

// ready fills a zero Walker. It reports false, after a warning, for an agent that cannot move.
func (g gait) ready(c *ai.Context, w *Walker) (ok bool) {
	if ok = w.take(c); !ok && movementData.Need(c) != nil {
		warnOfNoPosition(c)
	}
	if g.speed.IsSet() {
		w.Speed = max(0, g.speed.Get(c))
	}
	return ok
}

func warnOfNoPosition(c *ai.Context) {
	c.Warn("the agent has no position, so this leaf fails; give it a transform, or set Position in systems.Options")
}
