package swarm

import (
	"encoding/binary"
	"image/color"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
)

// pixel is an opaque colour, with red in its lowest byte.
type pixel uint32

func pixelOf(c color.NRGBA) pixel { return 0xff<<24 | pixel(c.B)<<16 | pixel(c.G)<<8 | pixel(c.R) }

// mix returns the colour that is share/256 of the way from p to q.
func (p pixel) mix(q pixel, share uint32) pixel {
	s, rest := pixel(share), pixel(256-share)
	return 0xff<<24 | (p&0xff00ff*rest+q&0xff00ff*s)>>8&0xff00ff | (p&0xff00*rest+q&0xff00*s)>>8&0xff00
}

// bitmap is a picture of the whole land, in the bytes that WritePixels takes.
// Plotting on the CPU is far cheaper than 100,000 sprites where there is no graphics card.
type bitmap []byte

func newBitmap() bitmap { return make(bitmap, 4*herd.Width*herd.Height) }

func (b bitmap) plot(x, y int, colour pixel, share uint32) {
	if uint(x) < herd.Width && uint(y) < herd.Height {
		at := b[4*(y*herd.Width+x):]
		b.set(y*herd.Width+x, pixel(binary.LittleEndian.Uint32(at)).mix(colour, share))
	}
}

func (b bitmap) set(i int, colour pixel) { binary.LittleEndian.PutUint32(b[4*i:], uint32(colour)) }

// dot spreads ink, where 256 is one pixel's worth, over the four pixels round p.
func (b bitmap) dot(p ai.Vec2, colour pixel, ink float64) {
	p = p.Add(ai.Vec2{X: 7.5, Y: 7.5}) // above zero, so that it rounds down
	x, y := int(p.X), int(p.Y)
	east, south := p.X-float64(x), (p.Y-float64(y))*ink
	north := ink - south
	b.plot(x-8, y-8, colour, min(uint32(north*(1-east)), 256))
	b.plot(x-7, y-8, colour, min(uint32(north*east), 256))
	b.plot(x-8, y-7, colour, min(uint32(south*(1-east)), 256))
	b.plot(x-7, y-7, colour, min(uint32(south*east), 256))
}
