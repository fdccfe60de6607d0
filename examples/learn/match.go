package main

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai/library"
)

// recent is how many rounds a summary, or a point of the curve, is taken over.
const recent = 20

// A match is an arena with the record of its rounds.
type match struct {
	*arena
	id       string
	outcomes []outcome
	rewards  []float64
}

func newMatch(lib *library.Library, id string, seed uint64) (*match, error) {
	a, err := newArena(lib, id, seed)
	return &match{arena: a, id: id}, err
}

// play plays one frame, and reports whether that ends a round.
func (m *match) play() bool {
	// These are the sums that the behaviour files pay: all the changes in Closeness, and the prize.
	reward := m.closeness() + m.outcome.prize()
	ended := m.tick()
	if ended != playing {
		m.outcomes, m.rewards = append(m.outcomes, ended), append(m.rewards, reward)
	}
	return ended != playing
}

// meanReward is taken over the recent rounds before the given one.
func (m *match) meanReward(before int) (mean float64) {
	rounds := m.rewards[max(0, before-recent):before]
	for _, reward := range rounds {
		mean += reward / float64(len(rounds))
	}
	return mean
}

func wins(rounds []outcome) (count int) {
	for _, o := range rounds {
		if o == caught {
			count++
		}
	}
	return count
}

func (m *match) summary() string {
	played := len(m.outcomes)
	latest := m.outcomes[max(0, played-recent):]
	return fmt.Sprintf("round %d, won %d of the last %d, mean reward %.2f", played+1, wins(latest), len(latest), m.meanReward(played))
}
