package battle

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

func TestABattleThatIsLoadedEveryFewSecondsPlaysTheSame(t *testing.T) {
	for seed := range uint64(3) {
		steady, loaded := newBattle(t, seed), newBattle(t, seed)
		for range 30 {
			for range 137 {
				steady.Step(steady.Autopilot())
				loaded.Step(loaded.Autopilot())
			}
			save := stateJSON(t, loaded)
			if want := stateJSON(t, steady); save != want {
				t.Fatalf("seed %d differs by frame %d:\n%s\n%s", seed, steady.Frame, save, want)
			}
			var restarts []ai.Restart
			var err error
			if loaded, restarts, err = Load(assets.FS, []byte(save)); err != nil || len(restarts) > 0 {
				t.Fatalf("seed %d, frame %d: %v, with restarts %v", seed, steady.Frame, err, restarts)
			}
		}
		if steady.Round < 2 && steady.Best == 0 {
			t.Errorf("seed %d: nothing was destroyed, so little was tested", seed)
		}
	}
}

// In this save the flanker is running a Circle that steered by itself, and no tank is solid.
func TestAnOlderSaveGoesOnCircling(t *testing.T) {
	save, err := os.ReadFile("testdata/circling.json")
	if err != nil {
		t.Fatal(err)
	}
	b, restarts, err := Load(assets.FS, save)
	if err != nil || len(restarts) > 0 {
		t.Fatalf("%v, with restarts %v", err, restarts)
	}
	tanks := b.EnemyTanks()
	circler := tanks[slices.IndexFunc(tanks, func(t Tank) bool { return t.Behaviour == flanker })]
	driven, heading := 0.0, circler.Heading
	if b.Step(Input{}); math.Abs(sim.Turn(heading, circler.Heading)) > 0.2 {
		t.Errorf("its hull jumped from %.2f to %.2f", heading, circler.Heading)
	}
	for range second / 2 {
		b.Step(Input{})
		driven += circler.Velocity.Len() * sim.StepSeconds
	}
	if driven < 10 || !b.movement(circler).Solid {
		t.Errorf("it drove %.0f pixels in half a second; solid: %t", driven, b.movement(circler).Solid)
	}
}

func TestTheStateCoversTheEnemiesProgress(t *testing.T) {
	b, _, enemy := duel(t, hunter, 220)
	b.run(second, Input{})
	before := stateJSON(t, b)
	b.assign(enemy, hunter)
	if stateJSON(t, b) == before {
		t.Error("starting a behaviour afresh left the state as it was")
	}
}

func TestDamagedSavesAreRefused(t *testing.T) {
	b := newBattle(t, 1)
	b.run(CountdownTicks+second, Input{Fire: true})
	save := stateJSON(t, b)
	for _, c := range []struct{ old, new, says string }{
		{`.$`, ``, "unexpected end"},
		{`"fighting"`, `"dancing"`, `no phase "dancing"`},
		{`"Round":1`, `"Round":0`, "round 0"},
		{`"Number":2`, `"Number":1`, "out of order"},
		{`"Max":60`, `"Max":0`, "out of 0"},
		{`"Behaviour":2`, `"Behaviour":9`, "behaviour is 9"},
		{`"Barrel":false,"HP":2`, `"Barrel":false,"HP":3`, "HP of 3"},
		{`"Damage":10`, `"Damage":-1`, "a shell"},
		{`"Kits":null`, `"Kits":[{"X":-1}]`, "repair kit"},
		{`"AI":.*`, `"AI":{}}`, "save"},
	} {
		damaged := regexp.MustCompile(c.old).ReplaceAllString(save, c.new)
		if _, _, err := Load(assets.FS, []byte(damaged)); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s in place of %s gave %v, want %q", c.new, c.old, err, c.says)
		}
	}
}

func TestALabelFollowsASwapFromOutside(t *testing.T) {
	b, _, enemy := duel(t, hunter, 220)
	if err := b.Brains.SwapID(enemy.Entity, "survivor"); err != nil {
		t.Fatal(err)
	}
	b.Step(Input{})
	if enemy.Behaviour != survivor {
		t.Errorf("the tank is labelled %q", Behaviours[enemy.Behaviour].Label)
	}
}
