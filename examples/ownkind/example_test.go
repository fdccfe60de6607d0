package ownkind_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const keeper = `
format: 1
root:
  shift: 3s
  rota:
    - {name: sweep, wait: 1h}
    - {name: cook, wait: 1h}
`

func newGame() (*systems.Behaviours, donburi.Entity) {
	lib := systems.NewLibrary(Rota{})
	check(lib.Load(fstest.MapFS{"keeper.yaml": {Data: []byte(keeper)}}).Err())

	world := donburi.NewWorld()
	return systems.NewBehaviours(world, systems.Options{Library: lib}), world.Create(components.Behaviour)
}

func Example() {
	brains, npc := newGame()
	check(brains.SwapID(npc, "keeper"))
	for range 3 {
		brains.Update(time.Second)
	}
	save, err := brains.Save(nil)
	check(err)

	brains, npc = newGame()
	_, err = brains.Load(save, nil)
	check(err)
	agent, err := brains.Agent(npc)
	check(err)

	fmt.Print(inspect.Look(agent, inspect.Options{}))
	recorder := inspect.Record(agent, inspect.Options{})
	brains.Update(time.Second)
	_, err = recorder.WriteTo(os.Stdout)
	check(err)
	// Output:
	// keeper: rota; on duty for: 2s
	//   sweep
	//    1    4.00s  rota: the shift is over
	//    1    4.00s  sweep interrupted by rota: the shift is over
	//    1    4.00s  cook started
}

func Example_badFile() {
	report := systems.NewLibrary(Rota{}).Load(fstest.MapFS{"bad.yaml": {Data: []byte("format: 1\nroot: {rota: [idle], shift: -2s}")}})
	for _, problem := range report.Problems {
		fmt.Println(problem)
	}
	// Output:
	// bad.yaml:2:14: warning: bad/rota: a rota of one job only restarts it; add another
	// bad.yaml:2:29: bad/rota: shift is -2s; use zero or more
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
