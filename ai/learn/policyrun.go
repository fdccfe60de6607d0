package learn

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// policy is a compiled [PolicyNode].
type policy struct {
	PolicyNode
	spec     PolicySpec
	network  Network // nil if there is none yet
	trainer  Trainer // the network, if it is one
	outputs  int
	scores   int // how many of the outputs are for the choice
	gauges   []ai.Gauge
	children []ai.Child // the options, or else do
	keys     []policyKey
	rewarder ai.Gauge
	ended    ai.Condition
	state    ai.State[policyState]
	latest   ai.State[policyDecision]
}

// policyState is what a running policy remembers.
type policyState struct {
	_        ai.Versioned
	running  ai.Pick
	velocity ai.Vec2 // as a share of the agent's speed
	asked    ai.Timer
	stands   bool // the latest decision holds until every has passed
	pending  bool // it has not been acted on yet
	earned   policyEarnings
}

// policyDecision is what the network was last given, and what it gave.
// It is memory, so that a policy that starts again reuses the lists.
type policyDecision struct {
	_               ai.Versioned
	inputs, outputs []float32
}

func (p *policy) Update(c *ai.Context) ai.Status {
	if p.network == nil {
		c.Warn("the policy has no network, so it fails; name its file, or run the game under a trainer")
		return failPolicy(c, "it has no network")
	}
	s := p.state.Get(c)
	if p.trainer == nil {
		return p.run(c, s)
	}
	p.collect(c, &s.earned)
	status := p.run(c, s)
	if status != ai.Running {
		p.settle(c, &s.earned)
	}
	return status
}

func (p *policy) run(c *ai.Context, s *policyState) ai.Status {
	if p.until != nil && p.ended.Holds(c) {
		c.Report(ai.Change{Type: ai.Noted, Text: "the episode is over"})
		return ai.Success
	}
	if p.immediate && p.isDue(c, s) {
		p.ask(c, s)
	}
	if s.pending {
		if status := p.act(c, s); status != ai.Running {
			return status
		}
	}
	if i := s.running.Index(); i >= 0 {
		if status := p.children[i].Update(c); status != ai.Running {
			if p.final || p.do != nil {
				return status
			}
			s.running, s.stands = ai.Pick{}, false
		}
	}
	if p.move && !p.drive(c, s.velocity) {
		return failPolicy(c, "the agent cannot move")
	}
	if !p.immediate && p.isDue(c, s) {
		p.ask(c, s)
	}
	return ai.Running
}

func (p *policy) Stop(c *ai.Context, why ai.Outcome) {
	if p.trainer != nil {
		p.collectGiven(c, &p.state.Get(c).earned)
		p.trainer.EndEpisode(c, why != ai.Interrupted || c.Agent().Detached())
	}
}

func failPolicy(c *ai.Context, why string) ai.Status {
	c.Report(ai.Change{Type: ai.Noted, Text: why})
	return ai.Failure
}

func (p *policy) isDue(c *ai.Context, s *policyState) bool {
	return !s.pending && (!s.stands || !p.final && s.asked.Passed(c, p.every.Get(c)))
}

// ask reads the inputs, and gives them to the network.
func (p *policy) ask(c *ai.Context, s *policyState) {
	d := p.latest.Get(c)
	d.inputs = slices.Grow(d.inputs[:0], len(p.gauges))[:len(p.gauges)]
	d.outputs = slices.Grow(d.outputs[:0], p.outputs)[:p.outputs]
	for i, gauge := range p.gauges {
		x := gauge.Read(c)
		if !(math.Abs(x) <= math.MaxFloat32) {
			c.Warn("an input of the policy is not a finite number, so it counts as 0")
			x = 0
		}
		if d.inputs[i] = float32(x); c.Watched() {
			c.Report(ai.Change{Type: ai.Scored, Node: gauge.Element(), Value: x})
		}
	}
	if p.trainer != nil {
		p.settle(c, &s.earned)
	}
	p.network.Decide(c, d.inputs, d.outputs)
	s.asked.Start(c)
	s.stands, s.pending = true, true
}

// act carries out the pending decision. It returns Running unless that ends the policy.
func (p *policy) act(c *ai.Context, s *policyState) ai.Status {
	c.StayAwake()
	d := p.latest.Get(c)
	if len(d.outputs) != p.outputs || len(d.inputs) != len(p.gauges) { // a reload has changed the policy's size
		s.pending, s.stands = false, false
		return ai.Running
	}
	if p.trainer != nil && !p.immediate && !p.trainer.Answer(c, d.outputs) {
		s.pending, s.stands = false, false // so that it asks again, and the answer is never to old inputs
		return ai.Running
	}
	s.pending, s.earned.owed = false, p.trainer != nil
	if !p.areUsable(d.outputs) {
		c.Warn("the network gave an output that is not a finite number, so the policy fails; check the scale of its inputs")
		return failPolicy(c, "an output is not a finite number")
	}
	next := len(p.children) - 1 // do, if there is one
	if p.spec.Choices > 0 {
		if next = p.choose(c, d.outputs[:p.scores]); next < 0 {
			c.Warn("the network gave the number of a child that the policy lacks, so it fails; list the children that it was trained with")
			return failPolicy(c, "the network's number is not that of a child")
		}
		p.reportChoice(c, s, next, d.outputs[:p.scores])
	}
	if was := s.running.Index(); was >= 0 && was != next {
		p.children[was].Interrupt(c)
	}
	s.running = ai.PickOf(next)
	rest := p.writeKeys(c, d.outputs[p.scores:])
	if p.move {
		s.velocity = ai.Vec2{X: float64(max(-1, min(rest[0], 1))), Y: float64(max(-1, min(rest[1], 1)))}
		if s.velocity.Len() > 1 {
			s.velocity = s.velocity.Unit()
		}
	}
	if p.final && next < 0 {
		return ai.Success
	}
	return ai.Running
}

// areUsable allows minus infinity as a score, since that is how a network masks an action.
func (p *policy) areUsable(outputs []float32) bool {
	for i, x := range outputs {
		if !(x <= math.MaxFloat32) || x < -math.MaxFloat32 && i >= p.scores {
			return false
		}
	}
	return true
}

// choose returns the index of the child to run, or -1 if the network names none.
func (p *policy) choose(c *ai.Context, scores []float32) int {
	if len(scores) != p.spec.Choices {
		if number := math.Round(float64(scores[0])); number >= 0 && number < float64(p.spec.Choices) {
			return int(number)
		}
		return -1
	}
	best := slices.Index(scores, slices.Max(scores))
	if !p.sample {
		return best
	}
	total := 0.0
	for _, score := range scores {
		total += math.Exp(float64(score - scores[best]))
	}
	left := c.Rand().Float64() * total
	for i, score := range scores {
		if left -= math.Exp(float64(score - scores[best])); left < 0 {
			return i
		}
	}
	return best
}

// writeKeys returns the outputs that are left.
func (p *policy) writeKeys(c *ai.Context, outputs []float32) []float32 {
	bounded := func(x float32) float64 { return max(p.spec.Least, min(float64(x), p.spec.Most)) }
	for _, key := range p.keys {
		key.write(c, bounded(outputs[0]), bounded(outputs[key.width-1]))
		outputs = outputs[key.width:]
	}
	return outputs
}

// drive reports false for an agent that cannot move. With no world, as in a dry run, the policy goes on.
func (p *policy) drive(c *ai.Context, velocity ai.Vec2) bool {
	mover, ok := ai.Service[Mover](c)
	if !ok {
		c.Warn("there is no world for the policy to move the agent in; run it with package systems, or add a learn.Mover to the services")
		return true
	}
	c.StayAwake()
	return mover.Move(c, velocity)
}
