package fight

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/assets"
)

func start(t *testing.T, seed uint64) *Fight {
	t.Helper()
	f, err := New(assets.FS, seed)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// turn presses a key, and plays until the next turn or the result.
func turn(t *testing.T, f *Fight, m Move) {
	t.Helper()
	if f.Step(Input{Move: m}); f.Phase != Deciding {
		t.Fatalf("after %q the phase is %s, want a turn to begin", m, f.Phase)
	}
	for f.Phase != Choosing && f.Phase != Over {
		f.Step(Input{})
	}
}

// withEnemy returns the assets with another root in the enemy's file.
func withEnemy(t *testing.T, root string) fstest.MapFS {
	t.Helper()
	knight, err := fs.ReadFile(assets.FS, Folder+"/knight.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return fstest.MapFS{
		Folder + "/knight.yaml":  {Data: knight},
		Folder + "/warlock.yaml": {Data: []byte("format: 1\nroot: " + root)},
	}
}

// against starts a duel with an enemy that runs root. Both have 60 health and 6 mana.
func against(t *testing.T, root string) *Fight {
	t.Helper()
	f, err := New(withEnemy(t, root), 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, side := range Sides {
		*f.Fighter(side) = Fighter{Side: side, Health: 60, MaxHealth: 100, Mana: 6}
	}
	return f
}

func TestOneTurnOfEachMove(t *testing.T) {
	type span struct{ least, most int }
	for _, c := range []struct {
		mine       Move
		theirs     string
		me, foe    span // the change in health
		manaChange int
	}{
		{Strike, "idle", span{}, span{-15, -12}, 1},
		{Strike, "Block", span{}, span{-6, -4}, 1},
		{Strike, "Sidestep", span{-8, -8}, span{}, 1},
		{Strike, "Run", span{}, span{-7, -6}, 1},
		{Shoot, "Sidestep", span{}, span{-11, -9}, 1},
		{Shoot, "Run", span{}, span{-11, -9}, 1},
		{Shoot, "Block", span{}, span{}, 1},
		{Charge, "Strike", span{-15, -12}, span{}, 1},
		{Block, "Strike", span{-6, -4}, span{}, 3},
		{Block, "Shoot", span{}, span{}, 3},
		{Sidestep, "Recoil", span{}, span{-8, -8}, 1},
		{Sidestep, "Shoot", span{-11, -9}, span{}, 1},
		{Recoil, "idle", span{-6, -6}, span{-29, -25}, -3},
		{Recoil, "Block", span{-6, -6}, span{-14, -12}, -3},
		{Heal, "idle", span{26, 26}, span{}, -4},
		{Steal, "Sidestep", span{12, 15}, span{-15, -12}, -4},
		{Steal, "Block", span{6, 7}, span{-7, -6}, -4},
		{Shoot, "Unleash", span{}, span{-11, -9}, 1}, // with no charge
	} {
		f := against(t, c.theirs)
		turn(t, f, c.mine)
		me, foe, mana := f.Fighter(Player).Health-60, f.Fighter(Enemy).Health-60, f.Fighter(Player).Mana-6
		if me < c.me.least || me > c.me.most || foe < c.foe.least || foe > c.foe.most || mana != c.manaChange {
			t.Errorf("%s against %s changed health by %d and %d, and mana by %d; want %v, %v and %d", c.mine, c.theirs, me, foe, mana, c.me, c.foe, c.manaChange)
		}
	}
}

func TestAGuardLastsOneTurn(t *testing.T) {
	f := against(t, "Shoot")
	turn(t, f, Block)
	turn(t, f, Strike)
	if health := f.Fighter(Player).Health; health > 51 {
		t.Errorf("health is %d, want the second shot to land", health)
	}
}

func TestAChargedAttackTakesTwoTurnsAndOneKey(t *testing.T) {
	f := against(t, "idle")
	turn(t, f, Charge)
	if state, health := f.MachineState(Player), f.Fighter(Enemy).Health; state != "charging" || health != 60 {
		t.Fatalf("after one turn the knight is %s and the enemy has %d, want charging and 60", state, health)
	}
	turn(t, f, "")
	if state, health := f.MachineState(Player), f.Fighter(Enemy).Health; state != "ready" || health < 26 || health > 30 {
		t.Errorf("after two turns the knight is %s and the enemy has %d, want ready and 26 to 30", state, health)
	}
}

func TestHalfOfSidestepsAvoidAChargedAttack(t *testing.T) {
	f, dodged := against(t, "idle"), 0
	f.Fighter(Player).Move, f.Fighter(Enemy).Guard = Unleash, Sidestep
	for range 1000 {
		if f.resolve(Player).Outcome == Dodged {
			dodged++
		}
	}
	if dodged < 450 || dodged > 550 {
		t.Errorf("%d of 1000 were dodged", dodged)
	}
}

func TestHealthAndManaKeepTheirLimits(t *testing.T) {
	f := against(t, "idle")
	knight := f.Fighter(Player)
	knight.Health, knight.Mana = 2, MaxMana
	if turn(t, f, Block); knight.Mana != MaxMana {
		t.Errorf("mana is %d, want %d", knight.Mana, MaxMana)
	}
	if turn(t, f, Recoil); knight.Health != 1 {
		t.Errorf("recoil left %d health, want 1", knight.Health)
	}
	knight.Health = 95
	if turn(t, f, Heal); knight.Health != 100 {
		t.Errorf("healing left %d health, want 100", knight.Health)
	}
}

func TestAMoveThatCannotBeMadeCostsNoTurn(t *testing.T) {
	f := start(t, 1)
	for _, m := range []Move{Recoil, Heal, Steal, Unleash, Escape, "dance"} {
		f.Step(Input{Move: m})
		if f.Step(Input{}); f.Phase != Choosing || f.Counts.Turns != 0 {
			t.Fatalf("%s began a turn", m)
		}
	}
}

func TestAKeyPressedAtAnyMomentOfATurnIsPlayedNext(t *testing.T) {
	for first, turns := range map[Move]int{Strike: 1, Charge: 2} {
		for delay := 0; ; delay++ {
			f := against(t, "idle")
			f.Step(Input{Move: first})
			for range delay {
				f.Step(Input{})
			}
			last := f.AwaitsMove()
			f.Step(Input{Move: Shoot})
			for range 600 {
				f.Step(Input{})
			}
			if move := f.Fighter(Player).Move; move != Shoot || f.Counts.Turns != turns+1 {
				t.Fatalf("%d frames after %s: %d turns were played, the last with %s; want %d and shoot", delay, first, f.Counts.Turns, move, turns+1)
			}
			if last {
				break
			}
		}
	}
}

func TestResultsAndTheLadder(t *testing.T) {
	f := against(t, "Strike")
	finish := func(loser Side, want Result, wantRank int) {
		t.Helper()
		f.Fighter(loser).Health = 1
		before := f.Fighter(loser.Other()).Health
		turn(t, f, Shoot)
		if f.Step(Input{Next: true}); f.Result != want {
			t.Fatalf("the result is %q, want %s", f.Result, want)
		}
		if loser == Enemy && f.Fighter(Player).Health != before {
			t.Error("the fallen enemy struck back")
		}
		for range ResultTicks {
			f.Step(Input{Next: true})
		}
		if f.Rank != wantRank || f.Turn != 1 || f.Fighter(Player).Health != 100 || f.Fighter(Enemy).Health != Foes[wantRank].Health {
			t.Fatalf("after %s came turn %d at rank %d, want a fresh duel at rank %d", want, f.Turn, f.Rank, wantRank)
		}
	}
	finish(Enemy, Won, 1)
	finish(Player, Lost, 1)
	finish(Enemy, Won, 2)
	finish(Enemy, Won, 0)
	finish(Enemy, Won, 1)

	turn(t, f, Charge)
	f.Step(Input{Restart: true})
	if turn(t, f, Shoot); f.Rank != 0 || f.Fighter(Player).Move != Shoot {
		t.Errorf("a restart while charging led to %s at rank %d, want shoot at rank 0", f.Fighter(Player).Move, f.Rank)
	}
}

func autoplay(f *Fight, frames int) *Fight {
	for range frames {
		f.Step(f.Autopilot())
	}
	return f
}

func TestASeedGivesOneGame(t *testing.T) {
	first, again, other := autoplay(start(t, 1), 3600), autoplay(start(t, 1), 3600), autoplay(start(t, 2), 3600)
	if first.Counts.Turns < 15 || !reflect.DeepEqual(first.State, again.State) || reflect.DeepEqual(first.Log, other.Log) {
		t.Errorf("seed 1 gave %v and %v, and seed 2 %v", first.State, again.State, other.State)
	}
}

func TestBrokenAndMissingFilesAreErrors(t *testing.T) {
	files := withEnemy(t, "Dance")
	if _, err := New(files, 1); err == nil || !strings.Contains(err.Error(), "warlock.yaml:2:") {
		t.Errorf("an unknown leaf gave %v, want its line", err)
	}
	delete(files, Folder+"/warlock.yaml")
	if _, err := New(files, 1); err == nil || !strings.Contains(err.Error(), `"warlock"`) {
		t.Errorf("a missing file gave %v, want its id", err)
	}
}
