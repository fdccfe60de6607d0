package smartobjects_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// Two villagers share one well, and the second waits in line.
func Example() {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})

	well := world.Entry(world.Create(smartobjects.Object))
	smartobjects.Object.SetValue(well, smartobjects.ObjectData{
		Slots: 1,
		Smart: smartobjects.Offers{{Need: "thirst", Amount: 0.8, Interaction: smartobjects.Interaction{
			Behaviour: ai.MustCompile("drink", bt.Wait(2*time.Second)),
			OnComplete: func(c *ai.Context, _ smartobjects.Request, _ ai.Status) {
				fmt.Println("villager", c.Agent().Serial(), "has drunk at", c.Now())
			},
		}}},
	})

	drink := smartobjects.RequestAction{Need: "thirst", Queue: ai.Const(10 * time.Second)}
	villager := ai.MustCompile("villager", utility.System(
		utility.Option(utility.Product(components.NeedLevel("thirst"), smartobjects.BestOffer(drink)), drink),
		utility.Option(ai.Number(0.3), bt.Idle()),
	))
	for range 2 {
		npc := world.Entry(world.Create(components.Behaviour, components.Needs))
		components.Needs.SetValue(npc, components.NewNeeds(components.Need{Name: "thirst", Level: 0.9, Rate: 0.01}))
		components.Behaviour.Get(npc).Graph = villager
	}

	for range 10 {
		brains.Update(time.Second)
	}
	// Output:
	// villager 1 has drunk at 3s
	// villager 2 has drunk at 5s
}

func ExampleFromLibrary() {
	world, lib := donburi.NewWorld(), systems.NewLibrary()
	brains := systems.NewBehaviours(world, systems.Options{Library: lib})
	files := fstest.MapFS{"hammocks.yaml": {Data: []byte(`
format: 1
object:
  tags: [shady]
  slots: 2
  places: [[-12, 20], [12, 20]]
  line: [0, 16]
  offers:
    rest: {amount: 0.4, do: {wait: 20s}}
`)}}
	if err := lib.Load(files).Err(); err != nil {
		log.Fatal(err)
	}

	hammocks, err := smartobjects.FromLibrary(lib, "hammocks")
	if err != nil {
		log.Fatal(err)
	}
	smartobjects.Object.SetValue(world.Entry(world.Create(smartobjects.Object)), hammocks)

	idler := ai.MustCompile("idler", smartobjects.RequestAction{Need: "rest", Tags: []string{"shady"}})
	for _, e := range world.CreateMany(3, components.Behaviour) {
		components.Behaviour.Get(world.Entry(e)).Graph = idler
	}
	brains.Update(time.Second)
	for agent := range brains.Agents() {
		fmt.Printf("%v %q\n", agent.Status(), smartobjects.LastFailure(agent))
	}
	// Output:
	// running ""
	// running ""
	// failure "all are busy"
}

var Coins = ai.NewKey[int]("coins")

// Inn lets its beds to those who can pay.
type Inn struct{ Stay smartobjects.Interaction }

func (*Inn) Capability(need string) float64 {
	if need == "rest" {
		return 1
	}
	return 0
}

func (*Inn) Accepts(c *ai.Context, _ smartobjects.Request) bool { return Coins.Get(c) >= 5 }

func (inn *Inn) Interaction(*ai.Context, smartobjects.Request) *smartobjects.Interaction {
	return &inn.Stay
}

func ExampleISmartObject() {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	pay := func(c *ai.Context, _ smartobjects.Request) { Coins.Set(c, Coins.Get(c)-5) }
	smartobjects.Object.Get(world.Entry(world.Create(smartobjects.Object))).Smart = &Inn{Stay: smartobjects.Interaction{OnInitialize: pay}}

	traveller, err := brains.Agent(world.Create(components.Behaviour))
	if err != nil {
		log.Fatal(err)
	}
	traveller.Swap(ai.MustCompile("traveller", smartobjects.RequestAction{Need: "rest"}))
	Coins.Set(traveller, 7)
	for range 2 {
		brains.Update(time.Second)
		fmt.Printf("%v %q, %d coins\n", traveller.Status(), smartobjects.LastFailure(traveller), Coins.Get(traveller))
	}
	// Output:
	// success "", 2 coins
	// failure "refused", 2 coins
}
