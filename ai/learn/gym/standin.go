package gym

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
)

// standIn takes the place of one policy's network. Outside Serve it never answers.
type standIn struct {
	trainer   *Trainer
	immediate bool
}

var _ learn.Trainer = (*standIn)(nil)

// playing returns the session, unless there is none or its game has ended in this tick.
func (n *standIn) playing() (*session, bool) {
	s := n.trainer.session
	return s, s != nil && s.playing
}

func (n *standIn) seatOf(c *ai.Context) *seat {
	if s, ok := n.playing(); ok {
		return s.taken[policyRun{c.Agent(), n}]
	}
	return nil
}

func (n *standIn) Size() (inputs, outputs int) {
	space := n.trainer.space
	return space.Observations, space.Choices + len(space.Low)
}

func (n *standIn) Decide(c *ai.Context, inputs, outputs []float32) {
	clear(outputs)
	s, ok := n.playing()
	if !ok {
		if s == nil {
			c.Warn("the policy waits for its trainer, which is not serving; tick the game from the trainer's Serve")
		}
		return
	}
	if s.ask(policyRun{c.Agent(), n}, inputs); n.immediate && s.playing {
		s.step()
		n.Answer(c, outputs)
	}
}

func (n *standIn) Answer(c *ai.Context, outputs []float32) bool {
	seat := n.seatOf(c)
	if seat == nil || seat.asking {
		return false
	}
	n.trainer.space.toOutputs(seat.action, outputs)
	return true
}

func (n *standIn) Reward(c *ai.Context, amount float64) {
	if seat := n.seatOf(c); seat != nil && seat.acted {
		seat.report.Reward += amount
	}
}

func (n *standIn) EndEpisode(c *ai.Context, terminated bool) {
	if seat := n.seatOf(c); seat != nil {
		n.trainer.session.endEpisode(seat, terminated)
	}
}
