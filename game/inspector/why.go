package inspector

import (
	"image/color"
	"slices"

	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// explainAgent lays out the recorder's reasons. A click goes to the node and the tick that one is about.
func (in *Inspector) explainAgent(view *inspect.View) (list []paragraph) {
	heading := ""
	for _, reason := range in.picked.recorder.Why(view) {
		p := paragraph{text: reason.Text, colour: ui.Bright, click: func() { in.selected, in.revealing = reason.Path, true }}
		if reason.Heading == "Earlier" {
			p.colour, p.click = ui.Warning, func() { in.goTo(reason.Tick, reason.Path) }
		}
		if reason.Heading != heading {
			p.label, heading = reason.Heading, reason.Heading
		}
		list = append(list, p)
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
	if own.Link != nil {
		add("last move", view.Standing(i), ui.Good)
	}
	add("status", view.Standing(acting), paint.Mix(colour, ui.Bright, 0.3))
	if s.Live() {
		add("last time", s.Cause, ui.Muted)
	}
	for _, j := range slices.Compact([]int{i, acting}) {
		add("decided", view.States[j].Decision, ui.Accent)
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
