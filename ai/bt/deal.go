package bt

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// dealer runs a random that has avoid_last, bag or redraw.
type dealer struct {
	RandomNode
	built   []ai.Child
	running ai.State[ai.Pick]
	history ai.State[history] // declared only for avoid_last or bag
}

// history is what a dealer remembers from one run to the next.
type history struct {
	_      ai.Versioned
	recent []ai.Pick // the latest pick first, with no child twice
	dealt  []dealt   // since the bag was last filled
}

// dealt is how many times a child has been taken out of the bag.
type dealt struct {
	child ai.Pick
	times int64
}

// odds has a weight for each child, during one draw.
type odds []float64

func newDealer(b *ai.Builder, n RandomNode) *dealer {
	b.Passive()
	if count, ok := n.avoidLast.Constant(); ok && len(n.children) > 0 && count >= len(n.children) {
		b.Errorf("avoid_last", "avoid_last is %d, which leaves none of the %d children; use %d or less", count, len(n.children), len(n.children)-1)
	}
	for i, weight := range n.weights {
		if w, _ := weight.Constant(); n.bag && w > math.Trunc(w) {
			b.Errorf(&n.weights[i], "a weight is %v, but a bag holds each child a whole number of times; use whole numbers", w)
		}
	}
	r := &dealer{RandomNode: n, built: b.Children(n.children), running: ai.NewState[ai.Pick](b)}
	if r.remembers() {
		r.history = ai.NewMemory[history](b)
	}
	return r
}

func (r *dealer) remembers() bool { return r.bag || r.avoidLast.IsSet() }

func (r *dealer) Update(c *ai.Context) ai.Status {
	if i := r.running.Get(c).Index(); i >= 0 {
		if status := r.built[i].Update(c); status != ai.Failure || r.redraw != OnFailure {
			return status
		}
	}
	for {
		i := r.next(c)
		if i < 0 {
			c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: "no child is left to draw"})
			return ai.Failure
		}
		*r.running.Get(c) = ai.PickOf(i)
		status := r.built[i].Update(c)
		if status != ai.Failure && r.avoidLast.IsSet() {
			r.history.Get(c).notePick(ai.PickOf(i))
		}
		if status != ai.Failure || r.redraw == "" {
			if r.bag {
				r.history.Get(c).takeFromBag(ai.PickOf(i))
			}
			return status
		}
	}
}

// next draws a child that has not failed in this run, or returns -1.
func (r *dealer) next(c *ai.Context) int {
	weights := r.allowed(c)
	if r.bag {
		r.keepWhatIsInBag(c, weights)
	}
	total := 0.0
	for _, w := range weights {
		total += w
	}
	if total == 0 {
		return -1
	}
	picked, left := -1, c.Rand().Float64()*total
	for i := 0; i < len(weights) && left >= 0; i++ {
		if weights[i] > 0 {
			picked, left = i, left-weights[i]
		}
	}
	return picked
}

// allowed returns the children's weights, with 0 for the latest picks and for those that have failed in this run.
func (r *dealer) allowed(c *ai.Context) odds {
	scratch, possible := ai.Scratch[odds](c), 0
	weights := (*scratch)[:0]
	for i := range r.built {
		w := r.weight(c, i)
		if w > 0 {
			possible++
		}
		weights = append(weights, w)
	}
	if *scratch = weights; r.avoidLast.IsSet() {
		// Keys may leave too few children to avoid so many. One must stay, or it could never draw again.
		recent := r.history.Get(c).recent
		for _, pick := range recent[:max(0, min(r.avoidLast.Get(c), possible-1, len(recent)))] {
			if i := pick.Index(); i >= 0 {
				weights[i] = 0
			}
		}
	}
	for i, child := range r.built {
		if child.Status(c) == ai.Failure {
			weights[i] = 0
		}
	}
	return weights
}

func (r *dealer) weight(c *ai.Context, i int) float64 {
	if len(r.weights) == 0 {
		return 1
	}
	switch w := r.weights[i].Get(c); {
	case !(w > 0):
		return 0
	case r.bag:
		return math.Ceil(w)
	default:
		return w
	}
}

// keepWhatIsInBag takes what has been dealt off the weights. If that would leave
// nothing of the children that are allowed, it fills the bag instead.
func (r *dealer) keepWhatIsInBag(c *ai.Context, weights odds) {
	h, allowed, gone := r.history.Get(c), 0, 0
	for _, w := range weights {
		if w > 0 {
			allowed++
		}
	}
	for _, d := range h.dealt {
		if i := d.child.Index(); i >= 0 && weights[i] > 0 && float64(d.times) >= weights[i] {
			gone++
		}
	}
	if allowed > 0 && gone >= allowed {
		h.dealt = h.dealt[:0]
	}
	for _, d := range h.dealt {
		if i := d.child.Index(); i >= 0 {
			weights[i] = max(0, weights[i]-float64(d.times))
		}
	}
}

func (h *history) notePick(child ai.Pick) {
	i := slices.Index(h.recent, child)
	if i < 0 {
		i, h.recent = len(h.recent), append(h.recent, child)
	}
	copy(h.recent[1:], h.recent[:i])
	h.recent[0] = child
}

func (h *history) takeFromBag(child ai.Pick) {
	if i := slices.IndexFunc(h.dealt, func(d dealt) bool { return d.child == child }); i >= 0 {
		h.dealt[i].times++
	} else {
		h.dealt = append(h.dealt, dealt{child, 1})
	}
}

// Explain gives the latest picks, counted from 1, and how far the bag has been dealt.
func (r *dealer) Explain(c *ai.Context) (facts []ai.Fact) {
	if !r.remembers() {
		return nil
	}
	h := r.history.Get(c)
	var numbers []int
	for _, pick := range h.recent[:max(0, min(r.avoidLast.Get(c), len(h.recent)))] {
		numbers = append(numbers, pick.Index()+1)
	}
	if numbers != nil {
		facts = append(facts, ai.Fact{Name: "latest picks, by number", Value: numbers})
	}
	if r.bag {
		var taken int64
		for _, d := range h.dealt {
			taken += d.times
		}
		facts = append(facts, ai.Fact{Name: "dealt from this bag", Value: taken})
	}
	return facts
}
