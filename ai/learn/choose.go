package learn

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// choice is a learner's latest choice. It holds the option as a number and not
// as an ai.Pick, since the loss of a picked child would cost the agent its table.
type choice struct {
	_       ai.Versioned
	stamp   uint64 // of the layout that state and option belong to; 0 before the first choice
	state   int32  // -1 if an edit has made it meaningless
	option  int32
	running bool // the option has not ended
	open    bool // it has not been learned from
	reason  reason
	barred  [maxOptions / 64]uint64 // a bit for each option whose guard was false when they were last asked
	made    ai.Timer
	earned  earnings
}

// reason is why an option was chosen.
type reason uint8

const (
	best reason = iota
	nothingKnown
	firstTry
	randomTry
)

func (r reason) isTrial() bool { return r == firstTry || r == randomTry }

func (ch *choice) isBarred(option int) bool { return ch.barred[option/64]>>(option%64)&1 != 0 }

// share reads a setting that lies in 0..1. A key may hold anything, so it is clamped.
func share(c *ai.Context, v ai.Value[float64], unset float64) float64 {
	if x := v.Get(c); v.IsSet() && !math.IsNaN(x) {
		return max(0, min(x, 1))
	}
	return unset
}

func (l *learner) Update(c *ai.Context) ai.Status {
	ch := l.choice.Get(c)
	if ch.open {
		l.followEdit(c, ch)
		l.collectGiven(c, ch)
		l.collectFactor(c, ch)
	}
	if l.until != nil && l.ended.Holds(c) {
		c.Report(ai.Change{Type: ai.Noted, Text: "the episode is over"})
		l.endEpisode(c, ch)
		return ai.Success
	}
	if !ch.running || l.every.IsSet() && ch.made.Passed(c, l.every.Get(c)) {
		if l.choose(c, ch); !ch.running {
			return ai.Running
		}
	}
	status := l.children[ch.option].Update(c)
	if l.collectGiven(c, ch); status == ai.Running {
		return ai.Running
	}
	if ch.running = false; l.options[ch.option].final {
		l.collectFactor(c, ch)
		l.endEpisode(c, ch)
		return status
	}
	// The next choice waits for the next tick, so that the game can first apply what the option did.
	c.StayAwake()
	return ai.Running
}

// followEdit lets the running option go on after a reload has changed the layout. That choice teaches nothing.
func (l *learner) followEdit(c *ai.Context, ch *choice) {
	if ch.stamp == l.stamp {
		return
	}
	ch.stamp, ch.state, ch.option, ch.running = l.stamp, -1, 0, false
	clear(ch.barred[:])
	for i, child := range l.children {
		if child.Status(c) == ai.Running {
			ch.option, ch.running = int32(i), true
		}
	}
	c.StayAwake()
}

// choose learns from the last choice, and makes the next. If no guard holds, the last one stays open.
func (l *learner) choose(c *ai.Context, ch *choice) {
	if !l.askGuards(c, ch) {
		if ch.running {
			c.Report(ai.Change{Type: ai.Chose, Text: "no option's guard holds"})
			ch.running = false
			l.children[ch.option].Interrupt(c)
		}
		return
	}
	state := l.observeState(c)
	if ch.open {
		l.settle(c, ch)
		l.learn(c, ch, highestValue(ch, l.reading(c).row(state, len(l.children))))
	} else if ch.earned.seen = given.Get(c); l.followsFactor() {
		ch.earned.level = readReward(c, l.rewarder, 0)
	}
	row := l.reading(c).row(state, len(l.children))
	option, why := l.pick(c, ch, row)
	l.report(c, state, option, why, row)
	if ch.running && option != int(ch.option) {
		l.children[ch.option].Interrupt(c)
	}
	ch.stamp, ch.state, ch.option, ch.reason, ch.running, ch.open = l.stamp, int32(state), int32(option), why, true, true
	ch.earned = earnings{seen: ch.earned.seen, level: ch.earned.level}
	ch.made.Start(c)
	stats := l.stats.Get(c)
	if stats.Choices++; why.isTrial() {
		stats.Trials++
	}
}

// askGuards reports whether any option can be chosen.
func (l *learner) askGuards(c *ai.Context, ch *choice) (possible bool) {
	clear(ch.barred[:])
	for i := range l.options {
		if l.options[i].when == nil || l.guards[i].Holds(c) {
			possible = true
		} else {
			ch.barred[i/64] |= 1 << (i % 64)
		}
	}
	return possible
}

// pick chooses among the options that are not barred, of which there is at least one.
func (l *learner) pick(c *ai.Context, ch *choice, row []cell) (int, reason) {
	if l.frozen.Get(c) {
		return pickFrozen(ch, row)
	}
	if explore := share(c, l.explore, defaultExplore); explore > 0 {
		if option := draw(c, ch, row, func(k cell) bool { return k.tries == 0 }); option >= 0 {
			return option, firstTry
		}
		if c.Rand().Float64() < explore {
			return draw(c, ch, row, func(cell) bool { return true }), randomTry
		}
	}
	highest := highestValue(ch, row)
	return draw(c, ch, row, func(k cell) bool { return !(k.value < highest) }), best
}

func pickFrozen(ch *choice, row []cell) (option int, why reason) {
	option, why = -1, nothingKnown
	for i, k := range row {
		switch {
		case ch.isBarred(i):
		case k.tries > 0 && (why == nothingKnown || k.value > row[option].value):
			option, why = i, best
		case option < 0:
			option = i
		}
	}
	return option, why
}

// draw returns one of the options that are wanted and not barred, each with the same chance, or -1.
func draw(c *ai.Context, ch *choice, row []cell, wanted func(cell) bool) int {
	drawn, count := -1, 0
	for i, k := range row {
		if ch.isBarred(i) || !wanted(k) {
			continue
		}
		if count++; count == 1 || c.Rand().IntN(count) == 0 {
			drawn = i
		}
	}
	return drawn
}

// highestValue leaves out the options that are barred.
func highestValue(ch *choice, row []cell) float64 {
	highest := math.Inf(-1)
	for i, k := range row {
		if !ch.isBarred(i) {
			highest = max(highest, k.value)
		}
	}
	return highest
}

// learn moves the value of the choice towards what it earned, plus the future discounted by how long it took.
func (l *learner) learn(c *ai.Context, ch *choice, future float64) {
	ch.open = false
	if ch.state < 0 || l.frozen.Get(c) {
		return
	}
	target := ch.earned.sum + float64(l.discounted(c, ch.made.Elapsed(c))*future)
	if !isFinite(target) {
		return
	}
	t := l.stored(c)
	if len(t.cells) == 0 {
		t.cells = make([]cell, l.layout.states()*len(l.children))
	}
	k := &t.row(int(ch.state), len(l.children))[ch.option]
	k.tries = min(k.tries, math.MaxUint32-1) + 1
	k.value = blend(k.value, target, max(share(c, l.rate, defaultRate), 10/(float64(k.tries)+9)))
}

func (l *learner) endEpisode(c *ai.Context, ch *choice) {
	if ch.open {
		l.settle(c, ch)
		l.learn(c, ch, 0)
	}
}

// Stop learns what it can from a choice that was cut short. No perception or
// factor can be read by now, so the state is taken to be that of the choice.
func (l *learner) Stop(c *ai.Context, _ ai.Outcome) {
	ch := l.choice.Get(c)
	if ch.open {
		l.collectGiven(c, ch)
		l.payLevel(c, ch)
	}
	switch {
	case !ch.open || ch.stamp != l.stamp || ch.state < 0:
	case c.Agent().Detached():
		l.learn(c, ch, 0)
	case ch.earned.any:
		row := l.reading(c).row(int(ch.state), len(l.children))
		l.learn(c, ch, max(highestValue(ch, row), row[ch.option].value)) // by now every option may be barred
	}
	if stats := l.stats.Get(c); ch.stamp != 0 {
		stats.Episodes, stats.LastEpisode, stats.Episode = stats.Episodes+1, stats.Episode, 0
	}
}
