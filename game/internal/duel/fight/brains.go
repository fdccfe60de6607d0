package fight

import (
	"cmp"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// Folder holds the behaviours, within the assets.
const Folder = "behaviours/duel"

const (
	turnLength = time.Second // on the agents' clocks
	tactics    = "tactics"   // the name of the enemy's utility system
)

var graphIDs = [2]string{Player: "knight", Enemy: "warlock"}

// A Thought is how the enemy came to its latest move.
type Thought struct {
	State  string          // of its machine, as the turn began
	Scores []utility.Score // from the last turn in which it scored
	Chosen string          // the option that it ran, or "" if it scored none in this turn
	Kept   bool            // it was committed to that option, whatever the scores
}

// GoesOn reports whether the chosen option is unfinished, and so takes the next turn too.
func (t Thought) GoesOn() bool {
	return slices.ContainsFunc(t.Scores, func(s utility.Score) bool { return s.Running && s.Name == t.Chosen })
}

// loadBrains reads the behaviour files, and makes the two agents.
func (f *Fight) loadBrains(assets fs.FS, seed uint64) error {
	f.Library = systems.NewLibrary(leaves...)
	if err := f.Library.Load(assets, Folder).Err(); err != nil {
		return err
	}
	f.Brains = systems.NewBehaviours(f.World, systems.Options{
		Seed:     seed,
		Game:     f,
		Library:  f.Library,
		Position: func(e *donburi.Entry) (ai.Vec2, bool) { return Places[fighter.Get(e).Side].Sub(ai.Vec2{Y: 90}), true },
	})
	for _, side := range Sides {
		f.Entities[side] = f.World.Create(fighter, components.Behaviour)
		if err := f.Brains.SwapID(f.Entities[side], graphIDs[side]); err != nil {
			return fmt.Errorf("%s: %w", Folder, err)
		}
	}
	return f.holdAgents()
}

// holdAgents takes both agents off the system's schedule, to be ticked by hand.
func (f *Fight) holdAgents() (err error) {
	for _, side := range Sides {
		if f.agents[side], err = f.Brains.Agent(f.Entities[side]); err != nil {
			return err
		}
		f.agents[side].SetSchedule(ai.Schedule{Phase: ai.Manual})
	}
	return nil
}

func (f *Fight) resetBrains() {
	for _, agent := range f.agents {
		agent.Restart()
	}
	f.Thought = Thought{Scores: utility.Scores(f.agents[Enemy], tactics)}
	for i, score := range f.Thought.Scores {
		f.Thought.Scores[i] = utility.Score{Name: score.Name}
	}
}

// MachineState returns the state that one side's machine is in, or "" before its first turn.
func (f *Fight) MachineState(s Side) string { return fsm.Current(f.agents[s]) }

// tickBrains gives each agent its one tick of the turn, in which a leaf sets its Move.
func (f *Fight) tickBrains(pressed Move) {
	for _, side := range Sides {
		f.Fighter(side).Move = Hesitate
	}
	if pressed != "" {
		if err := f.agents[Player].Send(ai.Event{Name: string(pressed)}); err != nil {
			slog.Warn("the knight missed a key", "error", err)
		}
	}
	f.agents[Player].Update(turnLength)
	f.think(f.agents[Enemy])
}

// think ticks the enemy, and notes what it weighed.
func (f *Fight) think(enemy *ai.Instance) {
	thought := Thought{State: fsm.Current(enemy), Scores: f.Thought.Scores}
	for _, score := range utility.Scores(enemy, tactics) {
		if score.Running {
			thought.Chosen, thought.Kept = score.Name, true
		}
	}
	stop := enemy.Watch(func(c ai.Change) {
		if c.Type == ai.Chose && c.Node.Name() == tactics && c.By != (ai.Element{}) {
			thought.Chosen, thought.Kept = cmp.Or(c.By.Name(), c.By.Part().Kind().Name), false
		}
	})
	enemy.Update(turnLength)
	stop()
	if thought.Chosen != "" {
		thought.Scores = utility.Scores(enemy, tactics)
	}
	f.Thought = thought
}
