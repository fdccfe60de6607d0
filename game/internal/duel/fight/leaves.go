package fight

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// leaves are the names that the files in assets/behaviours/duel can use.
var leaves = []ai.Part{
	play("Strike", Strike), play("Shoot", Shoot), play("Charge", Charge), play("Unleash", Unleash),
	play("Block", Block), play("Sidestep", Sidestep),
	play("Recoil", Recoil), play("Heal", Heal), play("Steal", Steal),
	play("Run", Run), play("Escape", Escape), play("Stumble", Stumble), play("Struggle", Struggle),

	healthBelow(share{0.5}), whim(spread{Least: 0.5}),

	own("Health", (*Fighter).Fraction),
	own("Mana", func(f *Fighter) float64 { return float64(f.Mana) / MaxMana }),
	own("HasRun", func(f *Fighter) float64 { return oneIf(f.HasRun) }),

	foes("FoeHealth", (*Fighter).Fraction),
	foes("FoeCharging", func(f *Fighter) float64 { return oneIf(f.Charging) }),
	foes("FoeSwings", func(f *Fighter) float64 { return f.Habits.Swings }),
	foes("FoeShoots", func(f *Fighter) float64 { return f.Habits.Shoots }),
	foes("FoeBlocks", func(f *Fighter) float64 { return f.Habits.Blocks }),
	foes("FoeSidesteps", func(f *Fighter) float64 { return f.Habits.Sidesteps }),
}

// play makes a move the fighter's choice for this turn. It fails if the rules
// forbid the move, as when mana is short.
func play(name string, move Move) ai.Node {
	return components.Do(name, fighter, func(_ *ai.Context, f *Fighter) ai.Status {
		if !f.Can(move) {
			return ai.Failure
		}
		f.Move = move
		return ai.Success
	})
}

func own(name string, read func(*Fighter) float64) ai.Factor {
	return components.Measure(name, fighter, func(_ *ai.Context, f *Fighter) float64 { return read(f) })
}

func foes(name string, read func(*Fighter) float64) ai.Factor {
	return components.Measure(name, fighter, func(c *ai.Context, f *Fighter) float64 {
		return read(c.Game().(*Fight).Fighter(f.Side.Other()))
	})
}

// Parameters.
type (
	share struct {
		Fraction float64 `min:"0" max:"1"`
	}
	spread struct {
		To    string  `doc:"Tells one whim from another: like calls of a factor share one value."`
		Least float64 `min:"0" max:"1"`
	}
)

var (
	healthBelow = ai.WithParams("HealthBelow", func(p share) ai.Perception {
		return components.Check("", fighter, func(_ *ai.Context, f *Fighter) bool { return f.Fraction() < p.Fraction })
	})

	// Whim is a fresh draw between Least and 1, so that the best option is likely but not certain.
	whim = ai.WithParams("Whim", func(p spread) ai.Factor {
		return ai.Measure("", func(c *ai.Context) float64 { return p.Least + float64((1-p.Least)*c.Rand().Float64()) })
	})
)

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
