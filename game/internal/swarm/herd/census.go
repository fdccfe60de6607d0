package herd

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// The census counts in square patches, with a margin so that its sums need no edge cases.
const (
	patchSize   = 2 * CellSize
	margin      = 3
	patchesWide = Width/patchSize + 2*margin
	patchesHigh = Height/patchSize + 2*margin
	patches     = patchesWide * patchesHigh
)

// census is what animals know of their neighbours. It sums them by patches, so
// flocking costs the same for each animal however dense the crowd.
type census struct {
	patches [patches]patch

	// Sums, smoothed in place.
	count, vx, vy, hunger, thirst, crowd, grass, walls layer
	spare                                              layer
	surveyed                                           uint64
}

type layer [patches]float32

// patch describes a neighbourhood. Its directions are about 1 long when strong.
type patch struct {
	press          ai.Vec2 // the velocity at which a crowd pushes
	crush          float64 // how hard it shakes
	company        float64 // from 0, for nobody near, to 1
	hunger, thirst float64 // the means

	drift   ai.Vec2 // the mean velocity
	pull    ai.Vec2 // toward the herd
	shun    ai.Vec2 // away from walls
	inland  ai.Vec2 // away from water, fading with the distance
	greener ai.Vec2 // toward better grass
}

// comfort is how many animals like to share a patch, in a herd of that size.
func comfort(animals int) float64 { return max(3, 8*math.Pow(float64(animals)/DefaultAgents, 0.7)) }

func patchAt(p ai.Vec2) int {
	return int(p.Y*(1.0/patchSize)+margin)*patchesWide + int(p.X*(1.0/patchSize)+margin)
}

// at takes a point that is at most a patch outside the land.
func (c *census) at(p ai.Vec2) *patch { return &c.patches[patchAt(p)] }

func (c *census) take(h *Herd) {
	sums := [...]*layer{&c.count, &c.vx, &c.vy, &c.hunger, &c.thirst, &c.grass}
	for _, l := range sums {
		clear(l[:])
	}
	for i := range h.Animals {
		a := &h.Animals[i]
		at := patchAt(a.At)
		c.count[at]++
		c.vx[at] += float32(a.Velocity.X)
		c.vy[at] += float32(a.Velocity.Y)
		c.hunger[at] += float32(a.Hunger)
		c.thirst[at] += float32(a.Thirst)
	}
	for y := range Rows {
		row := c.grass[(y/2+margin)*patchesWide+margin:]
		for x, grass := range h.Grass[y*Columns:][:Columns] {
			row[x/2] += grass / 4
		}
	}
	for _, l := range sums {
		c.smooth(l)
	}
	c.crowd = c.count
	c.smooth(&c.crowd)
	c.survey(h.Land)

	perComfort := 1 / comfort(len(h.Animals))
	for i := 2 * patchesWide; i < patches-2*patchesWide; i++ {
		if c.crowd[i] == 0 {
			continue // no animal is near enough to ask
		}
		p, count := &c.patches[i], float64(c.count[i])
		each, density := 1/(count+1e-6), count*perComfort
		p.drift = ai.Vec2{X: float64(c.vx[i]) * each, Y: float64(c.vy[i]) * each}
		p.hunger, p.thirst, p.company = float64(c.hunger[i])*each, float64(c.thirst[i])*each, clamp(2*density)
		p.pull = limit(c.crowd.slope(i, 2).Scale(perComfort*clamp(1.3-density)/(density+0.2)), 0.5)
		p.greener = limit(c.grass.slope(i, 2).Scale(2), 0.8)
		p.crush = 3 * clamp(density-0.6)
		p.press = limit(c.count.slope(i, 1).Scale(-40*perComfort*clamp(density-0.6)), jostling)
	}
}

// survey finds what changes only with the map.
func (c *census) survey(land *Land) {
	if c.surveyed == land.Grid.Revision() {
		return
	}
	c.surveyed = land.Grid.Revision()
	for i := range c.walls {
		c.walls[i] = 1
	}
	for i, ground := range land.Ground {
		if ground.isOpen() {
			c.walls[patchAt(Centre(i))] -= 0.25
		}
	}
	for range 3 {
		c.smooth(&c.walls)
	}
	for i := 2 * patchesWide; i < patches-2*patchesWide; i++ {
		p, middle := &c.patches[i], ai.Vec2{X: float64(i%patchesWide-margin) + 0.5, Y: float64(i/patchesWide-margin) + 0.5}.Scale(patchSize)
		way, _ := land.Water.Direction(middle)
		far, _ := land.Water.Cost(middle)
		p.shun, p.inland = limit(c.walls.slope(i, 1).Scale(-3), 1.2), way.Scale(-clamp(1.5-far/250))
	}
}

// smooth spreads each value over its eight neighbours, leaving the outermost rows alone.
func (c *census) smooth(l *layer) {
	for i := 1; i < patches-1; i++ {
		c.spare[i] = l[i-1] + 2*l[i] + l[i+1]
	}
	for i := patchesWide + 1; i < patches-patchesWide-1; i++ {
		l[i] = (c.spare[i-patchesWide] + 2*c.spare[i] + c.spare[i+patchesWide]) / 16
	}
}

// slope returns the rise across patch i, between the patches that far to each side.
func (l *layer) slope(i, far int) ai.Vec2 {
	return ai.Vec2{X: float64(l[i+far] - l[i-far]), Y: float64(l[i+far*patchesWide] - l[i-far*patchesWide])}
}

func limit(v ai.Vec2, most float64) ai.Vec2 {
	if squared := v.Dot(v); squared > most*most {
		return v.Scale(most / math.Sqrt(squared))
	}
	return v
}
