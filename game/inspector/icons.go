package inspector

import (
	"sync"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// icon is a small symbol. Each status has its own, so that colour is never the only sign.
type icon uint8

const (
	noIcon icon = iota
	iconIdle
	iconPlay
	iconPause
	iconTick
	iconCross
	iconInterrupted
	iconDot
	iconRing
	iconClosed
	iconOpen
	iconBack
	iconStep
	iconSide
	iconCount
)

var sprites = sync.OnceValue(func() (sprites [iconCount]paint.Sprite) {
	line := func(x0, y0, x1, y1 float64) paint.Shape { return paint.Line(x0, y0, x1, y1, 1.8) }
	for i, shapes := range [iconCount][]paint.Shape{
		iconIdle:        {paint.Circle(0, 0, 1.6)},
		iconPlay:        {paint.Polygon(-3.5, -5, 5, 0, -3.5, 5)},
		iconPause:       {paint.Box(-4, -5, 3, 10, 0.5), paint.Box(1, -5, 3, 10, 0.5)},
		iconTick:        {line(-4, 0.5, -1.2, 3.5), line(-1.2, 3.5, 4.5, -3.5)},
		iconCross:       {line(-3.5, -3.5, 3.5, 3.5), line(-3.5, 3.5, 3.5, -3.5)},
		iconInterrupted: {paint.Polygon(2.5, -6, -4, 1, -0.5, 1, -2.5, 6, 4, -1.5, 0.5, -1.5)},
		iconDot:         {paint.Circle(0, 0, 4.2)},
		iconRing:        {paint.Circle(0, 0, 3.6).Edge(1.4)},
		iconClosed:      {paint.Line(-1.5, -3.2, 1.8, 0, 1.4), paint.Line(1.8, 0, -1.5, 3.2, 1.4)},
		iconOpen:        {paint.Line(-3.2, -1.5, 0, 1.8, 1.4), paint.Line(0, 1.8, 3.2, -1.5, 1.4)},
		iconBack:        {paint.Polygon(5, -5, -2.5, 0, 5, 5), paint.Box(-5, -5, 2, 10, 0.5)},
		iconStep:        {paint.Polygon(-5, -5, 2.5, 0, -5, 5), paint.Box(3, -5, 2, 10, 0.5)},
		iconSide:        {paint.Box(-5.5, -4.5, 11, 9, 1).Edge(1.2), paint.Box(-5.5, -4.5, 4.5, 9, 1)},
	} {
		sprites[i] = paint.NewSprite(16, 16, func(c *paint.Canvas) {
			for _, s := range shapes {
				c.Fill(s, paint.White)
			}
		})
	}
	return sprites
})
