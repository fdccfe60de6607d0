package life

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

const bodyRadius = 7

// Needs are what every villager wants, each with its rise in a second.
var Needs = []components.Need{
	{Name: "hunger", Rate: 1.0 / 150},
	{Name: "thirst", Rate: 1.0 / 200},
	{Name: "rest", Rate: 1.0 / 250},
	{Name: "fun", Rate: 1.0 / 180},
	{Name: "learning", Rate: 1.0 / 280},
}

// diets hold the tags that food must have, and must not.
var diets = map[string]components.Need{
	"":            {},
	"vegan":       {Requires: []string{"vegan"}},
	"nut allergy": {Avoids: []string{"nuts"}},
}

// traits name the need that rises faster.
var traits = map[string]string{"": "", "glutton": "hunger", "sleepyhead": "rest", "playful": "fun", "bookworm": "learning"}

const (
	traitBoost  = 1.6
	tradeRelief = 0.25 // work is most of the fun and learning that its owner wants
)

// home is the middle of a villager's strolls, and a wolf's way out.
var home = ai.NewKey[ai.Vec2]("home")

// record is a member as plain data. One with neither Person nor Thing is a wolf.
type record struct {
	BodyData
	Actor  ActorData   `json:",omitzero"`
	Person *PersonData `json:",omitempty"`
	Thing  *ThingData  `json:",omitempty"`
}

func (v *Village) newBody(at ai.Vec2) BodyData {
	v.LastID++
	return BodyData{v.LastID, at}
}

// add makes a member's entity, for a new village and a loaded one alike.
func (v *Village) add(r record) (entry *donburi.Entry, err error) {
	switch {
	case r.Thing != nil:
		entry, err = v.createThing(*r.Thing)
	case r.Person != nil:
		entry, err = v.createVillager(*r.Person)
	default:
		entry = v.createWolf()
	}
	if err != nil {
		return nil, err
	}
	Body.SetValue(entry, r.BodyData)
	if r.Thing == nil {
		Actor.SetValue(entry, r.Actor)
	}
	v.members = append(v.members, entry.Entity())
	return entry, nil
}

func (v *Village) createVillager(person PersonData) (*donburi.Entry, error) {
	diet, ok := diets[person.Diet]
	if !ok {
		return nil, fmt.Errorf("%s has the diet %q; use one of %q", person.Name, person.Diet, slices.Sorted(maps.Keys(diets)))
	}
	keenest, ok := traits[person.Trait]
	if !ok {
		return nil, fmt.Errorf("%s has the trait %q; use one of %q", person.Name, person.Trait, slices.Sorted(maps.Keys(traits)))
	}
	e := v.World.Entry(v.World.Create(Body, Actor, Person,
		components.Behaviour, components.Needs, components.Senses, components.Movement, smartobjects.Agent))
	Person.SetValue(e, person)
	components.Movement.SetValue(e, components.MovementData{Speed: 64, Radius: bodyRadius, Arrival: 10, Solid: true})
	components.Senses.SetValue(e, components.SensesData{Sight: 160, Cone: 170, Hearing: 1, Memory: 3 * time.Second, Facing: ai.Vec2{Y: 1}})
	smartobjects.Agent.SetValue(e, smartobjects.AgentData{Smart: tally{v, e.Entity()}})
	for _, need := range Needs {
		if need.Name == "hunger" {
			need.Requires, need.Avoids = diet.Requires, diet.Avoids
		}
		if need.Name == keenest {
			need.Rate *= traitBoost
		}
		if person.Trade != "" && (need.Name == "fun" || need.Name == "learning") {
			need.Rate *= tradeRelief
		}
		components.Needs.Get(e).Set(need)
	}
	return e, nil
}

func (v *Village) createWolf() *donburi.Entry {
	e := v.World.Entry(v.World.Create(Body, Actor, Wolf, components.Behaviour, components.Senses, components.Movement))
	components.Movement.SetValue(e, components.MovementData{Speed: 92, Radius: bodyRadius, Solid: true, Mass: 2})
	components.Senses.SetValue(e, components.SensesData{Sight: 220, Memory: 3 * time.Second, Facing: ai.Vec2{X: 1}})
	return e
}

// settle adds a villager, part of the way to wanting everything.
func (v *Village) settle(person PersonData, at ai.Vec2) error {
	e, err := v.add(record{BodyData: v.newBody(at), Person: &person})
	if err != nil {
		return err
	}
	for _, need := range Needs {
		components.Needs.Get(e).Cover(need.Name, -v.Random.Between(0, 0.6))
	}
	if err := v.animate(e, "villager", at); err != nil || person.Trade == "" {
		return err
	}
	return v.employ(e, person)
}

// employ puts a villager's trade in its slot, and has the player watch.
func (v *Village) employ(e *donburi.Entry, person PersonData) error {
	trade, err := v.Library.Graph(person.Trade)
	if err != nil {
		return fmt.Errorf("%s has the trade %q: %w", person.Name, person.Trade, err)
	}
	agent, err := v.Brains.Agent(e.Entity())
	if err != nil {
		return err
	}
	agent.Fill(tradeSlot, trade)
	v.Selected = Body.Get(e).ID
	return nil
}

// animate gives a new member its behaviour and its home.
func (v *Village) animate(e *donburi.Entry, behaviour string, place ai.Vec2) error {
	agent, err := v.Brains.Agent(e.Entity())
	if err != nil {
		return err
	}
	home.Set(agent, place)
	return v.Brains.SwapID(e.Entity(), behaviour)
}

// tally is a villager's [smartobjects.ISmartAgent]: the stock Needs, with a
// count of what covers them. A game that keeps no count needs only the component.
type tally struct {
	village *Village
	entity  donburi.Entity
}

func (t tally) needs() *components.NeedsData {
	return components.Needs.Get(t.village.World.Entry(t.entity))
}

func (t tally) Level(name string) float64 { return t.needs().Level(name) }

func (t tally) Tags(need string) (required, excluded []string) { return t.needs().Tags(need) }

func (t tally) Cover(name string, amount float64) {
	v := t.village
	t.needs().Cover(name, amount)
	v.Counts.Interactions++
	v.tell(Happening{What: Covered, At: Body.Get(v.World.Entry(t.entity)).At, Name: name})
	if agent, err := v.Brains.Agent(t.entity); err == nil {
		if object := donburi.Entity(smartobjects.InUse.Get(agent)); v.World.Valid(object) {
			Thing.Get(v.World.Entry(object)).Uses++
		}
	}
}
