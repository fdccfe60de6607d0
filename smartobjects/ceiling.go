package smartobjects

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// A search can stop early only if it knows the most that a farther object could
// offer. A game may raise an offer to 1 at any moment, so that ceiling is never
// less. Nothing holds a game's objects to 1 either, so all are asked for the
// highest: once in a stage, and only after searches without it have cost as much.

// census is what one goroutine knows of a need in one stage.
type census struct {
	need    string
	spent   int // objects that searches looked at, and a ceiling might have spared
	taken   bool
	highest float64
}

// censuses lie in ai.Scratch, so that workers share none.
type censuses struct {
	of    *module
	stage uint64
	list  []census
}

// fewObjects is how many are quicker to look at all at once than ring by ring.
const fewObjects = 24

// census returns that of the sweep's need. It is valid until the game's code runs.
func (s *sweep) census() *census {
	all := ai.Scratch[censuses](s.c)
	if all.of != s.m || all.stage != s.m.stage {
		*all = censuses{s.m, s.m.stage, all.list[:0]}
	}
	for i := range all.list {
		if all.list[i].need == s.need {
			return &all.list[i]
		}
	}
	all.list = append(all.list, census{need: s.need})
	return &all.list[len(all.list)-1]
}

// ceiling returns the most that any object could offer, and whether one did
// when they were asked. It is infinite while that is not known.
func (s *sweep) ceiling() (most float64, reached bool) {
	if !s.canGoOutward() {
		return math.Inf(1), false
	}
	known := *s.census()
	if !known.taken {
		if known.spent <= s.m.objects {
			return math.Inf(1), false
		}
		known.highest, known.taken = s.highestOffer(), true
		*s.census() = known
	}
	return max(1, known.highest), known.highest >= 1
}

// highestOffer asks every object, even one that is disabled for now.
func (s *sweep) highestOffer() (highest float64) {
	for hit := range s.m.world.Within(Object, s.here, math.Inf(1)) {
		if data := s.latest(world.Get(s.m.world, hit.Entity, Object)); data != nil {
			if capability, _ := s.capabilityOf(data); capability > highest {
				highest = capability
			}
			s.c.AbandonIfDetached()
		}
	}
	return highest
}

// countCost notes what a search that has ended looked at.
func (s *sweep) countCost() {
	if s.seen > fewObjects && s.canGoOutward() {
		s.census().spent += s.seen
	}
}
