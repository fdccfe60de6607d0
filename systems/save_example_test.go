package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

var bakerGraph = ai.MustCompile("baker", bt.Sequence(
	bt.Wait(3*time.Second),
	ai.Instant("Serve", func(c *ai.Context) { fmt.Println("bread at", c.Now()) }),
))

// newBakery stands for the game's own loading: it makes the entities, and knows each by an id.
func newBakery() (*systems.Behaviours, map[uint64]donburi.Entity, map[donburi.Entity]uint64) {
	world := donburi.NewWorld()
	baker := world.Create(components.Behaviour)
	components.Behaviour.Get(world.Entry(baker)).Graph = bakerGraph
	return systems.NewBehaviours(world, systems.Options{}), map[uint64]donburi.Entity{7: baker}, map[donburi.Entity]uint64{baker: 7}
}

func ExampleBehaviours_Save() {
	brains, _, ids := newBakery()
	brains.Update(time.Second)
	brains.Update(time.Second)

	save, err := brains.Save(func(e donburi.Entity) uint64 { return ids[e] })
	if err != nil {
		log.Fatal(err)
	}

	brains, entities, _ := newBakery()

	restarts, err := brains.Load(save, func(id uint64) (donburi.Entity, bool) {
		e, ok := entities[id]
		return e, ok
	})

	fmt.Println(restarts, err)
	brains.Update(time.Second)
	brains.Update(time.Second)
	// Output:
	// [] <nil>
	// bread at 4s
}

func ExampleBehaviours_SnapshotForSave() {
	brains, entities, ids := newBakery()
	brains.Update(time.Second)

	var snapshot ai.SaveSnapshot
	if err := brains.SnapshotForSave(&snapshot, func(e donburi.Entity) uint64 { return ids[e] }); err != nil {
		log.Fatal(err)
	}
	written := make(chan []byte, 1)
	go func() {
		save, err := snapshot.Save()
		if err != nil {
			log.Print(err)
		}
		written <- save // or write it to a file
	}()
	brains.Update(3 * time.Second) // the game goes on meanwhile

	fmt.Println(brains.Load(<-written, func(id uint64) (donburi.Entity, bool) { return entities[id], true }))
	brains.Update(5 * time.Second)
	// Output:
	// bread at 4s
	// [] <nil>
	// bread at 6s
}

func ExampleBehaviours_Snapshot() {
	brains, _, _ := newBakery()
	brains.Update(time.Second)

	var snapshot systems.Snapshot // keep a ring of these, to rewind further
	if err := brains.Snapshot(&snapshot); err != nil {
		log.Fatal(err)
	}
	brains.Update(3 * time.Second)
	if _, err := brains.Restore(&snapshot, nil); err != nil {
		log.Fatal(err)
	}

	brains.Update(5 * time.Second)
	// Output:
	// bread at 4s
	// bread at 6s
}
