package village

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

// drawThought shows what a villager wants, until it has got there.
func (v *view) drawThought(dst *ebiten.Image, f figure) {
	icon, badge, colour := f.Wish, "", paint.White
	request, asking := f.Latest()
	switch {
	case f.Wish == life.Panic:
		colour = lighter(gold)
	case f.Wish == life.Startled:
	case len(f.craft.Steps) > 0:
		v.drawPlanBubble(dst, f)
		return
	case f.craft.Missing != "" && (f.Wish == life.Work || f.Wish == "stroll"):
		v.drawStumpedBubble(dst, f)
		return
	case f.Wish == life.Work && !asking:
		return
	case asking && request.Arrived:
		return
	case asking && request.Queued:
		icon, badge = request.Need, "queue"
	case asking:
		icon = request.Need
	case f.Wish == "stroll":
		// Strolling with a pressing need means that nothing will cover it.
		if icon, badge = pressingNeed(f.entry), "cross"; icon == "" {
			return
		}
	}
	if sprite, ok := v.art.icons[icon]; ok {
		at := f.at.Add(xy(9, -43+math.Sin(f.time*3)))
		v.put(dst, v.art.bubble, paint.Pose{At: at, Tint: colour})
		v.put(dst, sprite, paint.Pose{At: at, Scale: 0.9})
		if badge != "" {
			v.put(dst, v.art.icons[badge], paint.Pose{At: at.Add(xy(10, 6)), Scale: 0.65})
		}
	}
}

func pressingNeed(e *donburi.Entry) (name string) {
	highest := 0.75
	for need := range components.Needs.Get(e).All() {
		if need.Level > highest {
			name, highest = need.Name, need.Level
		}
	}
	return name
}
