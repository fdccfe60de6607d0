package swarm

import (
	"image/color"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
)

// ground is the picture of the land. It is painted twice, bare and lush, and
// each pixel lies between the two by the height of its grass.
type ground struct {
	bare, lush []pixel
	now        bitmap

	// What now shows.
	herd  *herd.Herd
	frame int
}

func newGround(h *herd.Herd) *ground {
	const size = herd.Width * herd.Height
	g := &ground{bare: make([]pixel, size), lush: make([]pixel, size), now: newBitmap()}
	relief := make([]herd.Relief, size)
	point := func(i int) ai.Vec2 { return ai.Vec2{X: float64(i%herd.Width) + 0.5, Y: float64(i/herd.Width) + 0.5} }
	for i := range relief {
		relief[i] = h.Land.ReliefAt(point(i))
	}
	// The light comes from the top left.
	sunward := func(i, far int) float64 {
		return relief[max(i/herd.Width-far, 0)*herd.Width+max(i%herd.Width-far, 0)].Rock
	}
	for i, r := range relief {
		bare, lush := shade(h.Land, point(i), r, r.Rock-sunward(i, 2), sunward(i, 6))
		g.bare[i], g.lush[i] = pixelOf(bare), pixelOf(lush)
	}
	return g
}

func shade(land *herd.Land, p ai.Vec2, r herd.Relief, rise, rockSunward float64) (bare, lush color.NRGBA) {
	bare, lush = paint.RGB(0x5e5638), paint.Mix(paint.RGB(0x1b4a30), paint.RGB(0x2f6032), 0.5+0.35*land.Noise(p, 90, 14)+0.15*land.Noise(p, 17, 15))
	lush = paint.Mix(lush, paint.RGB(0x4a7d3c), 0.45*unit(5*land.Noise(p, 1.9, 16)-3)) // tufts
	cover := func(colour color.NRGBA, share float64) {
		if share > 0 {
			bare, lush = paint.Mix(bare, colour, min(share, 1)), paint.Mix(lush, colour, min(share, 1))
		}
	}
	grain := land.Noise(p, 2, 10)
	cover(paint.Black, 0.05+0.05*grain)
	if r.Marsh > -8 {
		reeds := paint.Mix(paint.RGB(0x1c3f3c), paint.RGB(0x3a5a3c), unit(1.5*land.Noise(ai.Vec2{X: p.X + p.Y/4, Y: p.Y / 3}, 1.2, 11)))
		cover(paint.Mix(reeds, paint.RGB(0x1f4c58), unit(3*land.Noise(p, 9, 12)+land.Noise(p, 4, 17)-1)), (r.Marsh+8)/16)
	}
	if r.Water > -8 {
		cover(paint.RGB(0x7d7150), 0.8*unit((r.Water+8)/6))
		water := paint.Mix(paint.RGB(0x2f7280), paint.RGB(0x1b5473), unit((r.Water-herd.Wading+6)/9))
		water = paint.Mix(water, paint.RGB(0x123457), unit((r.Water-herd.Wading)/40))
		ripple := unit(5*land.Noise(ai.Vec2{X: p.X / 6, Y: p.Y}, 2.2, 13) - 3.2)
		cover(paint.Mix(water, paint.White, 0.08*ripple+0.25*unit(1-r.Water/2)), r.Water+0.5)
	}
	cover(paint.Black, 0.38*unit((rockSunward+3)/5))
	if r.Rock > -1 {
		light := unit(0.4 + 0.11*rise + r.Rock/70 + 0.05*grain)
		cover(paint.Mix(paint.RGB(0x242a33), paint.RGB(0x8f959b), light), r.Rock+1)
	}
	return bare, lush
}

func unit(x float64) float64 { return min(max(x, 0), 1) }

// refresh repaints a share of the rows for each step that has passed, since grass changes slowly.
func (g *ground) refresh(h *herd.Herd) {
	const shares = 16
	if g.herd != h {
		g.herd, g.frame = h, -shares
	}
	for frame := max(g.frame, h.Frame-shares); frame < h.Frame; frame++ {
		for y := (frame + shares) % shares; y < herd.Height; y += shares {
			g.refreshRow(y, h.Grass)
		}
	}
	g.frame = h.Frame
}

func (g *ground) refreshRow(y int, grass []float32) {
	// between gives the two cells whose middles a pixel lies between, and its share of the second.
	between := func(pixel, cells int) (first, second int, share float32) {
		from := max(pixel-herd.CellSize/2, 0)
		return from / herd.CellSize, min(from/herd.CellSize+1, cells-1), float32(from%herd.CellSize) / herd.CellSize
	}
	var heights [herd.Columns]float32
	above, below, down := between(y, herd.Rows)
	for x := range heights {
		heights[x] = 250 * (grass[above*herd.Columns+x]*(1-down) + grass[below*herd.Columns+x]*down)
	}
	for x := range herd.Width {
		west, east, across := between(x, herd.Columns)
		i := y*herd.Width + x
		g.now.set(i, g.bare[i].mix(g.lush[i], uint32(heights[west]+(heights[east]-heights[west])*across)))
	}
}
