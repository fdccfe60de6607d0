// Package aitest runs behaviours with scripted leaves and records what they
// did, for tests and dry runs.
package aitest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Stage makes scripted leaves, and traces them frame by frame. The zero Stage is ready,
// at frame 0. A script has one entry for each frame, and its last entry repeats.
//
// All scripts advance with the stage's frame, so use a separate Stage for each
// independent run.
type Stage struct {
	frame   int
	current Frame
}

// Frame is what scripted actions did in one frame.
type Frame struct {
	Number      int       `json:"frame"`
	Status      ai.Status `json:"status"`
	Ticked      []string  `json:"ticked"`      // those updated, in order
	Interrupted []string  `json:"interrupted"` // those stopped while running, in order

	// Hooks has every call in order, as "start A", "update A", "pause A",
	// "unpause A" and "stop A succeeded", "failed" or "interrupted".
	Hooks []string `json:"-"`
}

// String gives the status, the actions updated, then those interrupted, sorted, each
// prefixed with "!": "running Aim Move !Patrol".
func (f Frame) String() string {
	words := append([]string{f.Status.String()}, f.Ticked...)
	for _, name := range slices.Sorted(slices.Values(f.Interrupted)) {
		words = append(words, "!"+name)
	}
	return strings.Join(words, " ")
}

// Action returns an action that follows a script of S (success), F (failure)
// and R (running). With an empty script it succeeds. Other letters panic.
func (s *Stage) Action(name, script string) ai.Node {
	checkLetters(name, script, "SFR")
	hook := func(call string) func(*ai.Context, *struct{}) {
		return func(*ai.Context, *struct{}) { s.current.Hooks = append(s.current.Hooks, call+" "+name) }
	}
	return &ai.Action[struct{}]{
		Name:    name,
		Start:   hook("start"),
		Pause:   hook("pause"),
		Unpause: hook("unpause"),
		Update: func(*ai.Context, *struct{}) ai.Status {
			s.current.Hooks = append(s.current.Hooks, "update "+name)
			s.current.Ticked = append(s.current.Ticked, name)
			if letter := entry([]byte(script), s.frame, 'S'); letter != 'R' {
				return ai.Result(letter == 'S')
			}
			return ai.Running
		},
		Stop: func(_ *ai.Context, _ *struct{}, why ai.Outcome) {
			s.current.Hooks = append(s.current.Hooks, "stop "+name+" "+why.String())
			if why == ai.Interrupted {
				s.current.Interrupted = append(s.current.Interrupted, name)
			}
		},
	}
}

// Perception returns a perception that follows a script of S (true) and F
// (false). With an empty script it is false. Other letters panic.
func (s *Stage) Perception(name, script string) ai.Perception {
	checkLetters(name, script, "SF")
	return ai.Check(name, func(*ai.Context) bool { return entry([]byte(script), s.frame, 'F') == 'S' })
}

// Factor returns a factor that follows a script. With an empty one it is 0.
func (s *Stage) Factor(name string, script ...float64) ai.Factor {
	return ai.Measure(name, func(*ai.Context) float64 { return entry(script, s.frame, 0) })
}

// Next ends the frame, and returns what was traced since the last one ended.
// Call it after each update of your own, with the status to record.
func (s *Stage) Next(status ai.Status) Frame {
	frame := s.current
	frame.Number, frame.Status = s.frame, status
	frame.Ticked, frame.Interrupted = append([]string{}, frame.Ticked...), append([]string{}, frame.Interrupted...)
	s.frame, s.current = s.frame+1, Frame{}
	return frame
}

// Run ticks an agent for a number of frames of dt each, and returns each as text.
func (s *Stage) Run(agent *ai.Instance, frames int, dt time.Duration) []string {
	lines := make([]string, frames)
	for i := range lines {
		lines[i] = s.Next(agent.Update(dt)).String()
	}
	return lines
}

func entry[T any](script []T, frame int, unscripted T) T {
	if len(script) == 0 {
		return unscripted
	}
	return script[min(frame, len(script)-1)]
}

func checkLetters(name, script, allowed string) {
	if strings.Trim(script, allowed) != "" {
		panic(fmt.Sprintf("aitest: the script of %s is %q; use only the letters %s", name, script, allowed))
	}
}
