package tactics

import (
	"fmt"
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Avoid runs its child with an influence layer added to the cost of the agent's paths, so
// that the agent takes a safer route. An influence of 1 adds cost to the cost of the
// ground, where open ground costs 1. Avoid needs a grid.
func Avoid(layer string, cost float64, do ai.Node) ai.Node { return &avoid{layer, cost, do} }

type avoid struct {
	layer string  `ai:"the layer,main"`
	cost  float64 `ai:"cost" default:"10" min:"0" max:"10000" doc:"What influence of 1 adds to the cost of the ground, where open ground costs 1."`
	do    ai.Node `ai:"do,required"`
}

func (*avoid) Kind() ai.Kind {
	return ai.Kind{Name: "avoid", Summary: "Runs the child with a layer of influence added to the costs of its paths.", NeedsWorld: true}
}

func (n *avoid) Build(b *ai.Builder) ai.Runner {
	child := b.Child(n.do)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		if c.Agent().Body() == nil { // as in a dry run
			return child.Update(c)
		}
		body := world.Own(c, components.Movement)
		if body == nil {
			return child.Update(c)
		}
		mover, problem := world.Use[*influenceModule](c).avoiding(avoided{n.layer, n.cost, body.Mover})
		if problem != "" {
			c.Warn(problem)
		}
		outer := body.PlanAs(mover)
		status := child.Update(c)
		if body = world.Own(c, components.Movement); body != nil {
			body.PlanAs(outer)
		}
		return status
	})
}

// avoided is what the agents who share an avoidance have in common.
type avoided struct {
	layer string
	cost  float64
	mover string
}

func (a avoided) name() string { return fmt.Sprintf("%s (avoids %q at %v)", a.mover, a.layer, a.cost) }

// avoidance is a variant of the grid whose surcharges follow a layer. They follow it in coarse
// steps, so that searches can still jump, and a few chunks in each frame, so that no frame is lost.
type avoidance struct {
	avoided
	variant    string
	surcharges field
	idle       time.Duration // since an agent used it
	swept      float64       // the share of the chunks that this sweep has passed
}

const (
	mostAvoidances = 16
	sweepTime      = time.Second / 2
	longestIdle    = 5 * time.Second // after which it stops following its layer until it is used again
)

// pricedGrids says which variants hold surcharges, of which grid.
type pricedGrids struct {
	grid     *nav.Grid
	variants map[string]*field // as the grid has them
}

// avoiding returns the kind of mover to plan as, or else why there is none.
func (m *influenceModule) avoiding(what avoided) (mover, problem string) {
	if components.MapOf(m.world, what.mover).Grid() == nil {
		return "", "only paths over a grid can avoid a layer, so the child runs as usual"
	}
	list, i := &m.state.avoidances, 0
	for i < len(*list) && (*list)[i].avoided != what {
		i++
	}
	if i == mostAvoidances {
		return "", fmt.Sprintf("the game already avoids layers in %d ways, so the child runs as usual; use fewer different costs", i)
	}
	if i == len(*list) {
		*list = append(*list, avoidance{avoided: what, variant: what.name(), idle: longestIdle})
	}
	a := &(*list)[i]
	if a.idle >= longestIdle {
		m.sweep(a, 0, 1)
	}
	a.idle = 0
	return a.variant, ""
}

func (m *influenceModule) followLayers(dt time.Duration) {
	if m.priced.grid != components.MapOf(m.world, "").Grid() {
		m.restoreCosts()
	}
	for i := range m.state.avoidances {
		if a := &m.state.avoidances[i]; a.idle < longestIdle {
			from := a.swept
			a.idle, a.swept = a.idle+dt, from+dt.Seconds()/sweepTime.Seconds()
			if m.sweep(a, from, a.swept); a.swept >= 1 {
				a.swept = 0
			}
		}
	}
}

// sweep brings a share of the grid's chunks up to date with the layer.
func (m *influenceModule) sweep(a *avoidance, from, to float64) {
	grid := components.MapOf(m.world, "").Grid()
	if grid == nil {
		return
	}
	values := new(field)
	if l := m.find(a.layer); l != nil {
		values = &l.values
	}
	variant, held := m.variantOf(grid, a)
	width, height := grid.Size()
	across, down := (width+chunkSide-1)/chunkSide, (height+chunkSide-1)/chunkSide
	for i := max(int(from*float64(across*down)), 0); i < int(min(to, 1)*float64(across*down)); i++ {
		place := nav.Cell{X: i % across, Y: i / across}
		source := values.find(place)
		if source == nil && a.surcharges.find(place) == nil {
			continue
		}
		k := a.surcharges.ensure(place)
		*k = chunk{place: place}
		for index := 0; source != nil && index < chunkArea; index++ {
			k.values[index] = coarse(float64(source.values[index]) * a.cost)
			k.most = max(k.most, k.values[index])
		}
		applyChunk(variant, held.ensure(place), k)
	}
	if to >= 1 {
		a.surcharges.dropEmpty()
		held.dropEmpty()
	}
}

// coarse rounds to the nearest power of two, and what is below a half to nothing.
func coarse(surcharge float64) float32 {
	if !(surcharge >= 0.5) {
		return 0
	}
	_, exponent := math.Frexp(min(surcharge, mostInfluence) * math.Sqrt2)
	return float32(math.Ldexp(1, exponent-1))
}

func (m *influenceModule) variantOf(grid *nav.Grid, a *avoidance) (variant *nav.Grid, held *field) {
	if m.priced.grid != grid {
		m.restoreCosts()
	}
	if m.priced.variants[a.variant] == nil {
		m.priced.variants[a.variant] = new(field)
	}
	return grid.Variant(a.variant, a.mover), m.priced.variants[a.variant]
}

// applyChunk gives a grid, and the record of what it holds, the surcharges of a chunk.
func applyChunk(variant *nav.Grid, held, wanted *chunk) {
	width, height := variant.Size()
	for index, surcharge := range &wanted.values {
		if c := held.cell(index); surcharge != held.values[index] && uint(c.X) < uint(width) && uint(c.Y) < uint(height) {
			variant.SetSurcharge(c, float64(coarse(float64(surcharge))))
		}
	}
	held.values, held.most = wanted.values, wanted.most
}

// restoreCosts makes the grid hold the surcharges of the module's state, after a load or a change of map.
func (m *influenceModule) restoreCosts() {
	grid, priced := components.MapOf(m.world, "").Grid(), &m.priced
	for i := range m.state.avoidances {
		a := &m.state.avoidances[i]
		a.variant = a.name() // so that a save that was edited cannot name another grid
		a.surcharges.sort()
	}
	for name, held := range priced.variants {
		var wanted *field
		for i := range m.state.avoidances {
			if a := &m.state.avoidances[i]; a.variant == name && priced.grid == grid {
				wanted = &a.surcharges
			}
		}
		for i := range held.chunks {
			if k := &held.chunks[i]; wanted == nil || wanted.find(k.place) == nil {
				applyChunk(priced.grid.For(name), k, &chunk{})
			}
		}
		held.dropEmpty()
	}
	if priced.grid != grid {
		*priced = pricedGrids{grid, map[string]*field{}}
	}
	m.state.avoidances = m.state.avoidances[:min(len(m.state.avoidances), mostAvoidances)]
	for i := range m.state.avoidances {
		if a := &m.state.avoidances[i]; grid != nil {
			variant, held := m.variantOf(grid, a)
			for j := range a.surcharges.chunks {
				applyChunk(variant, held.ensure(a.surcharges.chunks[j].place), &a.surcharges.chunks[j])
			}
		}
	}
}
