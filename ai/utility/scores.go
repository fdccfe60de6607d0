package utility

import (
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Score is what one option or exit was worth when its system last chose.
type Score struct {
	Name    string  // of its node, or else that node's kind; "finish" for an exit
	Value   float64 // without inertia; for an option over targets, the best one's
	Scored  bool    // false if it was skipped
	Chosen  bool    // it is the latest choice, though it may have finished since
	Running bool
}

// Scores returns the latest scores of one of an agent's systems, in order, with
// buckets flattened. system is its name or path; "" means the outermost that
// is running, or else the first. The result is nil if there is no such system.
func Scores(agent *ai.Instance, system string) []Score {
	var scores []Score
	settled := false
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		s, ok := e.Runner().(scoreKeeper)
		if !ok || settled || system != "" && !isCalled(e, system) {
			return !settled
		}
		status := e.Status(c)
		if settled = system != "" || status == ai.Running || status == ai.Paused; settled || scores == nil {
			scores = s.scores(c)
		}
		return true
	})
	return scores
}

// isCalled takes a path with or without the graph's id, as [ai.Graph.Find] does.
func isCalled(e ai.Element, nameOrPath string) bool {
	path := e.Path()
	_, withoutID, _ := strings.Cut(path, "/")
	return nameOrPath == e.Name() || nameOrPath == path || nameOrPath == withoutID
}

type scoreKeeper interface{ scores(*ai.Context) []Score }

func (s *system) scores(c *ai.Context) []Score {
	scores, latest := make([]Score, len(s.options)), s.latest.Get(c).Value
	for i, o := range s.options {
		scores[i].Name = o.label()
		if value := s.keptScore(c, o); latest.scoredBy != 0 && value >= 0 {
			scores[i].Value, scores[i].Scored = value, true
		}
		if o.do != nil {
			status := o.child.Status(c)
			scores[i].Running = status == ai.Running || status == ai.Paused
		}
		scores[i].Chosen = scores[i].Running || int(latest.option) == i+1
	}
	return scores
}

func (s *system) keptScore(c *ai.Context, o *option) float64 {
	return s.kept[o.number/len(scoreGroup{})].Get(c).Value[o.number%len(scoreGroup{})]
}

func (o *option) label() string {
	if o.do == nil {
		return "finish"
	}
	if name := o.child.Element().Name(); name != "" {
		return name
	}
	return o.do.Kind().Name
}
