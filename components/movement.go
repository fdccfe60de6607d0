package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// Movement is how an agent can move, and how it wants to. Its Speed is 100 unless set.
var Movement = donburi.NewComponentType[MovementData](MovementData{Speed: 100}).SetName("Movement")

// MovementData is in the game's own units of distance.
type MovementData struct {
	// Intent is the wanted velocity, in units a second, for the game to apply.
	// It is cleared before each tick of the agent, and when the agent is
	// swapped, paused or stopped. So an action moves by writing it in Update.
	Intent ai.Vec2

	Speed   float64 // the most that stock actions ask for, in units a second
	Radius  float64 // of the body; paths keep this far from walls
	Arrival float64 // slow down within this distance of the goal; 0 never does
}
