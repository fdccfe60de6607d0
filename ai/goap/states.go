package goap

// state is what must hold for the rest of a plan to reach the goal. Its size
// does not depend on the problem's: it is known by a hash, and its bounds are
// worked out again from an earlier state's when it is examined.
type state struct {
	hash       uint64
	cost       float64
	move       int32 // the first of that rest
	then       int32 // the state after it; -1 for the goal
	checkpoint int32 // 1 + its place in search.checkpoints, if its bounds are kept
	place      int16 // of the first step of that rest that has one
	examined   bool  // at this cost
}

// stateTable finds states by their hashes, with open addressing.
type stateTable struct {
	states []state
	slots  []int32 // 1 + a state
}

func (t *stateTable) clearStates() { t.states, t.slots = t.states[:0], zeroed(t.slots, 64) }

// slotOf returns the slot that has the hash, or the empty one where it belongs.
func (t *stateTable) slotOf(hash uint64) *int32 {
	for i := hash; ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; *slot == 0 || t.states[*slot-1].hash == hash {
			return slot
		}
	}
}

// insert puts a new state in its empty slot.
func (t *stateTable) insert(slot *int32, one state) int32 {
	t.states = append(t.states, one)
	if *slot = int32(len(t.states)); 3*len(t.states) > 2*len(t.slots) {
		t.slots = zeroed(t.slots, 2*len(t.slots))
		for i := range t.states {
			*t.slotOf(t.states[i].hash) = int32(i + 1)
		}
	}
	return int32(len(t.states) - 1)
}

// hash is 0 for a free bound. A state's hash is those of its bounds and its place, combined by exclusive or.
func (b bound) hash() uint64 {
	if b.isFree() {
		return 0
	}
	return uint64(digest(uint64(b.Least)*0xd6e8feb86659fd93 + uint64(b.Most)*0xa0761d6478bd642f).with(int64(b.Fact+1) * 0x2545f4914f6cdd1d))
}

func placeHash(place int16) uint64 { return uint64(place+1) * 0x9e3779b97f4a7c15 }

// span is a part of search.kept.
type span struct{ from, to int32 }

// recall sets s.held and s.bounds to a state's, by regressing the moves since the nearest checkpoint.
func (s *search) recall(i int32) {
	at := &s.states[i]
	for s.trail = s.trail[:0]; at.checkpoint == 0; at = &s.states[at.then] {
		s.trail = append(s.trail, at.move)
	}
	kept := s.checkpoints[at.checkpoint-1]
	s.held = s.spread(s.held, s.kept[kept.from:kept.to])
	for j := len(s.trail) - 1; j >= 0; j-- {
		s.regress(s.held, &s.operators[s.trail[j]])
		for _, b := range s.changes {
			s.held[b.Fact] = b
		}
	}
	s.bounds = s.bounds[:0]
	for _, b := range s.held {
		if !b.isFree() {
			s.bounds = append(s.bounds, b)
		}
	}
	// A large state is kept seldom, so that neither memory nor regressing outgrows the other.
	if len(s.trail) > 4+len(s.bounds) {
		s.states[i].checkpoint = s.keep(s.bounds)
	}
}

func (s *search) keep(bounds []bound) (checkpoint int32) {
	s.checkpoints = append(s.checkpoints, span{int32(len(s.kept)), int32(len(s.kept) + len(bounds))})
	s.kept = append(s.kept, bounds...)
	return int32(len(s.checkpoints))
}
