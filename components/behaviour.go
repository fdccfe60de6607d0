package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/world"
)

// Behaviour makes an entity an agent, which systems.Behaviours ticks.
var Behaviour = donburi.NewComponentType[BehaviourData]().SetName("Behaviour")

// BehaviourData holds an agent's graph and its progress. Setting Graph, or overwriting
// the whole value, swaps the agent's graph at the next update. Copying the value to
// another entity copies the graph, but none of the progress.
//
// Its one exported field is Graph, an *ai.Graph.
type BehaviourData host.Behaviour

// Status returns the agent's status, or None until systems.Behaviours has found the
// entity.
func (b *BehaviourData) Status() ai.Status { return host.StatusOf((*host.Behaviour)(b)) }

// World returns the donburi world that the leaf's agent is in.
func World(c *ai.Context) donburi.World { return world.Of(c).ECS() }

// Entry returns the agent's own entry. Do not keep it: donburi reuses entries.
func Entry(c *ai.Context) *donburi.Entry { return world.OwnEntry(c) }

// EntryOf returns the entry of any entity. It reports false once the entity
// has despawned, even if another has its id by then.
func EntryOf(c *ai.Context, e ai.Entity) (*donburi.Entry, bool) { return world.Of(c).Entry(e) }

// PositionOf returns where an entity is, using the Position function in systems.Options.
// It reports false if the entity is gone or has no position.
func PositionOf(c *ai.Context, e ai.Entity) (ai.Vec2, bool) { return world.Of(c).Position(e) }
