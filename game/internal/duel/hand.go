package duel

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// A card explains one move of the hand.
type card struct {
	colour       color.NRGBA
	effect, note string
}

var cards = map[fight.Move]card{
	fight.Strike:   {steel, damageOf(fight.Strike) + " melee", "A sidestep punishes it"},
	fight.Shoot:    {ui.Accent, damageOf(fight.Shoot) + " ranged", "Only a block stops it"},
	fight.Charge:   {gold, damageOf(fight.Unleash) + " melee, next turn", "Catches half of sidesteps"},
	fight.Block:    {mana, "Half damage or less", fmt.Sprintf("Stops shots; +%d mana", fight.BlockMana)},
	fight.Sidestep: {bone, fmt.Sprintf("Dodge melee, hit for %d", fight.RiposteDamage), "No use against ranged"},
	fight.Recoil:   {flame, damageOf(fight.Recoil) + " melee", fmt.Sprintf("Hurts you for %d", fight.RecoilDamage)},
	fight.Heal:     {ui.Good, fmt.Sprintf("+%d health", fight.HealAmount), "Leaves you open"},
	fight.Steal:    {blood, damageOf(fight.Steal) + " ranged", "Heals you as much"},
}

func damageOf(m fight.Move) string {
	return fmt.Sprintf("%d–%d", fight.Rules[m].Least, fight.Rules[m].Most)
}

func cardBox(i int) ui.Rect {
	return ui.Box(10+225*float64(i%4), arenaHeight+10+82*float64(i/4), 217, 76)
}

func (a *art) drawHand(screen *ebiten.Image, f *fight.Fight, c *controls) {
	ui.Fill(screen, ui.Box(0, arenaHeight, arenaWidth, scene.Height-arenaHeight), 0, ui.Backdrop)
	for i, move := range fight.Hand {
		a.drawCard(screen, f, c, i, move)
	}
	ui.Footer(screen, ui.Hint{Keys: "1–8/Click", Does: "make a move"}, ui.Hint{Keys: "R", Does: "start over"})
}

func (a *art) drawCard(screen *ebiten.Image, f *fight.Fight, c *controls, i int, move fight.Move) {
	knight, box, card := f.Fighter(fight.Player), cardBox(i), cards[move]
	playing := (f.Phase == fight.Deciding || f.Phase == fight.Acting) && (knight.Move == move || knight.Move == fight.Unleash && move == fight.Charge)
	border, strength, note, noteColour := ui.Border, 1.0, card.note, ui.Muted
	switch {
	case playing && f.Queued != move:
		border = card.colour
	case c.refused == move && c.shaking > 0:
		border, note, noteColour = ui.Danger, "Not enough mana", ui.Danger
		box.X += 4 * math.Sin(float64(c.shaking)) * float64(c.shaking) / refusalTicks
	case f.Queued == move && knight.Move == fight.Charge:
		border, note, noteColour = ui.Bright, "After the charge", ui.Warning
	case f.Queued == move:
		border, note, noteColour = ui.Bright, "Next turn", ui.Warning
	case !knight.Can(move) || f.Phase == fight.Over:
		strength = 0.4
	case f.Phase != fight.Choosing:
		strength = 0.7
	case c.hovered == move:
		border = ui.Bright
	}
	ui.Panel(screen, box, border)
	ui.Fill(screen, ui.Box(box.X+8, box.Y+8, 44, box.H-16), 7, paint.Fade(card.colour, 0.13*strength))
	a.icons[move].Draw(screen, paint.Pose{At: ai.Vec2{X: box.X + 30, Y: box.Y + 27}, Scale: 0.85, Tint: paint.Fade(card.colour, strength)})
	ui.KeyCap(screen, strconv.Itoa(i+1), box.X+19, box.Y+56, false)

	left := box.X + 60
	ui.Text{Size: 17, Bold: true, Colour: paint.Fade(ui.Bright, strength)}.Draw(screen, moveNames[move], left, box.Y+19)
	ui.Text{Size: 13, Colour: paint.Fade(ui.Bright, strength)}.Draw(screen, card.effect, left, box.Y+41)
	ui.Text{Size: 13, Colour: paint.Fade(noteColour, strength)}.Draw(screen, note, left, box.Y+59)
	if cost := fight.Rules[move].Cost; cost > 0 {
		ui.Text{Size: 13, Bold: true, Align: ui.Right, Colour: mana}.Draw(screen, fmt.Sprintf("%d mana", cost), box.X+box.W-10, box.Y+19)
	}
}
