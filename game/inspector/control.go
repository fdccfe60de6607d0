package inspector

import (
	"cmp"
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

// clock is where the game is in time, and where the user is looking.
type clock struct {
	tick   int // that the game's world is at
	latest int // that it has reached; later than tick only while rewound
	paused bool
	steps  int // to run though paused

	scrubbing bool // the tick at cursor is shown, not the present
	cursor    int
	past      *inspect.View // the view at cursor, once it is needed
	rewound   bool          // the world has been moved to the cursor, so nothing is recorded
	rewinding bool          // Options.Rewind is running

	notice    string // what last happened
	alarmed   bool   // it is an error or a breakpoint, and stays until the game plays on
	noticeAge int
}

// noticeTicks is how long any other notice stays.
const noticeTicks = 180

// Tick returns how many ticks the game has run: it goes up as Update returns true, and
// down when the game is rewound. Use it to number the saves for [Options.Rewind].
func (in *Inspector) Tick() int { return in.tick }

// Paused reports whether the overlay has paused the game.
func (in *Inspector) Paused() bool { return in.paused }

// SetPaused pauses the game, or resumes it from the current state of its world.
func (in *Inspector) SetPaused(paused bool) {
	if in.paused, in.steps = paused, 0; !paused {
		in.resumeHere()
	}
}

// Step pauses, and goes one tick forward: through the history, or at its end by running the game.
func (in *Inspector) Step() {
	if in.scrubbing && in.cursor < in.latest {
		in.Scrub(in.cursor + 1)
		return
	}
	in.resumeHere()
	in.paused = true
	in.steps++
}

// Scrub pauses and shows an earlier tick, or the nearest that is known. With
// [Options.Rewind] the game goes there too, and plays on from there.
func (in *Inspector) Scrub(tick int) {
	tick = max(in.earliest(), min(tick, in.latest))
	in.paused, in.steps = true, 0
	if tick == in.Shown() {
		return
	}
	in.cursor, in.past = tick, nil
	in.notify(false, "")
	if in.options.Rewind != nil {
		in.rewind()
	}
	in.scrubbing = in.rewound || in.cursor < in.latest
}

// Shown returns the tick that the user is looking at: the latest, unless they have scrubbed back.
func (in *Inspector) Shown() int {
	if in.scrubbing {
		return in.cursor
	}
	return in.tick
}

func (in *Inspector) earliest() int {
	if in.options.Rewind != nil {
		return max(0, in.latest+1-cmp.Or(in.options.Ticks, inspect.DefaultTicks))
	}
	if in.picked == nil {
		return in.latest
	}
	first, _ := in.picked.recorder.Range()
	return first
}

func (in *Inspector) rewind() {
	in.review()
	for _, s := range in.subjects {
		s.recorder.Stop()
	}
	in.rewound, in.rewinding = true, true
	reached, err := in.options.Rewind(in.cursor)
	in.rewinding = false
	if err != nil {
		in.notify(true, "The game cannot rewind: %v", err)
	} else {
		in.tick = max(0, min(reached, in.latest))
		in.cursor = max(in.cursor, in.tick)
	}
	// A restore in place may have made an agent anew.
	for _, s := range in.subjects {
		if !s.present() {
			s.agent = in.agentWith(s.serial)
		}
	}
	in.prompt.choices = nil
}

// resumeHere makes the world's tick the present, and forgets what came after it.
func (in *Inspector) resumeHere() {
	for i := 0; in.rewound && i < len(in.subjects); i++ {
		s := in.subjects[i]
		s.recorder.Rewind(in.tick)
		s.recorder.Follow(s.agent)
	}
	in.latest, in.scrubbing, in.rewound, in.past = in.tick, false, false, nil
}

func (in *Inspector) advance() bool {
	if in.paused && in.steps == 0 {
		return false
	}
	in.steps = max(0, in.steps-1)
	in.tick++
	in.latest = in.tick
	if in.noticeAge++; in.alarmed || in.noticeAge > noticeTicks {
		in.notice, in.alarmed = "", false
	}
	return true
}

func (in *Inspector) notify(alarm bool, format string, args ...any) {
	in.notice, in.alarmed, in.noticeAge = fmt.Sprintf(format, args...), alarm, 0
}

// Break says when a node is to pause the game.
type Break uint8

// The breaks, which can be combined.
const (
	OnStart Break = 1 << iota // or when a perception becomes true, an option is chosen or a transition taken
	OnFail                    // or when a perception becomes false
)

// SetBreak sets a breakpoint on the node at a path. After any tick in which that node
// starts or fails in a recorded agent, as when specifies, the game pauses and the overlay
// opens. A when of 0 removes the breakpoint. See [inspect.Node] for paths.
func (in *Inspector) SetBreak(path string, when Break) {
	for _, one := range [...]Break{OnStart, OnFail} {
		if at := (inspect.Breakpoint{Path: path, OnFail: one == OnFail}); when&one != 0 {
			in.breakpoints[at] = true
		} else {
			delete(in.breakpoints, at)
		}
	}
}

func (in *Inspector) breakAt(path string) (when Break) {
	if in.breakpoints[inspect.Breakpoint{Path: path}] {
		when |= OnStart
	}
	if in.breakpoints[inspect.Breakpoint{Path: path, OnFail: true}] {
		when |= OnFail
	}
	return when
}

// review looks for breakpoints in what the recorded agents have done since it was last called.
func (in *Inspector) review() {
	stopped := false
	for i := 0; !in.rewound && i < len(in.subjects); i++ {
		s := in.subjects[i]
		if e, at, hit := s.recorder.Hit(in.breakpoints); hit && !stopped {
			stopped, in.paused, in.steps = true, true, 0
			in.SetOpen(true)
			in.show(s)
			in.selected, in.revealing, in.tab = at.Path, true, whyTab
			in.notify(true, "Breakpoint: %s", e)
		}
	}
}

// goTo shows a tick, and selects a node in it.
func (in *Inspector) goTo(tick int, path string) {
	in.Scrub(tick)
	in.selected, in.revealing, in.scrolls[historyTab] = path, true, 0
}

// swap and send act on the world where it is, so a rewound game goes on from there.
func (in *Inspector) swap(g *ai.Graph) {
	if in.resumeHere(); in.picked.present() {
		in.picked.agent.Swap(g)
		in.selected = ""
		in.notify(false, "Swapped to %s", g.ID())
	}
}

func (in *Inspector) send(event string) {
	if in.resumeHere(); !in.picked.present() {
		return
	}
	if err := in.picked.agent.Send(ai.Event{Name: event}); err != nil {
		in.notify(true, "%v", err)
	} else {
		in.notify(false, "Sent %s, for the agent's next tick", event)
	}
}
