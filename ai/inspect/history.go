package inspect

import (
	"reflect"
	"slices"
	"sort"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// history is the nodes' present states and, for each moment, how to undo it.
// So a tick costs only what changed in it, and the oldest can simply be dropped.
type history struct {
	shape   *shape
	states  []State
	moments []moment // a tick may have several
	bytes   int
	added   uint64 // how many moments it has ever had

	maxTicks, maxBytes int
}

type moment struct {
	number  uint64 // among all that were ever added, from 1
	turn    int    // how many of the agent's ticks had been heard
	tick    int
	time    time.Duration
	graph   string
	status  ai.Status
	gone    bool
	keys    []Fact
	facts   []Fact
	entries []Entry

	triggers []trigger
	afterGap bool // the ticks since the moment before are not known

	undo      []undo
	reshaped  *shape  // if the outline changed: the one before,
	displaced []State // and its states
	bytes     int
}

type undo struct {
	index int
	was   State
}

func (h *history) last() *moment {
	if len(h.moments) == 0 {
		return nil
	}
	return &h.moments[len(h.moments)-1]
}

// after returns the index of the first moment later than tick.
func (h *history) after(tick int) int {
	return sort.Search(len(h.moments), func(i int) bool { return h.moments[i].tick > tick })
}

// since returns the moments that were added after the one with a number.
func (h *history) since(number uint64) []moment {
	return h.moments[sort.Search(len(h.moments), func(i int) bool { return h.moments[i].number > number }):]
}

// at returns the view after a tick, or nil if that is not known.
func (h *history) at(tick int) *View {
	next := h.after(tick)
	if next == 0 || next < len(h.moments) && h.moments[next].afterGap && h.moments[next-1].tick < tick {
		return nil
	}
	return h.view(next - 1)
}

// add copies what it needs of states.
func (h *history) add(m moment, s *shape, states []State) {
	if s != h.shape {
		m.reshaped, m.displaced = h.shape, h.states
		h.shape, h.states = s, slices.Clone(states)
	} else {
		for i := range states {
			if !states[i].equal(&h.states[i]) {
				m.undo = append(m.undo, undo{i, h.states[i]})
				h.states[i] = states[i]
			}
		}
		m.undo = slices.Clone(m.undo)
	}
	var last moment
	if p := h.last(); p != nil {
		last = *p
	}
	sameKeys, sameFacts := m.share(&m.keys, last.keys), m.share(&m.facts, last.facts)
	if len(h.moments) > 0 && sameKeys && sameFacts && len(m.entries)+len(m.undo) == 0 && m.reshaped == nil && !m.afterGap &&
		m.tick == last.tick && m.time == last.time && m.status == last.status && m.gone == last.gone {
		return
	}
	m.weigh()
	h.added++
	m.number = h.added
	h.moments, h.bytes = append(h.moments, m), h.bytes+m.bytes
	for len(h.moments) > 1 && (h.bytes > h.maxBytes || m.tick-h.moments[0].tick >= h.maxTicks) {
		h.bytes -= h.moments[0].bytes
		h.moments[0] = moment{}
		h.moments = h.moments[1:]
	}
}

// share replaces a list with the previous moment's, if they are the same.
func (m *moment) share(list *[]Fact, previous []Fact) bool {
	if slices.Equal(*list, previous) {
		*list = previous
		return true
	}
	m.bytes += weighFacts(*list)
	return false
}

// back returns the shape and a copy of the states as they were after moment i.
func (h *history) back(i int) (*shape, []State) {
	s, from, end := h.shape, h.states, len(h.moments)
	for j := i + 1; j < end; j++ {
		if m := &h.moments[j]; m.reshaped != nil {
			s, from, end = m.reshaped, m.displaced, j
		}
	}
	states := slices.Clone(from)
	for j := end - 1; j > i; j-- {
		for k := range h.moments[j].undo {
			u := &h.moments[j].undo[k]
			states[u.index] = u.was
		}
	}
	return s, states
}

func (h *history) view(i int) *View {
	if i < 0 {
		return &View{}
	}
	s, states := h.back(i)
	m := &h.moments[i]
	return &View{
		Tick: m.tick, Time: m.time, Graph: m.graph, Status: m.status, Gone: m.gone,
		Outline: s.outline, States: states, Keys: m.keys, Facts: m.facts,
	}
}

// cut keeps the first n moments.
func (h *history) cut(n int) {
	if h.shape, h.states = h.back(n - 1); n == 0 {
		h.shape, h.states = newShape(nil), nil
	}
	for i := range h.moments[n:] {
		h.bytes -= h.moments[n+i].bytes
	}
	h.moments = slices.Delete(h.moments, n, len(h.moments))
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// bytesPerNode is about what a node of an outline takes, with its texts and its compiled form.
const bytesPerNode = 1024

// weigh estimates the memory that the moment keeps alive.
func (m *moment) weigh() {
	m.bytes += 2*sizeOf[moment]() + cap(m.undo)*sizeOf[undo]() + cap(m.entries)*sizeOf[Entry]() +
		cap(m.triggers)*sizeOf[trigger]() + len(m.displaced)*bytesPerNode
	for i := range m.undo {
		was := &m.undo[i].was
		m.bytes += len(was.Cause) + len(was.Decision) + weighFacts(was.Facts) + weighFacts(was.Notes)
		if was.Plot != nil {
			m.bytes += len(was.Plot.Points) * sizeOf[ai.PlotPoint]()
		}
	}
	for i := range m.entries {
		m.bytes += len(m.entries[i].Text)
	}
}

func weighFacts(facts []Fact) int {
	bytes := cap(facts) * sizeOf[Fact]()
	for _, f := range facts {
		bytes += len(f.Text)
	}
	return bytes
}
