package bt_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func TestASequenceThatResumes(t *testing.T) {
	resuming := func(series func(...ai.Node) bt.SeriesNode, scripts ...string) func(stage) ai.Node {
		return func(s stage) ai.Node { return series(actions(s, scripts...)...).Resume() }
	}
	testkit.Check(t, plays{
		{Name: "at the child that failed", Root: resuming(bt.Sequence, "S", "FFRS", "S"), Want: "failure A B | failure B | running B | success B C | success A B C"},
		{Name: "a selector, at the child that succeeded", Root: resuming(bt.Selector, "F", "SSF", "F"), Want: "success A B | success B | failure B C | failure A B C"},
		{Name: "at the child that was interrupted", Want: "running A B | running !B | running B", Root: func(s stage) ai.Node {
			return bt.During(s.Perception("P", "SFS"), resuming(bt.Sequence, "S", "R")(s))
		}},
		{Name: "but not after a restart", Root: resuming(bt.Sequence, "S", "F"), Before: before{2: (*ai.Instance).Restart}, Want: "failure A B | failure B | failure A B"},
	})
	testkit.CheckRefused(t, map[string]ai.Node{"both shuffle and resume": bt.Sequence(bt.Fail()).Shuffle().Resume()})
}

func TestAResumingSequenceFollowsItsChildThroughAnEdit(t *testing.T) {
	var s aitest.Stage
	steps := actions(&s, "S", "FS", "S")
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("g", bt.Sequence(steps...).Resume()))
	s.Run(agent, 1, tick)
	rt.Reload(func(id string) *ai.Graph {
		return ai.MustCompile(id, bt.Sequence(steps[2], steps[0], steps[1]).Resume())
	})
	if got := s.Run(agent, 1, tick)[0]; got != "success B" {
		t.Errorf("after the edit: %s", got)
	}
}
