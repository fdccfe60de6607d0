// Package watched says what the debuggers tell of an agent's world.
package watched

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
)

// Name names an entity in the world of an agent. The game's function, which may be nil, is asked only of live ones.
func Name(agent *ai.Instance, e ai.Entity, gameName func(donburi.Entity) string) string {
	entity := donburi.Entity(e)
	if _, alive := agent.Body().(*host.Agent).Host().Entry(e); !alive {
		return fmt.Sprintf("entity %d (gone)", entity.Id())
	}
	if gameName != nil {
		if name := gameName(entity); name != "" {
			return name
		}
	}
	return fmt.Sprintf("entity %d", entity.Id())
}

// Facts returns an agent's needs, and then what the game's function gives, unless that is nil.
func Facts(agent *ai.Instance, gameFacts func(donburi.Entity) []ai.Fact) (facts []ai.Fact) {
	if needs := host.Get(agent.Body().(*host.Agent).Host(), agent.Entity(), components.Needs); needs != nil {
		for need := range needs.All() {
			facts = append(facts, ai.Fact{Name: need.Name, Value: ai.Level(need.Level)})
		}
	}
	if gameFacts != nil {
		facts = append(facts, gameFacts(donburi.Entity(agent.Entity()))...)
	}
	return facts
}
