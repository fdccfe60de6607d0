package nav

import "math"

// plane is a set of cells, packed both ways so that a line at any angle crosses few words.
type plane struct{ rows, columns bitmap }

func newPlane(width, height int) plane {
	return plane{newBitmap(height, width), newBitmap(width, height)}
}

// has is true outside the grid.
func (p *plane) has(c Cell) bool { return p.rows.window(c.Y, c.X)&1 != 0 }

func (p *plane) set(c Cell, on bool) {
	p.rows.set(c.Y, c.X, on)
	p.columns.set(c.X, c.Y, on)
}

// bitmap has one bit for each cell, packed 64 to a word along its lines. Bits
// outside the grid read as set.
type bitmap struct {
	lines, length int
	stride        int // words in a line, with one of padding at each end
	words         []uint64
}

func newBitmap(lines, length int) bitmap {
	b := bitmap{lines: lines, length: length, stride: length/64 + 3}
	b.words = make([]uint64, lines*b.stride)
	for line := range lines {
		words := b.words[line*b.stride:][:b.stride]
		words[0], words[b.stride-2], words[b.stride-1] = math.MaxUint64, math.MaxUint64<<(length%64), math.MaxUint64
	}
	return b
}

func (b *bitmap) set(line, at int, on bool) { setBit(&b.words[line*b.stride+1+at>>6], at, on) }

// window returns the 64 bits of a line that begin at a place.
func (b *bitmap) window(line, at int) uint64 {
	if uint(line) >= uint(b.lines) || at < -64 || at >= b.length {
		return math.MaxUint64
	}
	return b.inner(line, at)
}

// inner is window for a place that is known to be in range.
func (b *bitmap) inner(line, at int) uint64 {
	pair := b.words[line*b.stride+1+at>>6:][:2]
	return pair[0]>>(at&63) | pair[1]<<1<<(^at&63)
}

// lowBits returns a word with the bits up to last set.
func lowBits(last int) uint64 { return 2<<(min(last, 63)&63) - 1 }

// anyIn reports whether a bit is set in a rectangle of cells, if the lines are rows.
func (b *bitmap) anyIn(first, last Cell) bool {
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x += 64 {
			if b.window(y, x)&lowBits(last.X-x) != 0 {
				return true
			}
		}
	}
	return false
}

func setBit(word *uint64, at int, on bool) {
	var bit uint64
	if on {
		bit = 1
	}
	*word = *word&^(1<<(at&63)) | bit<<(at&63)
}
