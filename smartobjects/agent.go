package smartobjects

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// ISmartAgent is how smart objects read and lower an agent's needs. The components.Needs
// component implements it.
type ISmartAgent interface {
	// Level returns a need's level: 0 is satisfied, and 1 is desperate. It may be called
	// on a worker, so it should read only its own agent's data.
	Level(name string) float64
	// Cover lowers a need.
	Cover(name string, amount float64)
}

// TagFilter is an [ISmartAgent] that adds tags of its own to every request.
type TagFilter interface {
	Tags(need string) (required, excluded []string)
}

// Agent gives an entity an [ISmartAgent] of your own, in place of components.Needs.
var Agent = donburi.NewComponentType[AgentData]().SetName("SmartAgent")

// AgentData wraps the interface, which donburi cannot store by itself.
type AgentData struct{ Smart ISmartAgent }

// AgentOf returns the needs of the agent of c, or nil if it has none.
func AgentOf(c *ai.Context) ISmartAgent {
	if own := world.Own(c, Agent); own != nil && own.Smart != nil {
		return own.Smart
	}
	if needs := world.Own(c, components.Needs); needs != nil {
		return needs
	}
	return nil
}
