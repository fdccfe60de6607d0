package nav

import (
	"math"
	"math/bits"
)

// runs marks, for one straight direction, where going on stops being the only
// move worth making, or changes its price. It has a bit for each node, in rows or
// columns that are laid out the way that they are run.
type runs struct {
	words             []runWord
	stride            int // words in a line
	first, perX, perY int // give a node's place
}

type runWord struct {
	stops uint64
	turns uint64 // the stops that are not dead ends
	leads uint64 // the nodes whose next stop is one of those
	plain uint64 // the nodes on open, even ground, whose onward moves are natural; in rows only
}

func newRuns(g *Grid, d int) runs {
	lines, length := g.height, g.width
	if d%2 == 1 {
		lines, length = length, lines
	}
	last := (length - 1) | (tileSide - 1) // a tile's nodes share a word, whichever way they are laid
	r := runs{stride: last/64 + 1}
	r.words = make([]runWord, lines*r.stride)
	along, across := block[d].X+block[d].Y, r.stride*64
	if r.perX, r.perY = along, across; d%2 == 1 {
		r.perX, r.perY = across, along
	}
	if along < 0 {
		r.first = last
	}
	return r
}

// place returns the number of a node's bit.
func (r *runs) place(c Cell) int { return r.first + c.X*r.perX + c.Y*r.perY }

// length returns how many moves lead from a place to the next stop.
func (r *runs) length(place int) int {
	i := (place + 1) >> 6
	stops := r.words[i].stops & (math.MaxUint64 << ((place + 1) & 63))
	for stops == 0 {
		i++
		stops = r.words[i].stops
	}
	return i<<6 + bits.TrailingZeros64(stops) - place
}

// leadsOn reports whether a path may go on from the next stop.
func (r *runs) leadsOn(place int) bool { return r.words[place>>6].leads>>(place&63)&1 != 0 }

func (r *runs) isPlain(place int) bool { return r.words[place>>6].plain>>(place&63)&1 != 0 }

// setLine stores the bits of the line of a tile that begins at c, lowest coordinate first.
func (r *runs) setLine(c Cell, stops, turns, plain uint16) {
	if r.first != 0 {
		stops, turns, plain = bits.Reverse16(stops), bits.Reverse16(turns), bits.Reverse16(plain)
	}
	word, shift := &r.words[r.place(c)>>6], r.place(c)&63&^(tileSide-1)
	others := ^(uint64(math.MaxUint16) << shift)
	word.stops = word.stops&others | uint64(stops)<<shift
	word.turns = word.turns&others | uint64(turns)<<shift
	word.plain = word.plain&others | uint64(plain)<<shift
}

// findLeads works out leads for some lines. With a word's bits reversed, the carry
// of an addition runs from just after each turn up to the next stop.
func (r *runs) findLeads(firstLine, lastLine int) {
	for line := firstLine; line <= lastLine; line++ {
		words, beyond := r.words[line*r.stride:][:r.stride], uint64(0)
		for i := len(words) - 1; i >= 0; i-- {
			open, turns := ^bits.Reverse64(words[i].stops), bits.Reverse64(words[i].turns)
			leads := (open + (turns<<1 | beyond)) ^ open
			words[i].leads, beyond = bits.Reverse64(leads), (turns|leads&open)>>63
		}
	}
}
