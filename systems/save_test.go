package systems_test

import (
	"bytes"
	"log/slog"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
	"github.com/ebimiso/ebimiso/systems"
)

// troupe is a world of agents on random behaviours. An entity's lasting id is its index plus 1.
type troupe struct {
	*testing.T
	kit      *testkit.Kit
	world    donburi.World
	brains   *systems.Behaviours
	entities []donburi.Entity
}

const troupeSize = 4

// newTroupe gives its entities other ids and another order for each shift.
func newTroupe(t *testing.T, config testkit.Config, shift int) *troupe {
	tr := &troupe{T: t, kit: testkit.New(config), world: donburi.NewWorld()}
	for _, e := range tr.world.CreateMany(shift, components.Movement) {
		tr.world.Remove(e)
	}
	tr.brains = systems.NewBehaviours(tr.world, systems.Options{
		Seed: config.Seed + uint64(shift), MaxTicks: int(config.Seed % 5 / 4 * 3), Logger: slog.New(slog.DiscardHandler),
		OnFault: func(f *ai.Fault) { t.Fatalf("%+v: %v", config, f) },
	})
	tr.entities = tr.world.CreateMany(troupeSize, components.Behaviour)
	if shift > 0 {
		slices.Reverse(tr.entities)
		return tr
	}
	for i, agent := range slices.Collect(tr.brains.Agents()) {
		if agent.Swap(tr.kit.Main()); i == 1 {
			agent.SetSchedule(ai.Schedule{Every: testkit.Step * 5 / 2})
		}
	}
	return tr
}

func (tr *troupe) play(from, to int) testkit.Trace {
	for frame := from; frame < to; frame++ {
		tr.kit.Disturb(frame, slices.Collect(tr.brains.Agents())...)
		tr.brains.Update(testkit.Step)
	}
	return tr.kit.Take()
}

func (tr *troupe) save() []byte {
	save, err := tr.brains.Save(func(e donburi.Entity) uint64 { return uint64(slices.Index(tr.entities, e) + 1) })
	if err != nil {
		tr.Fatal(err)
	}
	return save
}

func (tr *troupe) load(save []byte) []ai.Restart {
	restarts, err := tr.brains.Load(save, func(id uint64) (donburi.Entity, bool) { return tr.entities[id-1], true }, tr.kit.Graphs...)
	if err != nil {
		tr.Fatal(err)
	}
	return restarts
}

func TestALoadAtAnyTickGivesTheSameRestOfTheTrace(t *testing.T) {
	const frames = 40
	for seed := range uint64(120) {
		config := testkit.Config{Seed: seed, Sleepy: seed%3 == 0}
		original := newTroupe(t, config, 0)
		var saves [][]byte
		var traces []testkit.Trace
		for frame := range frames {
			saves, traces = append(saves, original.save()), append(traces, original.play(frame, frame+1))
		}
		end := original.save()
		for frame := range frames {
			if seed >= 8 && (uint64(frame)+seed*7)%13 != 0 {
				continue
			}
			loaded := newTroupe(t, config, 1+frame%5)
			if restarts := loaded.load(saves[frame]); len(restarts) > 0 {
				t.Fatalf("seed %d, frame %d: %v", seed, frame, restarts)
			}
			if again := loaded.save(); !bytes.Equal(again, saves[frame]) {
				t.Fatalf("seed %d, frame %d: saved again, it is\n%s\nand not\n%s", seed, frame, again, saves[frame])
			}
			if diff := loaded.play(frame, frames).Diff(slices.Concat(traces[frame:]...)); diff != "" {
				t.Fatalf("seed %d, loaded at frame %d: %s", seed, frame, diff)
			}
			if got := loaded.save(); !bytes.Equal(got, end) {
				t.Fatalf("seed %d, loaded at frame %d: it ends as\n%s\nand not\n%s", seed, frame, got, end)
			}
		}
	}
}

func TestARestoreReplaysTheSameTicks(t *testing.T) {
	for seed := range uint64(120) {
		tr := newTroupe(t, testkit.Config{Seed: seed, Sleepy: seed%3 == 0}, 0)
		var snapshot systems.Snapshot
		for frame := 0; frame < 48; frame += 8 {
			if err := tr.brains.Snapshot(&snapshot); err != nil {
				t.Fatal(err)
			}
			first, end := tr.play(frame, frame+8), tr.save()
			for range 2 {
				if restarts, err := tr.brains.Restore(&snapshot, nil); err != nil || len(restarts) > 0 {
					t.Fatalf("seed %d: %v, %v", seed, restarts, err)
				}
				if diff := tr.play(frame, frame+8).Diff(first); diff != "" {
					t.Fatalf("seed %d, frame %d: %s", seed, frame, diff)
				}
				if !bytes.Equal(tr.save(), end) {
					t.Fatalf("seed %d, frame %d: the replay ends in another state", seed, frame)
				}
			}
		}
	}
}

func TestARestoreFollowsEntitiesThatWereMadeAgain(t *testing.T) {
	for seed := range uint64(40) {
		tr := newTroupe(t, testkit.Config{Seed: seed}, 0)
		tr.play(0, 30)
		var snapshot systems.Snapshot
		if err := tr.brains.Snapshot(&snapshot); err != nil {
			t.Fatal(err)
		}
		before, first, end := slices.Clone(tr.entities), tr.play(30, 50), tr.save()
		tr.world.Remove(tr.entities[0])
		tr.world.Remove(tr.entities[2])
		copy(tr.entities, tr.world.CreateMany(1, components.Behaviour))
		copy(tr.entities[2:], tr.world.CreateMany(1, components.Behaviour))
		tr.kit.Take()
		restarts, err := tr.brains.Restore(&snapshot, func(e donburi.Entity) (donburi.Entity, bool) {
			if i := slices.Index(before, e); i >= 0 {
				return tr.entities[i], true
			}
			return 0, false
		})
		if err != nil || len(restarts) > 0 {
			t.Fatalf("seed %d: %v, %v", seed, restarts, err)
		}
		if diff := tr.play(30, 50).Diff(first); diff != "" || !bytes.Equal(tr.save(), end) {
			t.Fatalf("seed %d: the replay differs: %s", seed, diff)
		}
	}
}

func TestASaveOpensAfterAnyEdit(t *testing.T) {
	restarted, kept := 0, 0
	for seed := range uint64(150) {
		original := newTroupe(t, testkit.Config{Seed: seed}, 0)
		original.play(0, 20+int(seed%9))
		edited := newTroupe(t, testkit.Config{Seed: seed, Edit: 1 + seed%3}, 2)
		restarts := edited.load(original.save())
		if hooks := edited.kit.Take(); len(hooks) > 0 {
			t.Fatalf("seed %d: the load called hooks: %v", seed, hooks)
		}
		restarted += min(1, len(restarts))
		if slices.ContainsFunc(edited.play(30, 31), func(e testkit.Entry) bool { return e.Hook == testkit.Update && e.Began < e.Time }) {
			kept++
		}
		edited.play(31, 60)
	}
	if restarted < 10 || kept < 10 {
		t.Errorf("%d loads restarted something and %d kept an action going; the edits should do both", restarted, kept)
	}
}

func TestARestoreDropsAndRestartsAgentsThatCameAndWent(t *testing.T) {
	world, starts, stops := donburi.NewWorld(), 0, 0
	graph := ai.MustCompile("g", ai.Action[struct{}]{
		Start:  func(*ai.Context, *struct{}) { starts++ },
		Update: func(*ai.Context, *struct{}) ai.Status { return ai.Running },
		Stop:   func(*ai.Context, *struct{}, ai.Outcome) { stops++ },
	})
	brains := systems.NewBehaviours(world, systems.Options{})
	spawn := func() donburi.Entity {
		e := world.Create(components.Behaviour)
		components.Behaviour.Get(world.Entry(e)).Graph = graph
		brains.Update(testkit.Step)
		return e
	}
	stays, goes := spawn(), spawn()
	var snapshot systems.Snapshot
	if _, err := brains.Restore(&snapshot, nil); err == nil {
		t.Error("an empty snapshot was restored")
	}
	if err := brains.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	world.Remove(goes)
	comes := spawn()
	if _, err := brains.Restore(&snapshot, func(donburi.Entity) (donburi.Entity, bool) { return stays, true }); err == nil {
		t.Error("two agents were restored onto one entity")
	}
	starts, stops = 0, 0
	restarts, err := brains.Restore(&snapshot, nil)
	if err != nil || len(restarts) != 1 || restarts[0].Entity != 0 || restarts[0].Path != "g" {
		t.Fatalf("got %v, %v; want a report of the one that went", restarts, err)
	}
	brains.Update(testkit.Step)
	newcomer, _ := brains.Agent(comes)
	if starts != 1 || stops != 0 || newcomer.Serial() != 3 || newcomer.Now() != testkit.Step {
		t.Errorf("%d starts, %d stops, serial %d at %v; want the newcomer alone to begin afresh", starts, stops, newcomer.Serial(), newcomer.Now())
	}
}

// The order of creation breaks ties, and a save holds it.
func TestAReusedSnapshotKeepsTheOrderOfCreation(t *testing.T) {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	var snapshot systems.Snapshot
	var entities []donburi.Entity
	save := func() string {
		text, err := brains.Save(nil)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	mirror := func(e donburi.Entity) (donburi.Entity, bool) {
		return entities[len(entities)-1-slices.Index(entities, e)], true
	}
	for range 3 {
		entities = append(entities, world.CreateMany(2, purse)...)
		if err := brains.Snapshot(&snapshot); err != nil {
			t.Fatal(err)
		}
		before := save()
		if _, err := brains.Restore(&snapshot, mirror); err != nil || save() == before {
			t.Fatalf("a restore onto other entities left their order as it was: %v", err)
		}
		if _, err := brains.Restore(&snapshot, nil); err != nil || save() != before {
			t.Fatalf("a restore did not bring the order back: %v", err)
		}
	}
}
