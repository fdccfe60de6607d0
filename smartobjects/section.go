package smartobjects

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// section is what the module saves.
type section struct {
	_         ai.Versioned
	Owners    []ownership
	Vacancies []vacancy
}

type ownership struct{ Object, Owner ai.Entity }

// Capture implements [world.Capturer].
func (m *module) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s, ok := reuse.(*section)
	if !ok {
		s = new(section)
	}
	s.Owners, s.Vacancies = s.Owners[:0], s.Vacancies[:0]
	for object, owner := range m.owners.owner {
		if owner != 0 && (saved == nil || saved(object) && saved(owner)) {
			s.Owners = append(s.Owners, ownership{object, owner})
		}
	}
	slices.SortFunc(s.Owners, func(a, b ownership) int { return cmp.Compare(w.Order(a.Object), w.Order(b.Object)) })
	for _, noted := range m.vacancies.noted {
		if !w.Exists(noted.Queue) || saved != nil && !saved(noted.Queue) {
			noted = vacancy{Object: noted.Object}
		}
		if w.Exists(noted.Object) && (saved == nil || saved(noted.Object)) {
			s.Vacancies = append(s.Vacancies, noted)
		}
	}
	return s
}

// Reinstate implements [world.Capturer].
func (m *module) Reinstate(w *world.World, state any) {
	s := state.(*section)
	clear(m.owners.owner)
	for owner, list := range m.owners.owned {
		m.owners.owned[owner] = list[:0]
	}
	for _, one := range s.Owners {
		if w.Exists(one.Object) && w.Exists(one.Owner) {
			m.owners.set(w, one.Object, one.Owner)
		}
	}
	m.vacancies.noted = append(m.vacancies.noted[:0], s.Vacancies...)
}
