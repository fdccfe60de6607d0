//go:build !js

package main

import (
	"errors"
	"fmt"
	"image"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
	"golang.org/x/image/draw"
)

// patience bounds each wait for the demo, so that one that has crashed does not hang this command.
const patience = 5 * time.Minute

var wholeScreen = image.Rect(0, 0, 1280, 720)

// A take is one run of the demo, and the pictures taken of it.
type take struct {
	*vmhost.GuestSession
	screen *ebiten.Image
	frames []*image.RGBA
	still  *image.RGBA
	err    error
}

// film lets the built-in player play up to the start of a shot, and then runs the shot's script.
func (s studio) film(shot shot) (*take, error) {
	save := filepath.Join(s.scratch, "save.json")
	skip := exec.Command(s.demo, "-headless", "-seed", "1", "-scene", shot.scene, "-frames", strconv.Itoa(shot.start), "-save", save)
	if output, err := skip.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}

	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(s.scratch, "socket"), Net: "unix"})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	if err != nil {
		return nil, err
	}
	demo := exec.Command(s.demo, "-load", save)
	demo.Env, demo.Stderr = append(os.Environ(), "EBITENGINE_VM_ENDPOINT="+endpoint), os.Stderr
	if err := errors.Join(listener.SetDeadline(time.Now().Add(patience)), demo.Start()); err != nil {
		return nil, err
	}
	defer func() { _, _ = demo.Process.Kill(), demo.Wait() }()
	conn, err := listener.Accept()
	if err != nil {
		return nil, err
	}
	session, err := vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{IdleTimeout: patience})
	if err != nil {
		return nil, err
	}
	defer session.Close()

	t := &take{GuestSession: session, screen: ebiten.NewImage(wholeScreen.Dx(), wholeScreen.Dy())}
	if err := t.SetOutsideScreen(t.screen); err != nil {
		return nil, err
	}
	t.run(1) // a scene has no visual effects until it has been drawn once
	shot.script(t)
	return t, t.err
}

// run plays some ticks, and draws the last.
func (t *take) run(ticks int) {
	t.AdvanceTicks(ticks)
	t.AdvanceFrame()
	if t.err == nil && (!t.WaitFrame() || !t.CompositeFrame()) {
		t.err = errors.Join(errors.New("the demo drew no frame"), t.Err())
	}
}

// tap presses each key in turn, for one tick.
func (t *take) tap(keys ...ebiten.Key) {
	for _, key := range keys {
		t.PressKey(key)
		t.AdvanceTicks(1)
		t.ReleaseKey(key)
		t.AdvanceTicks(1)
	}
}

func (t *take) click(x, y float64) {
	t.MoveCursor(x, y)
	t.PressMouseButton(ebiten.MouseButtonLeft)
	t.run(1)
	t.ReleaseMouseButton(ebiten.MouseButtonLeft)
	t.run(1)
}

func (t *take) pixels() *image.RGBA {
	pixels := image.NewRGBA(wholeScreen)
	t.screen.ReadPixels(pixels.Pix)
	return pixels
}

// record adds that many frames to the animation, each showing the given part of the screen.
func (t *take) record(frames int, part image.Rectangle) {
	for range frames {
		t.run(ticksPerFrame)
		frame := image.NewRGBA(gifBounds)
		draw.BiLinear.Scale(frame, gifBounds, t.pixels(), part, draw.Src, nil)
		t.frames = append(t.frames, frame)
	}
}
