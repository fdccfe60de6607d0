package bt

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Random picks one child at random as it starts, runs only that child, and returns its
// result.
func Random(children ...ai.Node) RandomNode { return RandomNode{children: children} }

// RandomNode is what [Random] returns.
type RandomNode struct {
	children []ai.Node           `ai:"the list,main"`
	weights  []ai.Value[float64] `ai:"weights" min:"0" doc:"One for each child; equal if left out."`

	avoidLast ai.Value[int] `ai:"avoid_last" min:"0" doc:"How many of the latest picks to exclude from each draw. With 1, no child is picked twice in a row."`
	bag       bool          `ai:"bag" doc:"Deal from a shuffled bag that holds each child as many times as its weight."`
	redraw    Redraw        `ai:"redraw" choices:"locked failure" doc:"Draw another child if this one fails at once, as a locked one does, or after any failure."`
}

// Weights gives each child its share of the picks.
func (n RandomNode) Weights(weights ...float64) RandomNode {
	n.weights = make([]ai.Value[float64], len(weights))
	for i, weight := range weights {
		n.weights[i] = ai.Const(weight)
	}
	return n
}

// WeightsFrom is Weights with constants or keys. The node fails if none is above zero.
func (n RandomNode) WeightsFrom(weights ...ai.Value[float64]) RandomNode {
	n.weights = weights
	return n
}

// AvoidLast excludes the last count picks from each draw, so with 1 no child is picked
// twice in a row. A child that fails in the tick when it is drawn does not count as a
// pick.
func (n RandomNode) AvoidLast(count int) RandomNode {
	n.avoidLast = ai.Const(count)
	return n
}

// AvoidLastFrom is AvoidLast with the count from a key.
func (n RandomNode) AvoidLastFrom(count ai.Key[int]) RandomNode {
	n.avoidLast = count.Value()
	return n
}

// Bag deals from a shuffled bag that holds each child as many times as its weight.
// The bag is filled again when nothing in it can be drawn.
func (n RandomNode) Bag() RandomNode {
	n.bag = true
	return n
}

// Redraw draws another child, in the same tick, when one fails. The node fails once none is left to try.
func (n RandomNode) Redraw(when Redraw) RandomNode {
	n.redraw = when
	return n
}

// Redraw says which failures make a [Random] draw again.
type Redraw string

// The failures that lead to another draw.
const (
	WhenLocked Redraw = "locked"  // the child fails in the tick when it is drawn, as a locked cooldown or a false condition does
	OnFailure  Redraw = "failure" // the child fails at any time
)

// Kind implements [ai.Part].
func (RandomNode) Kind() ai.Kind {
	return ai.Kind{Name: "random", Summary: "Runs one child, drawn at random."}
}

// Build implements [ai.Node].
func (n RandomNode) Build(b *ai.Builder) ai.Runner {
	if len(n.weights) > 0 {
		n.checkWeights(b)
	}
	switch {
	case n.avoidLast.IsSet() || n.bag || n.redraw != "":
		return newDealer(b, n)
	case len(n.weights) == 0:
		return newPicker(b, n.children, func(c *ai.Context) int { return c.Rand().IntN(len(n.children)) })
	}
	return newPicker(b, n.children, n.draw)
}

func (n RandomNode) checkWeights(b *ai.Builder) {
	mayCount := func(w ai.Value[float64]) bool {
		constant, ok := w.Constant()
		return !ok || constant != 0
	}
	if len(n.weights) != len(n.children) {
		b.Errorf("weights", "there are %d weights for %d children; give one for each", len(n.weights), len(n.children))
	} else if !slices.ContainsFunc(n.weights, mayCount) {
		b.Errorf("weights", "every weight is 0; make at least one weight greater than 0")
	}
}

func (n RandomNode) draw(c *ai.Context) int {
	// Each weight is read once, since an expression may give another value the next time.
	scratch := ai.Scratch[odds](c)
	weights, total := (*scratch)[:0], 0.0
	for _, weight := range n.weights {
		w := weight.Get(c)
		if weights = append(weights, w); w > 0 {
			total += w
		}
	}
	*scratch = weights
	picked, left := -1, c.Rand().Float64()*total
	for i := 0; i < len(weights) && left >= 0; i++ {
		if w := weights[i]; w > 0 {
			picked, left = i, left-w
		}
	}
	return picked
}

// Branch reads index as it starts, and runs only the child of that number, from 0. The
// index is rounded down; if it is out of range, the first or the last child runs. Make
// the index with [ai.Measure] or [ai.Number].
func Branch(index ai.Factor, children ...ai.Node) ai.Node { return &branch{children, index} }

type branch struct {
	children []ai.Node `ai:"the list,main"`
	index    ai.Factor `ai:"index,required" doc:"Which child, from 0; clamped into range."`
}

func (*branch) Kind() ai.Kind {
	return ai.Kind{Name: "branch", Summary: "Reads the index as it starts, and runs only that child."}
}

func (n *branch) Build(b *ai.Builder) ai.Runner {
	index := b.Gauge(n.index)
	return newPicker(b, n.children, func(c *ai.Context) int {
		if i := index.Read(c); i > 0 {
			return int(min(i, float64(len(n.children)-1)))
		}
		return 0
	})
}

// newPicker runs the child that pick chooses on the first tick; -1 fails.
func newPicker(b *ai.Builder, nodes []ai.Node, pick func(*ai.Context) int) ai.Runner {
	b.Passive()
	children, state := b.Children(nodes), ai.NewState[ai.Pick](b)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		picked := state.Get(c)
		if picked.Index() < 0 {
			if *picked = ai.PickOf(pick(c)); picked.Index() < 0 {
				return ai.Failure
			}
		}
		return children[picked.Index()].Update(c)
	})
}
