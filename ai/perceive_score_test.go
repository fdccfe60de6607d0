package ai_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
)

func TestScoreOfComparesAFactorUnclamped(t *testing.T) {
	var stage aitest.Stage
	near := ai.ScoreOf(stage.Factor("Distance", 10, 11, 49, 50, math.NaN())).Above(10).Below(50)
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("g", near))
	assertEqual(t, "the answers", strings.Join(stage.Run(agent, 5, tick), " "), "failure success success failure failure")
	if _, err := ai.Compile("g", ai.ScoreOf(ai.Number(1))); err == nil || !strings.Contains(err.Error(), "give above or below") {
		t.Errorf("with no bound the error is %v", err)
	}
}
