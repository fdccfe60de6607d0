package fight

import (
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/assets"
)

// firstMoves counts the enemy's first moves in 200 duels that prepare has set up.
func firstMoves(t *testing.T, prepare func(knight, enemy *Fighter)) map[Move]int {
	f, moves := start(t, 1), map[Move]int{}
	for range 200 {
		f.begin(1)
		prepare(f.Fighter(Player), f.Fighter(Enemy))
		f.tickBrains(Strike)
		moves[f.Fighter(Enemy).Move]++
	}
	return moves
}

func TestTheEnemyAnswersWhatItSees(t *testing.T) {
	for _, c := range []struct {
		sees    string
		prepare func(knight, enemy *Fighter)
		want    []Move
	}{
		{"melee", func(k, _ *Fighter) { k.Habits.Swings = 1 }, []Move{Sidestep}},
		{"shots", func(k, _ *Fighter) { k.Habits.Shoots = 1 }, []Move{Block}},
		{"blocks", func(k, _ *Fighter) { k.Habits.Blocks = 1 }, []Move{Charge}},
		{"sidesteps", func(k, _ *Fighter) { k.Habits.Sidesteps = 1 }, []Move{Shoot}},
		{"a charge", func(k, _ *Fighter) { k.Charging = true }, []Move{Block, Sidestep}},
		{"its own ruin", func(_, e *Fighter) { e.Health = 20 }, []Move{Run}},
	} {
		moves, answers := firstMoves(t, c.prepare), 0
		for _, m := range c.want {
			answers += moves[m]
		}
		if answers < 130 {
			t.Errorf("seeing %s it played %v, want mostly %v", c.sees, moves, c.want)
		}
	}
}

func TestTheTreePicksASpecialMoveFromItsStats(t *testing.T) {
	for _, c := range []struct {
		health, mana int
		want         Move
	}{{100, 8, Recoil}, {75, 8, Recoil}, {74, 8, Steal}, {40, 5, Steal}, {39, 5, Heal}, {39, 4, ""}} {
		moves := firstMoves(t, func(_, e *Fighter) { e.Health, e.Mana = c.health, c.mana })
		for _, special := range []Move{Recoil, Steal, Heal, Hesitate} {
			if (moves[special] > 0) != (special == c.want) {
				t.Errorf("with %d health and %d mana it played %v, want %q as its only special move", c.health, c.mana, moves, c.want)
			}
		}
	}
}

func TestAnEscapeEndsTheDuelOrTrapsForTwoTurns(t *testing.T) {
	const tries = 500
	f := start(t, 1)
	play := func() Move {
		f.Fighter(Player).Health, f.Fighter(Enemy).Health, f.Fighter(Enemy).Mana = 100, 10, 0
		turn(t, f, Block)
		return f.Fighter(Enemy).Move
	}
	for range tries {
		for f.begin(1); play() != Run; {
			if f.Turn > 50 {
				t.Fatal("it never ran")
			}
		}
		if state := f.MachineState(Enemy); state != "escape" {
			t.Fatalf("running led to %q", state)
		}
		attempt := play()
		if (attempt == Escape) != (f.Result == Fled) {
			t.Fatalf("%s gave the result %q", attempt, f.Result)
		}
		if attempt == Escape {
			continue
		}
		var moves []Move
		var states []string
		for range 3 {
			moves = append(moves, play())
			states = append(states, f.Thought.State)
		}
		if attempt != Stumble || moves[0] != Struggle || moves[1] != Struggle || slices.Contains([]Move{Struggle, Run, Hesitate}, moves[2]) ||
			!slices.Equal(states, []string{"trapped", "trapped", "combat"}) {
			t.Fatalf("after %s it played %v in %v, want two turns trapped and then a fight", attempt, moves, states)
		}
	}
	if c := f.Counts; c.Escapes < 170 || c.Escapes > 230 || c.Escapes+c.Traps != tries {
		t.Errorf("%d tries gave %+v, want about 200 escapes and the rest traps", tries, c)
	}
}

func TestTheThoughtExplainsTheMove(t *testing.T) {
	f, kept := start(t, 1), 0
	for range 1000 {
		if f.Phase == Over {
			f.begin(1)
		}
		charging := f.Fighter(Enemy).Charging
		turn(t, f, f.sensibleMove())
		thought, move := f.Thought, f.Fighter(Enemy).Move
		if charging != (move == Unleash) || charging != thought.Kept {
			t.Fatalf("charging was %v, and it played %s, thinking %+v", charging, move, thought)
		}
		if thought.Kept {
			kept++
		}
		if thought.Kept || thought.Chosen == "" {
			continue
		}
		best := thought.Scores[0]
		for _, score := range thought.Scores {
			if score.Value > best.Value {
				best = score
			}
		}
		if best.Name != thought.Chosen || best.Value == 0 {
			t.Fatalf("it chose %s from %+v", thought.Chosen, thought.Scores)
		}
	}
	if kept == 0 {
		t.Error("it never charged")
	}
}

func TestTheEnemyCannotSeeThisTurnsKey(t *testing.T) {
	for seed := range uint64(20) {
		a, b := start(t, seed), start(t, seed)
		turn(t, a, Charge)
		turn(t, b, Sidestep)
		if !slices.Equal(a.Thought.Scores, b.Thought.Scores) {
			t.Fatalf("seed %d: it scored %v against a charge and %v against a sidestep", seed, a.Thought.Scores, b.Thought.Scores)
		}
	}
}

func TestAgentsTickOnceATurnHoweverLongThePlayerThinks(t *testing.T) {
	f := start(t, 1)
	for range 3 {
		for range 100 {
			f.Step(Input{})
		}
		turn(t, f, Block)
	}
	for side, agent := range f.agents {
		if agent.Now() != 3*time.Second {
			t.Errorf("after three turns the %s's clock reads %v", f.Name(Side(side)), agent.Now())
		}
	}
}

func TestTheFilesLoadWithNoWarning(t *testing.T) {
	if problems := start(t, 1).Library.Load(assets.FS, Folder).Problems; len(problems) > 0 {
		t.Error(problems)
	}
}
