package main

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/ai/library"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, files fs.FS, policy ai.Part) *library.Library {
	t.Helper()
	lib, err := loadLibrary(files, policy)
	check(t, err)
	return lib
}

func playRounds(m *match, rounds int) {
	for rounds += len(m.outcomes); len(m.outcomes) < rounds; {
		m.play()
	}
}

// dice takes the place of the hunter's network, and draws each velocity at random.
type dice struct{ inputs int }

func (dice) Load(_ *ai.Builder, spec learn.PolicySpec) (learn.Network, error) {
	return dice{spec.Inputs}, nil
}

func (d dice) Size() (inputs, outputs int) { return d.inputs, 2 }

func (dice) Decide(c *ai.Context, _, outputs []float32) {
	for i := range outputs {
		outputs[i] = 2*c.Rand().Float32() - 1
	}
}

// trial plays one round from each of 100 seeds, none of which train.py starts from.
func trial(t *testing.T, name string, lib *library.Library) (won int) {
	meanReward := 0.0
	for seed := range uint64(100) {
		m, err := newMatch(lib, "hunter", seed)
		check(t, err)
		playRounds(m, 1)
		won += wins(m.outcomes)
		meanReward += m.rewards[0] / 100
	}
	t.Logf("%s: %d wins, mean reward %.2f", name, won, meanReward)
	return won
}

func TestTheTrainedHunterBeatsARandomOne(t *testing.T) {
	trained := trial(t, "trained", load(t, behaviours, onnx.Kind()))
	random := trial(t, "random", load(t, behaviours, learn.Policy(dice{}, ai.File{})))
	charging := trial(t, "charging", load(t, fstest.MapFS{"hunter.yaml": {Data: []byte("root: {Run: 0}")}}, onnx.Kind()))
	if margin := trained - max(random, charging); margin < 80 {
		t.Errorf("the trained hunter wins %d rounds of 100, a random one %d and one that charges %d; want a margin of 80", trained, random, charging)
	}
}

func TestThePupilLearns(t *testing.T) {
	lib := load(t, behaviours, onnx.Kind())
	var early, late int
	for seed := range uint64(10) {
		m, err := newMatch(lib, "pupil", seed)
		check(t, err)
		playRounds(m, 60)
		early, late = early+wins(m.outcomes[:5]), late+wins(m.outcomes[55:])
	}
	t.Logf("of 50 rounds, it won %d as a beginner and %d later", early, late)
	if late < 35 || late < early+10 {
		t.Error("it has not learned enough")
	}
}

func TestTheCurveShowsWhatTheLearnerWasPaid(t *testing.T) {
	m, err := newMatch(load(t, behaviours, onnx.Kind()), "pupil", 1)
	check(t, err)
	for range 30 {
		if playRounds(m, 1); m.outcomes[len(m.outcomes)-1] == timeUp {
			continue // the restart has cleared the stats
		}
		stats, _ := learn.StatsOf(m.agent, "")
		if gap := stats.LastEpisode - m.rewards[len(m.rewards)-1]; gap < -1e-6 || gap > 1e-6 {
			t.Fatalf("round %d: it was paid %v, and the curve has %v", len(m.rewards), stats.LastEpisode, m.rewards[len(m.rewards)-1])
		}
	}
	if !slices.Contains(m.outcomes, shot) || !slices.Contains(m.outcomes, caught) {
		t.Errorf("the rounds did not end in both ways: %v", m.outcomes)
	}
}

func TestTheManualShowsTheHunter(t *testing.T) {
	page, err := os.ReadFile("../../docs/training.md")
	check(t, err)
	file, err := fs.ReadFile(behaviours, "hunter.yaml")
	check(t, err)
	if _, definition, _ := strings.Cut(string(file), "\n"); !strings.Contains(string(page), definition) {
		t.Errorf("docs/training.md lacks:\n%s", definition)
	}
}
