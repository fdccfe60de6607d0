package learn

import (
	"fmt"
	"math"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// addONNX is the remedy for a game that has given its library no loader.
const addONNX = "add onnx.Kind() from the package ai/learn/onnx to the game's leaves, as in systems.NewLibrary(onnx.Kind())"

// Build implements [ai.Node].
func (n PolicyNode) Build(b *ai.Builder) ai.Runner {
	p := &policy{PolicyNode: n, state: ai.NewState[policyState](b), latest: ai.NewMemory[policyDecision](b)}
	for _, input := range n.inputs {
		p.gauges = append(p.gauges, b.RawGauge(input))
	}
	if p.children = b.Children(n.options); n.do != nil {
		p.children = append(p.children, b.Child(n.do))
	}
	if n.reward != nil {
		p.rewarder = b.RawGauge(n.reward)
	}
	if n.until != nil {
		p.ended = b.Condition(n.until)
	}
	p.spec = PolicySpec{
		File: n.file, Output: n.output, Inputs: len(n.inputs), Choices: len(n.options), Moves: n.move,
		Least: math.Inf(-1), Most: math.Inf(1), Immediate: n.immediate,
	}
	if len(n.between) == 2 {
		p.spec.Least, p.spec.Most = n.between[0], n.between[1]
	}
	if keysFit := p.buildKeys(b); n.check(b) && keysFit && len(n.inputs) > 0 {
		p.load(b)
	}
	if p.trainer == nil { // an agent in training stays awake, and off the workers
		b.Passive()
	}
	return p
}

// check reports options that do not go together.
func (n PolicyNode) check(b *ai.Builder) bool {
	switch chooses := len(n.options) > 0; {
	case !chooses && len(n.into) == 0 && !n.move:
		b.Errorf(nil, "nothing takes the network's outputs; give choose, into or move")
	case chooses && n.do != nil:
		b.Errorf("do", "do cannot go with choose; put it in a parallel beside the policy")
	case n.sample && !chooses:
		b.Errorf("sample", "sample draws a child, but there is no choose; remove it")
	case n.final && n.every.IsSet():
		b.Errorf("every", "a policy that decides once has no use for every; remove one of them")
	case n.final && n.move && !chooses && n.do == nil:
		b.Errorf("final", "the policy would end before the agent has moved; give it a do, such as a wait")
	case n.between != nil && (len(n.between) != 2 || !(n.between[0] < n.between[1])):
		b.Errorf("between", "between is %v; give the least and then the most, as in [-1, 1]", n.between)
	case n.between != nil && len(n.into) == 0:
		b.Errorf("between", "between bounds the values for keys, but there is no into; remove it")
	case n.paid != "" && n.reward == nil:
		b.Errorf("paid", "paid is %s, but there is no reward factor to pay; give reward, or remove paid", n.paid)
	default:
		return true
	}
	return false
}

// policyKey writes one or two outputs to a key.
type policyKey struct {
	name  string
	width int
	write func(c *ai.Context, x, y float64)
}

func (p *policy) buildKeys(b *ai.Builder) (ok bool) {
	ok = true
	for i, key := range p.into {
		k := policyKey{name: key.Name(), width: 1}
		if number, is := ai.As[float64](key); is {
			k.write = func(c *ai.Context, x, _ float64) { number.Set(c, x) }
		} else if whole, is := ai.As[int](key); is {
			k.write = func(c *ai.Context, x, _ float64) {
				whole.Set(c, int(max(math.MinInt32, min(math.Round(x), math.MaxInt32))))
			}
		} else if flag, is := ai.As[bool](key); is {
			k.write = func(c *ai.Context, x, _ float64) { flag.Set(c, x > 0) }
		} else if vector, is := ai.As[ai.Vec2](key); is {
			k.width, k.write = 2, func(c *ai.Context, x, y float64) { vector.Set(c, ai.Vec2{X: x, Y: y}) }
		} else {
			b.Errorf(&p.into[i], "a network cannot give a value for $%s; use a key of type float, int, bool or vec2", key.Name())
			ok = false
		}
		p.keys, p.spec.Values = append(p.keys, k), p.spec.Values+k.width
	}
	return ok
}

const fileParameter = "the network's file"

// load gets the network, and holds its size to the policy's.
func (p *policy) load(b *ai.Builder) {
	if p.loader == nil {
		if p.file.Path != "" {
			b.Errorf(fileParameter, "this game cannot read %s; %s", p.file, addONNX)
		}
		return
	}
	name := p.file.Path
	if name == "" {
		name = "the network"
	}
	network, err := p.loader.Load(b, p.spec)
	if err != nil {
		b.Errorf(fileParameter, "%s: %v", name, err)
	}
	if err != nil || network == nil {
		return
	}
	inputs, outputs := network.Size()
	if inputs != p.spec.Inputs {
		b.Errorf("inputs", "%s takes %d inputs, but there are %d here; give the factors that it was trained with", name, inputs, p.spec.Inputs)
	}
	p.scores = outputs - p.spec.Values
	if p.move {
		p.scores -= 2
	}
	switch byNumber := p.scores == 1 && p.spec.Choices > 1; {
	case p.scores != p.spec.Choices && !byNumber:
		b.Errorf(fileParameter, "%s gives %d outputs, but this policy needs %s; match it to what the network was trained for, or name another output", name, outputs, p.needs())
	case byNumber && p.sample:
		b.Errorf("sample", "%s gives the number of a child, and no scores to draw by; remove sample, or export the scores", name)
	}
	p.network, p.outputs = network, outputs
	p.trainer, _ = network.(Trainer)
}

// needs spells the outputs that the policy takes.
func (p *policy) needs() string {
	var parts []string
	if p.spec.Choices > 0 {
		parts = append(parts, fmt.Sprintf("%d for choose (or 1, the number of a child)", p.spec.Choices))
	}
	if p.spec.Values > 0 {
		parts = append(parts, fmt.Sprintf("%d for into", p.spec.Values))
	}
	if p.move {
		parts = append(parts, "2 for move")
	}
	return strings.Join(parts, " and ")
}
