package village

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

// crafter has the needs in one row, to leave room for the plan.
func (c *card) crafter(f figure) {
	c.portrait(f, life.Title(life.Person.Get(f.entry).Trade), fmt.Sprintf("Tools made: %d", c.life.Counts.Tools))
	c.wishes(f)
	c.y += 2
	c.intent(f)
	c.stock(f.craft)
	switch craft := f.craft; {
	case len(craft.Steps) > 0:
		c.plan(craft)
	case craft.Missing != "":
		c.section("NO PLAN")
		c.write(ui.Text{Size: 15, Bold: true, Colour: ui.Danger}, "Cannot reach: "+craft.Missing)
		c.remedies(craft.Missing)
	default:
		c.section("PLAN")
		c.write(muted, "None just now. The next starts from what is carried.")
	}
}

// wishes is a row of options, each with its need's level and its score.
func (c *card) wishes(f figure) {
	x, width := float64(cardLeft), float64(cardWidth)/float64(len(life.Needs)+1)
	column := func(wish string, level float64) {
		style := ui.Text{Size: 12, Colour: ui.Muted, Align: ui.Centre}
		if f.Wish == wish {
			style.Colour = ui.Bright
			ui.Fill(c.dst, ui.Box(x, c.y-5, width, 53), 6, ui.Border)
		}
		c.drawBadge(c.dst, wish, x+width/2, c.y+9)
		if level >= 0 {
			ui.Bar(c.dst, ui.Box(x+3, c.y+23, width-6, 7), level, tint(wish))
		}
		style.Draw(c.dst, f.score(wish), x+width/2, c.y+39)
		x += width
	}
	for need := range components.Needs.Get(f.entry).All() {
		column(need.Name, need.Level)
	}
	column(life.Work, -1)
	c.y += 62
}

func (c *card) stock(craft life.Craft) {
	c.y += 4
	c.section("CARRYING")
	for i, name := range life.Goods {
		x, style := cardLeft+10+float64(i*cardWidth/len(life.Goods)), muted
		if craft.Stock[i] > 0 {
			style = ui.Text{Size: 15, Bold: true}
		}
		c.drawBadge(c.dst, name, x, c.y)
		style.Draw(c.dst, strconv.Itoa(craft.Stock[i]), x+16, c.y)
	}
	c.y += 18
}

func (c *card) plan(craft life.Craft) {
	c.columns("PLAN: "+strings.ToUpper(craft.Goal), fmt.Sprintf("COST %.0fs", craft.Cost))
	from, to := shownSteps(craft)
	for i := from; i < to; i++ {
		style, place := plain, ui.Text{Size: 12, Colour: ui.Muted, Align: ui.Right}
		if i < craft.Next {
			style = ui.Text{Size: 14, Colour: paint.Fade(ui.Muted, 0.6)}
			place.Colour = style.Colour
		} else if i == craft.Next {
			style.Bold = true
			ui.Fill(c.dst, ui.Box(cardLeft-6, c.y-11, cardWidth+12, 23), 6, ui.Border)
		}
		if i >= craft.Next {
			c.drawStepNumber(c.dst, xy(cardLeft+6, c.y), i, craft.Next)
		}
		c.drawBadge(c.dst, craftIcon(craft.Steps[i]), cardLeft+29, c.y)
		style.Draw(c.dst, shorten(style, life.Title(craft.Steps[i]), 96), cardLeft+46, c.y)
		if by := craft.By[i]; by != 0 {
			place.Draw(c.dst, shorten(place, c.life.Name(donburi.Entity(by)), 68), cardLeft+cardWidth, c.y)
		}
		c.y += 23
	}
}

// remedies names the kinds on the palette that give a fact.
func (c *card) remedies(fact string) {
	kinds := c.life.KindsThatGive(fact)
	c.y += 4
	if slices.ContainsFunc(kinds, func(kind life.Kind) bool { return len(c.life.ThingsOf(kind.ID)) > 0 }) {
		c.write(muted, "There is a way to it now, to try when next at work.")
	} else if len(kinds) > 0 {
		c.write(muted, "Place one of these:")
		for _, kind := range kinds[:min(len(kinds), 3)] {
			box := ui.Box(cardLeft, c.y-6, 40, 34)
			c.drawThumbnail(c.dst, kind, box)
			plain.Draw(c.dst, shorten(plain, life.Title(kind.ID), cardWidth-50), cardLeft+50, centre(box).Y)
			c.y += 38
		}
	}
}

// steps lists what an object offers to planners, in the words of its file.
func (c *card) steps(steps []ai.Step) {
	if len(steps) > 0 {
		c.columns("STEPS", "COST")
	}
	for _, step := range steps {
		c.drawBadge(c.dst, craftIcon(step.Name), cardLeft+10, c.y+2)
		plain.Draw(c.dst, shorten(plain, life.Title(step.Name), cardWidth-70), cardLeft+27, c.y+2)
		ui.Text{Size: 14, Align: ui.Right}.Draw(c.dst, fmt.Sprintf("%gs", step.Cost), cardLeft+cardWidth, c.y+2)
		c.y += 24
		small := ui.Text{Size: 12, Colour: ui.Muted}
		if len(step.Requires) > 0 {
			c.write(small, "Requires "+joined(step.Requires))
		}
		c.write(small, "Then "+joined(step.Effects))
		c.y += 3
	}
}

func joined[T ~string](terms []T) string {
	texts := make([]string, len(terms))
	for i, term := range terms {
		texts[i] = string(term)
	}
	return strings.Join(texts, ", ")
}
