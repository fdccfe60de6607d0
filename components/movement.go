package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/walk"
)

// Movement is how an agent can move, and how it wants to. Its Speed is 100 unless set.
var Movement = donburi.NewComponentType[MovementData](MovementData{Speed: 100}).SetName("Movement")

// MovementData is in the game's own units of distance.
type MovementData struct {
	// Intent is the wanted velocity, in units a second, for the game to apply.
	// It is zeroed as each tick of the agent begins, and by a swap, a push, a
	// pause or a stop. To keep moving, an action must set it in every Update.
	Intent ai.Vec2

	Speed      float64 // of stock actions that have none of their own, in units a second
	Radius     float64 // of the body; paths keep this far from walls
	Arrival    float64 // slow down within this distance of the goal; 0 never does
	Separation float64 // while walking, steer clear of other movers this near; 0 never does
}

// gait holds the parameter that all stock movement shares.
type gait struct {
	speed ai.Value[float64] `ai:"speed" min:"0" unit:"units/s" doc:"Instead of the Movement component's speed."`
}

var movementData = dataOf(Movement)

// walker reports false, after a warning, for an agent that cannot move.
func (g gait) walker(c *ai.Context) (w walk.Walker, ok bool) {
	body := movementData.Need(c)
	if body == nil {
		return w, false
	}
	if w, ok = walk.For(c, (*walk.Body)(body)); !ok {
		warnOfNoPosition(c)
	}
	if g.speed.IsSet() {
		w.Speed = max(0, g.speed.Get(c))
	}
	return w, ok
}

func warnOfNoPosition(c *ai.Context) {
	c.Warn("the agent has no position, so this leaf fails; give it a transform, or set Position in systems.Options")
}

// routed gives a runner a route that is dropped at each start.
type routed struct{ route ai.State[walk.Route] }

func newRouted(b *ai.Builder) routed { return routed{ai.NewMemory[walk.Route](b)} }

func (r routed) Start(c *ai.Context) { r.route.Get(c).Drop() }

func (r routed) Stop(c *ai.Context, _ ai.Outcome) { r.route.Get(c).Abandon(c) }

// Route is how Path finds the route of any stock node that walks.
func (r routed) Route(c *ai.Context) *walk.Route { return r.route.Get(c) }

// Path returns the waypoints that an agent has yet to reach, for drawing. It is
// empty unless a stock node is walking over a grid. Do not change or keep it.
func Path(agent *ai.Instance) (waypoints []ai.Vec2) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		running := e.Status(c) == ai.Running
		if walker, ok := e.Runner().(interface{ Route(*ai.Context) *walk.Route }); ok && running {
			waypoints = walker.Route(c).Ahead()
		}
		return running
	})
	return waypoints
}
