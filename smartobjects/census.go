package smartobjects

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// census is what all the objects offered of one need when they were last asked.
type census struct {
	// The stock objects that cover the need, and are not agents. Only code that [ai.Context.Writes] counts can change these.
	steady  []counted
	highest float64 // that any of them offers
	byID    []int32 // by entity id: a place in steady, or elsewhere for one in fickle; stale for any other
	ranked  []int32 // places in steady, by falling offer; empty until it is wanted
	open    []int32 // the places in steady of those with room for a newcomer
	claims  uint64  // how many changes to the claims open takes in

	// Agents, and objects of the game's own code. These may offer anything by now.
	fickle []counted
}

// counted is an object in a census.
type counted struct {
	entity     ai.Entity
	at         ai.Vec2
	placed     bool
	opening    int32 // 1 + its place in open, or 0
	slots      int
	capability float64
}

// take asks every object, and returns the highest offer, even of one that is disabled.
func (k *census) take(s *sweep) (highest float64) {
	*k = census{steady: k.steady[:0], byID: k.byID, ranked: k.ranked[:0], open: k.open[:0], fickle: k.fickle[:0]}
	// Seen from beside the origin, only an object with no position is both at the origin and at no distance.
	for hit := range s.m.world.Within(Object, ai.Vec2{X: 1}, math.Inf(1)) {
		one := counted{entity: hit.Entity, at: hit.At, placed: hit.At != ai.Vec2{} || hit.Distance > 0}
		data, stock := s.latest(world.Get(s.m.world, hit.Entity, Object)), true
		if data != nil {
			if one.capability, stock = s.capabilityOf(data); one.capability > highest {
				highest = one.capability
			}
			s.c.AbandonIfDetached()
		}
		if !stock || s.m.world.Agent(hit.Entity) != nil {
			k.note(one.entity, elsewhere)
			k.fickle = append(k.fickle, one)
		} else if one.capability > 0 && !data.Disabled {
			one.slots = data.slots()
			k.add(one)
		}
	}
	k.reviewAll(s.m)
	return highest
}

const elsewhere = math.MaxInt32

func idOf(e ai.Entity) int { return int(donburi.Entity(e).Id()) }

func (k *census) note(object ai.Entity, place int32) {
	k.byID = append(k.byID, make([]int32, max(0, idOf(object)+1-len(k.byID)))...)
	k.byID[idOf(object)] = place
}

func (k *census) add(one counted) {
	k.note(one.entity, int32(len(k.steady)))
	k.steady = append(k.steady, one)
	k.highest = max(k.highest, one.capability)
}

// placeOf returns where an object is in steady.
func (k *census) placeOf(object ai.Entity) (place int32, ok bool) {
	if id := idOf(object); id < len(k.byID) {
		place = k.byID[id]
	}
	return place, int(place) < len(k.steady) && k.steady[place].entity == object
}

// mayHaveRoom reports false for an object that is known to be busy, or not to cover the need.
func (k *census) mayHaveRoom(object ai.Entity) bool {
	place, steady := k.placeOf(object)
	return place == elsewhere || steady && k.steady[place].opening != 0
}

// followClaims brings open up to date.
func (k *census) followClaims(m *module) {
	for ; k.claims != m.claims.Changes(); k.claims++ {
		object, known := m.claims.Changed(k.claims)
		if !known {
			k.reviewAll(m)
			return
		}
		if place, ok := k.placeOf(object); ok {
			k.review(m, place)
		}
	}
}

func (k *census) reviewAll(m *module) {
	for place := range k.steady {
		k.review(m, int32(place))
	}
	k.claims = m.claims.Changes()
}

// review puts an object in open, or takes it out.
func (k *census) review(m *module, place int32) {
	one := &k.steady[place]
	switch room := m.claims.HasRoom(one.entity, one.slots, newcomer); {
	case room && one.opening == 0:
		k.open = append(k.open, place)
		one.opening = int32(len(k.open))
	case !room && one.opening != 0:
		last := k.open[len(k.open)-1]
		k.open[one.opening-1], k.steady[last].opening = last, one.opening
		k.open, one.opening = k.open[:len(k.open)-1], 0
	}
}

// byOffer returns the places in steady, the highest offer first.
func (k *census) byOffer() []int32 {
	if len(k.ranked) == 0 {
		for place := range k.steady {
			k.ranked = append(k.ranked, int32(place))
		}
		slices.SortFunc(k.ranked, func(a, b int32) int { return cmp.Compare(k.steady[b].capability, k.steady[a].capability) })
	}
	return k.ranked
}

// areFew reports whether so many objects are quicker to look at one by one than to find among the rest.
func (m *module) areFew(count int) bool { return count*count <= 2*m.objects }

// include makes a hit of an object from the census, just as the index would.
func (s *sweep) include(one *counted) {
	if offset := one.at.Sub(s.here); one.placed && offset.Dot(offset) <= s.radius*s.radius {
		s.hits = append(s.hits, world.Hit{Entity: one.entity, Distance: math.Sqrt(offset.Dot(offset))})
	} else if !one.placed && math.IsInf(s.radius, 1) {
		s.hits = append(s.hits, world.Hit{Entity: one.entity})
	}
}

func (s *sweep) includeAll(list []counted) {
	for i := range list {
		s.include(&list[i])
	}
}
