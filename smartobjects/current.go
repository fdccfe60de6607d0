package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// current returns an object's data, up to date with its file if it has one, or nil if it is gone.
func current(m *module, e ai.Entity) *ObjectData { return upToDate(world.Get(m.world, e, Object)) }

func upToDate(data *ObjectData) *ObjectData {
	if data == nil || data.Smart == nil {
		return nil
	}
	if fromFile, ok := data.Smart.(*declared); ok {
		fromFile.follow(data)
	}
	return data
}

// latest is upToDate for a search. One that observes gets a copy of an object
// that is behind its file, as one made in this update from old data may be.
func (s *sweep) latest(data *ObjectData) *ObjectData {
	if data == nil || !s.observes {
		return upToDate(data)
	}
	if fromFile, ok := data.Smart.(*declared); ok && fromFile.isBehind() {
		return s.m.followedCopy(*data)
	}
	return upToDate(data)
}

func (m *module) followedCopy(data ObjectData) *ObjectData {
	m.library.Lock()
	defer m.library.Unlock()
	return upToDate(&data)
}

// reread reports whether a candidate is still usable, since asking an earlier one may have changed it.
func (s *sweep) reread(one *candidate) bool {
	one.data = s.latest(world.Get(s.m.world, one.entity, Object))
	return one.data != nil && !one.data.Disabled
}

// usable is current, and nil for a disabled object too.
func usable(m *module, e ai.Entity) *ObjectData {
	if data := current(m, e); data != nil && !data.Disabled {
		return data
	}
	return nil
}
