package herd

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// The size of the land and its cells, in pixels. Cells are numbered along the rows.
const (
	Width, Height = 1000, 680
	CellSize      = 5
	Columns, Rows = Width / CellSize, Height / CellSize
	cells         = Columns * Rows
)

// Ground is what covers a cell.
type Ground uint8

// The grounds. Those from Lake on are walls.
const (
	Meadow Ground = iota
	Marsh
	Shallows
	Lake
	Rock
	Fence
)

func (g Ground) isOpen() bool { return g < Lake }

// The flow field prices ground by how slow it is.
var (
	groundCost = [Fence + 1]float64{Meadow: 1, Marsh: 2.5, Shallows: 1.25}
	groundPace = [Fence + 1]float64{Meadow: 1, Marsh: 1 / 2.5, Shallows: 1 / 1.25, Lake: 1, Rock: 1, Fence: 1}
)

// Land is the map, and the way to water from all over it.
type Land struct {
	Ground [cells]Ground
	Grid   *nav.Grid
	Water  nav.Flow

	seed      uint64
	natural   [cells]Ground  // before any fences
	fertility [cells]float32 // how tall the grass can grow
	shore     []ai.Vec2
}

func newLand(seed uint64) *Land {
	l := &Land{seed: hash(seed), Grid: nav.NewGrid(Columns, Rows, CellSize)}
	for i := range cells {
		p := Centre(i)
		switch r := l.ReliefAt(p); {
		case r.Rock > 0:
			l.natural[i] = Rock
		case r.Water > Wading:
			l.natural[i] = Lake
		case r.Water > 0:
			l.natural[i] = Shallows
			l.shore = append(l.shore, p)
		case r.Marsh > 0:
			l.natural[i], l.fertility[i] = Marsh, 0.4
		default:
			l.fertility[i] = float32(clamp(0.82+0.22*l.Noise(p, 110, 5)+0.08*l.Noise(p, 30, 6)) * clamp(0.3-r.Water/16) * clamp(0.4-r.Rock/14))
		}
		l.cover(i, l.natural[i])
	}
	l.findWater()
	return l
}

func (l *Land) cover(cell int, g Ground) {
	l.Ground[cell] = g
	l.Grid.SetCost(nav.Cell{X: cell % Columns, Y: cell / Columns}, groundCost[g])
}

// findWater rebuilds the flow field, if the map has changed.
func (l *Land) findWater() {
	if l.Water.Stale() {
		l.Water.Build(l.Grid, nav.Destination{To: l.shore})
	}
}

// Centre returns the middle of a cell.
func Centre(cell int) ai.Vec2 {
	return ai.Vec2{X: float64(cell%Columns) + 0.5, Y: float64(cell/Columns) + 0.5}.Scale(CellSize)
}

func cellAt(p ai.Vec2) int { return int(p.Y/CellSize)*Columns + int(p.X/CellSize) }

// Contains reports whether p is on the land.
func Contains(p ai.Vec2) bool { return p.X >= 0 && p.X < Width && p.Y >= 0 && p.Y < Height }

func (l *Land) isOpen(p ai.Vec2) bool { return Contains(p) && l.Ground[cellAt(p)].isOpen() }

func (l *Land) anywhere(r *sim.Random) ai.Vec2 {
	const edge = 50
	for tries := 0; ; tries++ {
		p := ai.Vec2{X: r.Between(edge, Width-edge), Y: r.Between(edge, Height-edge)}
		if l.Ground[cellAt(p)] == Meadow || tries > 100 { // it may all be fenced
			return p
		}
	}
}

// move takes an animal one step, which is shorter than a cell. An animal is a
// point, so this needs far less than nav's Slide does.
func (l *Land) move(a *Animal) {
	from := cellAt(a.At)
	step := a.Velocity.Scale(groundPace[l.Ground[from]] * sim.StepSeconds)
	if to := a.At.Add(step); Contains(to) && cellAt(to) == from {
		a.At = to
		return
	}
	// One that a fence was built on may walk off it.
	enters := func(p ai.Vec2) bool {
		return l.isOpen(p) || Contains(p) && l.Ground[cellAt(p)] == Fence && l.Ground[cellAt(a.At)] == Fence
	}
	// Each rebounds by its own amount, or a crowd would be pressed into a line.
	rebound := 8 + float64(a.id%29)
	if to := a.At.Add(ai.Vec2{X: step.X}); enters(to) {
		a.At = to
	} else {
		a.Velocity.X = math.Copysign(rebound, -step.X)
	}
	if to := a.At.Add(ai.Vec2{Y: step.Y}); enters(to) {
		a.At = to
	} else {
		a.Velocity.Y = math.Copysign(rebound, -step.Y)
	}
}

func (l *Land) newGrass() []float32 { return append([]float32(nil), l.fertility[:]...) }

func (l *Land) grow(grass []float32) {
	const growth = sim.StepSeconds / 50
	for i, most := range &l.fertility {
		if grass[i] < most {
			grass[i] += growth
		}
	}
}

// fence builds or clears along the wolf's way in this step.
func (h *Herd) fence(in Input) {
	if !in.Wolf.Present || !in.Fence && !in.Clear {
		return
	}
	l, from, width := h.Land, in.Wolf.At, 0.9*CellSize
	if h.Wolf.Present {
		from = h.Wolf.At
	}
	if in.Clear {
		width *= 4
	}
	h.Fences = h.Fences[:0]
	for i, natural := range &l.natural {
		if natural.isOpen() && gap(Centre(i), from, in.Wolf.At) <= width {
			if l.cover(i, Fence); in.Clear {
				l.cover(i, natural)
			}
		}
		if l.Ground[i] == Fence {
			h.Fences = append(h.Fences, i)
		}
	}
	l.findWater()
}
