package bt

import (
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Sequence runs its children in order. It fails as soon as one fails, and succeeds when
// all have succeeded. Each tick resumes at the running child, without checking the
// earlier ones again.
func Sequence(children ...ai.Node) SeriesNode {
	return SeriesNode{goOn: ai.Success, children: children}
}

// Selector tries its children in order. It succeeds as soon as one succeeds, and fails
// when all have failed. Each tick resumes at the running child, without checking the
// earlier ones again.
func Selector(children ...ai.Node) SeriesNode {
	return SeriesNode{goOn: ai.Failure, children: children}
}

// SeriesNode is what [Sequence] and [Selector] return.
type SeriesNode struct {
	goOn     ai.Status // the result that leads to the next child
	children []ai.Node `ai:"the list,main"`
	shuffle  bool      `ai:"shuffle" doc:"Give each run its own random order."`
	resume   bool      `ai:"resume" doc:"Begin each run at the child where the last one ended early or was interrupted."`
}

// Shuffle gives each run its own random order.
func (n SeriesNode) Shuffle() SeriesNode {
	n.shuffle = true
	return n
}

// Resume begins each run at the child where the last one ended early or was
// interrupted. So a sequence tries its failed step again, and not those before it.
func (n SeriesNode) Resume() SeriesNode {
	n.resume = true
	return n
}

// Kind implements [ai.Part].
func (n SeriesNode) Kind() ai.Kind {
	if n.goOn == ai.Success {
		return ai.Kind{Name: "sequence", Summary: "Runs children in order until one fails."}
	}
	return ai.Kind{Name: "selector", Summary: "Runs children in order until one succeeds."}
}

// Build implements [ai.Node].
func (n SeriesNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	children := b.Children(n.children)
	switch {
	case n.shuffle && n.resume:
		b.Errorf("resume", "it has both shuffle and resume; keep one")
	case n.shuffle:
		return &shuffled{children, n.goOn}
	case n.resume:
		return &resuming{children, n.goOn, ai.NewMemory[ai.Pick](b)}
	}
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		entries := chain(j, children, n.goOn, success, failure, func(decided ai.Label) ai.Label { return decided })
		entry := entries[0]
		for i := 1; i < len(children); i++ {
			entry = j.IfRunning(children[i], entries[i], entry)
		}
		return entry
	})
}

// chain runs children one after another while they give goOn, and returns the
// label of each. early wraps the way out of a child that is not the last.
func chain(j *ai.Jumps, children []ai.Child, goOn ai.Status, success, failure ai.Label, early func(ai.Label) ai.Label) []ai.Label {
	entries := make([]ai.Label, len(children))
	next, decided := success, failure
	if goOn == ai.Failure {
		next, decided = failure, success
	}
	for i, child := range slices.Backward(children) {
		if i == len(children)-2 {
			decided = early(decided)
		}
		if goOn == ai.Success {
			next = j.Run(child, next, decided)
		} else {
			next = j.Run(child, decided, next)
		}
		entries[i] = next
	}
	return entries
}

// resuming remembers its place from one run to the next, until it gets past the last child.
type resuming struct {
	children []ai.Child
	goOn     ai.Status
	place    ai.State[ai.Pick]
}

func (r *resuming) Start(c *ai.Context) {
	if i := r.place.Get(c).Index(); i > 0 && c.Watched() {
		c.Report(ai.Change{Type: ai.Chose, By: r.children[i].Element(), Text: fmt.Sprintf("step %d of %d, where its last run ended", i+1, len(r.children))})
	}
}

func (r *resuming) Update(c *ai.Context) ai.Status {
	for i := max(0, r.place.Get(c).Index()); i < len(r.children); i++ {
		*r.place.Get(c) = ai.PickOf(i)
		if status := r.children[i].Update(c); status != r.goOn {
			return status
		}
	}
	*r.place.Get(c) = ai.Pick{}
	return r.goOn
}

// shuffled draws each next child from those not yet tried, which is as good as
// drawing an order and needs no state.
type shuffled struct {
	children []ai.Child
	goOn     ai.Status
}

// untried lists children by number. Shuffles may be nested, so scratch holds several.
type untried []int32

func (r *shuffled) Update(c *ai.Context) ai.Status {
	for _, child := range r.children {
		if child.Status(c) == ai.Running {
			if status := child.Update(c); status != r.goOn {
				return status
			}
			break
		}
	}
	var left untried
	spare := ai.Scratch[[]untried](c)
	if last := len(*spare) - 1; last >= 0 {
		left, *spare = (*spare)[last], (*spare)[:last]
	}
	for i, child := range r.children {
		if child.Status(c) == ai.None {
			left = append(left, int32(i))
		}
	}
	status := r.goOn
	for status == r.goOn && len(left) > 0 {
		drawn := c.Rand().IntN(len(left))
		status = r.children[left[drawn]].Update(c)
		left = slices.Delete(left, drawn, drawn+1) // keeps the order, in which a later tick would list them
	}
	*spare = append(*spare, left[:0])
	return status
}
