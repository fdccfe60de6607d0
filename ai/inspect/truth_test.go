package inspect_test

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

// Random graphs of every paradigm, under random orders, rewinds, loads and reloads. After each of
// those, all that the recorder says is checked against a plain list of the agent's changes.
func TestEveryStatedCauseHoldsToTheFacts(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(80) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			l := newTimeline(t, seed)
			c := &checker{timeline: l, seen: seen}
			for frame := range 120 {
				l.play(frame)
				c.check("tick")
				if what := l.disrupt(); what != "" {
					c.check(what)
				}
			}
		})
	}
	t.Log(seen)
	for _, claim := range []string{
		"rewind", "load", "reload", "became", "took over", "transition", "chose", "one tick", "failure", "condition",
		"inertia", "committed", "retry", "bucket", "threshold", "no higher rival", "not known",
	} {
		if seen[claim] < 5 {
			t.Errorf("%q came up %d times, so the test shows little of it", claim, seen[claim])
		}
	}
}

// fact is a change, as a listener heard it.
type fact struct {
	ai.Change
	tick int
	at   place
}

// place is a node in one version of a graph.
type place struct {
	*version
	inside string
	index  int
}

type version struct{ inspect.Outline }

func (p place) node() *inspect.Node { return &p.Outline[p.index] }

func (p place) holds(other place) bool {
	if other.inside != p.inside {
		return strings.HasPrefix(other.inside, p.inside+p.node().Path+"/")
	}
	return other.version == p.version && other.index >= p.index && other.index < p.node().End
}

// versions gives graphs that read alike one version. Its keys are graphs, their texts and elements.
type versions map[any]place

func (v versions) of(g *ai.Graph) *version {
	if _, ok := v[g]; !ok {
		outline, text := inspect.Describe(g), ""
		for _, n := range outline {
			text += n.Path + n.Title + n.Detail
		}
		v[text] = cmp.Or(v[text], place{version: &version{outline}})
		v[g] = v[text]
	}
	return v[g].version
}

func (v versions) place(inside string, e ai.Element) place {
	if _, ok := v[e]; !ok && e != (ai.Element{}) {
		version := v.of(e.Graph())
		v[e] = place{version: version, index: version.Find(e.Path())}
	}
	return place{v[e].version, inside, v[e].index}
}

// ownPath is a node's path in its own graph, wherever that runs.
func ownPath(path string) string {
	if at := strings.LastIndex(path, "/#/"); at >= 0 {
		path = path[at+len("/#/"):]
	}
	if strings.HasPrefix(path, "#") {
		_, path, _ = strings.Cut(path, "/")
	}
	return path
}

type checker struct {
	*timeline
	seen  map[string]int // how often each sort of claim was checked
	after string
}

func (c *checker) refute(format string, args ...any) {
	c.Helper()
	c.Fatalf("tick %d, after a %s: %s", c.tick, c.after, fmt.Sprintf(format, args...))
}

func (c *checker) check(after string) {
	if c.recorder == nil {
		return
	}
	c.after = after
	c.seen[after]++
	v := c.recorder.View()
	if after != "rewind" { // which shows the tick's end, with any graph that an order has filled in since
		checkAgainstAgent(c.T, v, c.agent)
	}
	from := c.tick
	if after != "tick" {
		from = 0
	}
	c.checkEntries(c.recorder.Entries(from, c.tick))
	if _, last := c.recorder.Range(); after == "tick" && last != c.tick {
		c.refute("the history goes on to tick %d", last)
	}
	places := c.placesOf(v)
	for i := range v.Outline {
		if v.Outline[i].Kind == "option" && v.States[i].Status != ai.Paused {
			c.checkOption(v, places, i)
		}
	}
	for _, reason := range c.recorder.Why(v) {
		c.checkReason(v, places, reason)
	}
}

var pushed = regexp.MustCompile(`^#\d+/`)

func (c *checker) placesOf(v *inspect.View) []place {
	graphs := map[string]*version{}
	c.agent.Walk(func(e ai.Element, _ *ai.Context) bool {
		if e == e.Graph().Root() {
			graphs[e.Graph().ID()] = c.versions.of(e.Graph())
		}
		return true
	})
	places := make([]place, len(v.Outline))
	for i, n := range v.Outline {
		id, _, _ := strings.Cut(ownPath(n.Path), "/")
		if g := graphs[id]; g != nil {
			inside := strings.TrimSuffix(n.Path, ownPath(n.Path))
			places[i] = place{g, pushed.ReplaceAllString(inside, ""), g.Find(ownPath(n.Path))}
		}
	}
	return places
}

// checkEntries finds each entry among the facts, in order, so none can be of an event that was undone.
func (c *checker) checkEntries(entries []inspect.Entry) {
	at := 0
	for _, e := range entries {
		if e.Type == ai.Restored {
			continue
		}
		for ; ; at++ {
			if at == len(c.listed) {
				c.refute("the history has %q at tick %d, which did not happen", e, e.Tick)
			}
			f := &c.listed[at]
			if f.tick == e.Tick && f.Type == e.Type && f.Status == e.Status && f.Time == e.Time && f.Node.Path() == ownPath(e.Path) {
				break
			}
		}
		if c.after == "tick" && !c.isTrue(e, at) {
			c.refute("%q does not follow from:\n%s", e, c.account(at))
		}
		at++
	}
}

func (c *checker) account(at int) (text string) {
	for _, f := range c.listed {
		if f.tick == c.listed[at].tick && f.Type != ai.Scored {
			text += fmt.Sprintln(f.Type, f.Node.Path(), f.Status, f.By.Path(), f.Text)
		}
	}
	return text
}

// around returns the facts of the same tick before and after one, and all that led up to it.
func (c *checker) around(at int) (before, after, past []fact) {
	first := at
	for first > 0 && c.listed[first].Type != ai.Ticked {
		first--
	}
	return c.listed[first:at], c.listed[at+1:], c.facts[:len(c.facts)-(len(c.listed)-at)]
}

func (c *checker) isTrue(e inspect.Entry, at int) bool {
	f := c.listed[at]
	before, _, _ := c.around(at)
	switch {
	case f.Type == ai.Transitioned:
		return c.isMove(e.Text, f, before) || e.Leaf
	case f.Type != ai.Stopped || f.Status == ai.Success:
		return true
	case f.Status == ai.Failure:
		c.seen["failure"]++
		reason, _, _ := strings.Cut(e.Text, " (")
		return e.Text == "" || c.isReason(e.Text, f.at, at) || c.isReason(reason, f.at, at)
	case f.Text != "" || f.By == (ai.Element{}):
		return e.Text == cmp.Or(f.Text, "the end of its graph")
	}
	return c.isInterruption(e.Text, f, at)
}

func (c *checker) isInterruption(text string, f fact, at int) bool {
	before, _, _ := c.around(at)
	by := c.versions.place(f.Inside, f.By)
	if outer := strings.LastIndex(f.Inside, f.By.Graph().Root().Path()); f.By.Graph() != f.Node.Graph() || !strings.HasPrefix(f.Node.Path(), path.Dir(f.By.Path())) {
		by.inside = f.Inside[:max(0, outer)]
	}
	if text == cmp.Or(f.By.Name(), f.By.Part().Kind().Label, f.By.Part().Kind().Name) {
		return true // it gives no reason
	}
	if name, ok := strings.CutSuffix(text, " may run for one tick only"); ok {
		c.seen["one tick"]++
		return slices.ContainsFunc(before, func(p fact) bool {
			return (p.Type == ai.Started || p.Type == ai.Resumed) && name == by.node().Title+": "+p.at.node().Title
		})
	}
	if rest, ok := strings.CutSuffix(text, by.node().Title+" took over"); ok {
		c.seen["took over"]++
		text = strings.TrimSuffix(strings.TrimSuffix(rest, ", so "), ": ")
		for by.index = by.node().Parent; by.node().Sort == inspect.Group; {
			by.index = by.node().Parent
		}
	}
	reason, ok := strings.CutPrefix(text, by.node().Title+": ")
	return text == by.node().Title || ok && c.isReason(reason, by, at)
}

// isReason reports whether a text tells only of what happened at or below a node, in the tick of a fact.
func (c *checker) isReason(text string, top place, at int) bool {
	before, after, past := c.around(at)
	var parts []string
	for i, p := range before {
		if p.at.version == nil || !top.holds(p.at) {
			continue
		}
		switch n, own := p.at.node(), p.at == top; {
		case p.Type == ai.Perceived:
			answer := strconv.FormatBool(p.Status == ai.Success)
			if parts = append(parts, n.Expression+" is "+answer); c.hasFlipped(p, past[:len(past)-len(before)+i]) {
				parts = append(parts, n.Expression+" became "+answer)
			}
		case p.Type == ai.Stopped && p.Status != ai.None:
			parts = append(parts, n.Title+" "+ai.Outcome(p.Status).String())
		case own && p.Type == ai.Noted:
			parts = append(parts, p.Text)
		case own && p.Type == ai.Transitioned && c.isMove(text, p, before[:i]):
			return true
		case own && p.Type == ai.Chose:
			c.seen["chose"]++
			if option := top.Find(n.Path + "/#" + p.Item); option >= 0 {
				parts = append(parts, fmt.Sprintf("chose %s at %.3g", top.Outline[option].Title, p.Value))
			} else {
				parts = append(parts, "chose "+p.Text)
			}
		}
	}
	for _, p := range after {
		if p.at == top && p.Type == ai.Stopped {
			parts = append(parts, "it "+ai.Outcome(p.Status).String())
		}
	}
	c.seen["became"] += strings.Count(text, " became ")
	return isMadeOf(text, parts)
}

func isMadeOf(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool {
		rest, ok := strings.CutPrefix(text, part)
		return ok && (rest == "" || (strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, ": ")) && isMadeOf(rest[2:], parts))
	})
}

func (c *checker) hasFlipped(answer fact, past []fact) bool {
	for _, p := range slices.Backward(past) {
		if p.Type == ai.Perceived && p.at == answer.at && (p.Status != answer.Status || !c.copies) {
			return p.Status != answer.Status
		}
	}
	return false
}

// isMove reports whether a text is a transition's, with a condition that had just been found true written out.
func (c *checker) isMove(text string, move fact, before []fact) bool {
	c.seen["transition"]++
	head, _, guarded := strings.Cut(move.Text, "when ")
	if !guarded {
		return text == move.Text
	}
	return slices.ContainsFunc(before, func(p fact) bool {
		if p.Type != ai.Perceived || p.Status != ai.Success || !move.at.holds(p.at) {
			return false
		}
		rest, ok := strings.CutPrefix(text, head+"when "+p.at.node().Expression)
		return ok && strings.HasSuffix(move.Text, rest)
	})
}

// latest returns the index of the last fact of some types about a node, or -1.
func (c *checker) latest(at place, types ...ai.ChangeType) int {
	for i, f := range slices.Backward(c.facts) {
		if f.at == at && slices.Contains(types, f.Type) {
			return i
		}
	}
	return -1
}

func (c *checker) checkReason(v *inspect.View, places []place, reason inspect.Reason) {
	i := v.Outline.Find(reason.Path)
	if reason.Heading == "Earlier" || reason.Heading == "Doing" || c.copies {
		return // the first is an entry, and the second a status
	}
	if strings.Contains(reason.Text, "is not known") {
		c.seen["not known"]++
		return
	}
	started := c.latest(places[i], ai.Started)
	if move, ok := strings.CutPrefix(reason.Text, v.Outline[i].Title+": "); ok && v.Outline[i].Kind != "utility" || strings.Contains(reason.Text, " last chose ") {
		at := c.latest(places[i], ai.Transitioned, ai.Chose, ai.Judged)
		if at <= started || c.facts[at].Type == ai.Transitioned && !c.isMove(move, c.facts[at], c.facts[max(0, started):at]) {
			c.refute("%q is not the latest decision of this run", reason.Text)
		}
		return
	}
	if v.Outline[i].Kind == "utility" {
		return // checkOption has the parts of its sentence
	}
	var truths []string
	for j := i + 1; j < v.Outline[i].End; j++ {
		n, at := &v.Outline[j], c.latest(places[j], ai.Perceived, ai.Stopped)
		if at < 0 {
			continue
		}
		f := c.facts[at]
		answer := strconv.FormatBool(f.Status == ai.Success)
		switch {
		case f.Status == ai.Failure && n.Role == "do" && setting(&v.Outline[n.Parent], "retry") != "":
			truths = append(truths, v.Outline[n.Parent].Title+" failed, and waits to retry")
		case at < started:
		case f.Type == ai.Perceived && slices.ContainsFunc(c.facts[at:], func(p fact) bool { return p.Type == ai.Ticked }):
			truths = append(truths, n.Expression+" was "+answer)
		case f.Type == ai.Perceived:
			truths = append(truths, n.Expression+" is "+answer)
		case f.Status == ai.Failure:
			truths = append(truths, n.Expression+" "+v.States[j].Cause)
		}
	}
	if c.seen["condition"]++; !slices.Contains(truths, reason.Text) {
		c.refute("%s %q of %s is none of %q", reason.Heading, reason.Text, reason.Path, truths)
	}
}

func setting(n *inspect.Node, name string) string {
	if i := slices.IndexFunc(n.Settings, func(s inspect.Setting) bool { return s.Name == name }); i >= 0 {
		return n.Settings[i].Value
	}
	return ""
}
