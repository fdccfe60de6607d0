package nav

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Link joins two places that may be far apart, or have no walkable path between them. It
// can be a door, a ladder, a teleporter, a jump or a drop. Paths take it where it is the
// cheapest way.
type Link struct {
	From, To ai.Vec2 // both on open ground
	OneWay   bool
	Cost     float64 // as the length of a walk of equal cost; 0 means the link's own length

	Kind   string   // such as "ladder", by which a kind of mover can have its own [Costs]
	Movers []string // the kinds of mover that may use it, where "" is the default kind; empty means all

	// These say how an agent crosses the link. If none is set, the agent goes straight
	// across at its own speed.
	Instant   bool      // it is put at the other end at once
	Behaviour string    // the id, in the library, of a behaviour to run
	Object    ai.Entity // a smart object to use, waiting in its queue if need be
}

// MaxLinks is the most links that a map can have.
const MaxLinks = 4096

// Check returns an error if an end or the cost is out of range.
func (l Link) Check() error {
	switch {
	case !finite(l.From.Len() + l.To.Len()):
		return fmt.Errorf("its ends are %v and %v; use finite numbers", l.From, l.To)
	case l.From == l.To:
		return errors.New("its two ends are the same point; move one")
	case !(l.Cost >= 0 && finite(l.Cost)):
		return fmt.Errorf("its cost is %v; use a finite number, or 0 for its length", l.Cost)
	}
	return nil
}

func (l *Link) cost() float64 { return cmp.Or(l.Cost, l.From.Dist(l.To)) }

// SetLink adds a link, in place of any that had this name. It panics if [Link.Check] fails, and past [MaxLinks].
func (g *Grid) SetLink(name string, link Link) {
	g.links = withLink(g.links, name, link, "nav.Grid.SetLink")
	for _, mover := range link.Movers {
		g.gridOf(mover, mover)
	}
	g.shareLink(name)
}

// RemoveLink takes away the link of that name, if there is one.
func (g *Grid) RemoveLink(name string) {
	delete(g.links, name)
	g.shareLink(name)
}

// Links yields every link with its name, in order of name, whichever kinds of mover may
// use it.
func (g *Grid) Links() iter.Seq2[string, Link] { return inOrder(g.links) }

// LinkBetween implements [Linker]. The link's cost is the one for this grid's kind of
// mover.
func (g *Grid) LinkBetween(from, to ai.Vec2) (Link, bool) { return g.passages.between(from, to) }

func (g *Grid) shareLink(name string) {
	for _, other := range g.grids {
		other.takeLink(name)
	}
}

func (g *Grid) takeLinks() {
	for name := range g.links {
		g.takeLink(name)
	}
}

func (g *Grid) takeLink(name string) {
	was := g.passages.hash
	if g.passages.take(name, g.links, g.like, g.own); g.passages.hash != was {
		g.revision ^= was ^ g.passages.hash
		for _, l := range g.lattices.list() {
			l.current.Store(false)
		}
	}
}

func withLink(links map[string]Link, name string, link Link, caller string) map[string]Link {
	if err := link.Check(); err != nil {
		panic(fmt.Sprintf("%s: the link %q: %v", caller, name, err))
	}
	if _, has := links[name]; !has && len(links) >= MaxLinks {
		panic(fmt.Sprintf("%s: the link %q is one more than the %d that a map can have", caller, name, MaxLinks))
	}
	if link.Movers = slices.Clone(link.Movers); links == nil {
		links = map[string]Link{}
	}
	links[name] = link
	return links
}

func inOrder(links map[string]Link) iter.Seq2[string, Link] {
	return func(yield func(string, Link) bool) {
		for _, name := range slices.Sorted(maps.Keys(links)) {
			if !yield(name, links[name]) {
				return
			}
		}
	}
}

// passages are the links that one kind of mover may take, at its own costs.
type passages struct {
	byName map[string]Link
	byEnds map[[2]ai.Vec2][]string // for each direction in which one can be taken
	starts []uint16                // how many begin at the points that hash to each place; most legs need no more
	oneWay int                     // how many are
	hash   uint64                  // of what a path depends on
}

// take brings the link of one name up to date with all of a map's.
func (p *passages) take(name string, all map[string]Link, mover string, own Costs) {
	if old, had := p.byName[name]; had {
		delete(p.byName, name)
		p.hash ^= old.hash(name)
		if old.OneWay {
			p.oneWay--
		}
		for ends := range old.directions {
			p.starts[placeOf(ends[0])]--
			if p.byEnds[ends] = slices.DeleteFunc(p.byEnds[ends], func(n string) bool { return n == name }); len(p.byEnds[ends]) == 0 {
				delete(p.byEnds, ends)
			}
		}
	}
	link, has := all[name]
	factor, hasOwn := own[link.Kind]
	if hasOwn = hasOwn && link.Kind != ""; hasOwn {
		link.Cost = link.cost() * factor
	}
	if !has || hasOwn && factor == Blocked || len(link.Movers) > 0 && !slices.Contains(link.Movers, mover) {
		return
	}
	if p.byName == nil {
		p.byName, p.byEnds, p.starts = map[string]Link{}, map[[2]ai.Vec2][]string{}, make([]uint16, 1<<startBits)
	}
	p.byName[name] = link
	p.hash ^= link.hash(name)
	if link.OneWay {
		p.oneWay++
	}
	for ends := range link.directions {
		p.starts[placeOf(ends[0])]++
		p.byEnds[ends] = append(p.byEnds[ends], name)
	}
}

const startBits = 13

func placeOf(p ai.Vec2) uint64 {
	return (math.Float64bits(p.X+0) ^ math.Float64bits(p.Y+0)>>21) * 0x9e3779b97f4a7c15 >> (64 - startBits)
}

func (p *passages) mayStartAt(from ai.Vec2) bool {
	return p.starts != nil && p.starts[placeOf(from)] != 0
}

// between returns the cheapest link with these ends, or of two as cheap the first by name.
func (p *passages) between(from, to ai.Vec2) (best Link, found bool) {
	if !p.mayStartAt(from) {
		return best, false
	}
	bestName := ""
	for _, name := range p.byEnds[[2]ai.Vec2{from, to}] {
		if link := p.byName[name]; !found || cmp.Or(cmp.Compare(link.cost(), best.cost()), cmp.Compare(name, bestName)) < 0 {
			best, bestName, found = link, name, true
		}
	}
	if found {
		best.From, best.To = from, to
	}
	return best, found
}

// directions yields the ends of a link in each order in which it can be taken.
func (l *Link) directions(yield func([2]ai.Vec2) bool) {
	if yield([2]ai.Vec2{l.From, l.To}) && !l.OneWay {
		yield([2]ai.Vec2{l.To, l.From})
	}
}

// hash leaves out how the link is crossed: an entity's number does not outlast a load.
func (l *Link) hash(name string) uint64 {
	text := fnv.New64a()
	_, _ = text.Write([]byte(name)) // a hash takes any bytes
	sum := text.Sum64()
	for ends := range l.directions {
		for _, x := range [...]float64{ends[0].X, ends[0].Y, ends[1].X, ends[1].Y, l.cost()} {
			sum = mix(sum ^ math.Float64bits(x))
		}
	}
	return sum
}
