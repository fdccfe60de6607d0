// Package tactics holds what agents need to fight and work together: choosing a
// place, influence maps, teams and formations.
package tactics

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part {
	return []ai.Part{
		Teammates(), Allies(), Enemies(), AnnounceNode{}, &joinTeam{}, &relate{}, Sharing{}, RolesNode{}, &hasRole{}, FormationNode{},
		InfluenceFactor{}, PeakPerception{}, MarkNode{}, &layerTiming{}, &avoid{}, SearchNode{},
		Pick(ai.Key[ai.Vec2]{}), RingPoints{count: ringPoints}, AreaPoints{}, InsidePoints{}, CoverPoints{within: ai.Const(250.0)}, &entities{}, &spots{},
	}
}

// Modules returns this package's modules, for one world. Package systems adds them, so
// games do not call Modules.
func Modules() []world.Module {
	return []world.Module{
		&teamsModule{}, &sightingsModule{}, &rolesModule{}, &formationsModule{},
		&influenceModule{}, &searchModule{},
		newPicks(),
	}
}
