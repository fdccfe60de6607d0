package tactics

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// reservationIndex finds reservations by their agent, their entity and their place. It is a hash
// table of chains, and unlike the world's index it takes new entries in the middle of an update.
// A reservation that has ended stays in its chain, as a zero, until the next rebuild.
type reservationIndex struct {
	byAgent map[ai.Entity]int
	heads   []int   // for each hash, the latest reservation that has it, or -1
	next    []int   // for each reservation, the one before it in its chain
	cell    float64 // the side of the squares by which places are hashed; no radius is greater
}

func (x *reservationIndex) rebuild(all []reservation) {
	clear(x.byAgent)
	size := 4 << bits.Len(uint(len(all)))
	x.heads, x.next, x.cell = slices.Grow(x.heads[:0], size)[:size], x.next[:0], 0
	for i := range x.heads {
		x.heads[i] = -1
	}
	for i := range all {
		x.cell = max(x.cell, all[i].Radius)
	}
	for i := range all {
		x.link(&all[i].Reservation)
	}
}

// add takes in the last of all.
func (x *reservationIndex) add(all []reservation) {
	if r := &all[len(all)-1]; r.Radius > x.cell || len(all) > len(x.heads) {
		x.rebuild(all)
	} else {
		x.link(&r.Reservation)
	}
}

func (x *reservationIndex) link(r *Reservation) {
	head := x.headOf(uint64(r.Entity))
	if r.Entity == 0 {
		head = x.headAt(x.square(r.At.X), x.square(r.At.Y))
	}
	if r.Agent != 0 {
		x.byAgent[r.Agent] = len(x.next)
	}
	x.next, *head = append(x.next, *head), len(x.next)
}

func (x *reservationIndex) square(coordinate float64) int64 {
	const far = 1 << 30
	if squares := math.Floor(coordinate / x.cell); squares > -far {
		return int64(min(squares, far))
	}
	return -far
}

func (x *reservationIndex) headOf(key uint64) *int {
	i, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(len(x.heads)))
	return &x.heads[i]
}

func (x *reservationIndex) headAt(column, row int64) *int {
	return x.headOf(uint64(column*1_000_003 + row))
}

// some reports whether match holds for any of the reservations that could clash with a wanted one, and perhaps others.
func (x *reservationIndex) some(wanted *Reservation, match func(i int) bool) bool {
	inChain := func(i int) bool {
		for i >= 0 && !match(i) {
			i = x.next[i]
		}
		return i >= 0
	}
	if len(x.byAgent) == 0 {
		return false
	} else if wanted.Entity != 0 {
		return inChain(*x.headOf(uint64(wanted.Entity)))
	}
	at, reach := wanted.At, max(x.cell, wanted.Radius)
	if across := 2*reach/x.cell + 1; !(across*across < float64(len(x.heads))) {
		return slices.ContainsFunc(x.heads, inChain)
	}
	for row := x.square(at.Y - reach); row <= x.square(at.Y+reach); row++ {
		for column := x.square(at.X - reach); column <= x.square(at.X+reach); column++ {
			if inChain(*x.headAt(column, row)) {
				return true
			}
		}
	}
	return false
}
