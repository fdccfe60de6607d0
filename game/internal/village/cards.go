package village

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
	"github.com/ebimiso/ebimiso/smartobjects"
)

const cardLeft, cardWidth = sideX + 14, sideWidth - 28

// card writes down the panel, and leaves out what does not fit.
type card struct {
	*view
	dst *ebiten.Image
	y   float64
}

// drawCard describes the kind under the pointer or being placed, or else the selected member.
func (v *view) drawCard(dst *ebiten.Image) {
	ui.Panel(dst, cardBox, ui.Border)
	c := &card{v, dst, cardBox.Y + 98}
	kind, isKind := v.controls.hoveredKind(v.life)
	if !isKind && v.controls.tool == placing {
		kind, isKind = v.life.Kind(v.controls.kind)
	}
	switch e := v.life.Find(v.life.Selected); {
	case isKind:
		c.kind(kind, motion{})
		c.y += 12
		if len(kind.Steps()) > 0 {
			c.write(muted, "The crafter does not know what this is. It offers steps, and a planner fits them together.")
		} else {
			c.write(muted, "No villager knows what this is. They ask for a need, and it tells them what to do.")
		}
	case e == nil:
		c.write(muted, "Click a villager to see what they need and intend, or an object to see what it offers.")
	case e.HasComponent(life.Thing):
		c.object(e)
	case life.HasTrade(e):
		c.crafter(v.figureOf(e))
	case e.HasComponent(life.Person):
		c.villager(v.figureOf(e))
	default:
		c.wolf(v.figureOf(e))
	}
}

// title returns the middle of the frame that it leaves for a picture.
func (c *card) title(name string, notes ...string) ai.Vec2 {
	const x = cardLeft + 74
	frame := ui.Box(cardLeft, cardBox.Y+14, 64, 64)
	ui.Fill(c.dst, frame, 8, meadow)
	heading.Draw(c.dst, shorten(heading, name, cardWidth-74), x, frame.Y+12)
	for i, note := range slices.DeleteFunc(notes, func(note string) bool { return note == "" }) {
		muted.Draw(c.dst, shorten(muted, note, cardWidth-74), x, frame.Y+37+18*float64(i))
	}
	return centre(frame)
}

func shorten(style ui.Text, text string, width float64) string {
	for runes := []rune(text); style.Width(text) > width && len(runes) > 0; text = string(runes) + "…" {
		runes = runes[:len(runes)-1]
	}
	return text
}

func (c *card) write(style ui.Text, text string) {
	for _, line := range style.Wrap(text, cardWidth) {
		if c.y < cardBox.Y+cardBox.H-12 {
			style.Draw(c.dst, shorten(style, line, cardWidth), cardLeft, c.y)
		}
		c.y += 19
	}
}

func (c *card) section(name string) {
	c.y += 8
	c.write(caption, name)
	c.y += 2
}

// gauge is a row with a need's icon, its name, a bar and a figure.
func (c *card) gauge(need string, level float64, figure string, lit bool) {
	style := muted
	if lit {
		style = plain
		ui.Fill(c.dst, ui.Box(cardLeft-6, c.y-11, cardWidth+12, 26), 6, ui.Border)
	}
	c.drawBadge(c.dst, need, cardLeft+10, c.y+2)
	style.Draw(c.dst, life.Title(need), cardLeft+27, c.y+2)
	if level >= 0 {
		ui.Bar(c.dst, ui.Box(cardLeft+94, c.y-3, 80, 10), level, tint(need))
	}
	style.Align = ui.Right
	style.Draw(c.dst, figure, cardLeft+cardWidth, c.y+2)
	c.y += 27
}

// columns starts a section with a second caption, at the right.
func (c *card) columns(left, right string) {
	style := caption
	style.Align = ui.Right
	style.Draw(c.dst, right, cardLeft+cardWidth, c.y+8)
	c.section(left)
}

func (c *card) portrait(f figure, notes ...string) {
	f.ActorData, f.facing, f.speed = life.ActorData{Holding: cmp.Or(f.Holding, f.Carrying)}, xy(0, 1), 0
	f.craft = life.Craft{}
	c.drawVillager(c.dst, f, c.title(life.Person.Get(f.entry).Name, notes...).Add(xy(0, 25)), 1.8)
	c.y -= 8
}

func (f figure) score(wish string) string {
	for _, score := range f.Scores {
		if score.Name == wish && score.Scored {
			return fmt.Sprintf("%.2f", score.Value)
		}
	}
	return "–"
}

func (c *card) intent(f figure) {
	c.write(ui.Text{Size: 15, Bold: true}, c.doing(f))
	if f.Says != "" && len(f.Requests) > 0 {
		ui.Bar(c.dst, ui.Box(cardLeft, c.y-7, cardWidth, 7), f.Progress, tint(f.Wish))
	}
}

func (c *card) villager(f figure) {
	person := life.Person.Get(f.entry)
	c.portrait(f, life.Title(cmp.Or(person.Diet, "eats anything")), life.Title(person.Trait))
	c.columns("NEEDS", "SCORE")
	for need := range components.Needs.Get(f.entry).All() {
		c.gauge(need.Name, need.Level, f.score(need.Name), f.Wish == need.Name)
	}
	c.gauge("stroll", -1, f.score("stroll"), f.Wish == "stroll")

	c.section("INTENT")
	c.intent(f)
	c.y += 12
	for _, request := range f.Requests {
		c.write(muted, c.claim(request))
	}
	if f.Failure != "" {
		c.write(ui.Text{Size: 14, Colour: ui.Warning}, "Last request failed: "+string(f.Failure))
	}
}

func (c *card) doing(f figure) string {
	request, asking := f.Latest()
	object := strings.ToLower(c.life.Name(donburi.Entity(request.Object)))
	switch {
	case f.Says != "":
		return f.Says
	case f.Wish == life.Panic:
		return "Running from the wolf!"
	case asking && request.Queued:
		return "Waiting for the " + object
	case asking:
		return "Going to the " + object
	case f.Wish == life.Work:
		return "Thinking"
	case f.Wish == "thirst":
		return "Going for water"
	case f.Wish == "stroll" && pressingNeed(f.entry) != "":
		return "Finding nothing for " + pressingNeed(f.entry)
	}
	return "Strolling"
}

func (c *card) claim(request smartobjects.Ongoing) string {
	object := donburi.Entity(request.Object)
	if !request.Queued {
		return fmt.Sprintf("%s: holds slot %d", c.life.Name(object), request.Slot+1)
	}
	_, waiters := c.life.Users(object)
	return fmt.Sprintf("%s: number %d in line", c.life.Name(object), slices.Index(waiters, donburi.Entity(request.Agent))+1)
}

func (c *card) wolf(f figure) {
	c.drawWolf(c.dst, figure{}, c.title("Wolf", "All bark").Add(xy(0, 16)), 1.3)
	doing := cmp.Or(f.Says, "Looking for someone to chase")
	if f.Wish == life.Leaving {
		doing = "Going home"
	}
	c.section("INTENT")
	c.write(ui.Text{Size: 15, Bold: true}, doing)
	c.y += 12
	c.write(muted, "Villagers who see it drop everything and run. Their screams wake sleepers and turn heads.")
}

func (c *card) kind(kind life.Kind, m motion) {
	slots := fmt.Sprintf("%d at a time", kind.Slots)
	frame := c.title(life.Title(kind.ID), slots, strings.Join(kind.Tags, ", "))
	c.drawObject(c.dst, kind, paint.Pose{At: frame.Add(xy(0, 13)), Scale: 0.95}, m)
	c.y -= 8
	if needs := offered(kind); len(needs) > 0 {
		c.section("OFFERS")
		for _, need := range needs {
			amount := kind.Smart.Capability(need)
			c.gauge(need, amount, fmt.Sprintf("%.2f", amount), false)
		}
	}
	c.steps(kind.Steps())
}

func (c *card) object(e *donburi.Entry) {
	thing := life.Thing.Get(e)
	c.kind(life.Kind{ID: thing.Kind, ObjectData: *smartobjects.Object.Get(e)}, c.motionOf(e.Entity(), thing))
	holders, waiters := c.life.Users(e.Entity())
	for i, users := range [][]donburi.Entity{holders, waiters} {
		var names []string
		for _, user := range users {
			names = append(names, c.life.Name(user))
		}
		c.section([]string{"CLAIMED BY", "IN LINE"}[i])
		c.write(plain, cmp.Or(strings.Join(names, ", "), "Nobody"))
	}
	c.section("USES SO FAR")
	c.write(plain, fmt.Sprint(thing.Uses))
}
