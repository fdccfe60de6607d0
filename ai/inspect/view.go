package inspect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// View is an agent at one moment. Do not change it: views share their parts.
type View struct {
	Tick   int
	Time   time.Duration // on the agent's clock
	Graph  string        // the id of its own graph, or "" if it has none
	Status ai.Status
	Gone   bool // it has despawned; the outline is the last that it had

	Outline Outline // its own graph, then each pushed one
	States  []State // one for each node of Outline
	Keys    []Fact  // the blackboard
	Facts   []Fact  // from Options.Facts
}

// State is what is known of one node. Without a [Recorder], it shows only what is
// running, the results of named nodes, and Facts.
type State struct {
	// Status is a perception's latest answer, and a behaviour's latest result if
	// it is not running. A group is running while a node in it is, and then
	// has that node's result. A transition has Success once it has been taken.
	Status      ai.Status
	Interrupted bool // its latest run was interrupted
	Fresh       bool // it was asked, scored or ended in the agent's latest tick
	Scored      bool // Value is known
	Earlier     bool // Since is only when it was first seen in this state, or its end time is unknown

	Since time.Duration // when it last started, or a perception's answer last changed
	Ended time.Duration // when it last stopped
	Value float64       // of a factor or an option

	Cause    string // why its last finished run failed or was interrupted
	Decision string // its latest transition or choice in this run; for an option, any reason other than its score
	Values   string `json:",omitempty"` // of the keys in an expression, when it was last asked
	Facts    []Fact // what it reports while running; a cooldown or a limit reports at any time
	Notes    []Fact // what it has reported since it started, such as a request's candidates

	Plot    *ai.Plot      `json:",omitempty"` // the points that it last reported, in this run or an earlier one
	Plotted time.Duration `json:",omitempty"` // when it reported Plot

	old     bool // its result is from before the latest start of a node above it
	unheard bool // how it came to its status was not recorded
	judged  bool // it is an option, and its system has reported Value
}

// Live reports whether the node is running or paused.
func (s *State) Live() bool { return s.Status == ai.Running || s.Status == ai.Paused }

func (s *State) equal(t *State) bool {
	return s.Status == t.Status && s.Interrupted == t.Interrupted && s.Fresh == t.Fresh && s.Scored == t.Scored &&
		s.Earlier == t.Earlier && s.Since == t.Since && s.Ended == t.Ended && s.Value == t.Value && s.Cause == t.Cause &&
		s.Decision == t.Decision && s.Values == t.Values && s.old == t.old && s.unheard == t.unheard && s.judged == t.judged && s.Plot == t.Plot &&
		slices.Equal(s.Facts, t.Facts) && slices.Equal(s.Notes, t.Notes)
}

// plotLife is how long points stay the latest.
const plotLife = 5 * time.Second

// LatestPlot returns the points that were reported last, or nil if none were within five seconds.
func (v *View) LatestPlot() (plot *ai.Plot) {
	since := v.Time - plotLife
	for i := range v.States {
		if s := &v.States[i]; s.Plot != nil && s.Plotted >= since {
			plot, since = s.Plot, s.Plotted
		}
	}
	return plot
}

// Fact is a named value, as text.
type Fact struct {
	Name, Text string
	Status     ai.Status // for a note: Success for what was taken, Failure for what went wrong
	IsLevel    bool
	Level      float64 // if the value was an [ai.Level]
}

func (f Fact) String() string { return join(": ", f.Name, f.Text) }

// Look returns an agent as it is now. It does not start watching the agent.
func Look(agent *ai.Instance, options Options) *View {
	r := newRecorder(options)
	r.agent = agent
	return r.View()
}

// showsLock reports whether node i is a cooldown or the like that has something to tell, directly under a running node.
func (v *View) showsLock(i int) bool {
	owner := v.Outline.owner(i)
	return v.Outline[i].Sort == Behaviour && v.States[i].Facts != nil && owner >= 0 && v.States[owner].Live()
}

// isListed is true of what runs and of its options. It is also true of a factor
// there that has groups, such as fuzzy rules, and of those groups that are not 0.
func (v *View) isListed(i int) bool {
	o, s := v.Outline, &v.States[i]
	switch {
	case s.Live() || v.showsLock(i):
		return true
	case o[i].Sort == Factor && o.childOf(i, Group) >= 0:
		return s.Scored && v.States[o.decider(i)].Live()
	case o[i].Sort != Group || o[i].Link != nil:
		return false
	case o.isInFactor(i):
		return s.Scored && s.Value != 0 && v.isListed(o.owner(i))
	}
	return (s.Scored || s.Facts != nil) && v.States[o.owner(i)].Live()
}

// String returns the running nodes, indented, with their facts, and then the keys.
func (v *View) String() string {
	var out strings.Builder
	if v.Gone {
		out.WriteString("despawned\n")
	}
	for i := range v.Outline {
		n, s := &v.Outline[i], &v.States[i]
		if !v.isListed(i) {
			continue
		}
		words := []string{n.Title}
		if n.Graph != "" {
			words[0] = n.Graph + ": " + n.Title
		}
		if s.Scored {
			words[0] += " = " + short(s.Value)
		}
		if s.Status == ai.Paused {
			words = append(words, "paused")
		}
		for _, fact := range s.Facts {
			words = append(words, fact.String())
		}
		fmt.Fprintf(&out, "%*s%s\n", 2*n.Depth, "", oneLine(strings.Join(words, "; ")))
	}
	for _, key := range v.Keys {
		fmt.Fprintln(&out, oneLine("$"+key.Name+" = "+key.Text))
	}
	return out.String()
}
