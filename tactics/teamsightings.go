package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Sharing says how a team member's sightings are passed to its teammates' memories. The
// zero Sharing tells every teammate, within a tenth of a second.
type Sharing struct {
	Within float64       `ai:"within" min:"0" unit:"units" doc:"Only teammates this near to what was seen are told; 0 tells all."`
	Delay  time.Duration `ai:"delay" min:"0" doc:"How long the news takes, up to a minute."`
	Off    bool          `ai:"off" doc:"Stops the sharing."`
}

// SetSharing starts, changes or stops a team's sharing of sightings. The setting is
// included in saves. A Sharing is also a node, which does this for its agent's team.
func SetSharing(w *world.World, team string, s Sharing) {
	if mustNameTeam(team); !(s.Within >= 0) || s.Delay < 0 || s.Delay > time.Minute {
		panic(fmt.Sprintf("tactics: the sharing is %+v; use a Within of zero or more, and a Delay of up to a minute", s))
	}
	m := stock[*sightingsModule](w)
	switch i, shares := m.find(team); {
	case !shares && !s.Off:
		m.channels = slices.Insert(m.channels, i, newsChannel{team: team, Sharing: s})
	case shares && s.Off:
		m.channels = slices.Delete(m.channels, i, i+1)
	case shares:
		m.channels[i].Sharing = s
	}
}

// Kind implements [ai.Part].
func (Sharing) Kind() ai.Kind {
	return ai.Kind{Name: "share_sightings", Summary: "From now on, what one team member sees is added to the others' memories.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (s Sharing) Build(b *ai.Builder) ai.Runner {
	if s.Delay > time.Minute {
		b.Errorf("delay", "delay is %v; use a minute or less", s.Delay)
	}
	return ai.Do("", func(c *ai.Context) ai.Status {
		t := ownTeam(c)
		if t != nil {
			SetSharing(world.Of(c), t.name, s)
		}
		return ai.Result(t != nil)
	}).Build(b)
}

// sightingsModule passes sightings on, in rounds.
type sightingsModule struct {
	channels []newsChannel // by team

	freshest map[ai.Entity]int // where a list has the news of each entity
	subjects []ai.Entity
	nearby   world.Group // of the subjects
}

// newsChannel is one team's sharing.
type newsChannel struct {
	team string
	Sharing
	sinceRound time.Duration
	news       []components.Sighting // on its way, the earliest round first
}

const newsRound = 100 * time.Millisecond

func (*sightingsModule) Name() string { return "sightings" }

func (m *sightingsModule) State() any { return &m.channels }

func (m *sightingsModule) Join(*world.World) {
	m.freshest, m.nearby.Has = map[ai.Entity]int{}, func(ai.Entity) bool { return true }
}

func (m *sightingsModule) find(team string) (int, bool) {
	return slices.BinarySearchFunc(m.channels, team, func(ch newsChannel, team string) int { return cmp.Compare(ch.team, team) })
}

func (m *sightingsModule) Think(w *world.World, dt time.Duration) {
	for i := range m.channels {
		ch := &m.channels[i]
		if ch.sinceRound += dt; ch.sinceRound >= newsRound-newsRound/1e6 {
			t := stock[*teamsModule](w).named(ch.team)
			m.gather(w, ch, t)
			m.deliver(w, ch, t)
			ch.sinceRound = 0
		}
	}
}

// gather adds the latest sighting of each outsider since the last round.
func (m *sightingsModule) gather(w *world.World, ch *newsChannel, t *team) {
	for i := range ch.news {
		ch.news[i].Age += ch.sinceRound
	}
	clear(m.freshest)
	for e := range t.everyone {
		senses, pace := world.Get(w, e, components.Senses), w.Pace(e)
		if senses == nil || pace == 0 {
			continue
		}
		for s := range senses.Sightings() {
			if s.Age = time.Duration(float64(s.Age) / pace); s.Age > ch.sinceRound {
				continue
			}
			switch i, known := m.freshest[s.Entity]; {
			case !known && TeamOf(w, s.Entity) != t.name:
				m.freshest[s.Entity], ch.news = len(ch.news), append(ch.news, s)
			case known && s.Age < ch.news[i].Age:
				ch.news[i] = s
			}
		}
	}
}

// deliver tells each of the team of the nearest that are due, as many as it can remember.
func (m *sightingsModule) deliver(w *world.World, ch *newsChannel, t *team) {
	isDue := func(s components.Sighting) bool { return s.Age >= ch.Delay-ch.Delay/1e6 }
	clear(m.freshest)
	m.subjects = m.subjects[:0]
	for i, s := range ch.news {
		if !isDue(s) {
			continue
		}
		if _, known := m.freshest[s.Entity]; !known {
			m.subjects = append(m.subjects, s.Entity)
		}
		m.freshest[s.Entity] = i
	}
	if len(m.subjects) == 0 {
		return
	}
	m.nearby.List(m.subjects...)
	for e := range t.everyone {
		senses := world.Get(w, e, components.Senses)
		if senses == nil {
			continue
		}
		at, placed := w.Position(e)
		within, room := ch.Within, senses.MemorySize
		if within == 0 || !placed {
			within = math.Inf(1)
		}
		if room <= 0 {
			room = components.MaxMemories
		}
		for hit := range w.NearestIn(&m.nearby, at, within) {
			s := ch.news[m.freshest[hit.Entity]]
			s.Age = max(s.Age, time.Millisecond) // so that it is too old to be passed on again
			senses.Learn(s)
			if room--; room == 0 {
				break
			}
		}
	}
	ch.news = slices.DeleteFunc(ch.news, isDue)
}

func (m *sightingsModule) Explain(w *world.World, agent ai.Entity) []ai.Fact {
	if i, shares := m.find(TeamOf(w, agent)); shares {
		return []ai.Fact{{Name: "team's sightings on their way", Value: len(m.channels[i].news)}}
	}
	return nil
}
