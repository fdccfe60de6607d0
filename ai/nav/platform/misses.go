package platform

// misses are the legs on which a body has lately come down in the wrong place.
type misses [6]miss

type miss struct {
	from, to spot
	count    uint8
}

// After so many misses, a move is avoided, and a walk or a climb is given up.
const avoidAfter, giveUpAfter = 2, 5

func (list *misses) find(from, to spot) *miss {
	for i := range list {
		if m := &list[i]; m.count > 0 && m.from == from && m.to == to {
			return m
		}
	}
	return nil
}

// add reports false once there have been too many.
func (list *misses) add(from, to spot) bool {
	if m := list.find(from, to); m != nil {
		m.count = min(m.count+1, giveUpAfter)
		return m.count < giveUpAfter
	}
	for i := range list {
		if list[i].count == 0 {
			list[i] = miss{from, to, 1}
			return true
		}
	}
	return false
}

func (list misses) avoided() misses {
	for i := range list {
		if list[i].count < avoidAfter {
			list[i] = miss{}
		}
	}
	return list
}
