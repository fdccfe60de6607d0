package fight

// An Outcome is what became of an attack.
type Outcome string

// The outcomes.
const (
	Hit     Outcome = "hit"
	Blocked Outcome = "blocked"
	Dodged  Outcome = "dodged"
	Caught  Outcome = "caught" // a melee attack that a sidestep failed to avoid
	Grazed  Outcome = "grazed" // a melee attack on a fighter who is running
)

// A Beat is one side's move. It is worked out as it begins, so that it can be
// animated, and takes effect at its Impact.
type Beat struct {
	Side     Side
	Move     Move
	Outcome  Outcome // "" unless the move attacks
	Damage   int     // to the other side
	Backlash int     // to this side
	Healed   int
}

// Impact returns the frame of the beat in which it takes effect.
func (b Beat) Impact() int {
	if b.Move.Attacks() {
		return 24
	}
	return 10
}

// Length returns how many frames the beat lasts.
func (b Beat) Length() int {
	if b.Move == Block || b.Move == Sidestep {
		return 20
	}
	return b.Impact() + 32
}

// AwaitsMove reports whether a move given now is played at once. At other times it is queued.
func (f *Fight) AwaitsMove() bool { return f.Phase == Choosing && !f.Fighter(Player).Charging }

// choose begins the turn, once the player has a move or needs none.
func (f *Fight) choose() {
	knight, move := f.Fighter(Player), Move("")
	if f.AwaitsMove() {
		if move, f.Queued = f.Queued, ""; move == "" || !knight.Can(move) {
			return
		}
	}
	f.tickBrains(move)
	f.Counts.Turns++
	f.Waiting = []Side{Player, Enemy}
	if Rules[f.Fighter(Enemy).Move].Quick && !Rules[knight.Move].Quick {
		f.Waiting = []Side{Enemy, Player}
	}
	f.enter(Deciding)
}

func (f *Fight) act() {
	if f.PhaseTicks == f.Beat.Impact() {
		f.apply(f.Beat)
	}
	if f.PhaseTicks >= f.Beat.Length() {
		f.nextBeat()
	}
}

func (f *Fight) nextBeat() {
	switch {
	case f.Fighter(Enemy).Health == 0:
		f.end(Won)
	case f.Fighter(Player).Health == 0:
		f.end(Lost)
	case f.Beat.Move == Escape:
		f.end(Fled)
	case len(f.Waiting) > 0:
		f.Beat, f.Waiting = f.resolve(f.Waiting[0]), f.Waiting[1:]
		f.enter(Acting)
	default:
		f.nextTurn()
	}
}

func (f *Fight) nextTurn() {
	for _, side := range Sides {
		one := f.Fighter(side)
		one.Habits.learn(one.Move)
		one.gainMana(1)
		one.Guard = ""
	}
	f.Turn++
	f.Waiting = nil
	f.enter(Choosing)
}

// resolve rolls the dice for one side's move.
func (f *Fight) resolve(side Side) Beat {
	actor, target := f.Fighter(side), f.Fighter(side.Other())
	b, rule := Beat{Side: side, Move: actor.Move}, Rules[actor.Move]
	if b.Move.Attacks() {
		b.Outcome, b.Damage = Hit, rule.Least+f.Dice.IntN(rule.Most-rule.Least+1)
		switch {
		case target.Guard == Block:
			b.Outcome, b.Damage = Blocked, b.Damage*(100-rule.Blocked)/100
		case target.Guard == Sidestep && f.Dice.IntN(100) < rule.Dodged:
			b.Outcome, b.Damage, b.Backlash = Dodged, 0, RiposteDamage
		case target.Guard == Sidestep && rule.Melee:
			b.Outcome = Caught
		case target.Guard == Run && rule.Melee:
			b.Outcome, b.Damage = Grazed, b.Damage/2
		}
	}
	missing := actor.MaxHealth - actor.Health
	switch {
	case b.Move == Heal:
		b.Healed = min(HealAmount, missing)
	case b.Move == Steal:
		b.Healed = min(b.Damage, target.Health, missing)
	case b.Move == Recoil && b.Outcome != Dodged:
		b.Backlash = min(RecoilDamage, actor.Health-1)
	}
	return b
}

func (f *Fight) apply(b Beat) {
	actor, target := f.Fighter(b.Side), f.Fighter(b.Side.Other())
	target.Health = max(0, target.Health-b.Damage)
	actor.Health = max(0, actor.Health+b.Healed-b.Backlash)
	actor.Mana -= Rules[b.Move].Cost
	actor.Charging = b.Move == Charge
	switch b.Move {
	case Block:
		actor.Guard = Block
		actor.gainMana(BlockMana)
	case Sidestep:
		actor.Guard = Sidestep
	case Run:
		actor.Guard, actor.HasRun = Run, true
	case Stumble:
		f.Counts.Traps++
	}
	f.log(b.Side, "%s %s.", f.Name(b.Side), b.story())
}
