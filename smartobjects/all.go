package smartobjects

import (
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
)

// RequestAll claims an object for each of its requests in one tick, or none. It then uses
// the objects in order, and keeps every claim until the node ends. It fails as soon as
// one of the requests does.
//
// While it waits it holds no slot, and stands in the queue of every object. Waiting
// agents have the same order in every queue, so the one that came first is served first,
// and they cannot deadlock.
type RequestAll struct {
	Requests []ai.Node               `ai:"requests,main"` // each a RequestAction, with no Queue
	Queue    ai.Value[time.Duration] `ai:"queue" min:"0" doc:"If any is busy, wait for all of them for up to this long."`
}

// Kind implements [ai.Part].
func (RequestAll) Kind() ai.Kind {
	return ai.Kind{Name: "request_all", Summary: "Claims an object for each request, or none, and then uses them in order.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n RequestAll) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	all := &allRunner{children: b.Children(n.Requests)}
	for i, child := range all.children {
		r, ok := requesterOf(child.Element())
		switch {
		case !ok || r.joins:
			b.Errorf("requests", "item %d is not a request; list only requests, and put other steps in the objects' behaviours", i+1)
		case r.Queue.IsSet():
			b.Errorf("requests", "request %d has a queue of its own; give queue to request_all instead", i+1)
		default:
			r.Queue = n.Queue
			all.requests = append(all.requests, r)
		}
	}
	return all
}

// requesterOf sees through the stand-in that a tool with no world puts over a request.
func requesterOf(e ai.Element) (r *requester, ok bool) {
	if r, ok = e.Runner().(*requester); !ok && e.Part().Kind().Name == (RequestAction{}).Kind().Name {
		for inner := range e.Children() {
			return requesterOf(inner)
		}
	}
	return r, ok
}

// cue is what a RequestAll tells one of its requests to do in a tick. Saves hold these numbers.
type cue uint8

const (
	cueNone  cue = iota // the request is by itself
	cueWait             // choose an object, and stand in its queue
	cueHold             // take the slot, and keep it
	cueUse              // go there, and use it
	cueLeave            // all have been used
)

// holding is the status of a request that has been used.
func (c cue) holding() ai.Status {
	if c == cueLeave {
		return ai.Success
	}
	return ai.Running
}

// allRunner has no state, as its requests' own says how far it has come.
type allRunner struct {
	children []ai.Child
	requests []*requester
}

func (a *allRunner) Update(c *ai.Context) ai.Status {
	m := moduleOf(c)
	for _, child := range a.children {
		child.Start(c)
	}
	hasClaimed := func(r *requester) bool {
		p := r.state.Get(c)
		return p.finished || p.stage == approaching || p.stage == using
	}
	if !slices.ContainsFunc(a.requests, hasClaimed) {
		if !a.cueAll(c, m, cueWait) {
			return ai.Failure
		}
		if !a.allHaveRoom(c, m) {
			return ai.Running
		}
	}
	if !a.cueAll(c, m, cueHold) {
		return ai.Failure
	}
	for _, r := range a.requests {
		if r.state.Get(c).stage == queueing { // a hook has taken its room away, or a reload has added it
			return fail(c, AllBusy)
		}
	}
	for i, r := range a.requests {
		if !r.state.Get(c).finished && !a.cue(c, m, i, cueUse) {
			return ai.Failure
		}
		if !r.state.Get(c).finished {
			return ai.Running
		}
	}
	a.cueAll(c, m, cueLeave)
	return ai.Success
}

func (a *allRunner) allHaveRoom(c *ai.Context, m *module) bool {
	for _, r := range a.requests {
		p := r.state.Get(c)
		if data := usable(m, p.object); data == nil || !hasRoom(m, p.object, data, p.ticket) || r.searcher.isMeetingBusy(c, m, p.object, data) {
			return false
		}
	}
	return true
}

func (a *allRunner) cueAll(c *ai.Context, m *module, cue cue) (ok bool) {
	for i := range a.requests {
		if !a.cue(c, m, i, cue) {
			return false
		}
	}
	return true
}

// cue updates a request, and reports false if it fails. The others' objects are hidden from it, and from its behaviour.
func (a *allRunner) cue(c *ai.Context, m *module, i int, cue cue) (ok bool) {
	chain, p := &m.claims.Chain, a.requests[i].state.Get(c)
	depth := len(*chain)
	defer func() { *chain = (*chain)[:depth] }()
	for _, other := range a.requests {
		*chain = append(*chain, claims.Link{Agent: c.Entity(), Object: other.state.Get(c).object})
	}
	// A request takes the last link for the one around it.
	around := claims.Link{}
	if depth > 0 {
		around = (*chain)[depth-1]
	}
	*chain = append(*chain, around)
	p.cue = cue
	return a.children[i].Update(c) != ai.Failure
}
