package battle

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const second = sim.TicksPerSecond

func newBattle(t *testing.T, seed uint64) *Battle {
	t.Helper()
	b, err := New(assets.FS, seed)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// duel returns a fight on open ground against one enemy, some way to the right
// of a player who can take any number of hits.
func duel(t *testing.T, behaviour int, distance float64) (b *Battle, player, enemy Tank) {
	t.Helper()
	b = newBattle(t, 1)
	b.clearField()
	width, height := b.grid.Size()
	for i := range width * height {
		b.grid.SetCost(nav.Cell{X: i % width, Y: i / width}, 1)
	}
	b.Props, b.NextKit = nil, math.MaxInt
	b.Phase, b.PhaseTicks = Fighting, swapTicks // past the timed swap
	player = b.PlayerTank()
	player.At, player.HP, player.Max = ai.Vec2{X: 300, Y: 300}, 1e6, 1e6
	return b, player, b.addEnemy(player.At.Add(ai.Vec2{X: distance}), behaviour)
}

func (b *Battle) run(ticks int, in Input) {
	for range ticks {
		b.Step(in)
	}
}

func stateJSON(t *testing.T, b *Battle) string {
	t.Helper()
	text, err := json.Marshal(b)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestNothingMovesOrFiresInTheCountdown(t *testing.T) {
	b := newBattle(t, 1)
	places := func() (at []ai.Vec2) {
		for _, tank := range b.Tanks() {
			at = append(at, tank.At)
		}
		return at
	}
	before := places()
	b.run(CountdownTicks, Input{Drive: ai.Vec2{X: 1}, Fire: true})
	if b.Phase != Fighting || b.Counts.Shots != 0 || !slices.Equal(places(), before) {
		t.Errorf("after the countdown: phase %q, %d shots, tanks at %v from %v", b.Phase, b.Counts.Shots, places(), before)
	}
}

func TestWallsStopAndMudSlowsThePlayer(t *testing.T) {
	reach := func(cost float64) float64 {
		b, player, _ := duel(t, hunter, 900)
		for x := 9; x < 20; x++ {
			b.grid.SetCost(nav.Cell{X: x, Y: 7}, cost)
		}
		b.run(2*second, Input{Drive: ai.Vec2{X: 1}})
		return player.At.X
	}
	if open, mud, wall := reach(1), reach(2), reach(nav.Blocked); open < 580 || mud > open-100 || mud < 400 || wall > 360-TankRadius+0.01 {
		t.Errorf("the player reached %.0f in the open, %.0f in mud and %.0f at a wall", open, mud, wall)
	}
}

func TestThePlayerSlidesAlongAWallAndStopsWithTheKeys(t *testing.T) {
	b, player, _ := duel(t, hunter, 900)
	b.wall(9, 0, 15)
	player.At = ai.Vec2{X: 330, Y: 100}
	if b.run(second, Input{Drive: ai.Vec2{X: 1, Y: 1}}); player.At.Y < 190 {
		t.Errorf("a second along the wall took it only to %v", player.At)
	}
	b.run(second, Input{Drive: ai.Vec2{X: 1}})
	held := player.At
	for y := range 16 {
		b.grid.SetCost(nav.Cell{X: 9, Y: y}, 1)
	}
	if b.run(second, Input{}); player.At != held {
		t.Errorf("with no key down it drove from %v to %v", held, player.At)
	}
}

func TestThePlayerShovesAnEnemyAside(t *testing.T) {
	b, player, enemy := duel(t, survivor, 60)
	from := enemy.At
	if b.run(2*second, Input{Drive: ai.Vec2{X: 1}}); player.At.X < 500 || enemy.At == from {
		t.Errorf("the player got to %v, and the enemy to %v", player.At, enemy.At)
	}
}

func TestClearingARoundScoresAndBringsATougherOne(t *testing.T) {
	b, _, enemy := duel(t, hunter, 220)
	first := b.difficulty()
	b.run(3*second, Input{Aim: enemy.At, Fire: true})
	if want := killPoints + b.RoundBonus(); b.Phase != Cleared || b.Score != want {
		t.Fatalf("phase %q with %d points, want cleared with %d", b.Phase, b.Score, want)
	}
	b.run(clearedTicks, Input{})
	if b.Phase != Countdown || b.Round != 2 || len(b.Enemies) == 0 || b.difficulty().speed <= first.speed {
		t.Errorf("phase %q of round %d with %+v, want a countdown to faster enemies", b.Phase, b.Round, b.difficulty())
	}
}

func TestAnIdlePlayerLosesAndCanRestart(t *testing.T) {
	b := newBattle(t, 1)
	props := slices.Clone(b.Props)
	b.addScore(700)
	b.run(60*second, Input{})
	if b.Phase != GameOver || b.PlayerTank().HP != 0 {
		t.Fatalf("phase %q with %d HP, want game over", b.Phase, b.PlayerTank().HP)
	}
	best := b.Score
	b.destroyProp(0)
	b.Step(Input{Restart: true})
	if b.Phase != Countdown || b.Round != 1 || b.Score != 0 || b.Best != best || b.PlayerTank().HP != playerHP {
		t.Errorf("after a restart: %s", stateJSON(t, b))
	}
	if !slices.Equal(b.Props, props) || b.World.Len() != 1+b.difficulty().enemies {
		t.Errorf("a restart left %d of %d props and %d entities", len(b.Props), len(props), b.World.Len())
	}
}

func TestCratesBreakAndBarrelsBlow(t *testing.T) {
	b, player, enemy := duel(t, hunter, 300)
	crate, barrel := ai.Vec2{X: 420, Y: 300}, ai.Vec2{X: 540, Y: 300}
	b.places.crates, b.places.barrels = []ai.Vec2{crate}, []ai.Vec2{barrel}
	b.placeProps()
	shoot := func() {
		player.Reload = 0
		b.fire(player, playerCannon)
		for len(b.Shells) > 0 {
			b.moveShells()
		}
	}
	for hit := 1; hit <= CrateHP; hit++ {
		shoot()
		if open := b.grid.Fits(crate, TankRadius); open != (hit == CrateHP) {
			t.Fatalf("after hit %d the crate's cell is open: %v", hit, open)
		}
	}
	shoot()
	if len(b.Props) != 0 || enemy.HP != enemy.Max-blastDamage || player.HP != player.Max {
		t.Errorf("the blast left props %v, the enemy %+v and the player %+v", b.Props, *enemy.HealthData, *player.HealthData)
	}
}

func TestKitsRepairOnlyDamagedTanks(t *testing.T) {
	b, player, _ := duel(t, hunter, 900)
	b.Kits = []ai.Vec2{player.At}
	b.Step(Input{})
	if len(b.Kits) != 1 {
		t.Fatal("an undamaged tank used the kit")
	}
	player.HP -= 50
	b.Step(Input{})
	if want := player.Max - 50 + kitRepair; len(b.Kits) != 0 || player.HP != want {
		t.Errorf("%d kits and %d HP, want 0 and %d", len(b.Kits), player.HP, want)
	}
}

func TestEntityIDsMakeNoDifference(t *testing.T) {
	plain, shifted := newBattle(t, 3), newBattle(t, 3)
	shifted.clearField()
	for range 7 {
		shifted.World.Create(Crew)
	}
	for _, b := range []*Battle{plain, shifted} {
		b.Step(Input{Restart: true})
		b.run(CountdownTicks, Input{})
	}
	if slices.Equal(plain.Enemies, shifted.Enemies) {
		t.Fatal("both battles have the same ids")
	}
	for range 40 * second {
		plain.Step(plain.Autopilot())
		shifted.Step(shifted.Autopilot())
	}
	if a, b := stateJSON(t, plain), stateJSON(t, shifted); a != b {
		t.Errorf("the battles differ:\n%s\n%s", a, b)
	}
}

func TestLongGamesNeverStallOrSinkIntoWallsOrEachOther(t *testing.T) {
	for seed := range uint64(3) {
		b := newBattle(t, seed)
		for range 180 * second {
			b.Step(b.Autopilot())
			if b.PhaseTicks > 90*second {
				t.Fatalf("seed %d stalled: %s", seed, stateJSON(t, b))
			}
			tanks := b.Tanks()
			for i, tank := range tanks {
				if slices.ContainsFunc(tanks[:i], func(other Tank) bool { return other.At.Dist(tank.At) < 2*TankRadius-0.1 }) {
					t.Fatalf("seed %d, frame %d: tank %d overlaps another at %v", seed, b.Frame, tank.Number, tank.At)
				}
				if !b.grid.Fits(tank.At, TankRadius-0.1) {
					t.Fatalf("seed %d, frame %d: tank %d is in a wall at %v", seed, b.Frame, tank.Number, tank.At)
				}
			}
		}
	}
}
