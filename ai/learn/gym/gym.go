// Package gym lets another program train the network of a policy node. A
// headless game offers the node's decisions over standard input and output, and
// the Python module in the folder python makes a Gymnasium environment of them.
//
// A game registers [Trainer.Kind] with its library, and calls [Trainer.Serve].
// docs/training.md has the steps and the protocol.
package gym

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"reflect"
	"runtime/debug"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
)

const maxAgents = 4096

// Options configure a [Trainer]. The zero value works.
type Options struct {
	_ [0]func() // keeps it from being compared, so that any field can be added

	// Agents is how many agents run the policy at once; 0 means 1, and 4,096 is the most.
	// A step waits until all of them have a decision to make.
	Agents int

	// MaxSteps truncates every episode, and starts a new game, once a game has
	// lasted this many steps. 0 is no limit.
	MaxSteps int

	// KeepPlaying lets a game go on when an agent's episode ends. The next agent
	// to start the policy, which may be the same one, takes its place. Otherwise
	// the first episode to end truncates the others, and a new game starts.
	KeepPlaying bool

	// File limits training to the policies whose file has this name, such as
	// "hunter.onnx". The file need not exist. If File is empty, all policies are trained
	// as one.
	File string

	// Others loads the networks of the policies that File leaves out.
	Others learn.Loader

	// In and Out carry the protocol. They default to standard input and output.
	In  io.Reader
	Out io.Writer
}

// Tick plays one frame of a game, and reports whether the game is over. The end of the
// game terminates every episode in it.
type Tick func() (over bool)

// Trainer stands in for the networks of policy nodes, and passes their decisions
// to the program that trains them. It is a [learn.Loader].
type Trainer struct {
	options Options
	space   *space   // of the policies that are trained; nil until one is loaded
	session *session // nil outside Serve
}

// New returns a trainer. It panics for a count in the options that is out of range.
func New(options Options) *Trainer {
	if options.Agents < 0 || options.Agents > maxAgents {
		panic(fmt.Sprintf("gym: Agents is %d; use 1 to %d", options.Agents, maxAgents))
	}
	if options.MaxSteps < 0 {
		panic(fmt.Sprintf("gym: MaxSteps is %d; use 0 for no limit", options.MaxSteps))
	}
	options.Agents = cmp.Or(options.Agents, 1)
	return &Trainer{options: options}
}

// Kind returns the policy kind for a library, in which t takes the place of the
// networks. For a graph written in Go, pass t to [learn.Policy].
func (t *Trainer) Kind() ai.Part { return learn.Policy(t, ai.File{}) }

// Load implements [learn.Loader].
func (t *Trainer) Load(b *ai.Builder, spec learn.PolicySpec) (learn.Network, error) {
	if file := t.options.File; file != "" && path.Base(spec.File.Path) != path.Base(file) {
		if t.options.Others == nil {
			return nil, fmt.Errorf("only %s is being trained, and nothing loads other networks; set Others in the gym.Options", file)
		}
		return t.options.Others.Load(b, spec)
	}
	if spec.Immediate && t.options.Agents > 1 {
		return nil, fmt.Errorf("an immediate policy cannot wait for the other agents, and Agents is %d; use 1, and train on several processes", t.options.Agents)
	}
	s := spaceOf(spec)
	if t.space != nil && !reflect.DeepEqual(*t.space, s) {
		return nil, fmt.Errorf("this policy has %v, but another has %v; name the one to train as File in the gym.Options", s, *t.space)
	}
	t.space = &s
	return &standIn{trainer: t, immediate: spec.Immediate}, nil
}

// Serve plays games for the training program, and returns nil when that program closes
// the input. start makes a new game, whose randomness should all come from the seed.
//
// A bad message, a panic, or a policy that never runs is an error, which is also sent to
// the training program. While Serve uses standard output, it redirects [os.Stdout] to
// standard error, so that the game's own prints do not corrupt the protocol.
func (t *Trainer) Serve(start func(seed uint64) (Tick, error)) (err error) {
	if t.session != nil {
		panic("gym: the trainer is already serving; make one for each call of Serve")
	}
	in, out := t.options.In, t.options.Out
	if in == nil {
		in = os.Stdin
	}
	if out == nil {
		stdout := os.Stdout
		out, os.Stdout = stdout, os.Stderr
		defer func() { os.Stdout = stdout }()
	}
	link := newLink(in, out)
	defer func() {
		t.session = nil
		if value := recover(); value != nil {
			err = fmt.Errorf("the game panicked: %v\n%s", value, debug.Stack())
		}
		if err != nil {
			_ = link.send(failure{err.Error()}) // the caller gets the error in any case
			err = fmt.Errorf("gym: %w", err)
		}
	}()

	if t.space == nil { // the game may load its behaviours only as it starts
		if _, err := start(0); err != nil {
			return err
		}
	}
	if t.space == nil {
		return errors.New("no policy has been loaded for this trainer; give its Kind to the library, and check File if it is set")
	}
	t.session = newSession(t.options, *t.space, link)
	return t.session.run(start)
}
