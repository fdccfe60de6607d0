package main

import (
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/game/inspector"
)

const fastTicks = 100 // in one frame

// frozen is the key of that name in pupil.yaml.
var frozen = ai.NewKey[bool]("frozen")

type game struct {
	lib           *library.Library
	seed          uint64
	pupil, hunter *match
	overlay       *inspector.Inspector
	inspected     *match
	fast          bool
}

func play(seed uint64) (err error) {
	g := &game{seed: seed}
	if g.lib, err = loadLibrary(behaviours, onnx.Kind()); err != nil {
		return err
	}
	if err := g.start(); err != nil {
		return err
	}
	ebiten.SetWindowTitle("Learn")
	ebiten.SetWindowSize(g.Layout(0, 0))
	return ebiten.RunGame(g)
}

// start makes new arenas, and so a pupil that knows nothing.
func (g *game) start() (err error) {
	if g.pupil, err = newMatch(g.lib, "pupil", g.seed); err != nil {
		return err
	}
	if g.hunter, err = newMatch(g.lib, "hunter", g.seed); err != nil {
		return err
	}
	g.seed++
	return g.inspect(g.pupil)
}

// inspect points the inspector at the enemy of one arena.
func (g *game) inspect(m *match) error {
	wasOpen := g.overlay != nil && g.overlay.IsOpen()
	if g.overlay != nil {
		_ = g.overlay.Pick(donburi.Null) // this stops its recording, and cannot fail
	}
	width, height := g.Layout(0, 0)
	otherHalf := image.Rect(0, 0, width/2, height)
	if m == g.pupil {
		otherHalf = otherHalf.Add(image.Pt(width/2, 0))
	}
	g.inspected = m
	g.overlay = inspector.New(m.brains, inspector.Options{
		Name:     func(donburi.Entity) string { return m.id },
		ToScreen: g.corner(m).Add,
		Area:     otherHalf,
	})
	g.overlay.SetOpen(wasOpen)
	return g.overlay.Pick(donburi.Entity(m.agent.Entity()))
}

func (g *game) Update() error {
	ticks := g.overlay.Update() // false while the inspector holds the game still
	if !g.overlay.HasKeys() {
		if err := g.obeyKeys(); err != nil {
			return err
		}
	}
	if !ticks {
		return nil
	}
	count := 1
	if g.fast {
		count = fastTicks
	}
	for range count {
		g.tick(g.pupil)
		g.tick(g.hunter)
	}
	return nil
}

func (g *game) tick(m *match) {
	if m.play() && (!g.fast || len(m.rewards)%recent == 0) {
		log.Printf("%s: %s", m.id, m.summary())
	}
}

func (g *game) obeyKeys() error {
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyF):
		g.fast = !g.fast
	case inpututil.IsKeyJustPressed(ebiten.KeyL):
		frozen.Set(g.pupil.agent, !frozen.Get(g.pupil.agent))
		log.Print("frozen: ", frozen.Get(g.pupil.agent))
	case inpututil.IsKeyJustPressed(ebiten.KeyR):
		return g.start()
	case inpututil.IsKeyJustPressed(ebiten.KeyE) && g.inspected == g.pupil:
		return g.inspect(g.hunter)
	case inpututil.IsKeyJustPressed(ebiten.KeyE):
		return g.inspect(g.pupil)
	}
	return nil
}
