package battle

import (
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/components"
)

// running returns the id of the graph in an enemy's Behaviour component.
func (b *Battle) running(t Tank) string {
	return components.Behaviour.Get(b.World.Entry(t.Entity)).Graph.ID()
}

// wall blocks a column of cells from one row to another.
func (b *Battle) wall(x, top, bottom int) {
	for y := top; y <= bottom; y++ {
		b.grid.SetCost(nav.Cell{X: x, Y: y}, nav.Blocked)
	}
}

// choiceAt holds an enemy at a distance from the player and names what it does there.
func (b *Battle) choiceAt(enemy Tank, distance float64) string {
	hold := func(ticks int) {
		for range ticks {
			enemy.At = b.PlayerTank().At.Add(ai.Vec2{X: distance})
			b.Step(Input{})
		}
	}
	hold(3) // a machine takes a tick to change state
	shots := b.Counts.Shots
	hold(3 * second / 2)
	intent, fired := components.Movement.Get(b.World.Entry(enemy.Entity)).Intent, b.Counts.Shots > shots
	switch {
	case intent.X < 0 && !fired:
		return "approach"
	case intent.X > 0 && !fired:
		return "back off"
	case intent == ai.Vec2{} && fired:
		return "shoot"
	}
	return "something else"
}

func TestTheTreeAndTheMachineChooseAlike(t *testing.T) {
	tree, _, treeTank := duel(t, hunter, 500)
	machine, _, machineTank := duel(t, sentry, 500)
	// These make each of the six changes of mind, and stand on both limits.
	for _, c := range []struct {
		distance float64
		want     string
	}{
		{600, "approach"}, {281, "approach"}, {280, "shoot"}, {200, "shoot"}, {140, "shoot"}, {139, "back off"},
		{60, "back off"}, {150, "shoot"}, {400, "approach"}, {100, "back off"}, {300, "approach"},
	} {
		byTree, byMachine := tree.choiceAt(treeTank, c.distance), machine.choiceAt(machineTank, c.distance)
		if byTree != c.want || byMachine != c.want {
			t.Errorf("at %v the tree chose %q and the machine %q, want %q", c.distance, byTree, byMachine, c.want)
		}
	}
}

func TestAHunterSettlesInRange(t *testing.T) {
	for _, start := range []float64{700, 50} {
		b, player, enemy := duel(t, hunter, start)
		b.run(10*second, Input{})
		if d := enemy.At.Dist(player.At); d < nearLimit || d > farLimit || enemy.Velocity.Len() > 0.1 || b.Counts.Hits == 0 {
			t.Errorf("from %v it ended %.0f away at velocity %v, with %d hits", start, d, enemy.Velocity, b.Counts.Hits)
		}
	}
}

func TestEveryBehaviourFindsItsWayRoundAWall(t *testing.T) {
	for i, behaviour := range Behaviours {
		b, _, _ := duel(t, i, 200)
		b.wall(10, 3, 11)
		if b.run(15*second, Input{}); b.Counts.Hits == 0 {
			t.Errorf("%s never hit the player", behaviour.ID)
		}
	}
}

func TestACorneredHunterFights(t *testing.T) {
	b, _, _ := duel(t, hunter, 80)
	b.wall(10, 0, 15)
	if b.run(3*second, Input{}); b.Counts.Hits == 0 {
		t.Error("it never hit the player")
	}
}

func TestCannonsFireAtMostOnceASecond(t *testing.T) {
	for _, behaviour := range []int{hunter, sentry, flanker, survivor} {
		b, _, enemy := duel(t, behaviour, 200)
		last := -second
		for range 10 * second {
			if b.Frame%37 == 0 {
				b.assign(enemy, rusher) // starting afresh must not get it an early shot
				b.assign(enemy, behaviour)
			}
			shots := b.Counts.Shots
			if b.Step(Input{}); b.Counts.Shots > shots {
				if b.Frame-last < second {
					t.Errorf("%s fired in frames %d and %d", b.running(enemy), last, b.Frame)
				}
				last = b.Frame
			}
		}
		if b.Counts.Shots < 7 {
			t.Errorf("%s fired %d times in ten seconds", b.running(enemy), b.Counts.Shots)
		}
	}
}

func TestAfterTenSecondsAHunterRushesInSpinsAndFires(t *testing.T) {
	b, player, enemy := duel(t, hunter, 250)
	other := b.addEnemy(ai.Vec2{X: 50, Y: 300}, hunter)
	b.enter(Fighting)
	if b.run(10*second-1, Input{}); b.Counts.Swaps != 0 {
		t.Fatal("it swapped early")
	}
	if b.Step(Input{}); b.Counts.Swaps != 1 || b.running(enemy) != "rusher" || b.running(other) != "hunter" {
		t.Fatalf("after %d swaps the enemies run %s and %s", b.Counts.Swaps, b.running(enemy), b.running(other))
	}
	quarters := map[float64]bool{}
	for range 3 * second {
		b.Step(Input{})
		for _, h := range b.Happenings {
			if h.What == Fired && h.Crew.Number == enemy.Number {
				quarters[math.Floor(math.Remainder(h.Angle, 2*math.Pi)/(math.Pi/2))] = true
			}
		}
	}
	if d := enemy.At.Dist(player.At); d >= nearLimit || len(quarters) < 4 {
		t.Errorf("it came within %.0f and fired into %d quarters", d, len(quarters))
	}
}

func TestClicksGoThroughEveryBehaviour(t *testing.T) {
	b, player, enemy := duel(t, hunter, 500)
	var got []string
	for range Behaviours {
		b.run(20, Input{Swap: true, SwapAt: player.At}) // on no enemy
		b.Step(Input{Swap: true, SwapAt: enemy.At.Add(ai.Vec2{X: 10})})
		got = append(got, b.running(enemy))
		if shown := Behaviours[enemy.Behaviour].ID; shown != b.running(enemy) {
			t.Errorf("it runs %s but shows %s", b.running(enemy), shown)
		}
	}
	if want := []string{"rusher", "sentry", "flanker", "survivor", "hunter"}; !slices.Equal(got, want) {
		t.Errorf("the clicks gave %v, want %v", got, want)
	}
}

func TestAFlankerFiresOnTheMove(t *testing.T) {
	b, player, enemy := duel(t, flanker, 200)
	b.run(3*second, Input{})
	if round := math.Abs(enemy.At.Y - player.At.Y); round < 100 || b.Counts.Hits == 0 {
		t.Errorf("it got %.0f to the side, with %d hits", round, b.Counts.Hits)
	}
}

func TestASurvivorFetchesKitsAndHidesOnlyWhenDamaged(t *testing.T) {
	for _, damaged := range []bool{false, true} {
		survive := func(kits ...ai.Vec2) (b *Battle, hid bool) {
			b, player, enemy := duel(t, survivor, 260)
			b.wall(12, 9, 10)
			b.Kits = kits
			if damaged {
				enemy.HP = 10
			}
			for range 6 * second {
				b.Step(Input{})
				hid = hid || !b.grid.InSight(player.At, enemy.At)
			}
			return b, hid
		}
		if b, _ := survive(ai.Vec2{X: 800, Y: 200}); (b.Counts.Repairs == 1) != damaged {
			t.Errorf("damaged is %v, and it made %d repairs", damaged, b.Counts.Repairs)
		}
		if b, hid := survive(); hid != damaged || b.Counts.Shots < 2 {
			t.Errorf("damaged is %v, hid is %v, and it fired %d times", damaged, hid, b.Counts.Shots)
		}
	}
}

func TestTheFilesLoadWithoutWarnings(t *testing.T) {
	if problems := newBattle(t, 1).Library.Reload().Problems; len(problems) > 0 {
		t.Error(problems)
	}
}

func TestAMissingBehaviourIsNamed(t *testing.T) {
	files := fstest.MapFS{}
	for _, path := range []string{"maps/tanks.tmx", Folder + "/hunter.BT.txt"} {
		data, err := fs.ReadFile(assets.FS, path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = &fstest.MapFile{Data: data}
	}
	if _, err := New(files, 1); err == nil || !strings.Contains(err.Error(), "rusher") {
		t.Errorf("the error is %v, want one that names rusher", err)
	}
}
