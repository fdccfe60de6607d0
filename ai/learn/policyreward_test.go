package learn_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/learn"
)

// The tests of ai/learn/gym cover what a trainer is paid.
func TestInPlayUntilEndsAPolicyAndItsRewardIsNotRead(t *testing.T) {
	var s aitest.Stage
	reward := ai.Measure("Score", func(*ai.Context) float64 { t.Error("the reward was read"); return 0 })
	policy := learn.Policy(echoNetwork{}, ai.File{}).Inputs(s.Factor("a", 1), s.Factor("b", 0)).Choose(s.Action("A", "R"), s.Action("B", "R"))
	agent := policyAgent(t, policy.RewardOnChange(reward).Until(s.Perception("Over", "FFFS")))
	got := s.Run(agent, 4, time.Second)
	if want := []string{"running", "running A", "running A", "success !A"}; !slices.Equal(got, want) {
		t.Errorf("got %s", strings.Join(got, "; "))
	}
}
