package systems_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

// These tests run the kinds for keys and lists as a designer would: from files, in a world.

func keysGraph(t *testing.T, text string) *ai.Graph {
	t.Helper()
	return wt.Graph(t, wt.Library(t, wt.Files("g.yaml", text)), "g")
}

func TestThePagesOnKeysAndSlowWork(t *testing.T) {
	var files []string
	for _, name := range []string{"../docs/keys-and-lists.md", "../docs/slow-work.md"} {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllSubmatch(page, -1) {
			files = append(files, fmt.Sprint(len(files), ".yaml"), string(block[1]))
		}
	}
	var walks []ai.Vec2
	leaves := []ai.Part{ai.WithParams("Walk", func(p struct{ To ai.Value[ai.Vec2] }) ai.Node {
		return ai.Instant("", func(c *ai.Context) { walks = append(walks, p.To.Get(c)) })
	})(struct{ To ai.Value[ai.Vec2] }{})}
	for name := range strings.FieldsSeq("Rest Yawn Strut AskServer Say") {
		leaves = append(leaves, ai.Instant(name, func(*ai.Context) {}))
	}
	lib, w := wt.Library(t, wt.Files(files...), leaves...), wt.New(t, systems.Options{})

	watchman := w.Spawn(wt.Graph(t, lib, "watchman"), ai.Vec2{})
	ai.NewKey[[]ai.Vec2]("noises").Set(watchman, []ai.Vec2{wt.V(5, 5)})
	w.Run(2)
	wt.Equal(t, "walks", fmt.Sprint(walks), fmt.Sprint([]ai.Vec2{wt.V(5, 5), wt.V(0, 0), wt.V(200, 0), wt.V(200, 200)}))

	avenger, grudges := w.Spawn(wt.Graph(t, lib, "forget_the_dead"), ai.Vec2{}), ai.NewKey[[]ai.Entity]("grudges")
	dead, alive := w.Thing(ai.Vec2{}), w.Thing(ai.Vec2{})
	grudges.Set(avenger, []ai.Entity{dead, dead, alive})
	w.Remove(dead)
	w.Run(1)
	wt.Equal(t, "grudges", fmt.Sprint(grudges.Get(avenger)), fmt.Sprint([]ai.Entity{alive}))
}

func TestMistakesWithListsAreReportedOnceAtTheirPlace(t *testing.T) {
	for root, want := range map[string]string{
		"{add_to: $n, item: 1}":                            "2:16: g/add_to: $n is int, which is not a list; declare it as list of int",
		"{add_to: $list, item: $foe}":                      "2:29: item takes int, but $foe is entity",
		"{add_to: $list, item: many}":                      "2:29: item is",
		"{remove_from: $list, item: $foe}":                 "item takes int, but $foe is entity",
		"{remove_from: $list}":                             "give item or at",
		"{remove_from: $list, item: 1, at: 0}":             "both item and at",
		"{remove_from: $list, at: 0, into: $foe}":          "2:41: g/remove_from: $foe is entity, but $list is list of int",
		"{for_each: $foe, in: $list, do: idle}":            "2:28: in takes list of entity, but $list is list of int",
		"{for_each: $n, over: enemies, do: idle}":          "$n is int, but targets are entities",
		"{for_each: $n, do: idle}":                         "nothing to go through",
		"{for_each: $m, in: $list, do: idle}":              "$m is not a key",
		"{for_each: $foe, in: [], over: allies, do: idle}": "both in and over",
		"{changed: $n, since: ever}":                       "use one of: asked, start",
		"{hysteresis: $n, on_at: 1}":                       "hysteresis has no off_at",
		"{exists: $n}":                                     "takes entity, but $n is int",
	} {
		report := systems.NewLibrary().Load(wt.Files("g.yaml", "blackboard: {n: int, foe: entity, list: list of int}\nroot: "+root))
		if len(report.Problems) != 1 || !strings.Contains(report.Err().Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", root, report.Problems, want)
		}
	}
}

func TestATeamSharesAQueue(t *testing.T) {
	graph := keysGraph(t, `
blackboard: {jobs: {type: list of int, team: true}, job: int}
root:
  sequence:
    - {during: {changed: $jobs}, do: succeed}
    - {remove_from: $jobs, at: 0, into: $job}
    - idle`)
	w := wt.New(t, systems.Options{})
	var crew []*ai.Instance
	for range 3 {
		agent := w.Spawn(graph, ai.Vec2{}, tactics.Member)
		tactics.Member.Get(w.Entry(agent.Entity())).Team = "crew"
		crew = append(crew, agent)
	}
	w.Run(3)
	wt.Equal(t, "asleep", crew[1].Asleep(), true)
	jobs, job := ai.NewKey[[]int]("jobs").ForTeam(), ai.NewKey[int]("job")
	jobs.Set(crew[2], []int{7, 8, 9, 10})
	w.Run(1)
	wt.Equal(t, "jobs", fmt.Sprint(job.Get(crew[0]), job.Get(crew[1]), job.Get(crew[2]), jobs.Get(crew[0])), "7 8 9 [10]")
}

func TestForEachAndChangedFollowEntitiesThroughALoad(t *testing.T) {
	graph := keysGraph(t, `
blackboard: {foes: list of entity, foe: entity}
root: {while: {not: {changed: $foes}}, do: {for_each: $foe, in: $foes, do: {wait_ticks: 1}}}`)
	first, second := wt.New(t, systems.Options{}), wt.New(t, systems.Options{})
	agent := first.Spawn(graph, ai.Vec2{})
	a, b := first.Thing(ai.Vec2{}), first.Thing(ai.Vec2{})
	ai.NewKey[[]ai.Entity]("foes").Set(agent, []ai.Entity{a, b})
	first.Run(1)
	save, err := first.Save(nil)
	if err != nil {
		t.Fatal(err)
	}

	now := map[ai.Entity]ai.Entity{b: second.Thing(ai.Vec2{}), a: second.Thing(ai.Vec2{})}
	loaded := second.Spawn(graph, ai.Vec2{})
	now[agent.Entity()] = loaded.Entity()
	restarts, err := second.Load(save, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(now[ai.Entity(id)]), true })
	second.Run(1)
	wt.Equal(t, "after the load", fmt.Sprint(restarts, err, loaded.Status(), ai.NewKey[ai.Entity]("foe").Get(loaded)), fmt.Sprint("[] <nil> running ", now[b]))
}

const busyWithKeys = `
blackboard: {list: {type: list of int, default: [1, 5, 9]}, n: int, taken: int, word: string}
root:
  parallel:
    - loop:
        resume: true
        sequence:
          - {for_each: $n, in: $list, do: {wait: [0s, 100ms]}}
          - chance: 0.5
          - {for_each: $word, in: [a, b], do: {wait_ticks: 1}}
    - loop: {during: {chance: 0.9, per: 200ms}, do: {add_to: $list, item: $n, most: 5}}
    - loop: {if: {changed: $word}, do: {remove_from: $list, at: 1, into: $taken}}
    - loop: {while: {not: {changed: $list, since: start}}, do: {wait: 1s}}
    - loop: {during: {hysteresis: $n, on_at: 9, off_at: 1}, do: {sequence: [{wait: 50ms}, {clear: $list}]}}`

func TestKeysAndListsGoOnAlikeAfterASaveASnapshotOrAReload(t *testing.T) {
	graph, edited := keysGraph(t, busyWithKeys), keysGraph(t, busyWithKeys)
	must := func(restarts []ai.Restart, err error) {
		if t.Helper(); err != nil || len(restarts) > 0 {
			t.Fatal(restarts, err)
		}
	}
	run := func(seed uint64, between func(*ai.Runtime)) (trace string) {
		rt := ai.NewRuntime(ai.Options{Seed: seed, OnFault: func(f *ai.Fault) { t.Fatal(f) }})
		agent := rt.NewInstance(graph)
		for range 150 {
			rt.Update(time.Second / 60)
			between(rt)
			trace += fmt.Sprintln(agent.Keys())
		}
		return trace
	}
	for seed := range uint64(4) {
		want := run(seed, func(*ai.Runtime) {})
		for name, between := range map[string]func(*ai.Runtime){
			"save": func(rt *ai.Runtime) {
				save, err := rt.Save(nil)
				must(nil, err)
				must(rt.Load(save, nil, func(string) *ai.Graph { return graph }))
				if again, _ := rt.Save(nil); !bytes.Equal(save, again) {
					t.Fatalf("saved\n%s\nand then\n%s", save, again)
				}
			},
			"snapshot": func(rt *ai.Runtime) {
				var snapshot ai.Snapshot
				must(nil, rt.Snapshot(&snapshot))
				rt.Update(time.Second)
				must(rt.Restore(&snapshot, nil))
			},
			"reload": func(rt *ai.Runtime) {
				graph, edited = edited, graph
				must(rt.Reload(func(string) *ai.Graph { return graph }), nil)
			},
			"listener": func(rt *ai.Runtime) {
				if rt.Updates() == 1 {
					inspect.Record(rt.Find(1), inspect.Options{})
				}
			},
		} {
			if run(seed, between) != want {
				t.Errorf("seed %d: a %s changed the run", seed, name)
			}
		}
	}
}

func TestReadingListsAndWatchingKeysAllocateNothing(t *testing.T) {
	w := wt.New(t, systems.Options{})
	agent := w.Spawn(keysGraph(t, `
blackboard: {words: {type: list of string, default: [a, b]}, word: string, foe: entity, n: int, runs: int}
root:
  resume: true
  sequence:
    - {for_each: $word, in: $words, index: $n, do: {always_succeed: {or: [{changed: $word}, {contains: $words, item: $word}]}}}
    - {for_each: $foe, over: teammates, do: {exists: $foe}}
    - {add_to: $words, item: a, unique: true}
    - invert: {remove_from: $words, item: c}
    - invert: {or: [{changed: $words}, {changed: $words, since: start}, {hysteresis: $n, on_at: 5, off_at: 2}]}
    - always_succeed: {or: [{chance: 0.1}, {chance: 0.5, per: 1s}]}
    - clear: $word`), ai.Vec2{}, tactics.Member)
	for _, e := range []ai.Entity{agent.Entity(), w.Thing(ai.Vec2{}, tactics.Member)} {
		tactics.Member.Get(w.Entry(e)).Team = "crew"
	}
	w.Run(5)
	wt.Equal(t, "allocations", allocs.Steady(func() { w.Run(1) }), 0)
	wt.Equal(t, "it ran to its end, over a target", agent.Status() == ai.Success && ai.NewKey[ai.Entity]("foe").Get(agent) != 0, true)
}

func TestTheInspectorTellsOfKeysAndLists(t *testing.T) {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(keysGraph(t, `
blackboard: {list: {type: list of int, default: [4, 5]}, n: int}
root:
  resume: true
  sequence:
    - chance: 1
    - for_each: $n
      in: $list
      do:
        sequence:
          - always_succeed: {and: [{changed: $n}, {hysteresis: $n, on_at: 5, off_at: 1}]}
          - wait_ticks: 1
          - {remove_from: $list, item: 4}`))
	recorder := inspect.Record(agent, inspect.Options{})
	var told strings.Builder
	for range 4 {
		agent.Update(time.Second)
		fmt.Fprint(&told, recorder.View(), recorder.Why(recorder.View()))
	}
	if _, err := recorder.WriteTo(&told); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"item 2 of 2: 5", "and needs less than 1", "it went from 4 to 5", "it turned true at 5", "failed: the list has no such item",
		"failed: at item 2 of 2", "sequence: step 2 of 2, where its last run ended",
	} {
		if !strings.Contains(told.String(), want) {
			t.Errorf("%q is missing from:\n%s", want, &told)
		}
	}
}

func TestListsTakeExpressions(t *testing.T) {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(keysGraph(t, `
blackboard: {list: {type: list of int, default: [1, 2, 3]}, out: list of float, n: int}
root:
  sequence:
    - {for_each: $n, in: {expr: "$list"}, do: {add_to: $out, item: {expr: "$n * 2"}, most: {expr: "length($list)"}}}
    - {remove_from: $out, at: {expr: "$n - 2"}}
    - {contains: $out, item: {expr: "$n + 3"}}
    - chance: {expr: "$n / 3"}
    - {hysteresis: {expr: "$n + 1"}, on_at: {expr: "$n"}, off_at: 0}`))
	wt.Equal(t, "result", fmt.Sprint(agent.Update(time.Second), ai.NewKey[[]float64]("out").Get(agent)), "success [2 6]")
}
