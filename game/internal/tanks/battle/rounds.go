package battle

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// The lengths of the phases that end by themselves.
const (
	CountdownTicks = 3 * sim.TicksPerSecond
	clearedTicks   = 5 * sim.TicksPerSecond / 2
)

const (
	playerHP   = 100
	swapTicks  = 10 * sim.TicksPerSecond // into each fight
	killPoints = 100
	kitTicks   = 9 * sim.TicksPerSecond
	kitRepair  = 30
	kitReach   = TankRadius + 12
	maxKits    = 2
)

// difficulty is what the enemies of a round are like.
type difficulty struct {
	enemies, hp, damage int
	speed, shellSpeed   float64 // pixels a second
}

func (b *Battle) difficulty() difficulty {
	past := b.Round - 1
	return difficulty{
		enemies:    min(4+past/3, len(b.places.enemies)),
		hp:         60 + past/5*10,
		damage:     5 + past/4,
		speed:      min(70+4*float64(past), 125),
		shellSpeed: min(230+12*float64(past), 400),
	}
}

// RoundBonus returns the points for clearing the present round.
func (b *Battle) RoundBonus() int { return 250 * b.Round }

func (b *Battle) startGame() {
	b.Round, b.Score = 0, 0
	*b.PlayerTank().HealthData = HealthData{HP: playerHP, Max: playerHP}
	b.startRound()
}

func (b *Battle) startRound() {
	b.Round++
	b.enter(Countdown)
	b.clearField()
	b.placeProps()
	player := b.PlayerTank()
	*player.GunData = GunData{}
	b.place(player, BodyData{At: b.places.player[0]})
	d := b.difficulty()
	for i, place := range b.Random.Perm(len(b.places.enemies))[:d.enemies] {
		b.addEnemy(b.places.enemies[place], lineUp[i%len(lineUp)])
	}
	b.tell(Happening{What: RoundBegan})
}

func (b *Battle) clearField() {
	for _, enemy := range b.Enemies {
		b.World.Remove(enemy)
	}
	b.Enemies, b.Shells, b.Kits, b.NextKit = nil, nil, nil, kitTicks/3
}

func (b *Battle) addEnemy(at ai.Vec2, behaviour int) Tank {
	b.Arrived++
	t, hp := b.tank(b.createEnemy()), b.difficulty().hp
	t.Number, t.HP, t.Max = b.Arrived, hp, hp
	t.Angle = math.Pi
	b.place(t, BodyData{At: at, Heading: math.Pi})
	b.Enemies = append(b.Enemies, t.Entity)
	b.assign(t, behaviour)
	return t
}

func (b *Battle) enter(phase Phase) { b.Phase, b.PhaseTicks = phase, 0 }

func (b *Battle) advanceRound() {
	switch b.Phase {
	case Countdown:
		if b.PhaseTicks >= CountdownTicks {
			b.enter(Fighting)
		}
	case Fighting:
		switch {
		case b.PlayerTank().HP == 0:
			b.enter(GameOver)
		case len(b.Enemies) == 0:
			b.enter(Cleared)
			b.Shells = nil
			b.addScore(b.RoundBonus())
			b.repair(b.PlayerTank())
		case b.PhaseTicks == swapTicks:
			b.sendInARusher()
		}
	case Cleared:
		if b.PhaseTicks >= clearedTicks {
			b.startRound()
		}
	}
}

// sendInARusher swaps the first enemy that is not a rusher already.
func (b *Battle) sendInARusher() {
	for _, t := range b.EnemyTanks() {
		if t.Behaviour != rusher {
			b.swap(t, rusher)
			return
		}
	}
}

func (b *Battle) swap(t Tank, behaviour int) {
	b.assign(t, behaviour)
	b.Counts.Swaps++
	b.tell(Happening{What: Swapped, At: t.At, Crew: *t.CrewData})
}

func (b *Battle) addScore(points int) {
	b.Score += points
	b.Best = max(b.Best, b.Score)
}

func (b *Battle) removeWrecks() {
	for i, t := range slices.Backward(b.EnemyTanks()) {
		if t.HP == 0 {
			b.World.Remove(t.Entity)
			b.Enemies = slices.Delete(b.Enemies, i, i+1)
		}
	}
}

func (b *Battle) dropKits() {
	if b.NextKit--; b.NextKit > 0 {
		return
	}
	b.NextKit = kitTicks
	free := slices.DeleteFunc(slices.Clone(b.places.kits), func(p ai.Vec2) bool { return slices.Contains(b.Kits, p) })
	if len(b.Kits) < maxKits && len(free) > 0 {
		at := free[b.Random.IntN(len(free))]
		b.Kits = append(b.Kits, at)
		b.tell(Happening{What: KitDropped, At: at})
	}
}

// collectKits lets any damaged tank, friend or foe, use a kit that it touches.
func (b *Battle) collectKits() {
	for _, t := range b.Tanks() {
		i := slices.IndexFunc(b.Kits, func(kit ai.Vec2) bool { return kit.Dist(t.At) <= kitReach })
		if i >= 0 && t.HP > 0 && t.HP < t.Max {
			b.Kits = slices.Delete(b.Kits, i, i+1)
			b.Counts.Repairs++
			b.repair(t)
		}
	}
}

func (b *Battle) repair(t Tank) {
	if amount := min(kitRepair, t.Max-t.HP); amount > 0 {
		t.HP += amount
		b.tell(Happening{What: Repaired, At: t.At, Crew: *t.CrewData, Amount: amount})
	}
}

func (b *Battle) nearestKit(p ai.Vec2) (nearest ai.Vec2, found bool) {
	for _, kit := range b.Kits {
		if !found || kit.Dist(p) < nearest.Dist(p) {
			nearest, found = kit, true
		}
	}
	return nearest, found
}
