//go:build !js

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
)

func TestTheAnimationPlaysBackAsItWasFilmed(t *testing.T) {
	var filmed []*image.RGBA
	var animation gif.GIF
	for _, ground := range []color.RGBA{{40, 120, 40, 255}, {10, 10, 90, 255}} {
		for x := 0; x < 200; x += 100 {
			frame := image.NewRGBA(gifBounds)
			draw.Draw(frame, gifBounds, image.NewUniform(ground), image.Point{}, draw.Src)
			draw.Draw(frame, image.Rect(x, 0, x+100, 100), image.White, image.Point{}, draw.Src)
			filmed = append(filmed, frame)
		}
		appendClip(&animation, filmed[len(filmed)-2:])
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &animation); err != nil {
		t.Fatal(err)
	}
	played, err := gif.DecodeAll(&file)
	if err != nil || len(played.Image) != len(filmed) {
		t.Fatalf("the file does not hold %d frames: %v", len(filmed), err)
	}
	screen := image.NewRGBA(gifBounds)
	for i, changes := range played.Image {
		draw.Draw(screen, gifBounds, changes, image.Point{}, draw.Over)
		if !bytes.Equal(screen.Pix, filmed[i].Pix) {
			t.Errorf("frame %d differs from what was filmed", i)
		}
	}
	if played.Image[1].ColorIndexAt(500, 300) != unchanged {
		t.Error("a pixel that did not change was stored again")
	}
}
