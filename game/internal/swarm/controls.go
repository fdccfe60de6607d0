package swarm

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// The settings that the keys go through.
var (
	sizes        = []int{1_000, 3_000, herd.DefaultAgents, 30_000, herd.MaxAgents}
	workerCounts = []int{0, 2, 4, 8}
)

// overlay is what the picture explains.
type overlay uint8

const (
	showActivity overlay = iota
	showDetail
	showFlow
	overlays
)

func (s *swarm) readControls() herd.Input {
	in := s.herd.Unchanged()
	in.Wolf = herd.Wolf{}
	if at := ui.Pointer(); herd.Contains(at) {
		in.Wolf = herd.Wolf{Present: true, At: at}
	}
	in.Fence, in.Clear = ui.Held(ebiten.KeyF), ui.Held(ebiten.KeyC)
	for p := range herd.Paradigms {
		if ui.Pressed(ebiten.KeyDigit1 + ebiten.Key(p)) {
			in.Paradigm = p
		}
	}
	if ui.Pressed(ebiten.KeyL) {
		in.Detail = (in.Detail + 1) % herd.Details
	}
	if ui.Pressed(ebiten.KeyW) {
		in.Workers = workerCounts[(slices.Index(workerCounts, in.Workers)+1)%len(workerCounts)]
	}
	if ui.Pressed(ebiten.KeyV) {
		s.overlay = (s.overlay + 1) % overlays
	}
	switch {
	case ui.Pressed(ebiten.KeyM):
		in.Agents = herd.MaxAgents
	case ui.Pressed(ebiten.KeyArrowUp):
		in.Agents = larger(in.Agents)
	case ui.Pressed(ebiten.KeyArrowDown):
		in.Agents = smaller(in.Agents)
	}
	s.readButtons(&in)
	return in
}

func (s *swarm) readButtons(in *herd.Input) {
	if i, ok := paradigmChoice.clicked(); ok {
		in.Paradigm = herd.Paradigm(i)
	}
	if i, ok := detailChoice.clicked(); ok {
		in.Detail = herd.Detail(i)
	}
	if i, ok := workersChoice.clicked(); ok {
		in.Workers = workerCounts[i]
	}
	if i, ok := overlayChoice.clicked(); ok {
		s.overlay = overlay(i)
	}
}

func larger(agents int) int {
	i, _ := slices.BinarySearch(sizes, agents+1)
	return sizes[min(i, len(sizes)-1)]
}

func smaller(agents int) int {
	if i, _ := slices.BinarySearch(sizes, agents); i > 0 {
		return sizes[i-1]
	}
	return agents
}
