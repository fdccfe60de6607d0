package bt

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Wait succeeds once d has passed, or at once if d is 0. If d is a key, it is read when
// the node starts.
func Wait[D ai.DurationOrKey](d D) ai.Node {
	return &wait{[]ai.Value[time.Duration]{ai.ValueOf[time.Duration](d)}}
}

// WaitBetween waits for a random time between least and most, drawn uniformly at each
// start.
func WaitBetween[L, M ai.DurationOrKey](least L, most M) ai.Node {
	return &wait{[]ai.Value[time.Duration]{ai.ValueOf[time.Duration](least), ai.ValueOf[time.Duration](most)}}
}

type wait struct {
	bounds []ai.Value[time.Duration] `ai:"duration,main,single" min:"0" doc:"One duration, or the shortest and the longest of a random range."`
}

func (*wait) Kind() ai.Kind {
	return ai.Kind{Name: "wait", Summary: "Succeeds once the duration, or one drawn from a range, has passed."}
}

func (n *wait) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	switch len(n.bounds) {
	case 0:
		return nil
	case 1:
		return &waitRunner{newSpan(b, n.bounds[0])}
	case 2:
		least, _ := n.bounds[0].Constant()
		if most, ok := n.bounds[1].Constant(); ok && most >= 0 && most < least {
			b.Errorf("duration", "the range is from %v down to %v; put the shorter first", least, most)
		}
		return &waitRunner{span{state: ai.NewState[spanState](b), choose: n.draw}}
	}
	b.Errorf("duration", "there are %d durations; give one, or the shortest and the longest", len(n.bounds))
	return nil
}

func (n *wait) draw(c *ai.Context) time.Duration {
	least, most := n.bounds[0].Get(c), n.bounds[1].Get(c)
	return least + time.Duration(c.Rand().Float64()*float64(most-least))
}

type waitRunner struct{ span }

func (r *waitRunner) Update(c *ai.Context) ai.Status {
	if r.passed(c) {
		return ai.Success
	}
	return ai.Running
}

// span is a stretch of time from a node's start. A constant length is not
// stored, so that an edit to it reaches agents that are already waiting.
type span struct {
	state    ai.State[spanState]
	constant time.Duration
	choose   func(*ai.Context) time.Duration
}

type spanState struct {
	_      ai.Versioned
	timer  ai.Timer
	length time.Duration
}

func newSpan(b *ai.Builder, length ai.Value[time.Duration]) span {
	s := span{state: ai.NewState[spanState](b)}
	if constant, ok := length.Constant(); ok {
		s.constant = constant
	} else {
		s.choose = length.Get
	}
	return s
}

func (s *span) Start(c *ai.Context) {
	state := s.state.Get(c)
	state.timer.Start(c)
	if state.length = s.constant; s.choose != nil {
		state.length = s.choose(c)
	}
}

func (s *span) passed(c *ai.Context) bool {
	state := s.state.Get(c)
	if s.choose == nil {
		return state.timer.Passed(c, s.constant)
	}
	return state.timer.Passed(c, state.length)
}

// WaitTicks is running for n ticks, and succeeds on the next.
func WaitTicks[N ai.IntOrKey](n N) ai.Node { return &waitTicks{ai.ValueOf[int](n)} }

type waitTicks struct {
	ticks ai.Value[int] `ai:"the count,main" min:"0" unit:"ticks"`
}

func (*waitTicks) Kind() ai.Kind {
	return ai.Kind{Name: "wait_ticks", Summary: "Keeps running for that many ticks, then succeeds."}
}

func (n *waitTicks) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.Action[int64]{
		Start: func(c *ai.Context, left *int64) { *left = int64(n.ticks.Get(c)) },
		Update: func(_ *ai.Context, left *int64) ai.Status {
			if *left <= 0 {
				return ai.Success
			}
			*left--
			return ai.Running
		},
	}.Build(b)
}
