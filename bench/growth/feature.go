package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
	"github.com/ebimiso/ebimiso/world"
)

const (
	usualAgents   = 200
	usualChildren = 10
	usualFrames   = 60
	twoTeams      = 1 << 30 // as a teamSize
)

// feature is a row of the table in docs/performance.md: a crowd that all run one root.
type feature struct {
	name, title, grows string

	root    string // in YAML
	hero    string // the root of one more agent, which is in $hero; it walks about by default
	body    *components.MovementData
	objects func(s *scene, agents int)
	frames  int // fewer than usual, for a row that is slow

	senses, needs bool
	teamSize      int  // agents are on teams of this many, or of half of them
	rooms         bool // there is a grid
	yard          bool // the ground does not grow with the crowd
}

func reportFeatures(r *measure.Report) {
	r.TextTable(2, fmt.Sprintf("What each feature costs: with %d agents, against ten times as many at the same density unless they are in one yard; "+
		"or with %d children, against ten times as many.", usualAgents, usualChildren),
		"Feature", "An agent's cost grows with", "For one agent, µs", "Mean frame, at ten times", "Worst frame, at ten times")
	row := func(f feature, suffix string, size int, play func(size int) *scene) {
		if r.Wants("feature/" + f.name) {
			small, large := load{f.name, size, cmp.Or(f.frames, usualFrames), func(size int) func() { return play(size).frame }}.grow()
			r.Row(f.title+suffix, f.grows, small.mean()*1e6/usualAgents, large.mean()/small.mean(), large.worst()/small.worst())
		}
	}
	for _, f := range worldFeatures {
		row(f, "", usualAgents, func(agents int) *scene { return f.scene(agents, 0) })
	}
	for _, f := range composites {
		row(f, ", by children", usualChildren, func(children int) *scene { return f.scene(usualAgents, children) })
	}
}

var (
	heroKey  = ai.NewKey[ai.Entity]("hero")
	otherKey = ai.NewKey[ai.Entity]("other") // the agent that was spawned before
	homeKey  = ai.NewKey[ai.Vec2]("home")    // where it starts
	farKey   = ai.NewKey[ai.Vec2]("far")     // anywhere on the map
	roundKey = ai.NewKey[[]ai.Vec2]("round")
)

func (f feature) scene(agents, children int) *scene {
	side := sideFor(agents)
	if f.yard {
		side = yardSide
	}
	var grid *nav.Grid
	if f.rooms {
		grid = roomsOver(side)
	}
	s := newScene(side, grid)
	if f.objects != nil {
		f.objects(s, agents)
	}
	_, hero := s.spawn(compile(cmp.Or(f.hero, "{wander: 200}")), components.Movement)
	graph, other := compile(repeated(f.root, children)), hero
	for i := range uint(agents) {
		agent := f.spawn(s, graph, other.Entity())
		heroKey.Set(agent, hero.Entity())
		if member := world.Get(s.brains.World(), agent.Entity(), tactics.Member); member != nil {
			member.Team = fmt.Sprint(i / uint(min(f.teamSize, agents/2)))
		}
		other = agent
	}
	return s
}

func (f feature) spawn(s *scene, graph *ai.Graph, other ai.Entity) *ai.Instance {
	with := []donburi.IComponentType{target}
	if f.body != nil {
		with = append(with, components.Movement)
	}
	if f.senses {
		with = append(with, components.Senses)
	}
	if f.teamSize > 0 {
		with = append(with, tactics.Member)
	}
	if f.needs {
		with = append(with, components.Needs)
	}
	entry, agent := s.spawn(graph, with...)
	home, _ := s.brains.World().Position(agent.Entity())
	if f.body != nil {
		components.Movement.SetValue(entry, *f.body)
	}
	if f.senses {
		components.Senses.Get(entry).Remember(other, home)
	}
	if f.needs {
		components.Needs.SetValue(entry, components.NewNeeds(components.Need{Name: "hunger", Rate: 0.01}, components.Need{Name: "rest", Rate: 0.01}))
	}
	otherKey.Set(agent, other)
	homeKey.Set(agent, home)
	farKey.Set(agent, s.spot())
	roundKey.Set(agent, []ai.Vec2{s.spotNear(home, 300), s.spotNear(home, 300), home})
	return agent
}

var repeatedPart = regexp.MustCompile("«(.*?)»")

// repeated writes out the children of one of the composites.
func repeated(root string, children int) string {
	return repeatedPart.ReplaceAllStringFunc(root, func(part string) string {
		list := make([]string, children)
		for i := range list {
			list[i] = strings.NewReplacer("«", "", "»", "", "#", strconv.Itoa(i), "@", strconv.Itoa((i+1)%children)).Replace(part)
		}
		return strings.Join(list, ", ")
	})
}

func compile(root string) *ai.Graph {
	const head = `format: 1
blackboard: {hero: entity, other: entity, it: entity, object: entity, home: vec2, far: vec2, round: list of vec2, n: int}
root: `
	file := head + root
	if strings.Contains(root, "$ours") { // no other graph pays for a team key
		file = strings.Replace(file, "{", "{ours: {type: int, team: true}, ", 1)
	}
	lib := systems.NewLibrary(components.Tagged("targets", target), shout(100, ai.Success), ai.Instant("Unmarked", func(*ai.Context) {}))
	if err := lib.Load(fstest.MapFS{"agent.yaml": {Data: []byte(file)}}).Err(); err != nil {
		panic(err)
	}
	graph, err := lib.Graph("agent")
	if err != nil {
		panic(err)
	}
	return graph
}

// stalls gives each agent an object, which covers so much of a hunger.
func stalls(amount float64) func(*scene, int) {
	return func(s *scene, agents int) {
		s.furnish(agents, smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "hunger", Amount: amount, Interaction: meal[0].Interaction}}})
	}
}

func benches(s *scene, agents int) {
	s.furnish(agents/2, smartobjects.ObjectData{
		Smart: smartobjects.Offers{{Need: "hunger", Amount: 1, Interaction: meal[0].Interaction}}, Places: []ai.Vec2{{X: -12}, {X: 12}, {Y: -12}, {Y: 12}},
	})
}

// beds are a tenth as many as the agents, and are never left.
func beds(s *scene, agents int) {
	sleep := smartobjects.Interaction{Behaviour: compile("idle")}
	s.furnish(agents/10, smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "hunger", Amount: 1, Interaction: sleep}}})
}

func hall(s *scene, agents int) { s.furnish(1, smartobjects.ObjectData{Smart: meal, Slots: agents}) }

func counter(s *scene, _ int) {
	s.furnish(1, smartobjects.ObjectData{Smart: meal, Line: ai.Vec2{Y: 16}})
}

// ladders adds a link for every ten agents, each over a few cells.
func ladders(s *scene, agents int) {
	for i := range agents / 10 {
		from := s.spot()
		s.grid.SetLink(strconv.Itoa(i), nav.Link{From: from, To: s.spotNear(from, 12*cellSize)})
	}
}

// crates are obstacles that stay where they are, one for each agent.
func crates(s *scene, agents int) {
	for range agents {
		components.Obstacle.SetValue(s.place(s.spot(), components.Obstacle), components.ObstacleData{Shape: nav.Circle(ai.Vec2{}, 4), Ground: nav.Ground{Cost: 2}})
	}
}

// fires are sources of influence, one for every ten agents.
func fires(s *scene, agents int) {
	for range agents / 10 {
		tactics.Influences.SetValue(s.place(s.spot(), tactics.Influences), []tactics.Source{{Layer: "danger", Strength: 1, Radius: 5 * cellSize}})
	}
}

// saws each take two agents at once.
func saws(s *scene, agents int) {
	work := meal[0].Behaviour
	use := smartobjects.Interaction{Roles: []smartobjects.Role{{Name: "pusher", Behaviour: work}, {Name: "puller", Behaviour: work}}}
	s.furnish(agents/4, smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "hunger", Amount: 1, Interaction: use}}, Slots: 2})
}

// posts each have two slots, and a ring of eight who wait.
func posts(s *scene, agents int) {
	s.furnish(agents/10, smartobjects.ObjectData{Smart: meal, Slots: 2, Moves: true, Ring: 40})
}
