package fight

// How many frames the built-in player waits, so that it can be watched.
const ponderTicks, gloatTicks = 20, 150

// Autopilot returns the input of the built-in player, who sees only what is on the screen.
func (f *Fight) Autopilot() Input {
	if f.Phase == Choosing && f.PhaseTicks >= ponderTicks {
		return Input{Move: f.sensibleMove()}
	}
	return Input{Next: f.Phase == Over && f.PhaseTicks >= gloatTicks}
}

func (f *Fight) sensibleMove() Move {
	me, foe := f.Fighter(Player), f.Fighter(Enemy)
	oneOf := func(moves ...Move) Move { return moves[f.Hunches.IntN(len(moves))] }
	expected := me.Habits.Swings > 0.4 // so a sidestep is likely
	switch {
	case foe.Health <= Rules[Shoot].Least:
		return Shoot
	case foe.Charging && foe.Health > Rules[Strike].Least:
		return oneOf(Block, Sidestep)
	case me.Health <= 30 && me.Can(Heal):
		return Heal
	case me.Health <= 85 && me.Can(Steal):
		return Steal
	case expected:
		return oneOf(Shoot, Shoot, Sidestep)
	case me.Can(Recoil) && (me.Health > 85 || foe.Health <= Rules[Recoil].Least):
		return Recoil
	case me.Habits.Sidesteps < 0.2:
		return oneOf(Strike, Sidestep, Sidestep, Charge)
	}
	return oneOf(Strike, Strike, Charge)
}
