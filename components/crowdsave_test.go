package components_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	"github.com/ebimiso/ebimiso/systems"
)

// motley is a crowd in random rooms with some vehicles, some who think rarely, and bodies that plug doors.
func motley(seed, workers int) *ct.Scene {
	s := ct.Errands(seed, systems.Options{Workers: workers})
	s.Frame = time.Second / 20
	for i, b := range s.Bodies {
		switch i % 8 {
		case 0:
			b.Acceleration, b.TurnRate = 200, 180
		case 1:
			b.Acceleration, b.TurnRadius = 300, 20
		case 2:
			b.Agent.SetSchedule(ai.Schedule{Every: 150 * time.Millisecond})
		case 3, 4:
			b.Planted = true
		}
	}
	s.Play()
	if path := components.Path(s.Bodies[0].Agent); len(path) > 1 {
		s.Add(path[0], person, nil)
	}
	return s
}

func TestACrowdIsTheSameAfterASaveARestoreAndWithWorkers(t *testing.T) {
	const frames = 260
	for seed := range seedsOf(12) {
		straight, saves, snapshots := motley(seed, 0), map[int][]byte{}, map[int]*systems.Snapshot{}
		for straight.Frames < frames {
			if straight.Play(); straight.Frames%(37+seed) == 0 {
				save, err := straight.Save(nil)
				saves[straight.Frames], snapshots[straight.Frames] = save, new(systems.Snapshot)
				if err != nil || straight.Snapshot(snapshots[straight.Frames]) != nil {
					t.Fatal(err)
				}
			}
		}
		var want [][]ai.Vec2
		for _, b := range straight.Bodies {
			want = append(want, slices.Clone(b.Track))
		}
		// expect puts the bodies where they were after a frame, as a game would, and plays on.
		expect := func(how string, s *ct.Scene, from int, back func() ([]ai.Restart, error)) {
			t.Helper()
			for i, b := range s.Bodies {
				b.Put(want[i][len(want[i])-1-frames+from])
			}
			if restarts, err := back(); err != nil || len(restarts) > 0 {
				t.Fatalf("seed %d, %s: %v, %v", seed, how, restarts, err)
			}
			for range frames - from {
				s.Play()
			}
			for i, b := range s.Bodies {
				if end := want[i][len(want[i])-1]; b.At() != end {
					t.Fatalf("seed %d, %s from frame %d: body %d ends at %v; want %v", seed, how, from, i, b.At(), end)
				}
			}
		}
		expect("with workers", motley(seed, 3), 1, func() ([]ai.Restart, error) { return nil, nil })
		for frame, save := range saves {
			loaded := motley(seed, 2)
			expect("loaded", loaded, frame, func() ([]ai.Restart, error) { return loaded.Load(save, nil) })
			expect("restored", straight, frame, func() ([]ai.Restart, error) { return straight.Restore(snapshots[frame], nil) })
		}
	}
}
