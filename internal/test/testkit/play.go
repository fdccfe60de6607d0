package testkit

import (
	"math"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
)

// Play is one row of a table test: a behaviour of scripted leaves, and what it does.
type Play struct {
	Name string
	Root func(s *aitest.Stage) ai.Node

	// Want has the frames, one Step each, with " | " between them. Each is as
	// [aitest.Frame.String] gives it or, with Hooks, its hooks with ", " between them.
	Want  string
	Hooks bool

	// Before has what the game does before some of the frames.
	Before map[int]func(agent *ai.Instance)
}

// Check runs each play twice, watched and not, since those take different paths.
func Check(t *testing.T, plays []Play) {
	t.Helper()
	for _, play := range plays {
		t.Run(play.Name, func(t *testing.T) {
			for _, watched := range []bool{false, true} {
				if got := play.run(t, watched); got != play.Want {
					t.Fatalf("watched: %v\n got %s\nwant %s", watched, got, play.Want)
				}
			}
		})
	}
}

func (play Play) run(t *testing.T, watched bool) string {
	var stage aitest.Stage
	rt := ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { t.Error(f) }})
	agent := rt.NewInstance(ai.MustCompile("play", play.Root(&stage)))
	if watched {
		agent.Watch(func(ai.Change) {})
	}
	frames := make([]string, strings.Count(play.Want, " | ")+1)
	for i := range frames {
		if before := play.Before[i]; before != nil {
			before(agent)
		}
		rt.Update(Step)
		frame := stage.Next(agent.Status())
		if frames[i] = frame.String(); play.Hooks {
			frames[i] = strings.Join(frame.Hooks, ", ")
		}
	}
	return strings.Join(frames, " | ")
}

// CheckRefused compiles each root, and wants an error that has its key in it.
func CheckRefused(t *testing.T, roots map[string]ai.Node) {
	t.Helper()
	for want, root := range roots {
		if graph, err := ai.Compile("bad", root); graph != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v\nwant one with %q", err, want)
		}
	}
}

// CheckShares runs root for many frames, and wants each list of the actions
// updated in a frame to make up its share of them, within four standard errors.
func CheckShares(t *testing.T, root func(s *aitest.Stage) ai.Node, shares map[string]float64) {
	t.Helper()
	const draws = 10_000
	var stage aitest.Stage
	agent := ai.NewRuntime(ai.Options{Seed: 1}).NewInstance(ai.MustCompile("draw", root(&stage)))
	counts := map[string]float64{}
	for range draws {
		counts[strings.Join(stage.Next(agent.Update(Step)).Ticked, " ")]++
	}
	for ticked, want := range shares {
		if got := counts[ticked] / draws; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/draws) {
			t.Errorf("%q has a share of %.3f, want %.3f; the counts are %v", ticked, got, want, counts)
		}
	}
}
