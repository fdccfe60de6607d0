package duel

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const refusalTicks = 40

// controls turns keys and the mouse into input.
type controls struct {
	hovered fight.Move
	refused fight.Move // for want of mana; its card shakes
	shaking int        // frames left
}

func (c *controls) read(f *fight.Fight) fight.Input {
	in := fight.Input{
		Next:    ui.Pressed(ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace) || ui.Clicked() && resultBox.Contains(ui.Pointer()),
		Restart: ui.Pressed(ebiten.KeyR),
	}
	c.hovered, c.shaking = "", max(0, c.shaking-1)
	for i, move := range fight.Hand {
		if cardBox(i).Contains(ui.Pointer()) {
			c.hovered = move
		}
		if ui.Pressed(ebiten.KeyDigit1+ebiten.Key(i), ebiten.KeyNumpad1+ebiten.Key(i)) || c.hovered == move && ui.Clicked() {
			in.Move = move
		}
	}
	// A queued move is judged only when its turn comes, since mana changes until then.
	if move := cmp.Or(in.Move, f.Queued); f.AwaitsMove() && move != "" && !f.Fighter(fight.Player).Can(move) {
		c.refused, c.shaking = move, refusalTicks
	}
	return in
}
