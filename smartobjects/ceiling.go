package smartobjects

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// A search can stop early only if it knows the most that a farther object could
// offer. So all are asked, once searches without that knowledge have cost as much.
// Their answers hold until code runs that may change an object. After that any
// may offer 1, or the highest offer of the stage if that is more, until they are asked again.

// knowledge is what one goroutine knows of a need in one stage.
type knowledge struct {
	need    string
	spent   int // objects that searches looked at, and a census might have spared
	asked   bool
	highest float64

	census census
	holds  bool   // the census is still true, and is of use
	writes uint64 // the count of [ai.Context.Writes] at the latest search
}

// knowledges lie in ai.Scratch, so that workers share none.
type knowledges struct {
	of    *module
	stage uint64
	list  []*knowledge // those past its length keep their storage for later stages
}

// fewObjects is how many are quicker to look at all at once than ring by ring.
const fewObjects = 24

// knowledge returns that of the sweep's need.
func (s *sweep) knowledge() *knowledge {
	all := ai.Scratch[knowledges](s.c)
	if all.of != s.m || all.stage != s.m.stage {
		*all = knowledges{s.m, s.m.stage, all.list[:0]}
	}
	for _, known := range all.list {
		if known.need == s.need {
			return known
		}
	}
	n := len(all.list)
	if n < cap(all.list) && all.list[:n+1][n] != nil {
		all.list = all.list[:n+1]
	} else {
		all.list = append(all.list, new(knowledge))
	}
	*all.list[n] = knowledge{need: s.need, census: all.list[n].census}
	return all.list[n]
}

// recall gives the sweep what is known of its need, and takes a census if one is due.
func (s *sweep) recall() {
	if !s.canGoOutward() {
		return
	}
	known := s.knowledge()
	if s.known = known; !known.asked && known.spent <= s.m.objects {
		return
	}
	writes, settled := s.c.Writes()
	if writes != known.writes || !settled {
		known.writes, known.holds, known.spent = writes, false, 0
	}
	// A second census waits longer, since writes may again cut its life short.
	if !known.asked || !known.holds && known.spent > 2*s.m.objects && len(known.census.fickle) <= fewObjects {
		known.highest = max(known.highest, known.census.take(s))
		known.asked, known.holds = true, settled && len(known.census.fickle) <= fewObjects
	}
	if known.holds && s.here.Len() <= math.MaxFloat64 {
		s.census = &known.census
		s.census.followClaims(s.m)
	}
}

// ceiling returns the most that any object could offer. It is infinite while that is not known.
func (s *sweep) ceiling() float64 {
	if s.census == nil {
		if s.known == nil || !s.known.asked {
			return math.Inf(1)
		}
		return max(1, s.known.highest)
	}
	most := s.census.highest
	for _, one := range s.census.fickle {
		if data := s.latest(world.Get(s.m.world, one.entity, Object)); data != nil {
			if capability, _ := s.capabilityOf(data); capability > most {
				most = capability
			}
			s.c.AbandonIfDetached()
		}
	}
	return most
}

// countCost notes what a search that has ended looked at.
func (s *sweep) countCost() {
	if s.seen > fewObjects && s.known != nil {
		s.known.spent += s.seen
	}
}
