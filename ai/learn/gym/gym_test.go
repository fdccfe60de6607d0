package gym_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/learn/gym"
	"github.com/ebimiso/ebimiso/ai/library"
)

var place = ai.NewKey[float64]("place")

// A scene is a game in which each agent stands still or walks along a line, from place 0.
type scene struct {
	options gym.Options
	agents  int // if it is not options.Agents
	workers int
	shape   func(learn.PolicyNode) ai.Node
	frame   func(tick int, agents []*ai.Instance) (over bool) // runs after the agents
	seeds   []uint64
	remove  int // the tick after which the first agent is removed
}

func stepBy(size float64) ai.Node {
	return ai.Isolated(ai.Do("Step", func(c *ai.Context) ai.Status {
		place.Set(c, place.Get(c)+size)
		return ai.Running
	}))
}

func reached(goal float64) ai.Perception { return ai.Not(ai.Below(place, ai.Const(goal))) }

// serve sends the requests, and returns the lines that came back.
func (s *scene) serve(requests ...string) ([]string, error) {
	var out bytes.Buffer
	s.options.In, s.options.Out = strings.NewReader(strings.Join(requests, "\n")), &out
	trainer := gym.New(s.options)
	policy := learn.Policy(trainer, ai.File{}).Inputs(ai.Number(place)).Choose(stepBy(0), stepBy(1))
	var root ai.Node = policy
	if s.shape != nil {
		root = s.shape(policy)
	}
	graph := ai.MustCompile("walker", root)
	err := trainer.Serve(func(seed uint64) (gym.Tick, error) {
		s.seeds = append(s.seeds, seed)
		runtime, ticks := ai.NewRuntime(ai.Options{Seed: seed, Workers: s.workers}), 0
		var agents []*ai.Instance
		for range max(s.agents, s.options.Agents, 1) {
			agents = append(agents, runtime.NewInstance(graph))
		}
		return func() bool {
			runtime.Update(time.Second)
			if ticks++; ticks == s.remove {
				learn.Reward(agents[0], -4)
				runtime.Detach(agents[0])
			}
			return s.frame != nil && s.frame(ticks, agents)
		}, nil
	})
	return strings.Split(strings.TrimSpace(out.String()), "\n"), err
}

// play resets, sends each list of actions, and spells the answers to those.
// "2 +1" is place 2 and a reward of 1, and "0 +1 terminated at 3" is an episode that ended at place 3.
func (s *scene) play(t *testing.T, actions ...string) (steps []string) {
	t.Helper()
	requests := []string{`{"reset": 1}`}
	for _, a := range actions {
		requests = append(requests, `{"actions": [[`+strings.ReplaceAll(a, " ", "],[")+`]]}`)
	}
	lines, err := s.serve(requests...)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines[2:] {
		var state struct {
			Agents []struct {
				Observation           []float64
				Final                 []float64 `json:"final_observation"`
				Reward                float64
				Terminated, Truncated bool
			}
		}
		if err := json.Unmarshal([]byte(line), &state); err != nil {
			t.Fatal(err)
		}
		var reports []string
		for _, a := range state.Agents {
			text := fmt.Sprintf("%v %+g", a.Observation[0], a.Reward)
			if a.Terminated {
				text += fmt.Sprint(" terminated at ", a.Final[0])
			}
			if a.Truncated {
				text += fmt.Sprint(" truncated at ", a.Final[0])
			}
			reports = append(reports, text)
		}
		steps = append(steps, strings.Join(reports, ", "))
	}
	return steps
}

func TestSteps(t *testing.T) {
	type policy = learn.PolicyNode
	paid := func(p policy) policy { return p.RewardOnChange(ai.Number(place)) }
	untilTwo := func(p policy) ai.Node { return paid(p).Until(reached(2)) }
	respawn := func(_ int, agents []*ai.Instance) bool {
		for _, agent := range agents {
			if agent.Status() == ai.Success {
				place.Set(agent, 0)
			}
		}
		return false
	}
	for name, test := range map[string]struct {
		scene
		actions, want []string
	}{
		"a reward at the end of each decision": {
			scene{shape: func(p policy) ai.Node { return p.Reward(ai.Number(place)).Every(2 * time.Second) }},
			[]string{"1", "0", "1"}, []string{"2 +2", "2 +2", "4 +4"},
		},
		"a reward per second": {
			scene{shape: func(p policy) ai.Node { return p.RewardPerSecond(ai.Number(0.5)).Every(3 * time.Second) }},
			[]string{"1", "0"}, []string{"3 +1.5", "3 +1.5"},
		},
		"a reward on change": {
			scene{shape: func(p policy) ai.Node { return paid(p) }},
			[]string{"1", "0", "1"}, []string{"1 +1", "1 +0", "2 +1"},
		},
		"a reward from a leaf goes to the choice that ran it": {
			scene{shape: func(p policy) ai.Node {
				return p.Choose(learn.GiveReward(ai.Number(-1)), learn.GiveReward(ai.Number(2)))
			}},
			[]string{"1", "0", "1"}, []string{"0 +2", "0 -1", "0 +2"},
		},
		"until terminates": {
			scene{shape: untilTwo},
			[]string{"1", "1", "1", "1"}, []string{"1 +1", "2 +1", "0 +0 terminated at 2", "1 +1"},
		},
		"a policy that finishes terminates, and is paid": {
			scene{shape: func(p policy) ai.Node { return p.Choose(bt.Fail(), bt.Succeed()).Final().Reward(ai.Number(3)) }},
			[]string{"0", "1"}, []string{"0 +3 terminated at 0", "0 +3 terminated at 0"},
		},
		"the agent's removal terminates, with its last reward": {
			scene{remove: 3},
			[]string{"1", "1"}, []string{"1 +0", "0 -4 terminated at 2"},
		},
		"the limit truncates": {
			scene{options: gym.Options{MaxSteps: 2}, shape: func(p policy) ai.Node { return paid(p) }},
			[]string{"1", "1", "1", "0"}, []string{"1 +1", "0 +1 truncated at 2", "1 +1", "0 +0 truncated at 1"},
		},
		"an interruption truncates": {
			scene{shape: func(p policy) ai.Node { return bt.While(ai.Not(reached(1)), p) }},
			[]string{"1", "1"}, []string{"1 +0", "0 +0 truncated at 1"},
		},
		"the end of the game terminates, with the reward of its last frame": {
			scene{frame: func(tick int, agents []*ai.Instance) bool {
				if tick == 3 {
					learn.Reward(agents[0], 7)
				}
				return tick == 3
			}},
			[]string{"1", "1"}, []string{"1 +0", "0 +7 terminated at 2"},
		},
		"an immediate policy acts in the tick in which it asks": {
			scene{options: gym.Options{MaxSteps: 3}, shape: func(p policy) ai.Node { return untilTwo(p.Immediate()) }},
			[]string{"1", "1", "0", "1", "0", "1"},
			[]string{"1 +1", "0 +1 terminated at 1", "0 +0", "1 +1", "0 +0 truncated at 1", "1 +1"},
		},
		"the first episode to end truncates the others": {
			scene{options: gym.Options{Agents: 2}, workers: 2, shape: untilTwo},
			[]string{"1 0", "1 0", "0 1"}, []string{"1 +1, 0 +0", "2 +1, 0 +0", "0 +0 terminated at 2, 0 +1 truncated at 1"},
		},
		"the others play on, and are shown as they are when the seat has been filled": {
			scene{options: gym.Options{Agents: 2, KeepPlaying: true}, frame: respawn, shape: func(p policy) ai.Node {
				return p.Choose(stepBy(0.25), stepBy(2)).RewardOnChange(ai.Number(place)).Until(reached(2))
			}},
			[]string{"1 0", "0 0", "0 0"}, []string{"2 +2, 0.25 +0.25", "0 +0 terminated at 2, 0.75 +0.5", "0.25 +0.25, 1 +0.25"},
		},
		"a policy that samples still takes the action": {
			scene{shape: func(p policy) ai.Node { return p.Sample() }},
			[]string{"1", "1", "1", "0", "0", "0"}, []string{"1 +0", "2 +0", "3 +0", "3 +0", "3 +0", "3 +0"},
		},
		"values are clamped": {
			scene{shape: func(p policy) ai.Node { return p.Choose().Into(place) }},
			[]string{"0.5", "-8"}, []string{"0.5 +0", "-1 +0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := test.play(t, test.actions...); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestTheGreetingGivesTheSpaces(t *testing.T) {
	for want, shape := range map[string]func(learn.PolicyNode) ai.Node{
		`"choices":2,"low":[],"high":[]}`:         nil,
		`"choices":0,"low":[-1,-1],"high":[1,1]}`: func(p learn.PolicyNode) ai.Node { return p.Choose().Move() },
		`"choices":0,"low":[-1,-1,0,-1,-1],"high":[1,1,9,1,1]}`: func(p learn.PolicyNode) ai.Node {
			return p.Into(place).Between(0, 9).Move()
		},
	} {
		lines, err := (&scene{shape: shape}).serve()
		if want = `{"protocol":1,"agents":1,"observations":1,` + want; err != nil || !slices.Equal(lines, []string{want}) {
			t.Errorf("got %s and %v, want %s", lines, err, want)
		}
	}
}

func TestAResetSeedsItsGameAndThoseAfter(t *testing.T) {
	s := scene{options: gym.Options{MaxSteps: 1}}
	const act = `{"actions": [[1]]}`
	if _, err := s.serve(`{"reset": 5}`, act, `{"reset": 18446744073709551615}`, act, `{"reset": 5}`, act); err != nil {
		t.Fatal(err)
	}
	if got := s.seeds; len(got) != 6 || got[0] != 5 || got[2] != 1<<64-1 || got[1] == 5 || got[1] == got[3] || !slices.Equal(got[:2], got[4:]) {
		t.Errorf("the seeds were %v", got)
	}
}

func TestWhatGoesWrongIsSaidOnBothSides(t *testing.T) {
	const reset = `{"reset": 1}`
	for _, test := range []struct {
		scene
		requests []string
		want     string
	}{
		{scene{}, []string{"hello"}, `the message "hello" is not understood`},
		{scene{}, []string{`{}`}, "not understood"},
		{scene{}, []string{`{"reset": -1}`}, "not understood"},
		{scene{}, []string{reset + reset}, "not understood"},
		{scene{}, []string{`{"reset": 1, "speed": 2}`}, "not understood"},
		{scene{}, []string{reset, `{"actions": [[1e99]]}`}, "not understood"},
		{scene{}, []string{strings.Repeat(" ", 17<<20)}, "longer than 16 MiB"},
		{scene{}, []string{`{"actions": [[1]]}`}, `send {"reset": seed} first`},
		{scene{}, []string{reset, `{"actions": [[1], [1]]}`}, "has 2 actions"},
		{scene{}, []string{reset, `{"actions": [[]]}`}, "action 0 has 0 numbers; send 1"},
		{scene{}, []string{reset, `{"actions": [[2]]}`}, "action 0 is 2; send a whole number from 0 to 1"},
		{scene{}, []string{reset, `{"actions": [[0.5]]}`}, "action 0 is 0.5"},
		{scene{agents: 2}, []string{reset}, "2 agents run the policy at once, but Agents in the gym.Options is 1"},
		{scene{shape: func(p learn.PolicyNode) ai.Node { return bt.Sequence(bt.Idle(), p) }}, []string{reset}, "only 0 of 1 agents"},
		{scene{shape: func(p learn.PolicyNode) ai.Node { return p.Until(reached(0)) }}, []string{reset}, "only 0 of 1 agents"},
		{scene{shape: func(learn.PolicyNode) ai.Node { return bt.Idle() }}, nil, "no policy has been loaded"},
		{scene{frame: func(int, []*ai.Instance) bool { return true }}, []string{reset}, "100 games in a row ended"},
		{scene{frame: func(int, []*ai.Instance) bool { panic("oops") }}, []string{reset}, "the game panicked: oops"},
	} {
		lines, err := test.serve(test.requests...)
		var sent struct{ Error string }
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		} else if json.Unmarshal([]byte(lines[len(lines)-1]), &sent) != nil || "gym: "+sent.Error != err.Error() {
			t.Errorf("for %v, the last line was %s", err, lines[len(lines)-1])
		}
	}
}

func TestAGameThatCannotStart(t *testing.T) {
	noLevel := errors.New("no level")
	err := gym.New(gym.Options{Out: new(bytes.Buffer)}).Serve(func(uint64) (gym.Tick, error) { return nil, noLevel })
	if !errors.Is(err, noLevel) {
		t.Errorf("got %v", err)
	}
}

func TestPrintsGoToStandardErrorWhileServing(t *testing.T) {
	pipe, err := os.Create(t.TempDir() + "/out")
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = pipe

	var during *os.File
	trainer := gym.New(gym.Options{In: strings.NewReader("")})
	err = trainer.Serve(func(uint64) (gym.Tick, error) {
		during = os.Stdout
		_, err := ai.Compile("late", learn.Policy(trainer, ai.File{}).Inputs(ai.Number(1)).Move())
		return nil, err
	})
	if sent, _ := os.ReadFile(pipe.Name()); err != nil || during != os.Stderr || os.Stdout != pipe || !bytes.HasPrefix(sent, []byte(`{"protocol"`)) {
		t.Errorf("got %v; prints went to %s and then %s; it sent %s", err, during.Name(), os.Stdout.Name(), sent)
	}
}

// counter is a loader that has no networks.
type counter struct{ loads int }

func (c *counter) Load(*ai.Builder, learn.PolicySpec) (learn.Network, error) {
	c.loads++
	return nil, nil
}

func TestWhichPoliciesAreTrained(t *testing.T) {
	files := fstest.MapFS{
		"cat.yaml":   {Data: []byte("root: {policy: nets/cat.onnx, inputs: [Fear], move: true, immediate: true}")},
		"mouse.yaml": {Data: []byte("root: {policy: nets/mouse.onnx, inputs: [Fear, Fear], move: true}")},
	}
	fear := ai.Measure("Fear", func(*ai.Context) float64 { return 1 })
	load := func(options gym.Options) error { return library.New(gym.New(options).Kind(), fear).Load(files).Err() }
	for want, options := range map[string]gym.Options{
		"name the one to train as File":   {},
		"set Others":                      {File: "cat.onnx"},
		"an immediate policy cannot wait": {File: "cat.onnx", Others: &counter{}, Agents: 2},
	} {
		if err := load(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	others := &counter{}
	if err := load(gym.Options{File: "mouse.onnx", Others: others, Agents: 2}); err != nil || others.loads != 1 {
		t.Errorf("got %v, and %d other networks", err, others.loads)
	}
}

func FuzzRequests(f *testing.F) {
	f.Add("{\"reset\": 1}\n{\"actions\": [[1], [0]]}\n{\"actions\": [[1], [1]]}\n{\"actions\": [[1], null]}")
	f.Fuzz(func(t *testing.T, requests string) {
		s := scene{options: gym.Options{Agents: 2, MaxSteps: 3}}
		if _, err := s.serve(requests); err != nil && strings.HasPrefix(err.Error(), "gym: the game panicked") {
			t.Fatal(err)
		}
	})
}

func TestTheExchangeInTheManual(t *testing.T) {
	page, err := os.ReadFile("../../../docs/training.md")
	if err != nil {
		t.Fatal(err)
	}
	_, exchange, _ := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "```text\n")
	exchange, _, _ = strings.Cut(exchange, "\n```")
	var requests, want []string
	for line := range strings.SplitSeq(exchange, "\n") {
		if request, ok := strings.CutPrefix(line, "> "); ok {
			requests = append(requests, request)
		} else {
			want = append(want, line)
		}
	}
	s := scene{options: gym.Options{MaxSteps: 2}, shape: func(p learn.PolicyNode) ai.Node { return p.RewardOnChange(ai.Number(place)) }}
	if got, _ := s.serve(requests...); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
