package tactics

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// influenceModule keeps a world's layers, and the path costs that follow them.
type influenceModule struct {
	world  *world.World
	state  influenceState
	spread spread
	priced pricedGrids
}

type influenceState struct {
	layers     []layer // in order of name
	avoidances []avoidance
}

// layer is updated in rounds. A round notes where the sources are, spreads a share of them in each frame, and ends by showing their sum.
type layer struct {
	name            string
	halfLife, every time.Duration
	values          field

	elapsed time.Duration // in this round
	sources []stamp
	done    int // how many of them are in sum
	sum     field
}

// faint is the least influence that is kept.
const faint = 1.0 / 256

func (*influenceModule) Name() string { return "influence" }

func (m *influenceModule) Join(w *world.World) { m.world = w }

func (m *influenceModule) State() any { return &m.state }

func (m *influenceModule) Restored(*world.World) {
	slices.SortFunc(m.state.layers, func(a, b layer) int { return strings.Compare(a.name, b.name) })
	for i := range m.state.layers {
		l := &m.state.layers[i]
		l.values.sort()
		l.sum.sort()
		l.done = min(max(l.done, 0), len(l.sources))
	}
	m.restoreCosts()
}

func (m *influenceModule) plane() plane { return planeOf(components.MapOf(m.world, "")) }

func (m *influenceModule) search(name string) (at int, found bool) {
	return sort.Find(len(m.state.layers), func(i int) int { return strings.Compare(name, m.state.layers[i].name) })
}

// find returns a layer, or nil. The pointer lasts until one is added.
func (m *influenceModule) find(name string) *layer {
	if at, found := m.search(name); found {
		return &m.state.layers[at]
	}
	return nil
}

func (m *influenceModule) ensure(name string) *layer {
	at, found := m.search(name)
	if !found {
		m.state.layers = slices.Insert(m.state.layers, at, layer{name: name, halfLife: 2 * time.Second, every: time.Second / 10})
	}
	return &m.state.layers[at]
}

// aim readies the spread for the map as it is now.
func (m *influenceModule) aim() {
	m.spread.view = components.MapOf(m.world, "")
	m.spread.plane = planeOf(m.spread.view)
}

func (m *influenceModule) stampOf(at ai.Vec2, strength, radius float64) (stamp, bool) {
	cell, ok := m.spread.plane.cellAt(at)
	return stamp{cell, float32(min(strength, mostInfluence)), float32(min(radius/m.spread.plane.size, mostSpread))}, ok && strength > 0 && radius >= 0
}

func (m *influenceModule) write(name string, at ai.Vec2, strength, radius float64, add bool) {
	m.aim()
	if s, ok := m.stampOf(at, strength, radius); ok {
		m.spread.stamp(&m.ensure(name).values, s, add)
	}
}

func (m *influenceModule) Sense(w *world.World, dt time.Duration) {
	if dt <= 0 {
		return
	}
	m.aim()
	m.noteSources(w)
	for i := range m.state.layers {
		m.state.layers[i].advance(&m.spread, dt)
	}
	m.followLayers(dt)
}

// noteSources gives each layer whose round is about to begin its sources, in an order that a load keeps.
func (m *influenceModule) noteSources(w *world.World) {
	for e, sources := range world.Each(w, Influences) {
		for _, source := range *sources {
			if l := m.ensure(source.Layer); l.elapsed == 0 {
				at, placed := w.Position(e)
				if s, ok := m.stampOf(at, source.Strength, source.Radius); ok && placed {
					l.sources = append(l.sources, s)
				}
			}
		}
	}
	for i := range m.state.layers {
		if l := &m.state.layers[i]; l.elapsed == 0 {
			slices.SortFunc(l.sources, func(a, b stamp) int {
				return cmp.Or(compareCells(a.cell, b.cell), cmp.Compare(a.strength, b.strength), cmp.Compare(a.radius, b.radius))
			})
		}
	}
}

func (l *layer) advance(s *spread, dt time.Duration) {
	l.elapsed += dt
	due, ends := len(l.sources), l.elapsed+dt/2 >= l.every
	if !ends {
		due = int(float64(due) * l.elapsed.Seconds() / l.every.Seconds())
	}
	for ; l.done < due; l.done++ {
		s.stamp(&l.sum, l.sources[l.done], true)
	}
	if ends {
		l.fade(float32(math.Pow(0.5, l.elapsed.Seconds()/max(l.halfLife, 1).Seconds())))
		l.sum.clear()
		l.elapsed, l.sources, l.done = 0, l.sources[:0], 0
	}
}

// fade keeps a share of what was there, but no less than the sources now give.
func (l *layer) fade(kept float32) {
	for i := range l.sum.chunks {
		l.values.ensure(l.sum.chunks[i].place)
	}
	var none chunk
	for i := range l.values.chunks {
		k, most := &l.values.chunks[i], float32(0)
		fresh := l.sum.find(k.place)
		if fresh == nil {
			fresh = &none
		}
		for index, value := range &k.values {
			if value *= kept; value < faint {
				value = 0
			}
			// Floats that are not negative are in the order of their bits, which compare faster.
			bits := max(math.Float32bits(value), math.Float32bits(fresh.values[index]))
			k.values[index], most = math.Float32frombits(bits), math.Float32frombits(max(bits, math.Float32bits(most)))
		}
		k.most = most
	}
	l.values.dropEmpty()
}

// Explain gives each layer's value where the agent stands.
func (m *influenceModule) Explain(w *world.World, agent ai.Entity) (facts []ai.Fact) {
	if at, placed := w.Position(agent); placed {
		for _, l := range Layers(w) {
			facts = append(facts, ai.Fact{Name: l.name + " here", Value: math.Round(l.At(at)*100) / 100})
		}
	}
	return facts
}
