package inspector

import (
	"iter"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// linkArrows is the ends of the strokes of the links' arrows, in pairs.
type linkArrows struct{ open, shut []ai.Vec2 }

// drawLinks reports whether the map has any.
func (in *Inspector) drawLinks(shown nav.View, view gridView) (has bool) {
	linked, ok := shown.Map().(interface {
		Links() iter.Seq2[string, nav.Link]
	})
	if !ok {
		return false
	}
	arrows := &in.layers.links
	arrows.open, arrows.shut = arrows.open[:0], arrows.shut[:0]
	for _, link := range linked.Links() {
		from, to, ends := in.project(link.From), in.project(link.To), &arrows.shut
		if has = true; !view.touches(from, to) {
			continue
		}
		if _, mayTake := shown.LinkBetween(link.From, link.To); mayTake {
			ends = &arrows.open
		}
		if *ends = appendHead(append(*ends, from, to), from, to); !link.OneWay {
			*ends = appendHead(*ends, to, from)
		}
	}
	in.canvas.boldSegments(paint.RGB(0x8a8f98), arrows.shut)
	in.canvas.boldSegments(paint.RGB(0xffe23d), arrows.open)
	return has
}

// appendHead appends the two strokes of the head of an arrow.
func appendHead(ends []ai.Vec2, from, tip ai.Vec2) []ai.Vec2 {
	back := from.Sub(tip).Unit().Scale(min(7, from.Dist(tip)/3))
	side := ai.Vec2{X: -back.Y, Y: back.X}.Scale(0.6)
	return append(ends, tip, tip.Add(back).Add(side), tip, tip.Add(back).Sub(side))
}
