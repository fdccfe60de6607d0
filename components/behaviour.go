package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/world"
)

// Behaviour makes an entity an agent, which systems.Behaviours ticks.
var Behaviour = donburi.NewComponentType[BehaviourData]().SetName("Behaviour")

// BehaviourData holds an agent's graph and its progress. Setting Graph, or
// overwriting the whole value, is a swap at the next update. A copy on another
// entity takes the graph, and none of the progress.
//
// Its one exported field is Graph, an *ai.Graph.
type BehaviourData host.Behaviour

// Status returns the agent's status, or None before the system has met it.
func (b *BehaviourData) Status() ai.Status { return host.StatusOf((*host.Behaviour)(b)) }

// World returns the world of the agent of c.
func World(c *ai.Context) donburi.World { return world.Of(c).ECS() }

// Entry returns the agent's own entry. Do not keep it: donburi reuses entries.
func Entry(c *ai.Context) *donburi.Entry { return world.OwnEntry(c) }

// EntryOf returns the entry of any entity. It reports false once the entity
// has despawned, even if another has its id by then.
func EntryOf(c *ai.Context, e ai.Entity) (*donburi.Entry, bool) { return world.Of(c).Entry(e) }

// PositionOf returns where an entity is, by the system's Position function. It
// reports false if the entity is gone or has no position.
func PositionOf(c *ai.Context, e ai.Entity) (ai.Vec2, bool) { return world.Of(c).Position(e) }
