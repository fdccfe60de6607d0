package duel

import (
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// newIcons paints a white icon for each move of the hand.
func newIcons() map[fight.Move]paint.Sprite {
	icon := func(shapes ...paint.Shape) paint.Sprite {
		return paint.NewSprite(36, 36, func(c *paint.Canvas) {
			for _, s := range shapes {
				c.Fill(s, paint.White)
			}
		})
	}
	chevron := func(x float64) paint.Shape {
		return paint.Polygon(0, -12, 6, -12, -3, 0, 6, 12, 0, 12, -9, 0).Move(x, 0)
	}
	return map[fight.Move]paint.Sprite{
		fight.Strike:   icon(paint.Polygon(-7, 3, 8, -13, 14, -14, 13, -8, -3, 7), paint.Line(-11, 1, -1, 11, 3), paint.Line(-6, 6, -12, 12, 4)),
		fight.Shoot:    icon(paint.Line(-13, 0, 6, 0, 3), paint.Polygon(3, -8, 16, 0, 3, 8), paint.Line(-14, -7, -5, -7, 2), paint.Line(-14, 7, -5, 7, 2)),
		fight.Charge:   icon(paint.Polygon(5, -16, -10, 3, -1, 3, -5, 16, 10, -4, 1, -4)),
		fight.Block:    icon(kiteShield(13).Edge(2.5), kiteShield(7.5)),
		fight.Sidestep: icon(chevron(-5), chevron(8)),
		fight.Recoil:   icon(star(8, 16, 8)),
		fight.Heal:     icon(paint.Box(-4.5, -13, 9, 26, 2), paint.Box(-13, -4.5, 26, 9, 2)),
		fight.Steal:    icon(paint.Circle(0, 5, 10), paint.Polygon(0, -16, 8.6, 0, -8.6, 0)),
	}
}
