package life

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// The wishes that are not needs. Each is the name of a node in the files.
const (
	Panic    = "panic"
	Startled = "startled"
	Leaving  = "leaving"
	Work     = "work"
)

// Intent is what a villager or a wolf is about, read from its agent.
type Intent struct {
	Wish     string                 // the name of the running option, or one of the constants
	Scores   []utility.Score        // of every option, when last weighed
	Requests []smartobjects.Ongoing // outermost first
	Failure  smartobjects.Reason    // of the latest request, if it failed
	Path     []ai.Vec2
}

// IntentOf is valid until the next step.
func (v *Village) IntentOf(e *donburi.Entry) Intent {
	agent, err := v.Brains.Agent(e.Entity())
	if err != nil {
		return Intent{}
	}
	intent := Intent{
		Scores:   utility.Scores(agent, "wishes"),
		Requests: smartobjects.Requests(agent),
		Failure:  smartobjects.LastFailure(agent),
		Path:     components.Path(agent),
	}
	for _, score := range intent.Scores {
		if score.Running {
			intent.Wish = score.Name
		}
	}
	for _, name := range []string{Panic, Startled, Leaving} {
		if status, _ := agent.StatusOf(name); status == ai.Running {
			intent.Wish = name
		}
	}
	return intent
}

// Latest returns the innermost request.
func (i Intent) Latest() (request smartobjects.Ongoing, ok bool) {
	if len(i.Requests) == 0 {
		return request, false
	}
	return i.Requests[len(i.Requests)-1], true
}

// Users returns who holds an object's slots, and who waits for one, in order of arrival.
func (v *Village) Users(object donburi.Entity) (holders, waiters []donburi.Entity) {
	for _, claim := range v.Brains.Claims() {
		switch {
		case donburi.Entity(claim.Object) != object:
		case claim.Queued:
			waiters = append(waiters, donburi.Entity(claim.Agent))
		default:
			holders = append(holders, donburi.Entity(claim.Agent))
		}
	}
	return holders, waiters
}
