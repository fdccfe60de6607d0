package raid

import (
	"image/color"
	"math"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/raid/fort"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/tactics"
)

// layers are what the foes know and mean to do. A digit shows each.
var layers = [...]struct {
	name   string
	colour color.NRGBA
	draw   func(*pen, *fort.Fort, color.NRGBA)
}{
	{"sight", paint.RGB(0xfff3b0), drawSight},
	{"paths", ui.Bright, drawPaths},
	{"danger", flame, drawDanger},
	{"search", paint.RGB(0x58a8ff), drawSearch},
	{"picks", paint.RGB(0xd0a8ff), drawPicks},
	{"slots", ui.Good, drawSlots},
	{"formation", gold, drawFormations},
}

type layerSet [len(layers)]bool

func drawSight(p *pen, f *fort.Fort, colour color.NRGBA) {
	for _, e := range f.Foes() {
		foe, senses := f.Get(e), f.Senses(e)
		if senses == nil || foe.Deed.Pose == "sleep" || foe.At.Dist(f.Raider().At) > field.W {
			continue
		}
		p.fan(paint.Fade(colour, 0.1), paint.Fade(colour, 0.3), foe.At, sim.Angle(senses.Facing), senses.Cone*math.Pi/180, func(way ai.Vec2) float64 {
			seen, hidden := 0.0, senses.Sight+1
			for hidden-seen > 3 {
				if half := (seen + hidden) / 2; f.Map.Grid.LineOfSight(foe.At, foe.At.Add(way.Scale(half))) {
					seen = half
				} else {
					hidden = half
				}
			}
			return seen
		})
	}
}

func drawPaths(p *pen, f *fort.Fort, colour color.NRGBA) {
	for agent := range f.Brains.Agents() {
		from, _ := f.Brains.World().Position(agent.Entity())
		for _, to := range components.Path(agent) {
			p.line(paint.Fade(colour, 0.5), from, to, 1.5)
			p.square(colour, to, 4)
			from = to
		}
	}
}

func drawDanger(p *pen, f *fort.Fort, colour color.NRGBA) {
	for _, layer := range tactics.Layers(f.Brains.World()) {
		for at, value := range layer.Cells() {
			p.square(paint.Fade(colour, 0.6*min(1, value)), at, layer.CellSize()-2)
		}
	}
}

// drawSearch shows where the raider could still be. All the searchers share one map.
func drawSearch(p *pen, f *fort.Fort, colour color.NRGBA) {
	for _, e := range f.Foes() {
		if isSearching(f, e) {
			for at, odds := range tactics.Unsearched(f.Brains.World(), ai.Entity(e)) {
				p.square(paint.Fade(colour, 0.15+0.4*odds), at, f.Map.Grid.CellSize()-2)
			}
			return
		}
	}
}

func isSearching(f *fort.Fort, e donburi.Entity) bool {
	for range tactics.Unsearched(f.Brains.World(), ai.Entity(e)) {
		return true
	}
	return false
}

func drawPicks(p *pen, f *fort.Fort, colour color.NRGBA) {
	for _, r := range tactics.Reservations(f.Brains.World()) {
		from, _ := f.Brains.World().Position(r.Agent)
		p.fan(paint.Fade(colour, 0.15), colour, r.At, 0, 2*math.Pi, fixed(r.Radius))
		p.line(colour, from, r.At, 1.5)
		p.square(colour, r.At, 6)
	}
}

// drawSlots shows the raider's ring, with a line to each foe whose turn it is.
func drawSlots(p *pen, f *fort.Fort, colour color.NRGBA) {
	raider := f.Raider().At
	p.fan(color.NRGBA{}, paint.Fade(colour, 0.5), raider, 0, 2*math.Pi, fixed(smartobjects.Object.Get(f.World.Entry(f.Fighters[0])).Ring))
	for _, claim := range f.Brains.Claims() {
		at, _ := f.Brains.World().Position(claim.Agent)
		if claim.Queued {
			p.fan(color.NRGBA{}, colour, at, 0, 2*math.Pi, fixed(17))
		} else {
			p.fan(paint.Fade(colour, 0.7), colour, at, 0, 2*math.Pi, fixed(17))
			p.line(colour, at, raider, 3)
		}
	}
}

func drawFormations(p *pen, f *fort.Fort, colour color.NRGBA) {
	for _, e := range f.Foes() {
		if post, ok := tactics.PostOf(f.Brains.World(), ai.Entity(e)); ok {
			leader, _ := f.Brains.World().Position(post.Leader)
			p.line(paint.Fade(colour, 0.6), leader, post.Place, 1.5)
			p.fan(paint.Fade(colour, 0.2), colour, post.Place, 0, 2*math.Pi, fixed(15))
		}
	}
}
