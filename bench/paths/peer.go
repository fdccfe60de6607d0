package main

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/fzipp/astar"

	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

// fzipp/astar copies and prices the whole path at each step, so a long query can take minutes.
const (
	peerQueriesPerPass = 2
	peerPatience       = 2 * time.Second
)

// peer is a terrain as a graph for fzipp/astar, with the baseline's moves and costs.
type peer struct {
	*ground.Terrain
	deadline   time.Time
	neighbours []peerNode
}

// peerNode is small, since paths of them are copied.
type peerNode struct{ x, y int16 }

func newPeer(t *ground.Terrain) *peer { return &peer{Terrain: t} }

// Neighbours gives none after the deadline, which ends the search.
func (p *peer) Neighbours(n peerNode) []peerNode {
	if time.Now().After(p.deadline) {
		return nil
	}
	p.neighbours = p.neighbours[:0]
	x, y := int(n.x), int(n.y)
	for _, d := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		if p.IsOpen(x+d[0], y+d[1]) && p.IsOpen(x+d[0], y) && p.IsOpen(x, y+d[1]) {
			p.neighbours = append(p.neighbours, peerNode{int16(x + d[0]), int16(y + d[1])})
		}
	}
	return p.neighbours
}

func (p *peer) stepCost(a, b peerNode) float64 {
	ground := (p.Costs[int(a.y)*p.Width+int(a.x)] + p.Costs[int(b.y)*p.Width+int(b.x)]) / 2
	if a.x != b.x && a.y != b.y {
		return ground * math.Sqrt2
	}
	return ground
}

func octile(a, b peerNode) float64 {
	x, y := math.Abs(float64(a.x-b.x)), math.Abs(float64(a.y-b.y))
	return max(x, y) + (math.Sqrt2-1)*min(x, y)
}

// find returns nil if its patience runs out.
func (p *peer) find(q query, patience time.Duration) astar.Path[peerNode] {
	p.deadline = time.Now().Add(patience)
	return astar.FindPath(p, peerNode{int16(q.from.X), int16(q.from.Y)}, peerNode{int16(q.to.X), int16(q.to.Y)}, p.stepCost, octile)
}

// peerRace is fzipp/astar against Find, on the same few queries.
type peerRace struct {
	times, find measure.Samples // seconds for each query
	stopped     bool            // some search ran out of time
}

func (r *peerRace) run(p *peer, q query, findSeconds float64) {
	found := false
	took := measure.Seconds(func() { found = p.find(q, peerPatience) != nil })
	if !found && took < peerPatience.Seconds() {
		panic(fmt.Sprintf("fzipp/astar finds no way from %v to %v", q.from, q.to))
	}
	r.times, r.find, r.stopped = append(r.times, took), append(r.find, findSeconds), r.stopped || !found
	runtime.GC() // or the next contender would pay for its garbage
}

// atLeast marks a figure that a stopped search has made too low.
func (r *peerRace) atLeast(x float64) string {
	if r.stopped {
		return "> " + measure.Figure(x)
	}
	return measure.Figure(x)
}
