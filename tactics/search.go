package tactics

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Search looks for a lost quarry. It visits the places that the quarry could have reached
// from where it was last seen or heard, and that nobody in the agent's team has looked at
// since. Teammates split up. It succeeds on seeing the quarry. It fails when there is
// nowhere left to look, when its time is up, or if nothing is known about the quarry. The
// agent needs [components.Senses].
func Search(quarry ai.Key[ai.Entity]) SearchNode { return SearchNode{quarry: quarry} }

// SearchNode is what [Search] returns.
type SearchNode struct {
	quarry ai.Key[ai.Entity]       `ai:"the quarry's key,main"`
	from   ai.Key[ai.Vec2]         `ai:"from" doc:"Where to begin if the agent has no memory of the quarry, and its team is not searching yet."`
	within ai.Value[float64]       `ai:"within" min:"0" unit:"units" doc:"How far the quarry may have gone, round walls; 32 cells if left out."`
	lasts  ai.Value[time.Duration] `ai:"for" min:"0" doc:"When to give up; after 30s if left out."`
	speed  ai.Value[float64]       `ai:"speed" min:"0" unit:"units/s" doc:"Overrides the Movement component's speed."`
}

// From says where to begin if the agent has no memory of the quarry, and its team is not searching yet.
func (n SearchNode) From(place ai.Key[ai.Vec2]) SearchNode {
	n.from = place
	return n
}

// Within says how far the quarry may have gone, measured round walls. The default is 32
// cells, and the maximum is 128 cells.
func (n SearchNode) Within(distance float64) SearchNode {
	n.within = ai.Const(distance)
	return n
}

// For says when to give up. The default is after 30 seconds.
func (n SearchNode) For(d time.Duration) SearchNode {
	n.lasts = ai.Const(d)
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n SearchNode) Speed(speed float64) SearchNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (SearchNode) Kind() ai.Kind {
	return ai.Kind{Name: "search", Summary: "Sweeps the places where a lost quarry could be; succeeds on seeing it.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n SearchNode) Build(b *ai.Builder) ai.Runner {
	return &searchRunner{n, components.NewWalks(b), ai.NewState[searching](b)}
}

type searching struct {
	_             ai.Versioned
	began, looked ai.Timer
	underWay      bool
	pause         time.Duration // between looks
}

type searchRunner struct {
	SearchNode
	components.Walks
	state ai.State[searching]
}

func valueOr[T any](c *ai.Context, v ai.Value[T], otherwise T) T {
	if v.IsSet() {
		return v.Get(c)
	}
	return otherwise
}

func (r *searchRunner) Stop(c *ai.Context, why ai.Outcome) {
	r.Walks.Stop(c, why)
	world.Use[*searchModule](c).leave(c.Entity())
}

func giveUp(c *ai.Context, why string) ai.Status {
	c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: why})
	return ai.Failure
}

func (r *searchRunner) Update(c *ai.Context) ai.Status {
	w, canMove := components.WalkerOf(c)
	senses := world.Own(c, components.Senses)
	if !canMove || senses == nil {
		c.Warn("the agent has no Movement, no Senses or no position, so it cannot search")
		return ai.Failure
	}
	if w.Speed = valueOr(c, r.speed, w.Speed); r.Crosses(&w) {
		return ai.Running
	}
	s, quarry := r.state.Get(c), r.quarry.Get(c)
	if at, exists := world.Of(c).Position(quarry); exists && senses.CanSee(w.Map, w.At, at) {
		senses.Remember(quarry, at)
		return ai.Success
	}
	h := r.join(c, &w, senses, quarry)
	switch {
	case h == nil:
		return giveUp(c, "nothing is known of where the quarry was")
	case !s.underWay:
		s.underWay = true
		s.began.Start(c)
	case s.began.Passed(c, valueOr(c, r.lasts, 30*time.Second)):
		return giveUp(c, "the time for the search is up")
	}
	sweep := sweeper{h, h.searcher(c.Entity()), &w, senses, planeOf(w.Map)}
	if s.pause == 0 || s.looked.Passed(c, s.pause) {
		s.looked.Start(c)
		s.pause = time.Duration((0.1 + 0.2*c.Rand().Float64()) * float64(time.Second)) // agents differ, which spreads the work
		if sweep.look(); !sweep.keepsSpot() && !sweep.choose() && len(h.beyond) == 0 {
			return giveUp(c, "there is nowhere left to look")
		}
	}
	sweep.walk(r.CurrentWalk(c))
	return ai.Running
}

// join returns the team's hunt, which it begins, or begins again, if the agent has fresher news.
func (r *searchRunner) join(c *ai.Context, w *components.Walker, senses *components.SensesData, quarry ai.Entity) *hunt {
	const fresher = time.Second / 2
	around, m := world.Of(c), world.Use[*searchModule](c)
	key := huntKey{TeamOf(around, c.Entity()), quarry}
	h := m.find(key)
	memory, remembers := senses.Recall(quarry)
	news, isNews := trail{memory.At, memory.Age}, remembers && (h == nil || memory.Age < h.age-fresher && memory.At != h.origin)
	if !remembers && r.from.Name() != "" && !r.state.Get(c).underWay {
		news.at, isNews = r.from.Lookup(c)
		isNews = isNews && (h == nil || len(h.searchers) == 0 && h.origin != news.at)
	}
	if isNews {
		if h == nil {
			h = m.open(key)
		}
		mover, speed := "", w.Speed
		if body := world.Get(around, quarry, components.Movement); body != nil && body.Speed > 0 {
			mover, speed = body.Mover, body.Speed
		}
		view := components.MapOf(around, mover)
		m.begin(h, view, news, speed, valueOr(c, r.within, 32*planeOf(view).size))
	}
	if h == nil {
		return nil
	}
	if me := h.searcher(c.Entity()); me != nil {
		me.absent = 0
	} else {
		m.enlist(h, c.Entity())
	}
	return h
}

// Explain implements [ai.Explainer].
func (r *searchRunner) Explain(c *ai.Context) []ai.Fact {
	h := world.Use[*searchModule](c).huntOf(c.Entity())
	if h == nil {
		return nil
	}
	cells := 0
	for range (plane{}).cells(&h.likely) {
		cells++
	}
	return []ai.Fact{{Name: "last known at", Value: h.origin}, {Name: "searchers", Value: len(h.searchers)}, {Name: "cells left", Value: cells}}
}

// sweeper is one searcher in one tick.
type sweeper struct {
	*hunt
	me     *searcher
	walker *components.Walker
	senses *components.SensesData
	plane  plane
}

// sight is how far it looks. A limit keeps a far-sighted agent cheap.
func (s *sweeper) sight() float64 { return max(min(s.senses.Sight, 20*s.plane.size), s.plane.size) }

// look rules out the cells that the agent sees, and those that it stands by.
func (s *sweeper) look() {
	eye, sight, view := s.walker.At, s.sight(), s.walker.Map
	for i := range s.likely.chunks {
		k := &s.likely.chunks[i]
		if s.plane.gap(k, eye) > sight {
			continue
		}
		k.most = 0
		for index, value := range &k.values {
			if value == 0 {
				continue
			}
			spot := s.plane.center(k.cell(index))
			if distance := spot.Dist(eye); distance <= sight && (s.senses.CanSee(view, eye, spot) || distance <= s.plane.size && view.InTouch(eye, spot)) {
				k.values[index] = 0
			} else {
				k.most = max(k.most, value)
			}
		}
	}
	s.likely.dropEmpty()
}

func (s *sweeper) keepsSpot() bool {
	cell, _ := s.plane.cellAt(s.me.spot)
	return s.me.hasSpot && s.likely.at(cell) > 0
}

// choose claims the cell that is best to look at next: likely, near, and away from those that teammates have claimed.
func (s *sweeper) choose() bool {
	sight, best := s.sight(), 0.0
	s.me.hasSpot = false
	for _, i := range s.likely.order {
		k := &s.likely.chunks[i]
		if (1+float64(k.most))/(1+s.plane.gap(k, s.walker.At)/sight) <= best {
			continue
		}
		for index, value := range &k.values {
			if value == 0 {
				continue
			}
			spot := s.plane.center(k.cell(index))
			if worth := (1 + float64(value)) / (1 + spot.Dist(s.walker.At)/sight); worth > best {
				if worth /= s.crowding(spot, sight, worth/math.Max(best, 1e-300)); worth > best {
					best, s.me.spot = worth, spot
				}
			}
		}
	}
	s.me.hasSpot = best > 0
	return s.me.hasSpot
}

// crowding is 1, and more for each teammate that is going to look near a spot. It stops counting past enough.
func (s *sweeper) crowding(spot ai.Vec2, sight, enough float64) float64 {
	const weight, mostHeeded = 6, 16
	crowding, heeded := 1.0, 0
	for i := 0; i < len(s.searchers) && heeded < mostHeeded && crowding < enough; i++ {
		if other := &s.searchers[i]; other.hasSpot {
			if near := 1 - spot.Dist(other.spot)/(1.5*sight); near > 0 {
				crowding, heeded = crowding+weight*near, heeded+1
			}
		}
	}
	return crowding
}

// walk goes to the searcher's spot. A spot that it has come to, or cannot get to, is ruled out with those round it.
func (s *sweeper) walk(walk *components.Walk) {
	if !s.me.hasSpot {
		return
	}
	w, spot := s.walker, s.me.spot
	within := w.Beside()
	if w.InTouch = true; !w.Reaches(spot, within) {
		w.InTouch, w.InSight, within = false, true, s.sight() // it may still be seen, as over water
	}
	status := w.Go(walk, spot, within)
	if status == ai.Running {
		return
	}
	s.me.hasSpot = false
	s.ruleOut(spot, status == ai.Failure)
}

// ruleOut clears the cell of a spot. If there was no way to it, it clears all that can be touched from there, as the rest of a locked room.
func (s *sweeper) ruleOut(spot ai.Vec2, andRoom bool) {
	reach := s.plane.size / 2
	if andRoom {
		reach = s.sight()
	}
	for i := range s.likely.chunks {
		k := &s.likely.chunks[i]
		for index := 0; index < chunkArea && s.plane.gap(k, spot) <= reach; index++ {
			if other := s.plane.center(k.cell(index)); k.values[index] > 0 && other.Dist(spot) <= reach && (other == spot || s.walker.Map.InTouch(spot, other)) {
				k.values[index] = 0
			}
		}
	}
}
