package nav_test

import (
	"container/heap"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// relink sets or removes one of some links: near or far, one-way or not, and a shortcut or dear.
func (l *land) relink(among int, point func() ai.Vec2) {
	name := fmt.Sprint(l.IntN(among))
	link := nav.Link{From: point(), To: point(), OneWay: l.IntN(2) == 0}
	if other, ok := l.someLink(); ok && l.IntN(4) == 0 {
		link.From = other.To
	}
	if l.IntN(2) == 0 {
		link.To = l.Center(l.CellAt(link.From.Add(ai.Vec2{X: 8*l.Float64() - 4, Y: 8*l.Float64() - 4}.Scale(l.CellSize()))))
	}
	link.Cost = []float64{0, 0, 1, 2, 0.01, 40 * l.Float64()}[l.IntN(6)] * l.CellSize()
	if link.Check() != nil || l.IntN(6) == 0 {
		l.RemoveLink(name)
	} else {
		l.SetLink(name, link)
	}
}

func (l *land) someLink() (some nav.Link, ok bool) {
	count := 0
	for _, link := range l.Links() {
		if count++; l.IntN(count) == 0 {
			some = link
		}
	}
	return some, count > 0
}

func (l *land) middle() ai.Vec2 { return l.Center(l.CellAt(l.point())) }

type visit struct {
	nav.Cell
	cost float64
}

type frontier []visit

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].cost < (*f)[j].cost }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(v any)         { *f = append(*f, v.(visit)) }
func (f *frontier) Pop() (v any) {
	v, *f = (*f)[len(*f)-1], (*f)[:len(*f)-1]
	return v
}

// costsFrom is Dijkstra's algorithm over the cells, and over links between their middles. No link costs less than least.
func costsFrom(g *nav.Grid, from nav.Cell, least float64) map[nav.Cell]float64 {
	onward := map[nav.Cell][]visit{}
	for _, link := range g.Links() {
		a, b, d := g.CellAt(link.From), g.CellAt(link.To), link.To.Sub(link.From).Scale(1/g.CellSize())
		cost := max(math.Abs(d.X), math.Abs(d.Y)) + (math.Sqrt2-1)*min(math.Abs(d.X), math.Abs(d.Y))
		if link.Cost > 0 {
			cost *= link.Cost / link.From.Dist(link.To)
		}
		if onward[a] = append(onward[a], visit{b, max(cost, least)}); !link.OneWay {
			onward[b] = append(onward[b], visit{a, max(cost, least)})
		}
	}
	done, open := map[nav.Cell]float64{}, &frontier{{Cell: from}}
	for open.Len() > 0 {
		at := heap.Pop(open).(visit)
		if _, seen := done[at.Cell]; seen || g.Cost(at.Cell) == nav.Blocked {
			continue
		}
		done[at.Cell] = at.cost
		for i := range 9 {
			next := nav.Cell{X: at.X + i%3 - 1, Y: at.Y + i/3 - 1}
			if _, seen := done[next]; !seen && g.Cost(nav.Cell{X: at.X, Y: next.Y}) != nav.Blocked && g.Cost(nav.Cell{X: next.X, Y: at.Y}) != nav.Blocked {
				heap.Push(open, visit{next, at.cost + math.Hypot(float64(i%3-1), float64(i/3-1))*(g.Cost(at.Cell)+g.Cost(next))/2})
			}
		}
		for _, next := range onward[at.Cell] {
			heap.Push(open, visit{next.Cell, at.cost + next.cost})
		}
	}
	return done
}

func linksTaken(g *nav.Grid, from ai.Vec2, path []ai.Vec2) (count int) {
	for _, point := range path {
		if _, ok := g.LinkBetween(from, point); ok {
			count++
		}
		from = point
	}
	return count
}

func TestPathsOverLinksAreTheCheapest(t *testing.T) {
	var finder nav.Finder
	linked, refused := 0, 0
	eachLand(t, 160, func(l *land) {
		among := 1 + l.IntN(60)
		for range 4 {
			for range among/3 + 1 {
				l.edit()
				l.relink(among, l.middle)
			}
			r := nav.Route{From: l.middle(), Radius: l.radii[0]}
			costs := costsFrom(l.Grid, l.CellAt(r.From), 0)
			for i := 0; i < 20 && len(costs) > 0; i++ {
				r.To = l.middle()
				want, reached := costs[l.CellAt(r.To)]
				path, found := finder.Find(l.Grid, r, nil)
				if found != reached || l.Reaches(r) != reached || !l.CanFollow(r.From, path, r.Radius) {
					t.Fatalf("%+v: Dijkstra gives %v, Reaches %v, Find %v", r, reached, l.Reaches(r), path)
				}
				if !found {
					refused++
					continue
				}
				// The first and the last step pay for their ground as a line does.
				cost, searched := finder.Steps()
				if !searched {
					cost = r.From.Dist(r.To) / l.CellSize()
				}
				if path[len(path)-1] != r.To || cost > want*(1+1e-6)+1e-3 || searched && !l.costly && cost < want-1e-3 || l.PathCost(r.From, path) > (want+1e-3)*l.CellSize()*1.001 {
					t.Fatalf("%+v: %v costs %v, or %v in steps; by Dijkstra %v", r, path, l.PathCost(r.From, path)/l.CellSize(), cost, want)
				}
				linked += min(linksTaken(l.Grid, r.From, path), 1)
			}
		}
	})
	if t.Log(linked, refused); linked < 200 || refused < 100 {
		t.Errorf("only %d paths took a link, and %d were refused", linked, refused)
	}
}

func TestAnyRouteOverLinksCanBeFollowedAndIsTheSameIfShared(t *testing.T) {
	var alone, spreading nav.Finder
	linked := 0
	eachLand(t, 240, func(l *land) {
		among := 1 + l.IntN(40)
		for range among {
			l.relink(among, l.point)
		}
		var r nav.Route
		for i := range 60 {
			if i%15 == 0 {
				l.edit()
				l.relink(among, l.point)
				r = l.route()
			}
			r.From, r.InTouch, r.Closest = l.point(), i/15 == 1, l.IntN(8) == 0
			if link, ok := l.someLink(); ok && l.IntN(8) == 0 {
				r.From = link.From
			}
			want, found := alone.Find(l.Grid, r, nil)
			if found != l.Reaches(r) || !l.CanFollow(r.From, want, r.Radius) || found && !r.Closest && !nav.ViewOf(l.Grid, "").Ends(r, want[len(want)-1]) {
				t.Fatalf("%+v gives %v; Reaches is %v", r, want, l.Reaches(r))
			}
			spreading.BeginShared(l.Grid, r)
			if got, _, _ := spreading.Continue(math.MaxInt, nil); !slices.Equal(got, want) {
				t.Fatalf("%+v: shared %v, alone %v", r, got, want)
			}
			if i == 59 {
				if got, _ := l.Copy(nil).FindPath(r, nil); !slices.Equal(got, want) {
					t.Fatalf("%+v: on a fresh copy %v, and else %v", r, got, want)
				}
			}
			linked += min(linksTaken(l.Grid, r.From, want), 1)
		}
	})
	if t.Log(linked); linked < 200 {
		t.Errorf("only %d paths took a link", linked)
	}
}

func TestAFlowLeadsOverLinks(t *testing.T) {
	var flow nav.Flow
	crossings := 0
	eachLand(t, 320, func(l *land) {
		for range 20 {
			l.relink(20, l.middle)
		}
		goal, at := l.middle(), l.middle()
		flow.Build(l.Grid, nav.Destination{To: []ai.Vec2{goal}, Within: l.CellSize() / 4})
		want, reached := costsFrom(l.Grid, l.CellAt(at), 1)[l.CellAt(goal)]
		if l.Cost(l.CellAt(at)) == nav.Blocked {
			return
		}
		if cost, leads := flow.Cost(at); leads != reached || !l.costly && math.Abs(cost/l.CellSize()-want) > 0.3 {
			t.Fatalf("from %v to %v the flow costs %v (%v), and by Dijkstra %v (%v)", at, goal, cost/l.CellSize(), leads, want, reached)
		}
		for steps := 0; reached && at.Dist(goal) > l.CellSize()/2; steps++ {
			way, _ := flow.Direction(at)
			if link, ok := flow.Link(at); ok && at.Dist(link.From) < l.CellSize()/4 {
				at, way = link.To, ai.Vec2{}
				crossings++
			}
			if at = l.Slide(at, way.Scale(l.CellSize()/5), 0); steps > 20000 {
				t.Fatalf("the way to %v is stuck at %v", goal, at)
			}
		}
	})
	if crossings < 5 {
		t.Errorf("only %d links were crossed", crossings)
	}
}

func TestAWalkBetweenALinksEndsIsNotTakenForIt(t *testing.T) {
	g := nav.NewGrid(5, 1, 10)
	link := nav.Link{From: ai.Vec2{X: 5, Y: 5}, To: ai.Vec2{X: 45, Y: 5}, Cost: 100}
	g.SetLink("lift", link)
	if path, _ := g.FindPath(nav.Route{From: link.From, To: link.To}, nil); g.PathCost(link.From, path) != 40 {
		t.Errorf("%v costs %v", path, g.PathCost(link.From, path))
	}
}
