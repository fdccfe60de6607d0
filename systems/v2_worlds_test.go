package systems_test

import (
	"os"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
	"github.com/ebimiso/ebimiso/world"
)

// storedWorld is the game's side of a save in testdata/v2. It must stay as it was when the save was written.
type storedWorld struct {
	name    string
	drawing string
	cast    []castMember // an entity's lasting id is its index plus 1
	savedAt int          // in ticks
	ending  []string     // the files whose agents must finish their work, and come to idle
	mapOf   func(*nav.Grid) nav.Map
	furnish func(*stage) // runs once the entities exist, before a load too
}

// castMember is an entity that starts in a cell.
type castMember struct {
	file   string // its behaviour or its object
	x, y   int
	team   string
	quarry string // the file of the entity in its key "quarry"
}

var storedWorlds = []storedWorld{
	{name: "fort", savedAt: 20, furnish: furnishFort, mapOf: func(grid *nav.Grid) nav.Map { return grid },
		ending: []string{"recruit", "porter", "climber", "shopper", "sleeper", "sawyer", "visitor", "hauler", "surveyor", "courier", "listener", "pusher"},
		drawing: `
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		########################################
		......#..........#..#...................
		......#..#...#......#...................
		.........#...#...#..#...................
		......#..#..........#...................
		......#......#...#..#...................
		......#......#......#...................
		########################################
		..........#.............................
		..........#.............................
		########################################
		......#.................................
		........................................
		......#.................................
		########################################
		..........#.............................
		########################################
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................
		........................................`,
		cast: []castMember{
			{file: "bed", x: 2, y: 25}, {file: "saw", x: 8, y: 26}, {file: "ore", x: 20, y: 26}, {file: "furnace", x: 24, y: 26},
			{file: "ladder", x: 9, y: 23}, {file: "crate", x: 20, y: 16},
			{file: "captain", x: 0, y: 0, team: "guards"},
			{file: "guard", x: 6, y: 4, team: "guards"}, {file: "guard", x: 4, y: 3, team: "guards"}, {file: "guard", x: 4, y: 5, team: "guards"},
			{file: "recruit", x: 0, y: 7},
			{file: "archer", x: 30, y: 1, team: "guards"}, {file: "archer", x: 32, y: 1, team: "guards"}, {file: "archer", x: 34, y: 1, team: "guards"},
			{file: "thief", x: 33, y: 12, team: "thieves"},
			{file: "lookout", x: 38, y: 10, team: "rangers"}, {file: "page", x: 30, y: 13, team: "rangers", quarry: "thief"},
			{file: "squire", x: 29, y: 10, team: "rangers", quarry: "thief"}, {file: "hound", x: 22, y: 14, quarry: "thief"},
			{file: "hunter", x: 1, y: 10, team: "hunters", quarry: "thief"}, {file: "hunter", x: 1, y: 13, team: "hunters", quarry: "thief"},
			{file: "porter", x: 7, y: 17}, {file: "climber", x: 9, y: 23}, {file: "climber", x: 8, y: 23},
			{file: "shopper", x: 3, y: 19}, {file: "shopper", x: 3, y: 21}, {file: "shopper", x: 3, y: 20}, {file: "shopper", x: 2, y: 20},
			{file: "sleeper", x: 2, y: 26}, {file: "sawyer", x: 6, y: 26}, {file: "sawyer", x: 10, y: 26},
			{file: "host", x: 14, y: 26, team: "village"}, {file: "visitor", x: 16, y: 26, team: "village"},
			{file: "hauler", x: 21, y: 26}, {file: "hauler", x: 20, y: 28},
			{file: "smith", x: 0, y: 28}, {file: "smith", x: 1, y: 28}, {file: "boss", x: 2, y: 28},
			{file: "goblin", x: 3, y: 28}, {file: "goblin", x: 4, y: 28}, {file: "duellist", x: 5, y: 28}, {file: "pilot", x: 6, y: 28},
			{file: "bird", x: 33, y: 26, team: "birds"}, {file: "bird", x: 35, y: 27, team: "birds"},
			{file: "deer", x: 26, y: 12, quarry: "thief"},
			{file: "surveyor", x: 20, y: 7}, {file: "courier", x: 0, y: 14}, {file: "bell", x: 38, y: 16}, {file: "listener", x: 36, y: 16},
			{file: "cart", x: 12, y: 32}, {file: "pusher", x: 10, y: 32}, {file: "pusher", x: 12, y: 35}, {file: "pusher", x: 15, y: 31},
		}},
	{name: "ledges", savedAt: 8, ending: []string{"hopper"},
		mapOf: func(grid *nav.Grid) nav.Map {
			return must(platform.New(grid, platform.Bodies{"": {Size: wt.V(12, 12), Speed: 85, Gravity: 400, JumpHeight: 58, MaxFall: 320}}))
		},
		drawing: `
		....................
		....................
		....................
		..............######
		..............######
		.....###############
		.....###############
		####################`,
		cast: []castMember{{file: "hopper", x: 0, y: 6}, {file: "hopper", x: 2, y: 6}, {file: "hopper", x: 3, y: 6}}},
	{name: "crypt", savedAt: 3, ending: []string{"ghoul"},
		mapOf: func(grid *nav.Grid) nav.Map { return tiles.New(grid, tiles.Options{Diagonal: true}) },
		drawing: `
		...#................
		....................
		...#................`,
		cast: []castMember{{file: "ghoul", x: 0, y: 0}, {file: "ghoul", x: 0, y: 1}, {file: "ghoul", x: 0, y: 2}}},
	{name: "shelf", savedAt: 1, mapOf: func(grid *nav.Grid) nav.Map { return grid }, drawing: "....", cast: []castMember{{file: "everything"}, {file: "options", x: 3}}},
}

func furnishFort(s *stage) {
	s.grid.SetLink("door", nav.Link{From: wt.V(190, 350), To: wt.V(230, 350), Behaviour: "door"})
	s.grid.SetLink("ladder", nav.Link{From: wt.V(190, 470), To: wt.V(230, 470), Object: s.first("ladder"), Movers: []string{"climber"}})
	tactics.SetPickBudget(s.Behaviours.World(), 24) // so little that a pick is half done in the save
	donburi.Add(s.Entry(s.first("host")), smartobjects.Object, new(must(smartobjects.FromLibrary(s.lib, "person"))))
	donburi.Add(s.Entry(s.first("cart")), smartobjects.Object, new(must(smartobjects.FromLibrary(s.lib, "load"))))
	donburi.Add(s.Entry(s.first("thief")), tactics.Influences, &[]tactics.Source{{Layer: "danger", Strength: 1, Radius: 50}})
	components.Movement.Get(s.Entry(s.first("hound"))).TurnRate = 90
	components.Movement.Get(s.Entry(s.first("porter"))).Acceleration = 200
}

// stage is a storedWorld in play.
type stage struct {
	*wt.World
	storedWorld
	lib      *library.Library
	grid     *nav.Grid
	entities []ai.Entity
}

// storedLibrary loads a folder of behaviours with the leaves that the stored files name.
func storedLibrary(t *testing.T, folder string) *library.Library {
	lib := systems.NewLibrary(onnx.Kind(),
		ai.Instant("Act", func(*ai.Context) {}),
		ai.Instant("Ring", func(c *ai.Context) {
			components.MakeNoiseIn(world.Of(c), components.Noise{At: wt.V(770, 330), Radius: 60, Source: c.Entity(), Name: "bell"})
		}),
		ai.Check("Holds", func(*ai.Context) bool { return true }),
		ai.Check("Lucky", func(c *ai.Context) bool { return c.Rand().IntN(2) == 0 }),
		ai.Measure("Score", func(*ai.Context) float64 { return 1 }),
		ai.Measure("Luck", func(c *ai.Context) float64 { return c.Rand().Float64() }),
		ai.List("Foes", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return list }),
	)
	if err := lib.Load(os.DirFS(folder)).Err(); err != nil {
		t.Fatal(err)
	}
	return lib
}

// build makes the entities, whose agents have no graphs yet. It first makes some spare ones,
// so that two stages can differ in their entities' numbers.
func (stored storedWorld) build(t *testing.T, lib *library.Library, spare int) *stage {
	s := &stage{storedWorld: stored, lib: lib}
	s.grid, _ = wt.Map(stored.drawing)
	s.World = wt.New(t, systems.Options{Seed: 2, Library: lib, Map: stored.mapOf(s.grid), PathBudget: 60, PlanBudget: 2})
	for range spare {
		s.ECS.Create(donburi.NewTag())
	}
	for _, member := range stored.cast {
		s.entities = append(s.entities, s.create(member))
	}
	if stored.furnish != nil {
		stored.furnish(s)
	}
	return s
}

func (s *stage) create(member castMember) (e ai.Entity) {
	at := s.grid.Center(nav.Cell{X: member.x, Y: member.y})
	object, err := smartobjects.FromLibrary(s.lib, member.file)
	switch {
	case err == nil:
		e = s.Thing(at, smartobjects.Object)
		smartobjects.Object.SetValue(s.Entry(e), object)
	case member.file == "crate":
		e = s.Thing(at, components.Obstacle)
		components.Obstacle.Get(s.Entry(e)).Shape = nav.Circle(ai.Vec2{}, 8)
	case member.file == "captain":
		e = s.Thing(at, components.Behaviour, tactics.Team)
		tactics.Team.Get(s.Entry(e)).Name = member.team
	default:
		e = s.Thing(at, components.Behaviour, components.Movement, components.Senses, components.Needs, tactics.Member)
		body := components.Movement.Get(s.Entry(e))
		body.Solid, body.Radius = true, 6
	}
	return e
}

// begin starts a new game. A load must bring back all that is set here.
func (s *stage) begin() *stage {
	for i, member := range s.cast {
		entry := s.Entry(s.entities[i])
		if entry.HasComponent(tactics.Member) {
			tactics.Member.Get(entry).Team = member.team
			components.Needs.SetValue(entry, components.NewNeeds(components.Need{Name: "rest", Level: 0.5, Rate: 0.01}))
		}
		if entry.HasComponent(components.Behaviour) {
			s.Find(s.entities[i]).Swap(must(s.lib.Graph(member.file)))
		}
		if member.quarry != "" {
			ai.NewKey[ai.Entity]("quarry").Set(s.Find(s.entities[i]), s.first(member.quarry))
		}
	}
	return s
}

func (s *stage) first(file string) ai.Entity {
	return s.entities[slices.IndexFunc(s.cast, func(member castMember) bool { return member.file == file })]
}

func (s *stage) id(e ai.Entity) int { return slices.Index(s.entities, e) + 1 }

func (s *stage) save() []byte {
	return must(s.Save(func(e donburi.Entity) uint64 { return uint64(s.id(ai.Entity(e))) }))
}

func (s *stage) places() (places []ai.Vec2) {
	for _, e := range s.entities {
		places = append(places, s.At(e))
	}
	return places
}

func (s *stage) entityOf(id uint64) (donburi.Entity, bool) {
	return donburi.Entity(s.entities[id-1]), true
}

// load fails the test if anything restarts.
func (s *stage) load(t *testing.T, save []byte, places []ai.Vec2) *stage {
	t.Helper()
	for i, e := range s.entities {
		s.Put(e, places[i])
	}
	if restarts, err := s.Load(save, s.entityOf); err != nil || len(restarts) > 0 {
		t.Fatal(restarts, err)
	}
	return s
}
