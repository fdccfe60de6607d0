// Package fight is the duel's rules and AI, with no graphics. In each turn both
// sides choose a move unseen, and the moves are then played out one at a time.
package fight

import (
	"io/fs"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

// A Phase is a part of a turn, or the end of the duel.
type Phase string

// The phases.
const (
	Choosing Phase = "choosing" // waiting for the player
	Deciding Phase = "deciding" // both have chosen, and the enemy's scores are on show
	Acting   Phase = "acting"   // playing out one Beat
	Over     Phase = "over"
)

// A Result is how a duel ended.
type Result string

// The results.
const (
	Won  Result = "won"
	Fled Result = "fled" // the enemy escaped
	Lost Result = "lost"
)

// Lengths in frames. They set the pace, and decide nothing.
const (
	DecidingTicks = 36
	ResultTicks   = 50 // before the result is shown, and can be dismissed
)

// State is all of a Fight but its entities.
type State struct {
	Frame      int
	Rank       int // the enemy's index in Foes
	Turn       int // of this duel, from 1
	Phase      Phase
	PhaseTicks int
	Result     Result
	Queued     Move   // for the next turn that takes a move
	Beat       Beat   // the latest
	Waiting    []Side // whose beats are still to come in this turn
	Thought    Thought
	Log        []Line
	Counts     Counts
	Dice       sim.Random // for damage and dodges
	Hunches    sim.Random // for the built-in player
}

// Counts are totals over every duel.
type Counts struct{ Turns, Wins, Losses, Escapes, Traps int }

// A Fight is a run of duels up the ladder of Foes.
type Fight struct {
	State
	World    donburi.World
	Brains   *systems.Behaviours
	Library  *library.Library
	Entities [2]donburi.Entity // by Side
	agents   [2]*ai.Instance
}

// Input is what the player does in one frame.
type Input struct {
	Move    Move // "" for none
	Next    bool // go on from a result
	Restart bool // from the first foe
}

// New returns a fight at its first turn.
func New(assets fs.FS, seed uint64) (*Fight, error) {
	f := &Fight{World: donburi.NewWorld(), State: State{Dice: sim.NewRandom(seed), Hunches: sim.NewRandom(^seed)}}
	if err := f.loadBrains(assets, seed); err != nil {
		return nil, err
	}
	f.begin(0)
	return f, nil
}

// Fighter returns one side's component.
func (f *Fight) Fighter(s Side) *Fighter { return fighter.Get(f.World.Entry(f.Entities[s])) }

// Name returns what one side is called.
func (f *Fight) Name(s Side) string {
	if s == Player {
		return "Knight"
	}
	return Foes[f.Rank].Name
}

// NextRank returns whom the player meets after the result: the same foe after
// a defeat, and the first again after the last.
func (f *Fight) NextRank() int {
	if f.Result == Lost {
		return f.Rank
	}
	return (f.Rank + 1) % len(Foes)
}

// Step advances one frame.
func (f *Fight) Step(in Input) {
	f.Frame++
	f.PhaseTicks++
	f.Brains.Update(sim.Step) // ticks neither agent, but lets them follow reloaded files
	if in.Restart {
		f.begin(0)
		return
	}
	if f.Phase != Over && slices.Contains(Hand, in.Move) {
		f.Queued = in.Move
	}
	switch f.Phase {
	case Choosing:
		f.choose()
	case Deciding:
		if f.PhaseTicks >= DecidingTicks {
			f.nextBeat()
		}
	case Acting:
		f.act()
	case Over:
		if in.Next && f.PhaseTicks >= ResultTicks {
			f.begin(f.NextRank())
		}
	}
}

func (f *Fight) enter(p Phase) { f.Phase, f.PhaseTicks = p, 0 }

func (f *Fight) begin(rank int) {
	f.State = State{Frame: f.Frame, Counts: f.Counts, Dice: f.Dice, Hunches: f.Hunches, Rank: rank, Turn: 1, Phase: Choosing}
	for side, health := range [2]int{Player: knightHealth, Enemy: Foes[rank].Health} {
		*f.Fighter(Side(side)) = Fighter{Side: Side(side), Health: health, MaxHealth: health, Mana: startingMana}
	}
	f.resetBrains()
	f.log(Enemy, "The %s bars your way.", f.Name(Enemy))
}

func (f *Fight) end(result Result) {
	f.Result, f.Queued, f.Waiting = result, "", nil
	f.enter(Over)
	switch result {
	case Won:
		f.Counts.Wins++
		f.log(Player, "The %s falls.", f.Name(Enemy))
	case Lost:
		f.Counts.Losses++
		f.log(Enemy, "The Knight falls.")
	case Fled:
		f.Counts.Escapes++
	}
}
