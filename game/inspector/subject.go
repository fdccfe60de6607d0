package inspector

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// maxSubjects is how many of the latest picked agents go on being recorded.
const maxSubjects = 4

// subject is an agent that is being recorded.
type subject struct {
	agent    *ai.Instance // nil if this world does not have it
	serial   uint64
	name     string
	recorder *inspect.Recorder
}

func (s *subject) present() bool { return s.agent != nil && !s.agent.Detached() }

// Pick shows an agent, and starts to record it. The three agents that were picked before
// it are still recorded. Picking donburi.Null stops all recording.
func (in *Inspector) Pick(e donburi.Entity) error {
	if e == donburi.Null {
		in.keepSubjects(0)
		in.show(nil)
		return nil
	}
	agent, err := in.brains.Agent(e)
	if err == nil {
		in.pick(agent)
	}
	return err
}

// Picked returns the agent that is shown. It reports false if there is none, or it has despawned.
func (in *Inspector) Picked() (donburi.Entity, bool) {
	if in.picked == nil || !in.picked.present() {
		return donburi.Null, false
	}
	return donburi.Entity(in.picked.agent.Entity()), true
}

// Recorder returns the history of the agent that is shown, or nil.
func (in *Inspector) Recorder() *inspect.Recorder {
	if in.picked == nil {
		return nil
	}
	return in.picked.recorder
}

func (in *Inspector) pick(agent *ai.Instance) {
	var s *subject
	if i := slices.IndexFunc(in.subjects, func(s *subject) bool { return s.agent == agent }); i >= 0 {
		s = in.subjects[i]
		in.subjects = slices.Delete(in.subjects, i, i+1)
	} else {
		s = in.newSubject(agent)
	}
	in.subjects = slices.Insert(in.subjects, 0, s)
	in.keepSubjects(maxSubjects)
	in.show(s)
}

func (in *Inspector) show(s *subject) {
	if s != in.picked {
		in.selected, in.following, in.scrolls = "", true, scrolls{}
	}
	in.picked, in.prompt, in.past = s, prompt{}, nil
}

func (in *Inspector) keepSubjects(n int) {
	for len(in.subjects) > n {
		last := len(in.subjects) - 1
		in.subjects[last].recorder.Stop()
		in.subjects = slices.Delete(in.subjects, last, last+1)
	}
}

func (in *Inspector) newSubject(agent *ai.Instance) *subject {
	s := &subject{agent: agent, serial: agent.Serial(), name: in.nameOf(agent, agent.Entity())}
	s.recorder = inspect.Record(nil, in.recording(s))
	if !in.rewound {
		s.recorder.Follow(agent)
	}
	return s
}

func (in *Inspector) recording(s *subject) inspect.Options {
	return inspect.Options{
		Ticks:  in.options.Ticks,
		Logger: in.options.Logger,
		Clock:  in.Tick,
		Name:   func(e ai.Entity) string { return in.nameOf(s.agent, e) },
		Facts:  func() []ai.Fact { return world.OfAgent(s.agent).Explain(s.agent.Entity(), in.options.Facts) },
	}
}

func (in *Inspector) nameOf(agent *ai.Instance, e ai.Entity) string {
	return world.OfAgent(agent).Name(e, in.options.Name)
}

// Retarget points the overlay at another world's system, after a load or a
// rewind, and replaces its options. It keeps its pick and breakpoints, and all
// of the history that a load has not undone.
// entityOf says what became of an entity of the old world. With nil, agents are
// matched by [ai.Instance.Serial], which saves and snapshots keep.
func (in *Inspector) Retarget(brains *systems.Behaviours, options Options, entityOf func(old donburi.Entity) (donburi.Entity, bool)) {
	if brains == nil {
		panic("inspector: Retarget was given no system; use systems.NewBehaviours")
	}
	if !in.rewinding {
		in.resumeHere()
	}
	for _, s := range in.subjects {
		s.recorder.Stop()
	}
	in.brains, in.options = brains, options
	for _, s := range in.subjects {
		if entityOf == nil || !s.present() {
			s.agent = in.agentWith(s.serial)
		} else if e, ok := entityOf(donburi.Entity(s.agent.Entity())); ok {
			s.agent, _ = brains.Agent(e) // an entity that is no agent there counts as gone
		} else {
			s.agent = nil
		}
		if s.agent != nil {
			s.serial = s.agent.Serial()
			if options.Name == nil { // it is called by its entity's number, which may have changed
				s.name = in.nameOf(s.agent, s.agent.Entity())
			}
		}
		if !in.rewinding {
			s.recorder.Follow(s.agent)
		}
	}
	in.prompt.choices, in.hovered, in.past = nil, nil, nil
}

func (in *Inspector) agentWith(serial uint64) *ai.Instance {
	for agent := range in.brains.Agents() {
		if agent.Serial() == serial {
			return agent
		}
	}
	return nil
}

// view returns what to show of the picked agent, or nil if nothing is known of it then.
func (in *Inspector) view() *inspect.View {
	s := in.picked
	switch {
	case s == nil:
		return nil
	case !in.scrubbing:
		return s.recorder.View()
	case in.past == nil:
		if in.past = s.recorder.At(in.cursor); in.past == nil && in.rewound && s.present() {
			options := in.recording(s)
			options.Logger = nil
			in.past = inspect.Look(s.agent, options)
		}
	}
	return in.past
}
