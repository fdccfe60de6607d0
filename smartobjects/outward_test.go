package smartobjects_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// fair is a town that a seed draws. Things stand on a lattice, so that many are equally far.
type fair struct {
	*town
	random  *rand.Rand
	side    int // in cells
	amounts []float64
	rare    int // one object in so many covers hunger
	objects []ai.Entity
}

func newFair(t *testing.T, seed uint64) *fair {
	f := &fair{random: rand.New(rand.NewPCG(seed, 7))}
	f.side, f.rare = oneOf(f, 4, 40, 150), oneOf(f, 1, 1, 3, 25)
	f.amounts = oneOf(f, []float64{1}, []float64{0.5}, []float64{0.2, 0.5, 0.9, 1}, append(slices.Repeat([]float64{0.8}, 40), 6))
	var grid *nav.Grid
	if seed%3 == 0 { // a wall parts the town
		grid = nav.NewGrid(f.side, f.side, wt.Cell)
		for y := range f.side {
			grid.SetCost(nav.Cell{X: f.side / 2, Y: y}, nav.Blocked)
		}
	}
	f.town = newTown(t, systems.Options{Grid: grid})
	for range oneOf(f, 3, 40, 120) {
		e := ai.Entity(f.ECS.Create(so.Object))
		if f.random.IntN(50) > 0 {
			f.Remove(e)
			e = f.Thing(f.spot(), so.Object)
		}
		*f.object(e), f.objects = f.drawObject(), append(f.objects, e)
	}
	return f
}

func oneOf[T any](f *fair, choices ...T) T { return choices[f.random.IntN(len(choices))] }

func (f *fair) spot() ai.Vec2 {
	return wt.V(float64(f.random.IntN(f.side))+0.5, float64(f.random.IntN(f.side))+0.5).Scale(wt.Cell)
}

func (f *fair) drawObject() so.ObjectData {
	offers := so.Offers{{Need: "fun", Amount: oneOf(f, f.amounts...), Interaction: so.Interaction{Behaviour: oneOf(f, twoTicks, forever)}}}
	if f.random.IntN(f.rare) == 0 {
		offers[0].Need = "hunger"
	}
	return so.ObjectData{
		Smart: oneOf[so.ISmartObject](f, offers, offers, picky{Offers: offers}, picky{Offers: offers, accepts: nobody}),
		Tags:  oneOf(f, nil, []string{"warm"}), Slots: oneOf(f, 1, 1, 2), Remote: f.random.IntN(5) == 0, Disabled: f.random.IntN(10) == 0,
	}
}

func (f *fair) drawRequest() so.RequestAction {
	return so.RequestAction{
		Need: oneOf(f, "hunger", "hunger", "hunger", "rest"), Tags: oneOf(f, nil, nil, []string{"warm"}), Pick: oneOf(f, so.Best, so.Best, so.Nearest),
		Within: oneOf(f, ai.Value[float64]{}, ai.Value[float64]{}, ai.Const(30.0*wt.Cell)), Queue: oneOf(f, eat.Queue, ai.Const(2*wt.Step)),
	}
}

// populate spawns agents that change some object in every tick, just before they run their node.
func (f *fair) populate(node func() ai.Node) (agents []*ai.Instance) {
	meddle := ai.Instant("Meddle", func(*ai.Context) {
		data := f.object(oneOf(f, f.objects...))
		if offers, ok := data.Smart.(so.Offers); ok && f.random.IntN(2) == 0 {
			offers[0].Need, offers[0].Amount = "hunger", oneOf(f, 0, 0.7, 1)
		} else if drawn := f.drawObject(); max(drawn.Smart.Capability("hunger"), drawn.Smart.Capability("fun")) <= 1 {
			*data = drawn
		}
	})
	for range 4 {
		graph := ai.MustCompile("visitor", bt.Sequence(meddle, node()))
		for range 10 {
			agent := f.Spawn(graph, f.spot(), components.Movement)
			components.Movement.Get(f.Entry(agent.Entity())).Speed = oneOf(f, 5.0, 100)
			agents = append(agents, agent)
		}
	}
	return agents
}

// A watched agent ranks every object, so as to report the losers.
func TestOutwardRequestsChooseAsExhaustiveOnesDo(t *testing.T) {
	for seed := range uint64(120) {
		var stories [2][]string
		for i, watched := range []bool{false, true} {
			f := newFair(t, seed)
			agents := f.populate(func() ai.Node { return f.drawRequest() })
			for _, agent := range agents {
				if watched {
					agent.Watch(func(ai.Change) {})
				}
			}
			for tick := range 4 {
				f.Run(1)
				for _, agent := range agents {
					stories[i] = append(stories[i], fmt.Sprint("tick ", tick, ": ", so.Requests(agent), so.LastFailure(agent)))
				}
			}
		}
		for i := range stories[0] {
			if stories[0][i] != stories[1][i] {
				t.Fatalf("seed %d gives %s; want %s", seed, stories[0][i], stories[1][i])
			}
		}
	}
}

// comparison holds an offer to the best of its candidates, which are all listed.
type comparison struct {
	fair    *fair
	request so.RequestAction
}

func (comparison) Kind() ai.Kind { return ai.Kind{Name: "comparison"} }

func (n comparison) Build(b *ai.Builder) ai.Runner {
	offer, candidates := b.Gauge(so.BestOffer(n.request)), b.Lister(so.Candidates(n.request))
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		got, want := offer.Read(c), 0.0
		candidates.Each(c, func(e ai.Entity) { want = max(want, n.fair.object(e).Smart.Capability(n.request.Need)) })
		wt.Equal(n.fair.t, "the best offer", got, want)
		return ai.Success
	})
}

func TestOutwardOffersAreTheBestOfTheCandidates(t *testing.T) {
	for seed := range uint64(80) {
		f := newFair(t, seed)
		f.populate(func() ai.Node {
			request := f.drawRequest()
			return bt.Parallel(bt.Loop(comparison{f, request}), request)
		})
		f.Run(4)
	}
}

func TestSearchesAskNoMoreInALargerTown(t *testing.T) {
	for name, test := range map[string]struct {
		amount float64
		node   ai.Node
		most   int // objects asked for each agent
	}{
		"the best":          {1, eat, 20},
		"the best, of half": {0.5, eat, 150},
		"the nearest":       {0.5, so.RequestAction{Need: "hunger", Pick: so.Nearest}, 20},
		"the offer":         {1, ai.ScoreOf(so.BestOffer(eat)).Above(0.5), 20},
	} {
		for _, side := range []int{20, 60} {
			w, asked := newTown(t, systems.Options{}), 0
			graph := ai.MustCompile("seeker", test.node)
			for i := range side * side {
				at := wt.V(float64(i%side*100), float64(i/side*100))
				w.place(at, so.ObjectData{Smart: counted{so.Offers{{Need: "hunger", Amount: test.amount}}, &asked}})
				w.Spawn(graph, at.Add(wt.V(10, 20)))
			}
			w.Run(1)
			if each := asked / (side * side); each > test.most || each == 0 {
				t.Errorf("%s: each of %d agents asked %d objects; want 1 to %d", name, side*side, each, test.most)
			}
		}
	}
}

func TestAFartherObjectOfEqualWorthWinsByAge(t *testing.T) {
	w := newTown(t, systems.Options{})
	stall := func(at ai.Vec2, amount float64) ai.Entity {
		return w.place(at, so.ObjectData{Smart: so.Offers{w.offer("hunger", amount, forever)}, Slots: 10})
	}
	far := stall(wt.V(500, 0), 1) // five seconds away, so worth a half
	for range 30 {
		stall(origin, 0.5)
	}
	for range 10 {
		w.person(eat)
	}
	w.Run(1)
	for agent := range w.Agents() {
		wt.Equal(t, "the choice", chosen.Get(agent), far)
	}
}
