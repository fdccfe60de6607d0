package nav

import (
	"iter"

	"github.com/ebimiso/ebimiso/ai"
)

// SharedFinder is a [Finder] for many bodies. It tracks the work spent on routes to each
// goal. Once that equals the cost of one search outward from the goal, it runs that
// search, called a field, and reads further paths from it. The paths are exactly those
// that a Finder gives, so the cached fields never change a result.
//
// Its zero value is ready to use. It keeps up to four fields, each of 16 bytes a cell.
type SharedFinder struct {
	finder Finder
	fields fields
	path   []ai.Vec2 // for Cost
}

// Find is [Finder.Find].
func (s *SharedFinder) Find(g *Grid, r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	f := &s.finder
	f.fields = &s.fields
	path, found := f.Find(g, r, path)
	if searched := f.spent > 1; searched && found && f.lent == nil {
		s.fields.charge(&f.own)
	}
	return path, found
}

// Fields yields the cached fields that are still valid for g, the most recently used
// first.
func (s *SharedFinder) Fields(g *Grid) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for _, f := range s.fields.kept {
			if f != nil && f.key.revision == g.revision && f.key.lattice.grid == g && !yield(Field{f}) {
				return
			}
		}
	}
}

// Field returns the search that [Finder.BeginShared] keeps, if there is one and its grid has not changed.
func (f *Finder) Field() (Field, bool) {
	return Field{&f.own}, f.own.isField && f.own.key.revision == f.own.grid.revision
}

// Field is a view of a shared search, for drawing. It lasts until its finder is next used.
type Field struct{ field *field }

// Goal returns where the field leads.
func (f Field) Goal() ai.Vec2 { return f.field.farthest.To }

// Direction returns the unit vector along which the field leads from p, or false if it has not spread that far.
func (f Field) Direction(p ai.Vec2) (ai.Vec2, bool) {
	s := f.field
	c := s.nearest(s.grid.toCells(p))
	if !s.grid.has(c) {
		return ai.Vec2{}, false
	}
	n := &s.nodes[s.index(c)]
	if n.epoch != s.epoch || n.is(isEnd|isEntry) || s.open.size+len(s.open.far) > 0 && int64(n.price>>bucketBits) >= s.open.lowest {
		return ai.Vec2{}, false
	}
	return headings[opposite(n.cameBy())], true
}

// field is a search with what it was begun for.
type field struct {
	search
	straightener straightener
	key          fieldKey
	farthest     Route // the last route that it had to go on for
}

type fieldKey struct {
	lattice  *lattice
	revision uint64
	ends     uint64
}

// fields decides which goals are worth a field.
type fields struct {
	kept   [4]*field // the latest used first
	demand map[fieldKey]demand
}

type demand struct {
	spent int
	due   bool // the next route gets a field
}

const (
	mostGoals    = 1024 // whose demand is remembered
	cellsPerUnit = 6    // that a field covers in the time of one unit of work
)

// lend returns the field for a goal, perhaps not yet begun, or nil if it is not worth one.
// A new one takes over the storage of own, which is not needed meanwhile, to keep that cost out of a busy frame.
func (fs *fields) lend(key fieldKey, own *field) *field {
	if fs == nil {
		return nil
	}
	i := 0
	for i < len(fs.kept)-1 && fs.kept[i] != nil && fs.kept[i].key != key {
		i++
	}
	f := fs.kept[i]
	if f == nil || f.key != key {
		if !fs.demand[key].due {
			return nil
		}
		if delete(fs.demand, key); f == nil {
			f, *own = new(*own), field{}
		}
	}
	copy(fs.kept[1:], fs.kept[:i])
	fs.kept[0] = f
	return f
}

// charge notes a search that has served one route.
func (fs *fields) charge(s *field) {
	if fs.demand == nil {
		fs.demand = map[fieldKey]demand{}
	} else if len(fs.demand) >= mostGoals {
		clear(fs.demand)
	}
	far := float64(s.best) / float64(straightPrice)
	spent, area := fs.demand[s.key].spent+s.work, min(float64(len(s.moves)), 3*far*far)
	fs.demand[s.key] = demand{spent, float64(spent*cellsPerUnit) >= area}
}
