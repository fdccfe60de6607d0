package inspector

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

type question int

const (
	askNothing question = iota // with no agent picked, the same as askAgent
	askAgent
	askGraph
	askEvent
)

// prompt is a list to choose from, narrowed by what is typed.
type prompt struct {
	asking    question
	typing    bool
	text      string
	choices   []choice // nil when they must be listed again
	listed    int      // the tick when they last were
	total     int      // that fit the text; more than maxChoices may
	at, first int      // the one that Enter takes, and the first in view
}

type choice struct {
	label, detail string
	agent         *ai.Instance
	take          func()
}

const (
	maxChoices   = 500
	relistTicks  = 60
	choiceHeight = 23
)

func (in *Inspector) ask(q question) { in.prompt = prompt{asking: q, typing: true} }

func (in *Inspector) typeInto(i input) {
	p := &in.prompt
	text := []rune(p.text)
	if slices.Contains(i.keys, ebiten.KeyBackspace) {
		text = text[:max(0, len(text)-1)]
	}
	if typed := string(append(text, i.typed...)); typed != p.text {
		p.text, p.choices, p.at, p.first = typed, nil, 0, 0
	}
	in.listChoices()
	for _, key := range i.keys {
		switch key {
		case ebiten.KeyEscape:
			*p = prompt{}
		case ebiten.KeyArrowDown:
			p.at, in.revealing = max(0, min(p.at+1, len(p.choices)-1)), true
		case ebiten.KeyArrowUp:
			p.at, in.revealing = max(0, p.at-1), true
		case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
			if p.at < len(p.choices) {
				in.take(p.choices[p.at])
			}
		}
	}
}

func (in *Inspector) take(c choice) {
	in.prompt = prompt{}
	c.take()
}

func (in *Inspector) listChoices() {
	p := &in.prompt
	if p.choices != nil && in.tick-p.listed < relistTicks {
		return
	}
	p.choices, p.listed, p.total = []choice{}, in.tick, 0
	words := strings.Fields(strings.ToLower(p.text))
	offer := func(c choice) {
		if len(words) > 0 {
			text := strings.ToLower(c.label + " " + c.detail)
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				return
			}
		}
		if p.total++; p.total <= maxChoices {
			p.choices = append(p.choices, c)
		}
	}
	switch p.asking {
	case askGraph:
		in.offerGraphs(offer)
	case askEvent:
		in.offerEvents(offer)
	default:
		in.offerAgents(offer)
	}
}

func (in *Inspector) offerAgents(offer func(choice)) {
	for agent := range in.brains.Agents() {
		// In a crowd, those beyond the list are only counted.
		if p := &in.prompt; p.total >= maxChoices && p.text == "" {
			p.total++
			continue
		}
		c := choice{label: in.nameOf(agent, agent.Entity()), agent: agent, take: func() {
			if !agent.Detached() {
				in.pick(agent)
			}
		}}
		if g := agent.Graph(); g != nil {
			c.detail = g.ID()
		}
		offer(c)
	}
}

func (in *Inspector) offerGraphs(offer func(choice)) {
	graphs := map[string]*ai.Graph{}
	for agent := range in.brains.Agents() {
		if g := agent.Graph(); g != nil {
			graphs[g.ID()] = g
		}
	}
	if lib := in.options.Library; lib != nil {
		for _, id := range lib.IDs() {
			if g, err := lib.Graph(id); err == nil {
				graphs[id] = g
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(graphs)) {
		offer(choice{label: id, detail: graphs[id].Root().Part().Kind().Name, take: func() { in.swap(graphs[id]) }})
	}
}

// offerEvents lists those that the agent's graphs name, and then whatever is typed.
func (in *Inspector) offerEvents(offer func(choice)) {
	names := map[string]bool{}
	for _, n := range in.picked.recorder.View().Outline {
		for _, setting := range n.Settings {
			if setting.Name == "event" || setting.Name == "the event" {
				names[setting.Value] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		offer(choice{label: name, take: func() { in.send(name) }})
	}
	if typed := strings.TrimSpace(in.prompt.text); typed != "" && !names[typed] {
		offer(choice{label: typed, detail: "as typed", take: func() { in.send(typed) }})
	}
}

var questions = [...]struct{ title, hint string }{
	askNothing: {"Pick an agent", "Click one in the world, or press / to filter"},
	askAgent:   {"Pick an agent", "Type a name or a graph"},
	askGraph:   {"Swap to", "Type a graph's id"},
	askEvent:   {"Send an event", "Type its name"},
}

func (in *Inspector) drawPrompt(area ui.Rect) {
	c, p := &in.canvas, &in.prompt
	in.listChoices()
	end, limit, y := in.drawTitle(&area, questions[p.asking].title)
	count := strconv.Itoa(p.total)
	if p.total > len(p.choices) {
		count = strconv.Itoa(len(p.choices)) + " of " + count
	}
	c.text(tinted(body, ui.Muted), count, end+10, limit, y)
	in.drawField(cutTop(&area, 34))

	area.H -= 6
	shown := max(1, int(area.H/choiceHeight))
	if in.revealing {
		p.first, in.revealing = max(p.at-shown+1, min(p.first, p.at)), false
	}
	p.first = max(0, min(p.first, len(p.choices)-shown))
	c.add(spot{area: area, scroll: func(rows int) { p.first += rows }})
	for i, one := range p.choices[p.first:min(p.first+shown, len(p.choices))] {
		band := ui.Box(area.X+4, area.Y+float64(i*choiceHeight), area.W-12, choiceHeight-1)
		if band.Contains(c.pointer) && one.agent != nil {
			in.markAgent(one.agent, below, ui.Bright)
		}
		if p.typing && p.first+i == p.at {
			c.fill(band, 4, ui.Border)
		} else if band.Contains(c.pointer) {
			c.fill(band, 4, paint.Fade(ui.Border, 0.5))
		}
		c.text(body, one.label, band.X+8, band.X+band.W*0.6, band.Y+11)
		c.textBefore(small, fit(small, one.detail, band.W*0.4-16), band.X+band.W-8, band.Y+11)
		c.add(spot{area: band, name: one.label, click: func() { in.take(one) }})
	}
	c.scrollbar(area, p.first, shown, len(p.choices), func(to int) { p.first = to })
}

func (in *Inspector) drawField(strip ui.Rect) {
	c, p := &in.canvas, &in.prompt
	field := ui.Box(strip.X+padding, strip.Y, strip.W-2*padding, buttonHeight+2)
	if in.picked != nil {
		field.W -= buttonWidth("Cancel", noIcon) + 4
		c.button("Cancel", noIcon, field.X+field.W+4, field.Y+1, false, func() { *p = prompt{} })
	}
	if p.typing {
		c.fill(field, 5, ui.Accent)
	}
	c.fill(field.Inset(1), 4, ui.Surface)
	c.add(spot{area: field, name: "filter", click: func() { p.asking, p.typing = max(p.asking, askAgent), true }})
	x, limit, y := field.X+8, field.X+field.W-8, field.Y+field.H/2
	if p.text == "" {
		c.text(tinted(body, faint), questions[p.asking].hint, x+3, limit, y)
	}
	if x = c.text(body, p.text, x, limit, y); p.typing {
		c.fill(ui.Box(x+1, y-8, 1, 16), 0, ui.Accent)
	}
}
