package bench

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

// Each condition is a mask over an agent's sense, and is true if no masked bit is set.
const (
	hurt      = 0b1111
	hasPotion = 0b1 << 4
	seesEnemy = 0b11 << 5
	inRange   = 0b1 << 7
	unloaded  = 0b11 << 8
	heard     = 0b111 << 10
	tired     = 0b111 << 13
)

var guardGraph = ai.MustCompile("guard", bt.ReactiveSelector(
	bt.ReactiveSequence(feels("Hurt", hurt),
		bt.ReactiveSelector(bt.ReactiveSequence(feels("HasPotion", hasPotion), act(1)), act(2))),
	bt.ReactiveSequence(feels("SeesEnemy", seesEnemy),
		bt.ReactiveSelector(
			bt.ReactiveSequence(feels("InRange", inRange),
				bt.ReactiveSelector(bt.ReactiveSequence(feels("Unloaded", unloaded), act(3)), act(4))),
			act(5))),
	bt.ReactiveSequence(feels("Heard", heard), act(6)),
	bt.ReactiveSequence(feels("Tired", tired), act(7)),
	act(8),
))

func guardByHand(agents int) Run {
	return newCrowd(agents).byHand(func(entry *donburi.Entry) {
		switch a := agentComponent.Get(entry); {
		case a.feels(hurt):
			if a.feels(hasPotion) {
				a.act(1)
			} else {
				a.act(2)
			}
		case a.feels(seesEnemy):
			switch {
			case !a.feels(inRange):
				a.act(5)
			case a.feels(unloaded):
				a.act(3)
			default:
				a.act(4)
			}
		case a.feels(heard):
			a.act(6)
		case a.feels(tired):
			a.act(7)
		default:
			a.act(8)
		}
	})
}
