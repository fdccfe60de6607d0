package smartobjects

import (
	"fmt"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
)

// declaration is what a file has under `object`.
type declaration struct {
	tags         []string  `ai:"tags"`
	slots        int       `ai:"slots,required" min:"1" max:"100000" doc:"How many can use it at once."`
	places       []ai.Vec2 `ai:"places" unit:"units" doc:"Where to stand for each slot, relative to the object's position."`
	line         ai.Vec2   `ai:"line" unit:"units" doc:"The offset from each agent in the queue to the next."`
	ring         float64   `ai:"ring" min:"0" unit:"units" doc:"Instead of line: waiting agents stand round the object at this distance. Implies moves."`
	moves        bool      `ai:"moves" doc:"Agents that use the object stay at their places as it moves."`
	turns        bool      `ai:"turns" doc:"Places and line are [ahead, to the right], and turn with the object. Implies moves."`
	remote       bool      `ai:"remote" doc:"Agents use it from wherever they stand."`
	throughWalls bool      `ai:"through_walls" doc:"An agent that is near enough may use it with a wall between them."`
	offers       []offer   `ai:"offers,required" doc:"For each need, an amount and a behaviour."`
}

type offer struct {
	need   string  `ai:"need,label,required"`
	amount float64 `ai:"amount" min:"0" max:"1" doc:"How much of the need it covers; more than 0. A step needs none."`
	do     ai.Ref  `ai:"do" doc:"The node that the agent runs at its slot."`

	roles    []role        `ai:"roles" doc:"Instead of do: a node for each of several agents, who start together."`
	host     ai.Ref        `ai:"host" doc:"The node that the object itself runs meanwhile, once its own behaviour has joined."`
	patience time.Duration `ai:"patience" min:"0" doc:"With roles or a host, how long an agent that is ready waits for the others; 10s if left out."`

	requires []ai.Requirement `ai:"requires,single" doc:"For a step, what must hold first: axe, not tired, wood >= 2."`
	effects  []ai.Effect      `ai:"effects,single" doc:"Makes it a step for planners, which brings these about: fire, not tired, wood -= 2."`
	cost     float64          `ai:"cost" min:"0" unit:"seconds" doc:"For a step, what it costs; the walk is added."`
}

type role struct {
	name string `ai:"name,label,required"`
	do   ai.Ref `ai:"do,required" doc:"The node that the agent in this role runs."`
}

func (*declaration) Kind() ai.Kind {
	return ai.Kind{Name: "object", Summary: "A smart object, in place of a file's root."}
}

// Check reports what the tags cannot.
func (d *declaration) Check(b *ai.Builder) {
	if len(d.places) > d.slots && d.slots > 0 {
		b.Errorf(&d.places, "there are %d places for %d slots; give at most one for each", len(d.places), d.slots)
	}
	if d.ring > 0 && d.line != (ai.Vec2{}) {
		b.Errorf(&d.ring, "it has both line and ring; keep one")
	}
	for i := range d.offers {
		d.offers[i].check(b)
		d.offers[i].checkMeeting(b, d.slots)
	}
}

func (o *offer) check(b *ai.Builder) {
	switch {
	case len(o.effects) > 0:
	case len(o.requires) > 0 || o.cost > 0:
		b.Errorf(o, "%s has no effects, so it is not a step; give it some, or remove requires and cost", o.need)
	case o.amount == 0:
		b.Errorf(&o.amount, "amount is 0 or left out, so %s would never be offered; use more than 0, up to 1", o.need)
	}
	for i, r := range o.requires {
		if _, _, _, err := r.Bounds(); err != nil {
			b.Errorf(&o.requires[i], "%v", err)
		}
	}
	for i, e := range o.effects {
		if _, _, _, err := e.Change(); err != nil {
			b.Errorf(&o.effects[i], "%v", err)
		}
	}
}

func (o *offer) checkMeeting(b *ai.Builder, slots int) {
	switch does := o.do != (ai.Ref{}); {
	case !does && len(o.roles) == 0:
		b.Errorf(&o.do, "%s has nothing to do; give it do, or roles", o.need)
	case does && len(o.roles) > 0:
		b.Errorf(&o.roles, "%s has both do and roles; keep one", o.need)
	case len(o.roles) > slots && slots > 0:
		b.Errorf(&o.roles, "%s has %d roles, and slots is %d; give the object a slot for each role", o.need, len(o.roles), slots)
	case o.patience > 0 && len(o.roles) == 0 && o.host == (ai.Ref{}):
		b.Errorf(&o.patience, "%s has nobody to wait for; give it roles or a host, or remove patience", o.need)
	}
}

func (o *offer) compile(lib *library.Library) (made Offer, err error) {
	graph := func(ref ai.Ref) (g *ai.Graph) {
		if ref.ID != "" && err == nil {
			g, err = lib.Graph(ref.ID)
		}
		return g
	}
	made = Offer{Need: o.need, Amount: o.amount, Requires: o.requires, Effects: o.effects, Cost: o.cost}
	made.Behaviour, made.Host, made.Patience = graph(o.do), graph(o.host), o.patience
	for _, r := range o.roles {
		made.Roles = append(made.Roles, Role{Name: r.name, Behaviour: graph(r.do)})
	}
	return made, err
}

// FromLibrary returns the data for an [Object] component, from the file with that id.
// When the file is reloaded, the object changes to match.
func FromLibrary(lib *library.Library, id string) (ObjectData, error) {
	object := &declared{lib: lib, id: id}
	if err := object.read(); err != nil {
		return ObjectData{}, err
	}
	data := ObjectData{Smart: object}
	object.source.apply(&data, &declaration{})
	return data, nil
}

// declared is the smart object of one call of FromLibrary.
type declared struct {
	Offers
	lib      *library.Library
	id       string
	revision uint64
	source   *declaration
}

func (d *declared) read() error {
	d.revision = d.lib.Revision()
	part, err := d.lib.Declared(d.id)
	if err != nil {
		return err
	}
	source, ok := part.(*declaration)
	if !ok {
		return fmt.Errorf("smartobjects: %q is not a smart object; declare an object in its file", d.id)
	}
	offers := make(Offers, len(source.offers))
	for i := range source.offers {
		if offers[i], err = source.offers[i].compile(d.lib); err != nil {
			return err
		}
	}
	d.Offers, d.source = offers, source
	return nil
}

func (d *declared) isBehind() bool { return d.revision != d.lib.Revision() }

// follow brings an entity's data up to date with the library. If the file is
// gone, the object stays as it was.
func (d *declared) follow(data *ObjectData) {
	if !d.isBehind() {
		return
	}
	// A copy, since other entities may share d and have yet to follow.
	next := *d
	if data.Smart = &next; next.read() == nil {
		next.source.apply(data, d.source)
	}
}

// apply sets what differs from an earlier version, and leaves the game's own changes to the rest.
func (d *declaration) apply(data *ObjectData, was *declaration) {
	if !slices.Equal(d.tags, was.tags) {
		data.Tags = slices.Clone(d.tags)
	}
	if !slices.Equal(d.places, was.places) {
		data.Places = slices.Clone(d.places)
	}
	update(&data.Slots, d.slots, was.slots)
	update(&data.Line, d.line, was.line)
	update(&data.Ring, d.ring, was.ring)
	update(&data.Moves, d.moves, was.moves)
	update(&data.Turns, d.turns, was.turns)
	update(&data.Remote, d.remote, was.remote)
	update(&data.ThroughWalls, d.throughWalls, was.throughWalls)
}

func update[T comparable](field *T, value, was T) {
	if value != was {
		*field = value
	}
}
