//go:build !js

// Pictures plays the demo from a fixed seed, and writes the README's demo.gif and inspector.png.
// It steps the demo tick by tick, so the pictures do not depend on the machine's speed. See docs/demo.md.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/gif"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"
)

func main() {
	out := flag.String("out", "docs/images", "the folder to write to")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*out); err != nil {
		log.Fatal(err)
	}
}

func run(out string) error {
	if _, err := os.Stat(out); err != nil {
		return fmt.Errorf("%w; run this from the top of the checkout, or give a folder with -out", err)
	}
	scratch, err := os.MkdirTemp("", "pictures")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// With this tag, the demo takes its ticks and input from another process instead of opening a window.
	demo := filepath.Join(scratch, "demo.exe")
	build := exec.Command("go", "build", "-tags", "ebitenginevmguest", "-o", demo, "github.com/ebimiso/ebimiso/cmd/demo")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the demo: %w\n%s", err, output)
	}
	ebiten.SetWindowVisible(false)
	return ebiten.RunGame(studio{demo: demo, scratch: scratch, out: out})
}

// A studio is an ebiten.Game that does all its work in one Update, because pixels can be read only while a game runs.
type studio struct{ demo, scratch, out string }

func (studio) Draw(*ebiten.Image)         {}
func (studio) Layout(w, h int) (int, int) { return w, h }

func (s studio) Update() error {
	var animation gif.GIF
	var still, moving bytes.Buffer
	for _, shot := range shots {
		log.Print("filming ", shot.scene)
		take, err := s.film(shot)
		if err == nil && take.still != nil {
			err = png.Encode(&still, take.still)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", shot.scene, err)
		}
		appendClip(&animation, take.frames)
	}
	if err := gif.EncodeAll(&moving, &animation); err != nil {
		return err
	}
	if err := errors.Join(
		os.WriteFile(filepath.Join(s.out, "demo.gif"), moving.Bytes(), 0o644),
		os.WriteFile(filepath.Join(s.out, "inspector.png"), still.Bytes(), 0o644),
	); err != nil {
		return err
	}
	return ebiten.Termination
}
