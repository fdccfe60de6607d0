package game

import (
	"bytes"
	"io"
	"maps"
	"regexp"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func autoplay(s scene.Scene, ticks int) (save []byte) {
	for range ticks {
		s.Autoplay()
	}
	return must(s.Save())
}

func serials(s scene.Scene) map[uint64]bool {
	all := map[uint64]bool{}
	for agent := range s.Cast().Brains.Agents() {
		all[agent.Serial()] = true
	}
	return all
}

var changedByAReload = regexp.MustCompile(`"crc32":\d+|"wake":\d+,|"sections":.*`)

func TestASnapshotComesBackInAnySceneOfItsKindWhoeverHasComeOrGone(t *testing.T) {
	const stretches, stretch = 8, 400
	for _, l := range listings {
		t.Run(l.name, func(t *testing.T) {
			s := must(l.start(scene.Config{Seed: 1, Assets: assets.FS, Agents: 50}))
			var snapshots []sim.Snapshot
			saves, first, changed := [][]byte{must(s.Save())}, serials(s), false
			for range stretches {
				snapshots, saves = append(snapshots, must(s.Snapshot(nil))), append(saves, autoplay(s, stretch))
				changed = changed || !maps.Equal(first, serials(s))
			}
			if !changed && (l.name == "tanks" || l.name == "village" || l.name == "raid") {
				t.Fatal("no agent came or went")
			}
			fewer := must(l.start(scene.Config{Seed: 2, Assets: assets.FS, Agents: 20}))
			more := must(l.start(scene.Config{Seed: 1, Assets: assets.FS, Agents: 80}))
			for _, c := range []struct {
				scene.Scene
				at int
			}{{s, 0}, {s, 7}, {s, 3}, {s, 3}, {s, 5}, {fewer, 4}, {more, 6}} {
				if err := c.Restore(snapshots[c.at]); err != nil || len(c.Cast().Restarts) > 0 {
					t.Fatal(err, c.Cast().Restarts)
				}
				got, want := must(c.Save()), saves[c.at]
				if c.Scene != s { // its agents move to other graphs, which wakes them and clears their intents as any reload does
					got, want = changedByAReload.ReplaceAll(got, nil), changedByAReload.ReplaceAll(want, nil)
				}
				if !bytes.Equal(got, want) {
					t.Fatalf("snapshot %d came back in another state", c.at)
				}
				if later := autoplay(c, stretch); c.Scene == s && !bytes.Equal(later, saves[c.at+1]) {
					t.Fatalf("snapshot %d played on differently", c.at)
				}
				for agent := range c.Cast().Brains.Agents() {
					if g := agent.Graph(); g != nil {
						if own, err := c.Cast().Library.Graph(g.ID()); err == nil && own != g {
							t.Fatalf("an agent runs the %s of another scene", g.ID())
						}
					}
				}
			}
		})
	}
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestASnapshotHoldsAboutWhatItsSizeSays(t *testing.T) {
	for _, l := range listings {
		s := must(l.start(scene.Config{Seed: 1, Assets: assets.FS, Agents: 1000}))
		autoplay(s, 600)
		var kept [100]sim.Snapshot
		heap() // which frees the save
		before := heap()
		for i := range kept {
			kept[i] = must(s.Snapshot(nil))
		}
		held, said := (heap()-before)/len(kept), kept[0].Size()
		if held > said*3/2 || held < said/2 {
			t.Errorf("a snapshot of %s holds %d bytes, and says %d", l.name, held, said)
		}
		runtime.KeepAlive(s)
	}
}

// BenchmarkSwarmHistory plays the swarm under an open inspector, with no drawing, and then scrubs back.
func BenchmarkSwarmHistory(b *testing.B) {
	for _, agents := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(agents), func(b *testing.B) {
			s := must(newStage(listings[findListing("swarm")], scene.Config{Seed: 1, Assets: assets.FS, Agents: agents}, nil, nil))
			p := newPlay(s, quickSaves{}, io.Discard)
			s.scene.Play()
			before, worst := heap(), time.Duration(0)
			p.inspector.SetOpen(true)
			for b.Loop() {
				began := time.Now()
				p.inspector.Update()
				p.playTick(false)
				p.keepHistory()
				worst = max(worst, time.Since(began))
			}
			b.ReportMetric(worst.Seconds()*1e3, "worst-ms")
			b.ReportMetric(float64(heap()-before)/(1<<20), "held-MB")
			began := time.Now()
			p.inspector.Scrub(p.inspector.Tick() - 40)
			b.ReportMetric(time.Since(began).Seconds()*1e3, "scrub-ms")
		})
	}
}
