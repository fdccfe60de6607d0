package inspector

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// explainAgent says what is running, each decision that led there, and what last went wrong.
func (in *Inspector) explainAgent(view *inspect.View) []paragraph {
	var doing, because, ruledOut []paragraph
	for i := range view.Outline {
		n, s := &view.Outline[i], &view.States[i]
		if s.Status != ai.Running {
			continue
		}
		add := func(list *[]paragraph, text string) {
			*list = append(*list, paragraph{text: text, colour: ui.Bright, click: func() { in.selected, in.revealing = n.Path, true }})
		}
		if condition := childOf(view, i, inspect.Perception); condition >= 0 && view.States[condition].Status == ai.Success {
			add(&because, view.Outline[decisive(view, condition)].Expression+" is true")
		}
		if s.Decision != "" {
			add(&because, n.Title+": "+s.Decision)
		} else if s.Scored && view.States[n.Parent].Decision == "" && view.Outline[n.Parent].Sort != inspect.Group {
			add(&because, n.Title+" scores "+score(s.Value))
		}
		for _, text := range passedOver(view, i) {
			add(&ruledOut, text)
		}
		if !slices.ContainsFunc(view.States[i+1:n.End], func(below inspect.State) bool { return below.Live() }) {
			add(&doing, n.Expression+", for "+timeIn(view, s))
		}
	}
	return slices.Concat(labelled("Doing", doing), labelled("Because", because), labelled("Earlier", in.mishaps()), labelled("Ruled out", ruledOut))
}

// passedOver tells of the last few children that a running node tried in vain before the one that runs.
func passedOver(view *inspect.View, i int) (texts []string) {
	const few = 3
	for child := range view.Outline.Children(i) {
		if view.States[child].Live() {
			return texts[max(0, len(texts)-few):]
		}
		if view.Outline[child].Sort == inspect.Group && view.Outline[child].Link == nil {
			child = max(child, childOf(view, child, inspect.Perception))
		}
		switch n, s := &view.Outline[child], &view.States[child]; {
		case s.Status != ai.Failure:
		case n.Sort == inspect.Perception && s.Fresh:
			texts = append(texts, n.Expression+" is false")
		case n.Sort == inspect.Perception:
			texts = append(texts, n.Expression+" was false")
		case s.Ended >= view.States[i].Since:
			texts = append(texts, n.Expression+" "+cmp.Or(s.Cause, "failed"))
		}
	}
	return nil
}

// decisive goes down from a true "or" to the operand that made it so.
func decisive(view *inspect.View, i int) int {
	for child := range view.Outline.Children(i) {
		if view.Outline[i].Kind == "or" && view.States[child].Status == ai.Success {
			return decisive(view, child)
		}
	}
	return i
}

func labelled(label string, list []paragraph) []paragraph {
	if len(list) > 0 {
		list[0].label = label
	}
	return list
}

// mishaps returns the latest interruption and the latest failure.
func (in *Inspector) mishaps() (list []paragraph) {
	found := map[ai.Status]bool{ai.Success: true}
	lines := in.picked.journal.until(in.Shown())
	for i := len(lines) - 1; i >= 0 && len(list) < 2; i-- {
		if line := &lines[i]; line.Type == ai.Stopped && !found[line.Status] {
			p := in.recount(line)
			p.label, p.text = "", "tick "+p.label+": "+p.text
			list, found[line.Status] = append(list, p), true
		}
	}
	return list
}

func explainNode(view *inspect.View, i int) (list []paragraph) {
	add := func(label, text string, colour color.NRGBA) {
		if text != "" {
			list = append(list, paragraph{label: label, text: text, colour: colour})
		}
	}
	own, acting := &view.Outline[i], actor(view, i)
	n, s := &view.Outline[acting], &view.States[acting]
	_, colour := look(view, acting)
	if own.Sort == inspect.Group {
		add(own.Kind, own.Expression, ui.Bright)
		if formula := childOf(view, i, inspect.Factor); formula >= 0 {
			add(view.Outline[formula].Role, view.Outline[formula].Expression, violet)
		}
	} else {
		add(string(own.Sort), own.Expression, ui.Bright)
	}
	add("status", describeStatus(view, acting), paint.Mix(colour, ui.Bright, 0.3))
	if s.Live() {
		add("last time", s.Cause, ui.Muted)
	}
	add("decided", s.Decision, ui.Accent)
	for _, j := range slices.Compact([]int{i, acting}) {
		if state := &view.States[j]; state.Scored {
			add("value", score(state.Value), ui.Bright)
		}
		for _, fact := range view.States[j].Facts {
			add("", fact.String(), ui.Bright)
		}
		for k, note := range view.States[j].Notes {
			add(map[bool]string{true: "noted"}[k == 0], note.String(), noteColour(note.Status))
		}
		for k, setting := range view.Outline[j].Settings {
			add(map[bool]string{true: "settings"}[k == 0], inspect.Fact{Name: setting.Name, Text: setting.Value + " " + setting.Unit}.String(), ui.Bright)
		}
	}
	add("kind", n.Summary, ui.Muted)
	add("path", n.Path, ui.Muted)
	return list
}

func describeStatus(view *inspect.View, i int) string {
	s := &view.States[i]
	ago := ", " + seconds(view.Time-s.Ended) + " ago"
	switch sort := view.Outline[i].Sort; {
	case s.Live():
		return s.Status.String() + ", for " + timeIn(view, s)
	case sort == inspect.Perception && s.Status != ai.None:
		if !s.Fresh {
			return strconv.FormatBool(s.Status == ai.Success) + " when last asked"
		}
		return strconv.FormatBool(s.Status == ai.Success) + ", for " + timeIn(view, s)
	case s.Cause != "":
		return s.Cause + ago
	case s.Status.Finished():
		return ai.Outcome(s.Status).String() + ago
	case sort == inspect.Behaviour || sort == inspect.Perception:
		return "not reached since recording began"
	}
	return ""
}
