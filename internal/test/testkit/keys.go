package testkit

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

// This file generates the kinds that calculate with keys, watch them, or change lists.

var word = ai.NewKey[string]("word")

func (p *place) keyStep() ai.Node {
	return pick[ai.Node](p,
		bt.Set(Count, ai.ExprValue[int](pick(p, "($count + 1) % 4", "random(0, 3)"), Count)),
		ai.AddTo(Words, ai.Const(p.name)).Most(3), ai.RemoveAt(Words, 0, word), bt.Clear(Words))
}

func (p *place) keyPerception() ai.Perception {
	if p.oneIn(8) && !p.config.Isolated {
		return ai.Exists(Peer)
	}
	return pick[ai.Perception](p,
		ai.Expr("$count > 1 or length($words) == 2", Count, Words), ai.ScoreOf(ai.ExprFactor("$count / 3", Count)).Above(0.4),
		ai.Changed(Count), ai.ChangedSinceStart(Words), ai.Chance(0.5), ai.ChancePer(0.5, 3*Step),
		ai.Hysteresis(ai.Number(Count), 3.0, 0.0), ai.Contains(Words, word.Value()))
}

func (p *place) forEach(do ai.Node) ai.Node {
	return ai.ForEach(word, pick(p, Words.Value(), ai.Const([]string{"a", "b"})), do).Until(pick(p, ai.Failure, ai.Success))
}
