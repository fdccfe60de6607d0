package bench

import (
	"embed"
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// Mixed is shaped like a game. Its agents are of four types, in a shuffled order
// over three archetypes. Conditions read two components, and actions a third.

//go:embed mixed
var mixedFiles embed.FS

const (
	guardType = iota
	villagerType
	traderType
	wolfType
)

var typeNames = [...]string{guardType: "guard", villagerType: "villager", traderType: "trader", wolfType: "wolf"}

type task uint8

const (
	noTask task = iota
	flee
	rest
	attack
	chase
	walk
	look
	work
)

const taskTicks = 20

type (
	bodyData  struct{ sense uint32 }
	sightData struct{ sense uint32 }
	jobData   struct {
		sum, starts, stops uint32

		// What the other implementations must keep for themselves.
		agentType uint8
		running   task
		ticks     uint8
		state     task // the wolf's, named by its task
	}
)

var (
	bodyComponent  = donburi.NewComponentType[bodyData]()
	sightComponent = donburi.NewComponentType[sightData]()
	jobComponent   = donburi.NewComponentType[jobData]()
	archetypeTags  = [...]donburi.IComponentType{donburi.NewTag(), donburi.NewTag(), donburi.NewTag()}
)

func (b *bodyData) is(bits uint32) bool   { return b.sense&bits == 0 }
func (s *sightData) is(bits uint32) bool  { return s.sense&bits == 0 }
func (j *jobData) toil(t task, ticks int) { j.sum = j.sum*31 + uint32(t) + uint32(ticks) }

// mixedWorld returns the world, and a run that lacks only its Tick.
func mixedWorld(agents int, others ...donburi.IComponentType) (donburi.World, Run) {
	world, random := donburi.NewWorld(), rand.New(rand.NewPCG(1, 1))
	bodies, sights, jobs := make([]*bodyData, agents), make([]*sightData, agents), make([]*jobData, agents)
	for i := range agents {
		entry := world.Entry(world.Create(append(others, bodyComponent, sightComponent, jobComponent, archetypeTags[random.IntN(len(archetypeTags))])...))
		bodies[i], sights[i], jobs[i] = bodyComponent.Get(entry), sightComponent.Get(entry), jobComponent.Get(entry)
		jobs[i].agentType, jobs[i].state = uint8(random.IntN(len(typeNames))), walk
	}
	return world, Run{
		Prepare: func(tick int) {
			for i := range agents {
				sense := senseAt(uint32(i), tick)
				bodies[i].sense, sights[i].sense = sense, sense
			}
		},
		Checksum: func() (total uint32) {
			for _, j := range jobs {
				total += j.sum + j.starts<<8 + j.stops<<20
			}
			return total
		},
	}
}

func mixed(agents int) Run {
	feels := func(name string, bits uint32) ai.Part {
		return components.Check(name, bodyComponent, func(_ *ai.Context, b *bodyData) bool { return b.is(bits) })
	}
	notices := func(name string, bits uint32) ai.Part {
		return components.Check(name, sightComponent, func(_ *ai.Context, s *sightData) bool { return s.is(bits) })
	}
	type progress struct{ Ticks int }
	action := func(name string, t task) ai.Part {
		return components.Action[jobData, progress]{
			Name: name, Component: jobComponent,
			Start: func(_ *ai.Context, j *jobData, _ *progress) { j.starts++ },
			Stop:  func(_ *ai.Context, j *jobData, _ *progress, _ ai.Outcome) { j.stops++ },
			Update: func(_ *ai.Context, j *jobData, p *progress) ai.Status {
				p.Ticks++
				if j.toil(t, p.Ticks); p.Ticks < taskTicks {
					return ai.Running
				}
				return ai.Success
			},
		}
	}
	lib := systems.NewLibrary(
		feels("Hurt", hurt), feels("Tired", tired), feels("Unloaded", unloaded),
		notices("SeesEnemy", seesEnemy), notices("InRange", inRange), notices("Heard", heard),
		action("Flee", flee), action("Rest", rest), action("Attack", attack), action("Chase", chase),
		action("Walk", walk), action("Look", look), action("Work", work),
	)
	must(lib.Load(mixedFiles).Err())
	world, run := mixedWorld(agents, components.Behaviour)
	brains := systems.NewBehaviours(world, systems.Options{Library: lib, OnFault: func(f *ai.Fault) { panic(f) }})
	for agent := range brains.Agents() {
		e := donburi.Entity(agent.Entity())
		must(brains.SwapID(e, typeNames[jobComponent.Get(world.Entry(e)).agentType]))
	}
	run.Tick = func() { brains.Update(frame) }
	return run
}
