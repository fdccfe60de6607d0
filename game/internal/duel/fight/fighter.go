package fight

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// A Side is one of the two fighters.
type Side int

// The sides.
const (
	Player Side = iota
	Enemy
)

// Sides lists both.
var Sides = [2]Side{Player, Enemy}

// Other returns the opposing side.
func (s Side) Other() Side { return 1 - s }

// Places are where the fighters' feet stand, on the screen.
var Places = [2]ai.Vec2{Player: {X: 260, Y: 440}, Enemy: {X: 650, Y: 440}}

// A Foe is one rung of the ladder.
type Foe struct {
	Name   string
	Health int
}

// Foes are fought in order.
var Foes = []Foe{{"Acolyte", 80}, {"Warlock", 100}, {"Lich", 120}}

// Fighter is the component that the leaves read.
type Fighter struct {
	Side              Side
	Health, MaxHealth int
	Mana              int
	Move              Move // in this turn
	Guard             Move // Block, Sidestep or Run, until the turn ends
	Charging          bool
	HasRun            bool // in this duel
	Habits            Habits
}

var fighter = donburi.NewComponentType[Fighter]().SetName("Fighter")

// Fraction returns the fighter's health, from 0 to 1.
func (f *Fighter) Fraction() float64 { return float64(f.Health) / float64(f.MaxHealth) }

// Can reports whether the rules let the fighter make a move now.
func (f *Fighter) Can(m Move) bool {
	return f.Mana >= Rules[m].Cost && (m != Unleash || f.Charging)
}

func (f *Fighter) gainMana(amount int) { f.Mana = min(MaxMana, f.Mana+amount) }

// Habits say how much a fighter has lately used each sort of move, from 0 to 1.
// They are all that the other side knows of what is coming.
type Habits struct{ Swings, Shoots, Blocks, Sidesteps float64 }

func (h *Habits) learn(m Move) {
	const rate = 0.35
	follow := func(habit *float64, shown bool) {
		// The conversion stops a fused multiply-add, which rounds differently.
		if *habit = float64(*habit * (1 - rate)); shown {
			*habit += rate
		}
	}
	follow(&h.Swings, Rules[m].Melee)
	follow(&h.Shoots, m.Attacks() && !Rules[m].Melee)
	follow(&h.Blocks, m == Block)
	follow(&h.Sidesteps, m == Sidestep)
}
