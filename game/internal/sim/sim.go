// Package sim gives the scenes' simulations their time and their chance.
package sim

import (
	"encoding/hex"
	"math/rand/v2"
	"time"
)

// Every simulation advances in fixed steps.
const (
	TicksPerSecond = 60
	Step           = time.Second / TicksPerSecond
	StepSeconds    = 1.0 / TicksPerSecond
)

// Random is a seeded stream of numbers that can be copied and written as JSON.
type Random struct{ pcg rand.PCG }

// NewRandom returns the stream for a seed.
func NewRandom(seed uint64) Random { return Random{*rand.NewPCG(seed, 0x9e3779b97f4a7c15)} }

// Between returns a number in [low, high).
func (r *Random) Between(low, high float64) float64 {
	return low + (high-low)*rand.New(&r.pcg).Float64()
}

// IntN returns a number in [0, n).
func (r *Random) IntN(n int) int { return rand.New(&r.pcg).IntN(n) }

// Perm returns the numbers in [0, n), shuffled.
func (r *Random) Perm(n int) []int { return rand.New(&r.pcg).Perm(n) }

// MarshalText writes the stream's position.
func (r Random) MarshalText() ([]byte, error) {
	state, err := r.pcg.MarshalBinary()
	return hex.AppendEncode(nil, state), err
}

// UnmarshalText reads what MarshalText wrote.
func (r *Random) UnmarshalText(text []byte) error {
	state, err := hex.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	return r.pcg.UnmarshalBinary(state)
}
