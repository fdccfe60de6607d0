package smartobjects

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// RequestAction finds an object, claims a slot, walks there if the agent has a
// components.Movement, and runs the behaviour that the object gives. On success
// it covers the agent's needs. Only Need is required.
//
// The claim lasts through a pause, and while bt.Keep has suspended the request. A request
// that runs inside an interaction cannot choose the objects of the requests that enclose
// it.
type RequestAction struct {
	Need    string            `ai:"the need,main,optional" doc:"May be left out if object is given."`
	Tags    []string          `ai:"tags" doc:"Tags that the object must all have."`
	Without []string          `ai:"without" doc:"Tags that it must not have."`
	Within  ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How far to look; any distance if left out."`

	// Object makes the request ask only the object in a key. Search finds the candidates
	// with a search of your own.
	Object ai.Key[ai.Entity] `ai:"object" doc:"Ask only the object in this key."`
	Search ai.Targets        `ai:"search" doc:"Look only among these."`

	// Pick sets the order in which candidates are tried, unless Rank is set. Rank is read
	// once for each candidate, with that candidate in [InUse], and the highest is tried
	// first. Ties go to the older object.
	Pick Pick      `ai:"pick" default:"best" choices:"best nearest random" doc:"Which candidate to try first."`
	Rank ai.Factor `ai:"rank" doc:"Instead of pick: a score that is read with each candidate in $object. The highest is tried first."`

	Own    Owning            `ai:"own" default:"any" choices:"any prefer only take" doc:"How to treat objects that the agent owns. With take, an agent that owns none becomes the owner of the one that it claims."`
	Invite ai.Key[ai.Entity] `ai:"invite" doc:"Ask the agent in this key to take another role in the meeting."`

	Queue ai.Value[time.Duration] `ai:"queue" min:"0" doc:"If all are busy, wait in the queue of the best object for up to this long."`
	Into  ai.Key[ai.Entity]       `ai:"into" doc:"A key in which to store the chosen object."`
	Data  any                     `ai:"Data,go"`
}

// Pick says which candidate a request tries first.
type Pick string

// The ways to pick.
const (
	Best    Pick = "best" // by capability, which counts half at five seconds' walk away; the default
	Nearest Pick = "nearest"
	Random  Pick = "random"
)

func (r RequestAction) query() query {
	return query{r.Need, r.Tags, r.Without, r.Within, r.Object, r.Search, r.Own, r.Data}
}

// Kind implements [ai.Part].
func (RequestAction) Kind() ai.Kind {
	return ai.Kind{Name: "request", Summary: "Finds a smart object for the need, claims it, walks there and uses it.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (r RequestAction) Build(b *ai.Builder) ai.Runner { return r.build(b) }

func (r RequestAction) build(b *ai.Builder) *requester {
	runner := &requester{
		RequestAction: r,
		searcher:      r.query().build(b),
		state:         ai.NewState[progress](b),
		interaction:   ai.NewMemory[ai.Transient[*Interaction]](b),
		route:         ai.NewMemory[components.Walk](b),
		behaviour:     b.Subgraph(),
	}
	ai.NewMemory[vacant](b)
	b.Confined()
	if r.Rank != nil {
		if runner.rank = b.Gauge(r.Rank); r.Pick != "" && r.Pick != Best {
			b.Errorf("rank", "it has both pick and rank; keep one")
		}
	}
	return runner
}

// Claim is an agent's hold on a slot, or its place in an object's queue.
type Claim struct {
	Object, Agent ai.Entity
	Slot          int // unless Queued
	Queued        bool
}

// Ongoing is a request that has found its object.
type Ongoing struct {
	Claim
	Need    string
	Arrived bool // the agent is at its slot, and using the object
}

// Requests lists an agent's ongoing requests, including paused and suspended ones,
// outermost first. The host of a meeting has none, as it holds no slot.
func Requests(agent *ai.Instance) (requests []Ongoing) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if r, ok := e.Runner().(*requester); ok && (e.Status(c) == ai.Running || e.Status(c) == ai.Paused) {
			// A load may have left its object out; the next update then fails it.
			if p := r.state.Get(c); p.stage.holds() && !p.hosts && exists(c, p.object) {
				claim := Claim{Object: p.object, Agent: c.Entity(), Slot: max(0, int(p.slot)), Queued: p.stage == queueing}
				requests = append(requests, Ongoing{claim, r.Need, p.stage == using && !p.astray && !p.finished})
			}
		}
		return true
	})
	return requests
}

func exists(c *ai.Context, e ai.Entity) bool { return world.Of(c).Exists(e) }
