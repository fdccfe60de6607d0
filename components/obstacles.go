package components

import (
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Obstacle is the component that places an entity's shape on the grid, as
// [nav.Grid.SetObstacle] does. At the start of each update, the grid is updated for
// obstacles that were created, moved, changed, removed or restored. Its Ground is a wall
// unless set.
var Obstacle = donburi.NewComponentType[ObstacleData](ObstacleData{Ground: nav.Wall()}).SetName("Obstacle")

// ObstacleData is the data of the [Obstacle] component. It describes something like a
// crate, a shut gate or a cloud of smoke.
type ObstacleData struct {
	Shape  nav.Shape // relative to the entity's position
	Ground nav.Ground
}

func (d *ObstacleData) equals(other *ObstacleData) bool {
	a, b := &d.Shape, &other.Shape
	return d.Ground == other.Ground && a.Closed == b.Closed && a.Radius == b.Radius && slices.Equal(a.Points, b.Points)
}

// obstaclesModule saves nothing, since all that it has put down follows from the entities.
type obstaclesModule struct {
	grid   *nav.Grid
	laid   map[ai.Entity]*laidObstacle
	update uint64
}

type laidObstacle struct {
	ObstacleData
	name string
	at   ai.Vec2
	seen uint64 // the last update in which its entity had it
}

func (*obstaclesModule) Name() string { return "obstacles" }

func (m *obstaclesModule) Sense(w *world.World, _ time.Duration) {
	m.update++
	if grid := MapOf(w, "").BaseGrid(); grid != m.grid {
		m.sweep()
		m.grid, m.laid = grid, map[ai.Entity]*laidObstacle{}
	}
	if m.grid == nil {
		return
	}
	count := 0
	for e, data := range world.Each(w, Obstacle) {
		if at, placed := w.Position(e); placed {
			m.lay(e, data, at)
			count++
		}
	}
	if count < len(m.laid) {
		m.sweep()
	}
}

func (m *obstaclesModule) lay(e ai.Entity, data *ObstacleData, at ai.Vec2) {
	o := m.laid[e]
	if o == nil {
		o = &laidObstacle{name: fmt.Sprint("entity ", uint64(e))}
		m.laid[e] = o
	}
	if o.seen = m.update; o.at != at || !o.equals(data) {
		storage := o.Shape.Points[:0]
		o.ObstacleData, o.at = *data, at
		o.Shape.Points = slices.AppendSeq(storage, slices.Values(data.Shape.Points))
		m.grid.SetObstacle(o.name, data.Shape.Placed(at, 0), data.Ground)
	}
}

// sweep takes away the obstacles that this update has not seen.
func (m *obstaclesModule) sweep() {
	for e, o := range m.laid {
		if o.seen != m.update {
			m.grid.RemoveObstacle(o.name)
			delete(m.laid, e)
		}
	}
}
