package gym

import (
	"fmt"
	"math"

	"github.com/ebimiso/ebimiso/ai/learn"
)

// space says what a policy observes, and what its actions are.
type space struct {
	Observations int `json:"observations"`

	// An action is the number of a child if Choices is above 0, and otherwise
	// a value between each Low and High.
	Choices int       `json:"choices"`
	Low     []float64 `json:"low"`
	High    []float64 `json:"high"`
}

// spaceOf gives a policy that both chooses and takes values a score for each
// child among those values, since few trainers can mix the two sorts of action.
func spaceOf(spec learn.PolicySpec) space {
	s := space{Observations: spec.Inputs, Low: []float64{}, High: []float64{}}
	if spec.Values == 0 && !spec.Moves {
		s.Choices = spec.Choices
		return s
	}
	add := func(count int, low, high float64) {
		for range count {
			s.Low, s.High = append(s.Low, low), append(s.High, high)
		}
	}
	add(spec.Choices, -1, 1)
	if math.IsInf(spec.Least, 0) || math.IsInf(spec.Most, 0) {
		add(spec.Values, -1, 1)
	} else {
		add(spec.Values, spec.Least, spec.Most)
	}
	if spec.Moves {
		add(2, -1, 1)
	}
	return s
}

func (s space) String() string {
	if s.Choices > 0 {
		return fmt.Sprintf("%d inputs and %d choices", s.Observations, s.Choices)
	}
	return fmt.Sprintf("%d inputs and outputs from %v to %v", s.Observations, s.Low, s.High)
}

// check holds the actions of one step to the space.
func (s space) check(actions [][]float32, agents int) error {
	if len(actions) != agents {
		return fmt.Errorf("a message has %d actions; send one for each agent, which is %d", len(actions), agents)
	}
	for i, action := range actions {
		if want := max(len(s.Low), 1); len(action) != want {
			return fmt.Errorf("action %d has %d numbers; send %d", i, len(action), want)
		}
		if x := float64(action[0]); s.Choices > 0 && (x != math.Trunc(x) || x < 0 || x >= float64(s.Choices)) {
			return fmt.Errorf("action %d is %v; send a whole number from 0 to %d", i, action[0], s.Choices-1)
		}
	}
	return nil
}

// toOutputs writes what a network would give for an action. Values are clamped to the space.
func (s space) toOutputs(action, outputs []float32) {
	if s.Choices == 0 {
		for i, x := range action {
			outputs[i] = float32(max(s.Low[i], min(float64(x), s.High[i])))
		}
		return
	}
	// The other scores are so low that a policy that samples never draws them.
	for i := range outputs {
		outputs[i] = -math.MaxFloat32
	}
	outputs[int(action[0])] = 0
}
