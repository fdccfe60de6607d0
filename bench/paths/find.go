package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/internal/test/astar"
)

// searcher is a Finder on one grid, used as a game would, with its last path.
type searcher struct {
	grid   *nav.Grid
	finder nav.Finder
	path   []ai.Vec2
}

func (s *searcher) find(q query) (found bool) {
	s.path, found = s.finder.Find(s.grid, q.route(), s.path)
	return found
}

// expect panics on a wrong answer, whose time would mean nothing.
func (s *searcher) expect(q query, found bool) {
	if s.find(q) != found {
		panic(fmt.Sprintf("Find from %v to %v reports %v", q.from, q.to, !found))
	}
}

// baseline is the plain A* on one grid.
type baseline struct {
	*astar.Finder
	path []ai.Vec2
}

// shortest returns the least cost of a query in steps to the eight neighbours.
func (b *baseline) shortest(q query) float64 {
	var found bool
	if b.path, found = b.Find(q.route(), b.path); !found {
		panic(fmt.Sprintf("the baseline finds no way from %v to %v", q.from, q.to))
	}
	if cost, searched := b.Steps(); searched {
		return cost
	}
	x, y := math.Abs(float64(q.to.X-q.from.X)), math.Abs(float64(q.to.Y-q.from.Y))
	return max(x, y) + (math.Sqrt2-1)*min(x, y)
}

// race is the outcome of Find against the baseline on one level.
type race struct {
	find, baseline measure.Samples // seconds a search
	costs          measure.Samples // of each of Find's paths, against the shortest
	peer           peerRace
}

func runRace(l level) (r race) {
	grid := l.Grid(1)
	ours, theirs := searcher{grid: grid}, baseline{Finder: astar.New(grid)}
	library := newPeer(l.Terrain)
	ours.expect(l.queries[len(l.queries)-1], true)
	theirs.shortest(l.queries[len(l.queries)-1])
	for pass := range passes {
		var find, baseline, shortest measure.Samples
		queries := l.batch(pass)
		for _, q := range queries {
			baseline = append(baseline, measure.Seconds(func() { shortest = append(shortest, theirs.shortest(q)) }))
		}
		for i, q := range queries {
			find = append(find, measure.Seconds(func() { ours.expect(q, true) }))
			if shortest[i] > 0 {
				r.costs = append(r.costs, astar.Cost(grid, middleOf(q.from), ours.path)/shortest[i])
			}
		}
		r.find, r.baseline = append(r.find, find.Mean()), append(r.baseline, baseline.Mean())
		for i, q := range queries[:peerQueriesPerPass] {
			r.peer.run(library, q, find[i])
		}
	}
	return r
}

func reportFind(r *measure.Report, levels []level) {
	r.Table(fmt.Sprintf("`Finder.Find` against plain A*, both straightened, for a radius of %v cells. A path's cost is against the least in steps to the eight neighbours. "+
		"fzipp/astar gets %d of the queries, is not straightened, and is compared with Find on those alone. It is stopped after %v a query, which \">\" marks.",
		bodyRadius, passes*peerQueriesPerPass, peerPatience),
		"Row", "Cells", "A*, µs", "Find, µs", "Times faster", "Mean cost", "Worst cost", "fzipp/astar, ms", "Times faster than fzipp/astar")
	races := map[string]race{}
	for _, l := range levels {
		if name := "find/" + l.name; r.Wants(name) {
			race := runRace(l)
			races[l.name] = race
			r.Row(name, fmt.Sprintf("%d×%d", l.Width, l.Height), race.baseline.Median()*1e6, race.find.Median()*1e6, race.baseline.Over(race.find),
				fmt.Sprintf("%.4f", race.costs.Mean()), fmt.Sprintf("%.4f", slices.Max(append(race.costs, 0))),
				race.peer.atLeast(race.peer.times.Mean()*1e3), race.peer.atLeast(race.peer.times.Mean()/race.peer.find.Mean()))
		}
	}
	judgeBySource(r, "", levels, races)
}

func judgeBySource(r *measure.Report, suffix string, levels []level, races map[string]race) {
	judgeRaces(r, suffix, slices.DeleteFunc(slices.Clone(levels), func(l level) bool { return l.fromFile }), races)
	judgeRaces(r, suffix+", in the folder", slices.DeleteFunc(slices.Clone(levels), func(l level) bool { return !l.fromFile }), races)
}

// judgeRaces holds each group of levels to its target, if all of the group were raced.
func judgeRaces(r *measure.Report, suffix string, levels []level, races map[string]race) {
	for _, group := range []struct {
		name               string
		isRandom, isCostly bool
		target, aim        float64
	}{
		{"rooms, mazes and cities", false, false, 12, 60},
		{"random maps", true, false, 1, 2},
		{"costly rooms, mazes and cities", false, true, 3, 10},
		{"costly random maps", true, true, 3, 10},
	} {
		var logSpeedups, costs measure.Samples
		complete := true
		for _, l := range levels {
			if l.isRandom != group.isRandom || l.isCostly != group.isCostly {
				continue
			}
			race, raced := races[l.name]
			if complete = complete && raced; complete {
				logSpeedups, costs = append(logSpeedups, math.Log(race.baseline.Over(race.find))), append(costs, race.costs...)
			}
		}
		if !complete || len(costs) == 0 {
			continue
		}
		r.AtLeast("Times faster than A* (geometric mean): "+group.name+suffix, math.Exp(logSpeedups.Mean()), group.target, group.aim)
		if !group.isCostly {
			r.AtMost("Mean length against the shortest: "+group.name+suffix, costs.Mean(), 0.97, measure.NoAim)
		}
		r.AtMost("Paths dearer than the shortest: "+group.name+suffix, float64(len(slices.DeleteFunc(costs, isShortEnough))), 0, measure.NoAim)
	}
}

// isShortEnough takes a path's cost against the shortest. It allows for a file that gives six digits.
func isShortEnough(ratio float64) bool { return ratio <= 1+1e-5 }
