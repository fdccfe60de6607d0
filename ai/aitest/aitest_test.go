package aitest_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
)

func newAgent(root ai.Node) *ai.Instance {
	return ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("test", root))
}

func TestScripts(t *testing.T) {
	type stage = *aitest.Stage
	for want, root := range map[string]func(stage) ai.Node{
		"running A, failure A, failure A": func(s stage) ai.Node { return s.Action("A", "RF") },
		"success A, success A, success A": func(s stage) ai.Node { return s.Action("A", "") },
		"failure, success, success":       func(s stage) ai.Node { return s.Perception("P", "FS") },
		"failure, failure, failure":       func(s stage) ai.Node { return s.Perception("P", "") },
		"success, failure, failure":       func(s stage) ai.Node { return bt.Branch(s.Factor("F", 0, 1), bt.Succeed(), bt.Fail()) },
		"success, success, success":       func(s stage) ai.Node { return bt.Branch(s.Factor("F"), bt.Succeed(), bt.Fail()) },
		// A script follows the frames, not its leaf's updates.
		"running, failure A, running": func(s stage) ai.Node { return bt.Delay(time.Second, s.Action("A", "SF")) },
		"running B A, failure !A !B, running B A": func(s stage) ai.Node {
			return bt.Timeout(time.Second, bt.Parallel(s.Action("B", "R"), s.Action("A", "R")))
		},
	} {
		var s aitest.Stage
		if got := strings.Join(s.Run(newAgent(root(&s)), 3, time.Second), ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHooksBetweenFramesCountInTheNext(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(s.Action("A", "R"))
	s.Run(agent, 1, time.Second)
	agent.Pause()
	agent.Unpause()
	agent.Stop()
	frame := s.Next(agent.Status())
	if !slices.Equal(frame.Hooks, []string{"pause A", "unpause A", "stop A interrupted"}) {
		t.Error(frame.Hooks)
	}
	if text, err := json.Marshal(frame); string(text) != `{"frame":1,"status":"none","ticked":[],"interrupted":["A"]}` {
		t.Error(string(text), err)
	}
}

func TestABadScriptPanics(t *testing.T) {
	var s aitest.Stage
	for want, write := range map[string]func(){
		`the script of A is "SxF"; use only the letters SFR`: func() { s.Action("A", "SxF") },
		`the script of P is "R"; use only the letters SF`:    func() { s.Perception("P", "R") },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasSuffix(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			write()
		}()
	}
}
