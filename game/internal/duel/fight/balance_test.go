package fight

import "testing"

type strategy func(*Fight) Move

// always plays one move whenever it can, and otherwise strikes.
func always(m Move) strategy {
	return func(f *Fight) Move {
		if f.Fighter(Player).Can(m) {
			return m
		}
		return Strike
	}
}

func atRandom(f *Fight) Move { return always(Hand[f.Hunches.IntN(len(Hand))])(f) }

type record struct {
	prevailed, turns float64 // the share of duels won or fled from, and their mean length
	enemyMoves       map[Move]int
	options          map[string]int
	Counts
}

func campaign(t *testing.T, rank int, choose strategy) record {
	const duels = 200
	f := start(t, 1)
	r := record{enemyMoves: map[Move]int{}, options: map[string]int{}}
	for range duels {
		for f.begin(rank); f.Phase != Over; {
			turn(t, f, choose(f))
			r.enemyMoves[f.Fighter(Enemy).Move]++
			r.options[f.Thought.Chosen]++
			if f.Turn > 200 {
				t.Fatal("a duel has no end")
			}
		}
	}
	r.Counts, r.prevailed, r.turns = f.Counts, 1-float64(f.Counts.Losses)/duels, float64(f.Counts.Turns)/duels
	return r
}

func TestEachFoeIsHarderAndCanBeBeaten(t *testing.T) {
	easier := 1.0
	for rank, foe := range Foes {
		r := campaign(t, rank, (*Fight).sensibleMove)
		t.Logf("%s: %+v", foe.Name, r)
		if r.prevailed >= easier || r.prevailed < 0.35 || r.turns < 6 || r.turns > 18 {
			t.Errorf("%s: the built-in player prevails in %.2f of duels, in %.1f turns; want 0.35 to %.2f, in 6 to 18", foe.Name, r.prevailed, r.turns, easier)
		}
		easier = r.prevailed
	}
}

func TestThinkingBeatsMashingKeys(t *testing.T) {
	sensible := campaign(t, 1, (*Fight).sensibleMove).prevailed
	check := func(name string, choose strategy) {
		got := campaign(t, 1, choose).prevailed
		t.Logf("%s: %.2f", name, got)
		if got > sensible-0.15 {
			t.Errorf("%s prevails in %.2f of duels, too near the built-in player's %.2f", name, got, sensible)
		}
	}
	check("random", atRandom)
	for _, m := range Hand {
		check(string(m), always(m))
	}
}

func TestTheEnemyUsesEveryOptionAndMove(t *testing.T) {
	r := campaign(t, 1, (*Fight).sensibleMove)
	for m := range Rules {
		if used := r.enemyMoves[m]; (used == 0) != (m == Hesitate) {
			t.Errorf("%s was played %d times", m, used)
		}
	}
	for _, option := range []string{"Strike", "Shoot", "Charge", "Block", "Sidestep", "Special", "Run"} {
		if share := float64(r.options[option]) / float64(r.Turns); share < 0.02 || share > 0.4 {
			t.Errorf("%s was chosen in %.3f of turns, want 0.02 to 0.4", option, share)
		}
	}
}
