package smartobjects

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// ISmartObject is the logic of a smart object: what it offers, who may use it, and how.
// Many entities may share one value.
type ISmartObject interface {
	// Capability says how much of a need the object can cover, up to 1. At 0 it
	// does not offer that need.
	Capability(need string) float64
	// Accepts says whether the agent of c may use it. It should change nothing.
	Accepts(c *ai.Context, r Request) bool
	// Interaction returns how the agent is to use it, or nil to refuse. It is called
	// again after a load or a reload, so it should change nothing.
	Interaction(c *ai.Context, r Request) *Interaction
}

// Request is what an agent asks of an object.
type Request struct {
	Need   string
	Data   any // from RequestAction.Data
	Object ai.Entity
	Slot   int // from 0; not yet chosen in Accepts
}

// Interaction is one way to use an object. Agents share it, so it holds none of
// their state. Every hook is optional.
type Interaction struct {
	// Behaviour runs once the agent is at its slot. Compile it once, not for
	// each request. With none, the interaction succeeds on arrival.
	Behaviour *ai.Graph

	// Roles is used instead of Behaviour to make the interaction a meeting, with one
	// agent in each role. They start together once all are at their places. The object
	// needs a slot for each role. The meeting succeeds when every role has succeeded.
	Roles []Role
	// Host makes the interaction a meeting with the object itself. The object must be an
	// agent, and takes part by running [Join]. It runs the Host graph until the others
	// have finished, and holds no slot.
	Host *ai.Graph
	// Patience is how long an agent that is ready for a meeting waits for the others; 0
	// means 10 seconds.
	Patience time.Duration

	// Covers lists the needs to lower, once, when the interaction succeeds. If it is
	// empty, the requested need is lowered by the object's Capability.
	Covers []Cover

	OnInitialize func(c *ai.Context, r Request)                   // the slot is claimed
	OnComplete   func(c *ai.Context, r Request, result ai.Status) // the behaviour finished
	OnRelease    func(c *ai.Context, r Request)                   // once for each OnInitialize, however it ends; the object may be gone
	OnAbandon    func(c *ai.Context, r Request, why Reason)       // its meeting has broken up; OnRelease follows
	OnPause      func(c *ai.Context, r Request)
	OnUnpause    func(c *ai.Context, r Request)
}

// Cover is an amount taken off a need.
type Cover struct {
	Need   string
	Amount float64
}

// Object makes an entity a smart object.
var Object = donburi.NewComponentType[ObjectData]().SetName("Object")

// ObjectData is the data of the [Object] component. Only Smart is required.
type ObjectData struct {
	Smart ISmartObject
	Tags  []string
	Slots int // how many can use it at once; 0 means one for each place, or else one

	// Disabled hides the object, and fails the requests that use or await it.
	Disabled bool
	// Remote lets agents use the object from wherever they stand.
	Remote bool

	// ThroughWalls lets an agent that is near enough use it with a wall between them.
	ThroughWalls bool

	// Places are where to stand for each slot, relative to the object's position. An
	// agent whose slot has no place stands beside the object.
	Places []ai.Vec2
	// Line is the offset from each agent in the queue to the next. If it is zero, agents
	// wait where they are.
	Line ai.Vec2
	// Ring is used instead of Line to make waiting agents stand in a circle of this
	// radius round the object. It implies Moves.
	Ring float64

	// Moves makes agents that use the object stay at their places as the object moves,
	// except while their behaviour is moving them.
	Moves bool
	// Turns makes Places and Line turn with the object's Movement.Heading, or else with
	// its transform's rotation: X is then ahead, and Y to its right on a screen whose y
	// grows downward. It implies Moves.
	Turns bool
}

func (d *ObjectData) moves() bool { return d.Moves || d.Turns || d.Ring > 0 }

func (d *ObjectData) slots() int {
	if d.Slots > 0 {
		return d.Slots
	}
	return max(1, len(d.Places))
}

// InUse is the key that holds the current object while a request's behaviour, hook or
// Rank runs. Files declare it as `object: {type: entity}`.
var InUse = ai.NewKey[ai.Entity]("object")

// Offers is a ready-made [ISmartObject] that accepts everyone.
type Offers []Offer

// Offer is one need that an object covers. With Effects it is also a step that
// planners can take, named by Need.
type Offer struct {
	Need   string
	Amount float64 // its capability; for a step, 0 means 1
	Interaction

	Requires []ai.Requirement
	Effects  []ai.Effect
	Cost     float64 // in seconds; the time of the walk is added
}

// Capability implements [ISmartObject].
func (o Offers) Capability(need string) float64 {
	switch offer := o.find(need); {
	case offer == nil:
		return 0
	case offer.Amount == 0 && len(offer.Effects) > 0:
		return 1
	default:
		return offer.Amount
	}
}

// Steps implements [StepOfferer].
func (o Offers) Steps(list []ai.Step) []ai.Step {
	for i := range o {
		if offer := &o[i]; len(offer.Effects) > 0 {
			list = append(list, ai.Step{Name: offer.Need, Requires: offer.Requires, Effects: offer.Effects, Cost: offer.Cost})
		}
	}
	return list
}

// Needs lists the needs on offer, for a palette or a tooltip. An object from
// [FromLibrary] has this method too.
func (o Offers) Needs() []string {
	needs := make([]string, len(o))
	for i := range o {
		needs[i] = o[i].Need
	}
	return needs
}

// Accepts implements [ISmartObject].
func (Offers) Accepts(*ai.Context, Request) bool { return true }

// Interaction implements [ISmartObject]. A request with no need gets the first offer.
func (o Offers) Interaction(_ *ai.Context, r Request) *Interaction {
	if offer := o.find(r.Need); offer != nil {
		return &offer.Interaction
	}
	return nil
}

func (o Offers) find(need string) *Offer {
	for i := range o {
		if o[i].Need == need || need == "" {
			return &o[i]
		}
	}
	return nil
}
