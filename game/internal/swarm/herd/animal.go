package herd

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

var animal = donburi.NewComponentType[Animal]().SetName("Animal")

// Animal is the one component that the leaves use.
type Animal struct {
	At, Velocity   ai.Vec2
	Want           ai.Vec2 // the velocity that it last decided on
	Hunger, Thirst float64 // from 0 (content) to 1
	Doing          Activity
	Band           uint8 // its index in Bands, under the detail ByDistance

	id    uint32
	was   Activity // before this step
	acted bool     // in this step
}

// Activity is what an animal is doing.
type Activity uint8

// The activities, and how many there are.
const (
	Flocking Activity = iota
	SeekingGrass
	Grazing
	SeekingWater
	Drinking
	Fleeing
	Activities
)

// Speeds, in pixels a second.
const (
	ambling   = 3
	strolling = 28
	trotting  = 42
	bolting   = 120
	jostling  = 45 // the most that a crowd can push
)

// Changes in a need, each second.
const (
	hungerRise, hungerFall = 1.0 / 28, 1.0 / 6
	thirstRise, thirstFall = 1.0 / 60, 1.0 / 3
)

// agility is the share of the way to its wanted velocity that an animal goes in a step.
var agility = [Activities]float64{Flocking: 0.06, SeekingGrass: 0.06, Grazing: 0.08, SeekingWater: 0.07, Drinking: 0.06, Fleeing: 0.2}

// live moves every animal as it last decided, whether or not it thought in this
// step, and lets it eat and drink.
func (h *Herd) live() {
	// The land feeds a herd of any size alike.
	bite := float32(min(0.3, 0.08*DefaultAgents/float64(len(h.Animals))) * sim.StepSeconds)
	h.Doing, h.Thoughts = [Activities]int{}, 0
	for i := range h.Animals {
		a := &h.Animals[i]
		h.tally(a)
		shake := scatter(a.id, h.Frame)
		around := h.census.at(a.At.Add(shake))
		want := a.Want.Add(around.press).Add(shake.Scale(around.crush))
		a.Velocity = a.Velocity.Add(want.Sub(a.Velocity).Scale(agility[a.Doing]))
		h.Land.move(a)

		// Needs are catching, which keeps a herd's errands together.
		const sympathy = 0.25 * sim.StepSeconds
		hunger, thirst := hungerRise*sim.StepSeconds, thirstRise*sim.StepSeconds
		switch a.Doing {
		case Flocking:
			hunger, thirst = hunger+(around.hunger-a.Hunger)*sympathy*around.company, thirst+(around.thirst-a.Thirst)*sympathy*around.company
		case Grazing:
			if grass := &h.Grass[cellAt(a.At)]; *grass >= bite {
				*grass, hunger = *grass-bite, -hungerFall*sim.StepSeconds
			}
		case Drinking:
			thirst = -thirstFall * sim.StepSeconds
		}
		a.Hunger, a.Thirst = clamp(a.Hunger+hunger), clamp(a.Thirst+thirst)
	}
}

func (h *Herd) tally(a *Animal) {
	h.Doing[a.Doing]++
	if a.acted {
		h.Thoughts++
	}
	if a.Doing != a.was {
		switch a.Doing {
		case Grazing:
			h.Counts.Meals++
		case Drinking:
			h.Counts.Drinks++
		case Fleeing:
			h.Counts.Scares++
		}
	}
	a.was, a.acted = a.Doing, false
}

// scatter returns an offset of up to half a patch along each axis. Animals read
// the census through it, so that its squares do not show in the crowd.
func scatter(id uint32, salt int) ai.Vec2 {
	x := hash(uint64(id)<<32 ^ uint64(salt))
	const scale = patchSize / 65536.0
	return ai.Vec2{X: float64(int16(x)) * scale, Y: float64(int16(x>>16)) * scale}
}

func hash(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
