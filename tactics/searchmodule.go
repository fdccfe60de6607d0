package tactics

import (
	"iter"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// searchModule keeps the hunts of a world.
type searchModule struct {
	state  struct{ hunts []hunt }
	spread spread
	links  linkedCells

	// These follow from the state.
	index  map[huntKey]int
	joined map[ai.Entity]huntKey
}

type huntKey struct {
	team   string
	quarry ai.Entity
}

// hunt is one team's search for one quarry. Its map of where the quarry could be begins
// at the last known place, grows round walls at the quarry's speed, and loses the cells that the searchers see.
type hunt struct {
	huntKey
	origin ai.Vec2
	age    time.Duration // since the quarry was there
	pace   float64       // of the quarry, in steps a second

	likely field     // from 1 at the origin toward 0 at the limit
	beyond []pending // the cells that the quarry cannot have reached yet, the farthest first
	limit  int       // in steps

	searchers []searcher
	deserted  time.Duration // for how long it has had none
}

type pending struct {
	x, y  int32
	steps uint16
}

type searcher struct {
	agent   ai.Entity
	spot    ai.Vec2 // that it is going to look at
	hasSpot bool
	absent  time.Duration // since it last searched
}

// lapse is how long a hunt outlasts its searchers, and a searcher's claim its last tick.
const lapse = 2 * time.Second

func (*searchModule) Name() string { return "searches" }

func (m *searchModule) State() any { return &m.state }

func (m *searchModule) Join(*world.World) {
	m.index, m.joined = map[huntKey]int{}, map[ai.Entity]huntKey{}
}

func (m *searchModule) Restored(*world.World) {
	for i := range m.state.hunts {
		m.state.hunts[i].likely.sort()
	}
	m.reindex()
}

func (m *searchModule) reindex() {
	clear(m.index)
	clear(m.joined)
	for i := range m.state.hunts {
		h := &m.state.hunts[i]
		m.index[h.huntKey] = i
		for _, s := range h.searchers {
			m.joined[s.agent] = h.huntKey
		}
	}
}

func (m *searchModule) find(key huntKey) *hunt {
	if i, found := m.index[key]; found {
		return &m.state.hunts[i]
	}
	return nil
}

// huntOf returns the hunt that an agent is a searcher in, or nil.
func (m *searchModule) huntOf(agent ai.Entity) *hunt {
	if key, found := m.joined[agent]; found {
		return m.find(key)
	}
	return nil
}

// open adds a hunt, in the storage of one that has ended if there is any.
func (m *searchModule) open(key huntKey) *hunt {
	hunts := slices.Grow(m.state.hunts, 1)[:len(m.state.hunts)+1]
	h := &hunts[len(hunts)-1]
	h.huntKey, h.searchers, h.deserted = key, h.searchers[:0], 0
	m.state.hunts, m.index[key] = hunts, len(hunts)-1
	return h
}

// trail is where and when a quarry was last known to be.
type trail struct {
	at  ai.Vec2
	age time.Duration
}

// begin starts a hunt afresh. within is how far the quarry may have gone.
func (m *searchModule) begin(h *hunt, view nav.View, from trail, speed, within float64) {
	s := &m.spread
	s.view, s.plane, s.walking, s.links = view, planeOf(view), true, m.links.of(view)
	h.origin, h.age, h.pace, h.beyond = from.at, from.age, speed/s.plane.size*straightStep, h.beyond[:0]
	h.likely.clear()
	for i := range h.searchers {
		h.searchers[i].hasSpot = false
	}
	if cell, ok := s.plane.cellAt(from.at); ok {
		h.limit = s.run(cell, within/s.plane.size)
		for _, i := range slices.Backward(s.order) {
			c := s.cell(i)
			h.beyond = append(h.beyond, pending{int32(c.X), int32(c.Y), s.steps[i] - 1})
		}
	}
	h.grow()
}

// grow marks the cells that the quarry could have reached by now.
func (h *hunt) grow() {
	front, w := h.age.Seconds()*h.pace, writer{field: &h.likely}
	for last := len(h.beyond) - 1; last >= 0 && float64(h.beyond[last].steps) <= front; last-- {
		p := h.beyond[last]
		w.raise(nav.Cell{X: int(p.x), Y: int(p.y)}, 1-float32(p.steps)/float32(h.limit), false)
		h.beyond = h.beyond[:last]
	}
}

func (h *hunt) searcher(agent ai.Entity) *searcher {
	if i := slices.IndexFunc(h.searchers, func(s searcher) bool { return s.agent == agent }); i >= 0 {
		return &h.searchers[i]
	}
	return nil
}

// enlist makes an agent a searcher in a hunt, and in no other.
func (m *searchModule) enlist(h *hunt, agent ai.Entity) {
	m.leave(agent)
	h.searchers, m.joined[agent] = append(h.searchers, searcher{agent: agent}), h.huntKey
}

func (m *searchModule) leave(agent ai.Entity) {
	if h := m.huntOf(agent); h != nil {
		h.searchers = slices.DeleteFunc(h.searchers, func(s searcher) bool { return s.agent == agent })
	}
	delete(m.joined, agent)
}

func (m *searchModule) Sense(_ *world.World, dt time.Duration) {
	hunts, kept := m.state.hunts, 0
	for i := range hunts {
		h := &hunts[i]
		for j := range h.searchers {
			s := &h.searchers[j]
			if s.absent += dt; s.absent > lapse {
				delete(m.joined, s.agent)
			}
		}
		h.searchers = slices.DeleteFunc(h.searchers, func(s searcher) bool { return s.absent > lapse })
		if h.age, h.deserted = h.age+dt, h.deserted+dt; len(h.searchers) > 0 {
			h.deserted = 0
		}
		if h.grow(); h.deserted <= lapse {
			hunts[kept], hunts[i], kept = hunts[i], hunts[kept], kept+1 // a swap keeps the storage of those that end
		}
	}
	if m.state.hunts = hunts[:kept]; kept < len(hunts) {
		m.reindex()
	}
}

// Unsearched yields the middle of each cell where the quarry that an agent is searching for
// could still be, and how likely that is from 0 to 1, for drawing. The cells are those of a [Layer].
func Unsearched(w *world.World, agent ai.Entity) iter.Seq2[ai.Vec2, float64] {
	likely := new(field)
	if h := stock[*searchModule](w).huntOf(agent); h != nil {
		likely = &h.likely
	}
	return planeOf(components.MapOf(w, "")).cells(likely)
}

// linkLister is a map that can list its links, as grids and waypoints do.
type linkLister interface {
	Links() iter.Seq2[string, nav.Link]
}

// linkedCells is the cells that a map's links lead to, by the cell that they lead from.
type linkedCells struct {
	source   linkLister
	revision uint64
	to       map[nav.Cell][]nav.Cell
}

func (l *linkedCells) of(view nav.View) map[nav.Cell][]nav.Cell {
	var source linkLister
	if roads, ok := view.Map().(*nav.Waypoints); ok {
		source = roads
	} else if grid := view.BaseGrid(); grid != nil {
		source = grid
	} else {
		return nil
	}
	if source != l.source || view.Revision() != l.revision {
		*l = linkedCells{source: source, revision: view.Revision()}
		for _, link := range source.Links() {
			l.note(view, link.From, link.To)
			l.note(view, link.To, link.From)
		}
	}
	return l.to
}

// note keeps one direction of a link, if the view's mover may take it.
func (l *linkedCells) note(view nav.View, from, to ai.Vec2) {
	cells := planeOf(view)
	start, _ := cells.cellAt(from)
	end, _ := cells.cellAt(to)
	if _, leads := view.LinkBetween(from, to); leads {
		if l.to == nil {
			l.to = map[nav.Cell][]nav.Cell{}
		}
		l.to[start] = append(l.to[start], end)
	}
}
