//go:build window

package main

import (
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestPauseMenuAndQuit(t *testing.T) {
	d := open(t)
	d.click(200, 210) // the first card
	await(d, "the first scene", func(l line[any]) bool { return l.Scene == "tanks" })

	d.press("p")
	paused := await(d, "the pause", func(l line[any]) bool { return l.Paused })
	if later := await(d, "another look", func(line[any]) bool { return true }); later.Frame != paused.Frame {
		t.Errorf("the scene went from frame %d to %d while paused", paused.Frame, later.Frame)
	}
	d.press("p")
	await(d, "play to go on", func(l line[any]) bool { return l.Frame > paused.Frame })

	d.press("Escape")
	await(d, "the menu", func(l line[any]) bool { return l.Scene == "menu" })
	d.press("q")
	d.awaitExit()
}

func TestScreenshotHoldsTheLastFrame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shot.png")
	launch(t, "-scene", "tanks", "-frames", "30", "-screenshot", path).awaitExit()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	shot, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if size := shot.Bounds().Size(); size.X != 1280 || size.Y != 720 {
		t.Fatalf("the screenshot is %v, want 1280 by 720", size)
	}
	colours := map[color.Color]bool{}
	for i := range 1280 * 720 {
		colours[shot.At(i%1280, i/1280)] = true
	}
	if len(colours) < 1000 {
		t.Errorf("the screenshot has only %d colours", len(colours))
	}
}
