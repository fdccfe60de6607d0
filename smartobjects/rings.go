package smartobjects

import "github.com/ebimiso/ebimiso/world"

// rings is how far a search that goes outward has come.
type rings struct {
	edge     float64 // every object nearer than this has been looked at, and no other
	seen     int     // how many objects that is
	widened  int
	done     bool // the search has looked at all that it may
	onlyOpen bool // it passes over the objects that its census shows to have no room
}

const (
	firstRing    = 4  // objects
	mostWidening = 16 // times, after which the next ring is the last
	// slack keeps rounding from leaving out an object that lies on a ring's rim.
	slack = 1 + 1e-9
)

// canGoOutward reports whether the objects can be had in order of distance.
func (s *sweep) canGoOutward() bool { return s.placed && s.usesIndex() && !s.onlyOwn }

// findNearest puts in found those of the nearest few objects that fit. Objects with no position are among them.
func (s *sweep) findNearest() {
	s.hits, s.done = s.hits[:0], true
	count, last := 0, 0.0
	for hit := range s.m.world.Nearest(Object, s.here, s.radius) {
		if count >= firstRing && hit.Distance > last {
			s.edge, s.done = hit.Distance, false
			break
		}
		count, last = count+1, hit.Distance
		s.meet(hit)
	}
	s.sift()
}

// meet keeps a hit for sift, or passes over it.
func (s *sweep) meet(hit world.Hit) {
	if s.onlyOpen && !s.census.mayHaveRoom(hit.Entity) {
		s.seen++
	} else {
		s.hits = append(s.hits, hit)
	}
}

// widen adds to found the next ring, which reaches a little past a distance, and
// at least half as far again as the last.
func (s *sweep) widen(to float64) {
	outer := max(to*slack, 1.5*s.edge)
	if to == 0 {
		outer = 2 * s.edge
	}
	s.widened++
	reach := outer * slack
	if s.done = !(reach < s.radius) || s.widened > mostWidening || 2*s.seen > s.m.objects; s.done {
		reach = s.radius
	}
	s.hits = s.hits[:0]
	for hit := range s.m.world.Within(Object, s.here, reach) {
		if hit.Distance >= s.edge && (s.done || hit.Distance < outer) {
			s.meet(hit)
		}
	}
	s.edge = outer
	s.sift()
}
