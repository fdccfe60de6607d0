package diagram

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	alignments = 60
	arrowRoom  = 8 // an arrow runs straight for this long beside a layer
	portGap    = 12
)

// spread returns the places nearest to those wanted that keep their order and
// are at least gaps[i] after the one before. Neighbours that press on each
// other are pooled, and share the error.
func spread(wanted, gaps []float64) []float64 {
	type pool struct {
		sum  float64
		size int
	}
	mean := func(p pool) float64 { return p.sum / float64(p.size) }
	var pools []pool
	places, offset := make([]float64, len(wanted)), 0.0
	for i := range wanted {
		offset += gaps[i]
		places[i] = offset
		p := pool{wanted[i] - offset, 1}
		for last := len(pools) - 1; last >= 0 && mean(pools[last]) > mean(p); last-- {
			p, pools = pool{p.sum + pools[last].sum, p.size + pools[last].size}, pools[:last]
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for range p.size {
			places[i] += mean(p)
			i++
		}
	}
	return places
}

// align pulls each vertex toward its neighbours, and returns the width of them all.
func (n *network) align() float64 {
	for round := range alignments {
		for k := range n.layers {
			if round%2 == 1 {
				k = len(n.layers) - 1 - k
			}
			alignLayer(n.layers[k])
		}
		n.placePorts()
	}
	for _, layer := range n.layers[1:] {
		straighten(layer)
		for _, v := range layer {
			v.placePorts(v.above)
			v.placePorts(v.below)
		}
	}
	left, right := math.Inf(1), math.Inf(-1)
	for _, layer := range n.layers {
		for _, v := range layer {
			left, right = min(left, v.x-v.width/2), max(right, v.x+v.width/2)
		}
	}
	for _, layer := range n.layers {
		for _, v := range layer {
			v.x -= left
		}
	}
	n.placePorts()
	return math.Ceil(right - left)
}

func alignLayer(layer []*vertex) {
	wanted, gaps := make([]float64, len(layer)), make([]float64, len(layer))
	for i, v := range layer {
		ports := slices.Concat(v.above, v.below)
		if len(ports) == 0 {
			wanted[i] = v.x
		}
		for _, p := range ports {
			// Drawn to a box's middle as well as its port, or nothing would hold the two together.
			wanted[i] += (0.8*p.opposite.x + 0.2*p.opposite.at.x) / float64(len(ports))
		}
		if i > 0 {
			gaps[i] = gapBetween(layer[i-1], v)
		}
	}
	for i, x := range spread(wanted, gaps) {
		layer[i].x = x
	}
}

// gapBetween is the least distance between the middles of two neighbours.
func gapBetween(a, b *vertex) float64 {
	if a.block != nil || b.block != nil {
		return (a.width+b.width)/2 + boxGap
	}
	return (a.width+b.width)/2 + lineGap
}

// straighten takes out the slight kinks that align leaves, where there is room.
func straighten(layer []*vertex) {
	for i, v := range layer {
		if v.block != nil || len(v.above) != 1 {
			continue
		}
		x := v.above[0].opposite.x
		if math.Abs(x-v.x) < 2*portGap && (i == 0 || x-layer[i-1].x >= gapBetween(layer[i-1], v)-portGap/2) &&
			(i == len(layer)-1 || layer[i+1].x-x >= gapBetween(v, layer[i+1])-portGap/2) {
			v.x = x
		}
	}
}

// placePorts puts each port as near as it can be to straight across from its neighbour.
func (n *network) placePorts() {
	for _, layer := range n.layers {
		for _, v := range layer {
			v.placePorts(v.above)
			v.placePorts(v.below)
		}
	}
}

func (v *vertex) placePorts(ports []*port) {
	slices.SortStableFunc(ports, func(a, b *port) int { return cmp.Compare(a.opposite.at.x, b.opposite.at.x) })
	reach := max(0, v.width/2-portGap)
	if v.block == nil && len(ports) == 1 {
		reach = 0
	} else if v.block == nil {
		reach = max(reach, portGap/2) // the arrow turns back here
	}
	gap := min(portGap, 2*reach/float64(max(1, len(ports)-1)))
	wanted, gaps := make([]float64, len(ports)), make([]float64, len(ports))
	for i, p := range ports {
		wanted[i], gaps[i] = max(v.x-reach, min(p.opposite.at.x, v.x+reach)), gap
	}
	for i, x := range spread(wanted, gaps) {
		ports[i].x = max(v.x-reach+gap*float64(i), min(x, v.x+reach-gap*float64(len(ports)-1-i)))
	}
}

// draw moves the blocks, adds the edges, and returns the height of it all.
func (n *network) draw() float64 {
	bands := make([][2]float64, len(n.layers))
	y := 0.0
	for k, layer := range n.layers {
		height, sideways := 0.0, 0.0
		for _, v := range layer {
			height = max(height, v.height)
			for _, p := range v.above {
				sideways = max(sideways, math.Abs(p.x-p.opposite.x))
			}
		}
		if k > 0 {
			y += arrowRoom + math.Round(min(6+sideways/4, 70))
		}
		for _, v := range layer {
			if v.top = y + math.Round((height-v.height)/2); v.block != nil {
				n.move(*v.block, v.x-v.width/2, v.top)
			}
		}
		// Only a state has an arrow's head beside it.
		if bands[k] = [2]float64{y, y + height}; k%2 == 0 {
			bands[k] = [2]float64{y - arrowRoom, y + height + arrowRoom}
		}
		y += height
	}
	for _, a := range n.arrows {
		n.Edges = append(n.Edges, a.draw(bands))
	}
	return y
}

// draw runs upright through each layer, and swerves only between them.
func (a *arrow) draw(bands [][2]float64) Edge {
	var line path
	for i := 0; i < len(a.ports); i += 2 {
		from, to := a.ports[i], a.ports[i+1]
		leave, enter, down := 0, 1, 0.0
		if to.at.layer > from.at.layer {
			leave, enter, down = 1, 0, 1
		}
		start := ai.Vec2{X: from.x, Y: from.at.top + down*from.at.height}
		if i == 0 {
			line = path{start}
		}
		if i > 0 && line.last().Y == start.Y && line.last().X != start.X {
			// It turns back: under its label, which hides the turn if there is one.
			line = append(line, line.last().Add(ai.Vec2{Y: arrowRoom}), start.Add(ai.Vec2{Y: arrowRoom}), start)
		}
		line = line.lineTo(start.X, start.Y).lineTo(from.x, bands[from.at.layer][leave]).
			swerveTo(to.x, bands[to.at.layer][enter]).lineTo(to.x, to.at.top+(1-down)*to.at.height)
	}
	edge := a.edge
	edge.Points = line
	shift(&edge.Label, edge.Lines, nil, ai.Vec2{X: a.label.x - a.label.width/2, Y: a.label.top})
	return edge
}

func plainText(lines []Line) string { return strings.Join(texts(lines, nil), " ") }

// texts returns each line's text, through escape if that is not nil.
func texts(lines []Line, escape func(string) string) []string {
	list := make([]string, len(lines))
	for i, line := range lines {
		if list[i] = line.Text; escape != nil {
			list[i] = escape(line.Text)
		}
	}
	return list
}
