package main

import (
	"slices"
	"strings"
	"testing"
	"time"
)

type deed struct {
	at   time.Duration
	what string
}

// eachFight calls check with all that the boss did in a fight of 100 seconds, for many seeds.
func eachFight(t *testing.T, check func(seed uint64, deeds []deed)) {
	var deeds []deed
	graph, err := loadBoss(func(at time.Duration, what string) { deeds = append(deeds, deed{at, what}) })
	for seed := uint64(0); err == nil && seed < 300; seed++ {
		deeds = nil
		err = fight(graph, seed, 10)
		check(seed, deeds)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func isAttack(d deed) bool {
	return slices.Contains([]string{"swipe", "bite", "slam", "meteor"}, d.what)
}

func TestTheIntroAndEachPhaseComeOnce(t *testing.T) {
	eachFight(t, func(seed uint64, deeds []deed) {
		var story []string
		for _, d := range slices.DeleteFunc(deeds, isAttack) {
			story = append(story, d.what)
		}
		if got := strings.Join(story, ", "); got != "wakes and roars, is calm, reels, is angry, reels, is desperate, reels" {
			t.Fatalf("seed %d: the boss %s", seed, got)
		}
	})
}

func TestNoAttackComesTwiceRunning(t *testing.T) {
	eachFight(t, func(seed uint64, deeds []deed) {
		attacks := slices.DeleteFunc(deeds, func(d deed) bool { return !isAttack(d) })
		for i := 1; i < len(attacks); i++ {
			if attacks[i].what == attacks[i-1].what {
				t.Fatalf("seed %d: %s comes again at %v", seed, attacks[i].what, attacks[i].at)
			}
		}
		if len(attacks) < 55 {
			t.Fatalf("seed %d: the boss made only %d attacks", seed, len(attacks))
		}
	})
}

func TestOnlyANewPhaseCutsTheHeavyCooldownShort(t *testing.T) {
	lengths, early := map[string]time.Duration{"slam": 20 * time.Second, "meteor": 30 * time.Second}, 0
	eachFight(t, func(seed uint64, deeds []deed) {
		var lockedUntil time.Duration
		newPhase := false
		for _, d := range deeds {
			if newPhase = newPhase || strings.HasPrefix(d.what, "is "); lengths[d.what] == 0 {
				continue
			}
			if d.at < lockedUntil {
				if early++; !newPhase {
					t.Fatalf("seed %d: %s comes at %v, though it is locked until %v", seed, d.what, d.at, lockedUntil)
				}
			}
			lockedUntil, newPhase = d.at+lengths[d.what], false
		}
	})
	if early < 300 {
		t.Errorf("a new phase let a heavy attack come early only %d times in 300 fights", early)
	}
}

func Example() {
	main()
	// Output:
	// 0.1s wakes and roars
	// 2.1s is calm
	// 2.1s slam
	// 3.7s swipe
	// 5.1s reels
	// 6.1s bite
	// 7.7s is angry
	// 7.7s slam
	// 9.3s swipe
	// 10.1s reels
	// 11.1s bite
	// 12.7s swipe
	// 14.3s is desperate
	// 14.3s slam
	// 15.1s reels
	// 16.1s swipe
	// 17.7s bite
	// 19.3s swipe
}
