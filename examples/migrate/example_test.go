package migrate_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const dt = time.Second / 60

// The game as it was.

type BodyData struct{ At, Velocity ai.Vec2 }

type SlimeData struct {
	Home  ai.Vec2
	State int
	Rest  time.Duration
}

const (
	lurking = iota
	chasing
	resting
)

var (
	Body   = donburi.NewComponentType[BodyData]()
	Health = donburi.NewComponentType[int](10)
	Slime  = donburi.NewComponentType[SlimeData]()
	Player = donburi.NewTag("Player")
)

func physics(world donburi.World) {
	for e := range Body.Iter(world) {
		body := Body.Get(e)
		body.At = body.At.Add(body.Velocity.Scale(dt.Seconds()))
	}
}

func updateSlime(slime *SlimeData, body *BodyData, player *donburi.Entry) {
	toPlayer := Body.Get(player).At.Sub(body.At)
	body.Velocity = ai.Vec2{}
	switch slime.State {
	case lurking:
		if toPlayer.Len() <= 150 {
			slime.State = chasing
		} else if toHome := slime.Home.Sub(body.At); toHome.Len() > 1 {
			body.Velocity = toHome.Unit().Scale(60)
		}
	case chasing:
		switch distance := toPlayer.Len(); {
		case distance > 150:
			slime.State = lurking
		case distance > 20:
			body.Velocity = toPlayer.Unit().Scale(60)
		default:
			*Health.Get(player)--
			slime.State, slime.Rest = resting, time.Second
		}
	case resting:
		if slime.Rest -= dt; slime.Rest <= 0 {
			slime.State = chasing
		}
	}
}

// The same enemy as a graph.

var (
	prey = ai.NewKey[ai.Entity]("prey")
	home = ai.NewKey[ai.Vec2]("home")
	bite = ai.Instant("Bite", func(c *ai.Context) {
		if victim, ok := components.EntryOf(c, prey.Get(c)); ok {
			*Health.Get(victim)--
		}
	})
	slimeGraph = ai.MustCompile("slime", bt.Priority(
		bt.When(components.Sees(Player, prey),
			bt.Sequence(components.Chase(prey).Within(20), bite, bt.Wait(time.Second))),
		bt.Otherwise(components.MoveTo(home)),
	))
)

func newBrains(world donburi.World) *systems.Behaviours {
	return systems.NewBehaviours(world, systems.Options{
		Position: func(e *donburi.Entry) (ai.Vec2, bool) {
			if !e.HasComponent(Body) {
				return ai.Vec2{}, false
			}
			return Body.Get(e).At, true
		},
	})
}

func spawnSlime(world donburi.World, brains *systems.Behaviours, at ai.Vec2) error {
	slime := world.Entry(world.Create(Body, components.Behaviour, components.Movement, components.Senses))
	Body.Get(slime).At = at
	components.Movement.Get(slime).Speed = 60
	components.Senses.Get(slime).Sight = 150
	agent, err := brains.Agent(slime.Entity())
	if err != nil {
		return err
	}
	home.Set(agent, at)
	agent.Swap(slimeGraph)
	return nil
}

func think(world donburi.World, brains *systems.Behaviours) {
	brains.Update(dt)
	for e := range components.Movement.Iter(world) {
		Body.Get(e).Velocity = components.Movement.Get(e).Intent
	}
}

// play lets the player stand near the slime's home for four seconds, and then far off for four.
func play(world donburi.World, update func(player *donburi.Entry)) {
	slime, _ := Body.First(world)
	player := world.Entry(world.Create(Body, Health, Player))
	for _, x := range []float64{200, 900} {
		Body.Get(player).At.X = x
		for range 4 * time.Second / dt {
			update(player)
			physics(world)
		}
		fmt.Printf("health %d, slime near %.0f0\n", *Health.Get(player), Body.Get(slime).At.X/10)
	}
}

func Example_before() {
	world, lair := donburi.NewWorld(), ai.Vec2{X: 100}
	slime := world.Entry(world.Create(Body, Slime))
	Body.Get(slime).At, Slime.Get(slime).Home = lair, lair
	play(world, func(player *donburi.Entry) { updateSlime(Slime.Get(slime), Body.Get(slime), player) })
	// Output:
	// health 7, slime near 180
	// health 7, slime near 100
}

func Example_after() {
	world := donburi.NewWorld()
	brains := newBrains(world)
	if err := spawnSlime(world, brains, ai.Vec2{X: 100}); err != nil {
		fmt.Println(err)
	}
	play(world, func(*donburi.Entry) { think(world, brains) })
	// Output:
	// health 7, slime near 180
	// health 7, slime near 100
}
