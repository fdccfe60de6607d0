package bench

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/fsm"
)

// A guard's day, in six states with three polled transitions each.
var machineGraph = func() *ai.Graph {
	on := func(name string, bits uint32, state string) fsm.Transition {
		return fsm.To(state).When(feels(name, bits))
	}
	flee, chase, search := on("Hurt", hurt, "flee"), on("SeesEnemy", seesEnemy, "chase"), on("Heard", heard, "search")
	rest, patrol := on("Tired", tired, "rest"), on("Unloaded", unloaded, "patrol")
	return ai.MustCompile("machine", fsm.Machine(
		fsm.State("patrol", act(1), flee, chase, search),
		fsm.State("search", act(2), flee, chase, rest),
		fsm.State("chase", act(3), flee, on("InRange", inRange, "attack"), rest),
		fsm.State("attack", act(4), flee, patrol, search),
		fsm.State("flee", act(5), on("HasPotion", hasPotion, "rest"), patrol, search),
		fsm.State("rest", act(6), chase, search, patrol),
	))
}()

type state uint8

const (
	patrolling state = iota
	searching
	chasing
	attacking
	fleeing
	resting
)

// machineByHand keeps each agent's state in a slice by its id, which is no
// slower than a field of its component.
func machineByHand(agents int) Run {
	states := make([]state, agents)
	return newCrowd(agents).byHand(func(entry *donburi.Entry) {
		a := agentComponent.Get(entry)
		s := &states[a.id]
		switch *s {
		case patrolling:
			a.act(1)
			s.move(a, hurt, fleeing, seesEnemy, chasing, heard, searching)
		case searching:
			a.act(2)
			s.move(a, hurt, fleeing, seesEnemy, chasing, tired, resting)
		case chasing:
			a.act(3)
			s.move(a, hurt, fleeing, inRange, attacking, tired, resting)
		case attacking:
			a.act(4)
			s.move(a, hurt, fleeing, unloaded, patrolling, heard, searching)
		case fleeing:
			a.act(5)
			s.move(a, hasPotion, resting, unloaded, patrolling, heard, searching)
		case resting:
			a.act(6)
			s.move(a, seesEnemy, chasing, heard, searching, unloaded, patrolling)
		}
	})
}

// move is small enough for the compiler to inline, with its constants.
func (s *state) move(a *agentData, first uint32, toFirst state, second uint32, toSecond state, third uint32, toThird state) {
	switch {
	case a.feels(first):
		*s = toFirst
	case a.feels(second):
		*s = toSecond
	case a.feels(third):
		*s = toThird
	}
}
