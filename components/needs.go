package components

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Needs is the component that holds an agent's needs. systems.Behaviours raises them over
// time, on the entity's own clock if it is an agent, and using smart objects lowers them.
var Needs = donburi.NewComponentType[NeedsData]().SetName("Needs")

// MaxNeeds is how many needs one entity can have.
const MaxNeeds = 12

// Need is something, such as hunger, whose level rises as time passes.
type Need struct {
	Name  string
	Level float64 // 0 is satisfied, and 1 is desperate
	Rate  float64 // how much the level rises in a second

	// Tags that an object must have, and must not have, to serve this need.
	Requires, Avoids []string
}

// NeedsData is a set of needs. A copy shares no levels with its original, so
// one value can be given to many entities.
type NeedsData struct {
	count int
	needs [MaxNeeds]Need
}

// NewNeeds returns the data for a Needs component.
func NewNeeds(needs ...Need) (data NeedsData) {
	for _, need := range needs {
		data.Set(need)
	}
	return data
}

// Set adds a need, or replaces the one with its name. It panics beyond [MaxNeeds].
func (d *NeedsData) Set(need Need) {
	need.Level = unit(need.Level)
	if found := d.find(need.Name); found != nil {
		*found = need
		return
	}
	if d.count == MaxNeeds {
		panic(fmt.Sprintf("components: %q is one more than the %d needs that an entity can have", need.Name, MaxNeeds))
	}
	d.needs[d.count] = need
	d.count++
}

// All yields the needs in the order that they were added.
func (d *NeedsData) All() iter.Seq[Need] { return slices.Values(d.needs[:d.count]) }

// Level returns a need's level, or 0 if there is no such need.
func (d *NeedsData) Level(name string) float64 {
	if need := d.find(name); need != nil {
		return need.Level
	}
	return 0
}

// Cover lowers a need's level; a negative amount raises it.
func (d *NeedsData) Cover(name string, amount float64) {
	if need := d.find(name); need != nil {
		need.Level = unit(need.Level - amount)
	}
}

// Tags returns what an object must and must not be tagged to serve a need.
func (d *NeedsData) Tags(name string) (required, excluded []string) {
	if need := d.find(name); need != nil {
		return need.Requires, need.Avoids
	}
	return nil, nil
}

// Raise raises every need by its Rate times seconds. systems.Behaviours calls it
// automatically.
func (d *NeedsData) Raise(seconds float64) {
	for i := range d.needs[:d.count] {
		need := &d.needs[i]
		need.Level = unit(need.Level + need.Rate*seconds)
	}
}

func (d *NeedsData) find(name string) *Need {
	for i := range d.needs[:d.count] {
		if d.needs[i].Name == name {
			return &d.needs[i]
		}
	}
	return nil
}

// unit clamps to [0, 1], with NaN as 0.
func unit(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	return min(x, 1)
}

// NeedLevel is the level of one of the agent's [Needs]. If the agent has its own
// smartobjects.ISmartAgent, the level comes from that instead.
func NeedLevel(name string) ai.Factor { return &needLevel{name} }

var needsData = world.Data(Needs)

type needLevel struct {
	name string `ai:"the need,main"`
}

func (*needLevel) Kind() ai.Kind {
	return ai.Kind{Name: "need", Summary: "The need's level: 0 is satisfied, and 1 is desperate.", NeedsWorld: true}
}

func (f *needLevel) BuildFactor(b *ai.Builder) ai.Scorer {
	b.Isolated()
	return ai.Measure("", func(c *ai.Context) float64 {
		for _, source := range stock[*needsModule](world.Of(c)).sources {
			if level, own := source.NeedLevel(c, f.name); own {
				return level
			}
		}
		needs := needsData.Need(c)
		if needs == nil {
			return 0
		}
		if need := needs.find(f.name); need != nil {
			return need.Level
		}
		c.Warn("the agent has no such need, so it counts as 0; add it to the Needs component")
		return 0
	}).BuildFactor(b)
}

// NeedSource is a module that knows of needs which are kept outside the [Needs]
// component, as that of package smartobjects does. [NeedLevel] asks each such module in
// turn, perhaps on a worker. NeedSource is for authors of modules.
type NeedSource interface {
	// NeedLevel reports false for an agent whose needs it does not keep.
	NeedLevel(c *ai.Context, name string) (level float64, ok bool)
}

// needsModule raises needs, shows them and saves them.
type needsModule struct{ sources []NeedSource }

type needsState struct{ needs world.PerEntity[[]Need] }

func (*needsModule) Name() string { return "needs" }

func (m *needsModule) Join(w *world.World) { m.sources = world.FindAll[NeedSource](w) }

func (*needsModule) Sense(w *world.World, dt time.Duration) {
	for e, needs := range world.Each(w, Needs) {
		needs.Raise(dt.Seconds() * w.Pace(e))
	}
}

func (*needsModule) Explain(w *world.World, agent ai.Entity) (facts []ai.Fact) {
	if needs := world.Get(w, agent, Needs); needs != nil {
		for need := range needs.All() {
			facts = append(facts, ai.Fact{Name: need.Name, Value: ai.Level(need.Level)})
		}
	}
	return facts
}

func (*needsModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s := reused[needsState](reuse)
	world.Gather(w, Needs, &s.needs, saved, func(into *[]Need, needs *NeedsData) { *into = append((*into)[:0], needs.needs[:needs.count]...) })
	return s
}

func (*needsModule) Reinstate(w *world.World, state any) {
	world.Scatter(w, Needs, state.(*needsState).needs, func(needs *NeedsData, saved []Need) {
		*needs = NewNeeds(saved[:min(len(saved), MaxNeeds)]...)
	})
}
