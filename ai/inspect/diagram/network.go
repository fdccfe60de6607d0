package diagram

import (
	"cmp"
	"slices"
)

// network lays out states in layers. Between each two layers of states is one
// of labels, and an arrow has a place of its own in every layer that it passes,
// so nothing can overlap.
type network struct {
	*layout
	vertices []*vertex
	arrows   []*arrow
	layers   [][]*vertex
}

// vertex is a box, a label, or an arrow passing by.
type vertex struct {
	block         *block
	width, height float64
	out           []*arrow

	layer, order int
	x, top       float64 // x is its middle
	above, below []*port
}

// port is where a stretch of an arrow meets a vertex.
type port struct {
	at       *vertex
	opposite *port
	x        float64
}

type arrow struct {
	from, to *vertex
	edge     Edge
	label    *vertex
	ports    []*port // in pairs, one for each stretch, from the source on
}

const (
	unplaced = -1
	maxSpan  = 12 // layers; a longer arrow names its target instead
	sweeps   = 12
	boxGap   = 24
	lineGap  = 14
)

func (n *network) add(b block) *vertex {
	v := &vertex{block: &b, width: b.width, height: b.height, layer: unplaced}
	n.vertices = append(n.vertices, v)
	return v
}

func (n *network) link(from, to *vertex, path, text string) {
	a := &arrow{from: from, to: to, edge: Edge{Path: path, From: from.block.boxes[0], To: to.block.boxes[0], Arrow: true}}
	a.edge.Label, a.edge.Lines = label(text)
	from.out, n.arrows = append(from.out, a), append(n.arrows, a)
}

// arrange moves the blocks into place, adds the edges, and returns the size of it all.
func (n *network) arrange(start, anyState *vertex) (width, height float64) {
	n.reach(start, 0)
	if anyState != nil {
		first := slices.MinFunc(anyState.out, func(a, b *arrow) int { return a.to.layer - b.to.layer })
		n.reach(anyState, max(0, first.to.layer-2))
	}
	for _, v := range n.vertices {
		n.reach(v, 2)
	}
	for _, a := range n.arrows {
		n.thread(a)
	}
	n.untangle()
	width = n.align()
	return width, n.draw()
}

// reach puts each state as few layers below the first as the arrows allow.
func (n *network) reach(first *vertex, layer int) {
	if first.layer != unplaced {
		return
	}
	n.put(first, layer)
	for queue := []*vertex{first}; len(queue) > 0; queue = queue[1:] {
		for _, a := range queue[0].out {
			if a.to.layer == unplaced {
				queue = append(queue, n.put(a.to, a.from.layer+2))
			}
		}
	}
}

func (n *network) put(v *vertex, layer int) *vertex {
	for len(n.layers) <= layer {
		n.layers = append(n.layers, nil)
	}
	v.layer, v.order = layer, len(n.layers[layer])
	n.layers[layer] = append(n.layers[layer], v)
	return v
}

// thread gives an arrow its label, next to its source, and its places on the way.
func (n *network) thread(a *arrow) {
	step, span := 1, a.to.layer-a.from.layer
	if span < 0 {
		step, span = -1, -span
	}
	if span > maxSpan {
		a.edge.Label, a.edge.Lines = label("to " + plainText(n.Boxes[a.edge.To].Lines[:min(1, len(n.Boxes[a.edge.To].Lines))]) + ": " + plainText(a.edge.Lines))
		step = 1
	}
	a.label = n.put(&vertex{width: a.edge.Label.W, height: max(a.edge.Label.H, arrowRoom)}, a.from.layer+step)
	at := a.join(a.from, a.label)
	if span > maxSpan {
		return
	}
	for range span - 2 {
		at = a.join(at, n.put(&vertex{}, at.layer+step))
	}
	a.join(at, a.to)
}

func (a *arrow) join(from, to *vertex) *vertex {
	p, q := &port{at: from}, &port{at: to}
	p.opposite, q.opposite, a.ports = q, p, append(a.ports, p, q)
	if from.layer > to.layer {
		p, q = q, p
	}
	p.at.below, q.at.above = append(p.at.below, p), append(q.at.above, q)
	return to
}

// untangle sorts each layer by where its neighbours are, down and up in turn,
// and keeps the order with the fewest crossings.
func (n *network) untangle() {
	best, fewest := n.orders(), n.crossings()
	for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
		for k := range n.layers {
			if sweep%2 == 0 {
				sortLayer(n.layers[k], func(v *vertex) []*port { return v.above })
			} else {
				sortLayer(n.layers[len(n.layers)-1-k], func(v *vertex) []*port { return v.below })
			}
		}
		if count := n.crossings(); count < fewest {
			best, fewest = n.orders(), count
		}
	}
	n.layers = best
}

func (n *network) orders() (layers [][]*vertex) {
	for _, layer := range n.layers {
		layers = append(layers, slices.Clone(layer))
	}
	return layers
}

// sortLayer leaves a vertex with no neighbours on that side where it is.
func sortLayer(layer []*vertex, side func(*vertex) []*port) {
	centres := map[*vertex]float64{}
	var free []*vertex
	for _, v := range layer {
		for _, p := range side(v) {
			centres[v] += float64(p.opposite.at.order) / float64(len(side(v)))
		}
		if len(side(v)) > 0 {
			free = append(free, v)
		}
	}
	slices.SortStableFunc(free, func(a, b *vertex) int { return cmp.Compare(centres[a], centres[b]) })
	for i, v := range layer {
		if len(side(v)) > 0 {
			layer[i], free = free[0], free[1:]
		}
		layer[i].order = i
	}
}

func (n *network) crossings() (count int) {
	for _, layer := range n.layers {
		var ends []int // of the stretches from vertices further left, sorted
		for _, v := range layer {
			for _, p := range v.below {
				i, _ := slices.BinarySearch(ends, p.opposite.at.order+1)
				count += len(ends) - i
			}
			for _, p := range v.below {
				i, _ := slices.BinarySearch(ends, p.opposite.at.order+1)
				ends = slices.Insert(ends, i, p.opposite.at.order)
			}
		}
	}
	return count
}
