package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
)

const (
	alarmFrame    = 60
	framesPerDoor = 120
	hordeRuns     = 3
)

type hordeOptions struct {
	side, monsters, frames int
	varied                 bool // radii from 3 to 7, and speeds from 70 to 110
	solid                  bool
	linked                 bool // the map has links, and every other monster is a swimmer
	pathBudget             int
}

// horde is monsters that wander among rooms until an alarm, and then all chase a patrolling player.
type horde struct {
	*scene
	player   *ai.Instance
	monsters []*ai.Instance
	doors    []ground.Door // in the order that they half shut
	now      int           // frames played
}

func newHorde(o hordeOptions) *horde {
	t, doors := ground.Rooms(o.side)
	h, random := &horde{scene: newScene(t, o.pathBudget), doors: doors}, ground.Seeded(10)
	if o.linked {
		addLinks(h.grid, t)
		h.brains.SetGrid(h.grid)
	}
	random.Shuffle(len(doors), func(i, j int) { doors[i], doors[j] = doors[j], doors[i] })

	near, far := o.side/ground.RoomSide/2-1, o.side/ground.RoomSide/2+1
	var round []ai.Vec2
	for _, c := range []nav.Cell{ground.RoomMiddle(far, near), ground.RoomMiddle(far, far), ground.RoomMiddle(near, far), ground.RoomMiddle(near, near)} {
		round = append(round, h.grid.Center(c))
	}
	h.player = h.spawn(ground.RoomMiddle(near, near), components.MovementData{Radius: 5, Speed: 70, Solid: o.solid}, ai.MustCompile("player", components.Patrol(round)))

	prey := ai.NewKey[ai.Entity]("prey")
	monster := ai.MustCompile("monster", bt.Priority(
		bt.When(ai.Check("Alarm", func(*ai.Context) bool { return h.now >= alarmFrame }), components.Chase(prey)),
		bt.Otherwise(components.Wander(100)),
	))
	land := t.Mainland()
	for i := range o.monsters {
		body := monsterBody
		if body.Solid = o.solid; o.linked && i%2 == 1 {
			body.Mover = swimmer
		}
		if radius, speed := 3+4*random.Float64(), 70+40*random.Float64(); o.varied {
			body.Radius, body.Speed = radius, speed
		}
		agent := h.spawn(ground.Pick(random, land), body, monster)
		prey.Set(agent, h.player.Entity())
		h.monsters = append(h.monsters, agent)
	}
	return h
}

// play runs a frame, with the SetCost that is due before it.
func (h *horde) play() {
	if h.now > 0 && h.now%framesPerDoor == 0 {
		h.grid.SetCost(h.doors[h.now/framesPerDoor%len(h.doors)][0], nav.Blocked)
	}
	h.frame()
	h.now++
}

// gap returns the mean straight distance from a monster to the player.
func (h *horde) gap() float64 {
	var gaps measure.Samples
	for _, monster := range h.monsters {
		gaps = append(gaps, h.positionOf(monster).Dist(h.positionOf(h.player)))
	}
	return gaps.Mean()
}

type hordeResult struct {
	frames    measure.Samples // each frame's least time
	flood     float64         // the least, to be fair to the frames
	closed    float64         // how much the gap shrank, which shows that time was not saved by standing still
	allocated uint64          // bytes in a run
}

func measureHorde(o hordeOptions) hordeResult {
	t, _ := ground.Rooms(o.side)
	yardstick := ground.NewFlood(t)
	result := hordeResult{frames: slices.Repeat(measure.Samples{math.Inf(1)}, o.frames), flood: math.Inf(1)}
	for range hordeRuns {
		h := newHorde(o)
		gap, before := h.gap(), measure.CollectedHeap()
		for range passes {
			result.flood = min(result.flood, measure.Seconds(yardstick.Run))
		}
		for i, least := range result.frames {
			result.frames[i] = min(least, measure.Seconds(h.play))
		}
		result.allocated = measure.CollectedHeap().TotalAlloc - before.TotalAlloc
		result.closed = gap - h.gap()
	}
	return result
}

func reportHordes(r *measure.Report, plain hordeOptions) {
	r.Table(fmt.Sprintf("%d monsters for %d frames. Each row is run %d times, and each frame counts with the least of its times, as the flood does. "+
		"A frame is `Update`, `Move` and any `SetCost` before them. The last column is how much nearer to the player the mean monster ends.", plain.monsters, plain.frames, hordeRuns),
		"Row", "Flood, ms", "Worst frame, in floods", "Mean frame, in floods", "Worst, ms", "At frame", "MB allocated", "Units closed")
	varied, budgeted, solid, linked := plain, plain, plain, plain
	varied.varied, budgeted.pathBudget, solid.solid, linked.linked = true, 20_000, true, true
	for _, row := range []struct {
		name string
		hordeOptions
	}{{"horde/plain", plain}, {"horde/varied", varied}, {"horde/budget", budgeted}, {"horde/solid", solid}, {"horde/linked", linked}} {
		if !r.Wants(row.name) {
			continue
		}
		result := measureHorde(row.hordeOptions)
		worst, mean := slices.Max(result.frames), result.frames.Mean()
		r.Row(row.name, result.flood*1e3, worst/result.flood, mean/result.flood, worst*1e3, slices.Index(result.frames, worst), float64(result.allocated)/1e6, result.closed)
		if title, judged := map[hordeOptions]string{plain: "Horde", linked: "Horde with links"}[row.hordeOptions]; judged {
			r.AtMost(title+", worst frame in floods", worst/result.flood, 2.5, 0.5)
			r.AtMost(title+", mean frame in floods", mean/result.flood, 0.4, 0.1)
		}
		if row.solid {
			r.AtMost("Solid horde, worst frame in floods", worst/result.flood, 3, 0.5)
			r.AtMost("Solid horde, mean frame in floods", mean/result.flood, 1, 0.4)
		}
	}
}
