package components

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// noisesModule turns the noises made since the last update into events. Listeners
// share one list of them, and each is sent the stretches of it that it hears.
type noisesModule struct {
	noises   []Noise
	bulletin ai.Bulletin[Noise]

	listeners []listener
	places    []int32           // in listeners, by entity id
	latest    map[ai.Entity]int // by source, the last of its noises
}

type noisesState struct{ noises []Noise }

// listener is an entity with senses, while noises are being delivered.
type listener struct {
	entity      ai.Entity
	hearing     float64
	first, next int32 // the stretch of noises that it has heard and not yet been sent
	overwhelmed bool  // its memory is full of those
	lastSource  int32 // 1 + the last noise with a source that it heard after that
	senses      *SensesData
}

func (*noisesModule) Name() string { return "noises" }

func (m *noisesModule) Capture(_ *world.World, reuse any, _ func(ai.Entity) bool) any {
	state := reused[noisesState](reuse)
	state.noises = append(state.noises[:0], m.noises...)
	return state
}

func (m *noisesModule) Reinstate(_ *world.World, state any) {
	m.noises = append(m.noises[:0], state.(*noisesState).noises...)
}

func (m *noisesModule) Sense(w *world.World, _ time.Duration) {
	if len(m.noises) == 0 {
		return
	}
	keenest := m.findListeners(w)
	m.bulletin.Post(NoiseEvent, m.noises)
	for i := range m.noises {
		noise, number := &m.noises[i], int32(i)
		for hit := range w.Within(Senses, noise.At, noise.Radius*keenest) {
			if l := &m.listeners[m.places[donburi.Entity(hit.Entity).Id()]]; l.hears(noise, hit.Distance) {
				if l.next != number {
					m.deliver(w, l)
					l.first = number
				}
				l.next = number + 1
			}
		}
	}
	clear(m.latest)
	for i := range m.listeners {
		m.deliver(w, &m.listeners[i])
		m.catchUp(w, &m.listeners[i])
	}
	m.noises = m.noises[:0]
}

func (l *listener) hears(noise *Noise, distance float64) bool {
	return l.hearing > 0 && distance <= noise.Radius*l.hearing && l.entity != noise.Source
}

func (m *noisesModule) findListeners(w *world.World) (keenest float64) {
	m.listeners = m.listeners[:0]
	for e, senses := range world.Each(w, Senses) {
		id := int(donburi.Entity(e).Id())
		m.places = append(m.places, make([]int32, max(0, id+1-len(m.places)))...)
		m.places[id] = int32(len(m.listeners))
		m.listeners, keenest = append(m.listeners, listener{entity: e, hearing: senses.Hearing, senses: senses}), max(keenest, senses.Hearing)
	}
	return keenest
}

func (m *noisesModule) deliver(w *world.World, l *listener) {
	if l.first == l.next {
		return
	}
	for i := l.first; i < l.next && !l.overwhelmed; i++ {
		if noise := &m.noises[i]; noise.Source != 0 {
			l.overwhelmed = l.senses.remember(noise.Source, noise.At)
		}
	}
	for i := l.next; i > l.first && l.overwhelmed; i-- {
		if m.noises[i-1].Source != 0 {
			l.lastSource = i
			break
		}
	}
	// A paused agent would hear all of it at once, long after.
	if agent := w.Agent(l.entity); agent != nil && agent.Status() != ai.Paused {
		_ = m.bulletin.Send(agent, int(l.first), int(l.next)) // one that has thousands waiting can miss a noise
	}
}

// catchUp leaves an overwhelmed memory as the rest of the noises would have, each pushing out the one before.
func (m *noisesModule) catchUp(w *world.World, l *listener) {
	if l.lastSource == 0 {
		return
	}
	if m.latest == nil {
		m.latest = map[ai.Entity]int{}
	}
	for i, empty := 0, len(m.latest) == 0; empty && i < len(m.noises); i++ {
		m.latest[m.noises[i].Source] = i
	}
	at, _ := w.Position(l.entity)
	refresh := func(source ai.Entity) {
		if i, ok := m.latest[source]; ok && source != 0 && l.hears(&m.noises[i], at.Dist(m.noises[i].At)) {
			l.senses.Remember(source, m.noises[i].At)
		}
	}
	for memory := range l.senses.Sightings() {
		refresh(memory.Entity)
	}
	for _, followed := range l.senses.followed {
		refresh(followed)
	}
	l.senses.Remember(m.noises[l.lastSource-1].Source, m.noises[l.lastSource-1].At)
}
