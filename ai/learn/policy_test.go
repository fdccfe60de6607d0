package learn_test

import (
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/learn"
)

// echoNetwork gives back its inputs. It is its own loader.
type echoNetwork struct{ width int }

func (echoNetwork) Load(_ *ai.Builder, spec learn.PolicySpec) (learn.Network, error) {
	return echoNetwork{spec.Inputs}, nil
}
func (e echoNetwork) Size() (int, int)                      { return e.width, e.width }
func (echoNetwork) Decide(_ *ai.Context, in, out []float32) { copy(out, in) }

func echoPolicy(inputs ...ai.Factor) learn.PolicyNode {
	return learn.Policy(echoNetwork{}, ai.File{}).Inputs(inputs...)
}

func policyAgent(t *testing.T, root ai.Node, services ...any) *ai.Instance {
	t.Helper()
	graph, err := ai.Compile("agent", root)
	if err != nil {
		t.Fatal(err)
	}
	return ai.NewRuntime(ai.Options{Seed: 1, Services: services, Logger: slog.New(slog.DiscardHandler)}).NewInstance(graph)
}

func TestWhenAPolicyActs(t *testing.T) {
	rivals := func(s *aitest.Stage, a string) learn.PolicyNode {
		return echoPolicy(s.Factor("a", 1, 1, 0), s.Factor("b", 0.5)).Choose(s.Action("A", a), s.Action("B", "R"))
	}
	for want, root := range map[string]func(s *aitest.Stage) ai.Node{
		"running, running A, running A, running B !A, running B":   func(s *aitest.Stage) ai.Node { return rivals(s, "R") },
		"running A, running A, running B !A, running B, running B": func(s *aitest.Stage) ai.Node { return rivals(s, "R").Immediate() },
		"running, running A, running A, running A, running B !A":   func(s *aitest.Stage) ai.Node { return rivals(s, "R").Every(3 * time.Second) },
		"running, running A, running A, running B, running B":      func(s *aitest.Stage) ai.Node { return rivals(s, "RRF").Every(time.Hour) },
		"running, running A, running A, running A, failure A":      func(s *aitest.Stage) ai.Node { return rivals(s, "RRRRF").Final() },
		"running, running C, running A !C, running A, failure !A": func(s *aitest.Stage) ai.Node {
			return echoPolicy(s.Factor("number", 2, 0, 0, 3)).Choose(s.Action("A", "R"), s.Action("B", "R"), s.Action("C", "R"))
		},
		"running, running B, running B, running B, failure B !B": func(s *aitest.Stage) ai.Node {
			return echoPolicy().Choose(s.Action("A", "R"), s.Action("B", "R")).Move().
				Inputs(s.Factor("a", math.NaN()), s.Factor("b", 1), ai.Number(0), ai.Number(0))
		},
		"running, running D, running D, running D, success D": func(s *aitest.Stage) ai.Node {
			return echoPolicy(ai.Number(1)).Into(ai.NewKey[float64]("x")).Do(s.Action("D", "RRRRS"))
		},
	} {
		s := &aitest.Stage{}
		if got := strings.Join(s.Run(policyAgent(t, root(s), &tiringMover{steps: 3}), 5, time.Second), ", "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// tiringMover lets an agent move for a number of ticks after the first.
type tiringMover struct{ steps int }

func (m *tiringMover) Move(*ai.Context, ai.Vec2) bool {
	m.steps--
	return m.steps >= -1
}

func TestAPolicyWritesKeys(t *testing.T) {
	aim, shots, fire, way := ai.NewKey[float64]("aim"), ai.NewKey[int]("shots"), ai.NewKey[bool]("fire"), ai.NewKey[ai.Vec2]("way")
	agent := policyAgent(t, echoPolicy(ai.Number(0.25), ai.Number(1.75), ai.Number(0.5), ai.Number(-9), ai.Number(9)).
		Into(aim, shots, fire, way).Between(-1, 3).Final().Immediate())
	if status := agent.Update(time.Second); status != ai.Success || aim.Get(agent) != 0.25 || shots.Get(agent) != 2 || !fire.Get(agent) || way.Get(agent) != (ai.Vec2{X: -1, Y: 3}) {
		t.Errorf("%v with %v", status, agent.Keys())
	}
}

// batchTrainer echoes too, but only once the test has let it.
type batchTrainer struct {
	echoNetwork
	asked   map[*ai.Instance][]float32
	silent  bool
	stopped int
}

func (b *batchTrainer) Load(_ *ai.Builder, spec learn.PolicySpec) (learn.Network, error) {
	b.width, b.asked = spec.Inputs, map[*ai.Instance][]float32{}
	return b, nil
}
func (b *batchTrainer) Decide(c *ai.Context, in, _ []float32) { b.asked[c.Agent()] = slices.Clone(in) }
func (b *batchTrainer) Reward(*ai.Context, float64)           {}
func (b *batchTrainer) EndEpisode(*ai.Context, bool)          { b.stopped++ }
func (b *batchTrainer) Answer(c *ai.Context, out []float32) bool {
	return !b.silent && copy(out, b.asked[c.Agent()]) > 0
}

func TestATrainerHasTheTimingOfANetwork(t *testing.T) {
	play := func(loader learn.Loader) (*aitest.Stage, *ai.Instance) {
		s := &aitest.Stage{}
		return s, policyAgent(t, learn.Policy(loader, ai.File{}).Inputs(s.Factor("a", 1, 0, 0, 1, 1, 0), s.Factor("b", 0.5)).Choose(s.Action("A", "R"), s.Action("B", "RRRSR")))
	}
	trainer := &batchTrainer{}
	s, agent := play(echoNetwork{})
	want := s.Run(agent, 8, time.Second)
	s, agent = play(trainer)
	if got := s.Run(agent, 8, time.Second); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	trainer.silent = true
	got := s.Run(agent, 1, time.Second)
	trainer.silent, trainer.asked[agent] = false, []float32{1, 0}
	if got = append(got, s.Run(agent, 1, time.Second)...); !slices.Equal(got, []string{"running B", "running A !B"}) {
		t.Errorf("with a late answer: %q", got)
	}
	if agent.Stop(); trainer.stopped != 1 {
		t.Errorf("the trainer heard of %d stops", trainer.stopped)
	}
}
