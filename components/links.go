package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// passage is the link that a walk has come to, and is taking.
type passage struct {
	ends   [2]ai.Vec2
	active bool
	runs   bool    // its behaviour has yet to finish
	left   ai.Vec2 // where the body was when the walk was paused
}

// LinkBehaviour finds the graph that crosses a link which has a Behaviour or an Object.
// Package systems provides one, so games do not need this type.
type LinkBehaviour func(nav.Link) (*ai.Graph, error)

// Crossing reports whether the agent is crossing a link, and returns the link's behaviour
// if one is running. A node that gives its [Walker] a Subgraph should return this graph
// from its [ai.Restorer].
func (r *Walk) Crossing(c *ai.Context) (behaviour *ai.Graph, is bool) {
	if body := world.Own(c, Movement); body != nil && r.passage.runs {
		if link, ok := MapOf(world.Of(c), body.Mover).LinkBetween(r.passage.ends[0], r.passage.ends[1]); ok {
			behaviour, _ = stock[*pathsModule](world.Of(c)).linkBehaviour(link)
		}
	}
	return behaviour, r.passage.active
}

// linkAhead returns the link that begins at the next waypoint.
func (r *Walk) linkAhead(w *Walker) (nav.Link, bool) {
	if ahead := r.ahead(); len(ahead) > 1 {
		return w.Map.LinkBetween(ahead[0], ahead[1])
	}
	return nav.Link{}, false
}

// hasComeTo reports whether the agent can begin on a link. It asks for a smart object
// from a little way off, so that those who wait leave room at the end.
func (w *Walker) hasComeTo(link nav.Link) bool {
	return w.isAtEnd(link.From) || link.Object != 0 && w.At.Dist(link.From) <= w.queueRoom() && w.Map.CanWalk(w.At, w.landing(link.From), w.Radius/2)
}

// queueRoom is how far off that is: farther for one who is held up by others that wait.
func (w *Walker) queueRoom() float64 {
	switch {
	case !w.Solid:
		return 0
	case w.WaitsFor != 0:
		return w.cellSize() + 13*w.Radius
	}
	return w.cellSize() + 3*w.Radius
}

// take begins on a link. Inside that link's own behaviour, it only goes across.
func (r *Walk) take(w *Walker, link nav.Link) {
	x := &w.body.course.crossing
	isNested := w.body.order.crosses && x.from == link.From && x.to == link.To
	r.passage = passage{ends: [2]ai.Vec2{link.From, link.To}, active: true, runs: !isNested && (link.Behaviour != "" || link.Object != 0)}
	*x, r.headway = crossing{from: link.From, to: link.To}, headway{}
	if w.clearSubgraph(); r.passage.runs {
		LinkEnd.Set(w.c.Agent(), link.To)
		LinkObject.Set(w.c.Agent(), link.Object)
	}
}

// Pause is for the Pause hook of a node that runs links' behaviours in a subgraph;
// [Walks] calls it. If the link is a smart object, Pause releases it, because other
// agents, or this agent itself, may need it during the pause.
func (r *Walk) Pause(c *ai.Context, links ai.Subgraph) {
	w, ok := r.walkerOnLink(c, links)
	if !ok {
		return
	}
	r.passage.left = w.At
	if link, _ := w.Map.LinkBetween(r.passage.ends[0], r.passage.ends[1]); link.Object != 0 && r.passage.runs {
		r.giveUpLink(&w)
	}
}

// Unpause is the counterpart of [Walk.Pause]. If the body has been taken away from its link, the walk plans again.
func (r *Walk) Unpause(c *ai.Context, links ai.Subgraph) {
	w, ok := r.walkerOnLink(c, links)
	if !ok || w.At == r.passage.left {
		return
	}
	x, from, to := &w.body.course.crossing, r.passage.ends[0], r.passage.ends[1]
	switch {
	case w.body.Crossing:
		if x.from != from || x.to != to {
			r.giveUpLink(&w)
		}
	case w.At.Dist(to) < w.At.Dist(from) && w.isAtEnd(to):
		*x = crossing{from: from, to: to, arrived: true}
	case !w.isAtEnd(from):
		r.giveUpLink(&w)
	}
}

func (r *Walk) walkerOnLink(c *ai.Context, links ai.Subgraph) (w Walker, ok bool) {
	if r.passage.active && world.Own(c, Movement) != nil {
		w, ok = WalkerOf(c)
		w.Subgraph = links
	}
	return w, ok
}

func (r *Walk) giveUpLink(w *Walker) {
	r.passage, r.path, r.next, r.spoilt = passage{}, r.path[:0], 0, true
	w.clearSubgraph()
}

func (w *Walker) clearSubgraph() {
	if w.Subgraph != (ai.Subgraph{}) {
		w.Subgraph.Clear(w.c)
	}
}

// crosses goes on with the link that a walk is taking, and reports whether that fills this tick.
// If the link fails, the walk looks for a way that does without it.
func (w *Walker) crosses(r *Walk) bool {
	if !r.passage.active {
		return w.body.Crossing && !w.body.order.crosses // an earlier walk left it on the way over
	}
	ends, wasCrossing := r.passage.ends, w.body.order.crosses
	if x := &w.body.course.crossing; !w.body.Crossing && (x.from != ends[0] || x.to != ends[1]) {
		*x = crossing{from: ends[0], to: ends[1]} // a walk in its behaviour has taken another link
	}
	w.body.order.crosses = true
	status := ai.Success
	if r.passage.runs {
		if status = w.runBehaviour(ends); status == ai.Running {
			return true
		}
		r.passage.runs = false
		if w.clearSubgraph(); !w.refresh() {
			return true
		}
		// The behaviour may have got the agent over by means of its own.
		x := &w.body.course.crossing
		x.arrived = x.arrived || w.At.Dist(ends[1]) < w.At.Dist(ends[0]) && w.Map.CanWalk(w.At, w.landing(ends[1]), 0) && w.Map.Fits(w.At, w.Radius)
	}
	if status == ai.Success {
		if status = w.Cross(); status == ai.Running {
			return true
		}
	}
	if r.passage, w.body.order.crosses = (passage{}), wasCrossing; status == ai.Failure {
		r.detour.shun(ends)
		r.path, r.next, r.spoilt = r.path[:0], 0, true
	}
	return w.body.Crossing && !wasCrossing
}

// refresh finds the agent's component again, after code that may have changed the entity.
func (w *Walker) refresh() bool {
	body := world.Own(w.c, Movement)
	if body != nil {
		w.body, w.intent = body, &body.Intent
	}
	return body != nil
}

func (w *Walker) runBehaviour(ends [2]ai.Vec2) ai.Status {
	link, exists := w.Map.LinkBetween(ends[0], ends[1])
	if !exists { // as when a door that is open no longer needs one
		return ai.Result(w.body.Crossing || w.body.course.crossing.arrived)
	}
	graph, err := w.paths.linkBehaviour(link)
	switch {
	case err != nil:
		w.c.Warn("a link cannot be crossed: " + err.Error())
		return ai.Failure
	case w.Subgraph == ai.Subgraph{}:
		w.c.Warn("a link that has a behaviour cannot be crossed by this node; give its Walker a Subgraph")
		return ai.Failure
	}
	return w.Subgraph.Update(w.c, graph)
}
