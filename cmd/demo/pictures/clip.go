//go:build !js

package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

const (
	ticksPerFrame = 6
	frameDelay    = 100 * ticksPerFrame / 60 // in hundredths of a second

	// unchanged is the index of the transparent colour, through which the frame before shows.
	unchanged = 0
)

var gifBounds = image.Rect(0, 0, 848, 477)

// appendClip adds frames that share a palette. To keep the file small, each holds only the pixels that changed.
func appendClip(animation *gif.GIF, frames []*image.RGBA) {
	colours := medianCut(frames, 255)
	palette := append(color.Palette{color.RGBA{}}, colours...)
	nearest := map[color.RGBA]uint8{}
	shown := image.NewPaletted(gifBounds, palette)
	for _, frame := range frames {
		changes := image.NewPaletted(gifBounds, palette)
		for i := range changes.Pix {
			c := coarse(frame, i)
			if nearest[c] == unchanged {
				nearest[c] = uint8(1 + colours.Index(c))
			}
			if index := nearest[c]; index != shown.Pix[i] && !alike(c, palette[shown.Pix[i]].(color.RGBA)) {
				changes.Pix[i], shown.Pix[i] = index, index
			}
		}
		animation.Image = append(animation.Image, changes)
		animation.Delay = append(animation.Delay, frameDelay)
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
	}
}

// alike reports whether two colours are too close for a change between them to be worth storing.
func alike(a, b color.RGBA) bool {
	near := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 10 }
	return a.A == b.A && near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
}

// coarse returns the colour of a frame's pixel number i, rounded to 6 bits a channel.
func coarse(frame *image.RGBA, i int) color.RGBA {
	p := frame.Pix[4*i:]
	return color.RGBA{p[0]&^3 + 2, p[1]&^3 + 2, p[2]&^3 + 2, 255}
}

// medianCut chooses at most n colours. It splits the box of colours with the greatest error, until there are n boxes.
func medianCut(frames []*image.RGBA, n int) (colours color.Palette) {
	var samples [][3]uint8
	for _, frame := range frames {
		for i := 0; i < len(frame.Pix); i += 4 * 101 {
			samples = append(samples, [3]uint8(frame.Pix[i:]))
		}
	}
	boxes := []box{newBox(samples)}
	for len(boxes) < n {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		worst := boxes[0]
		if worst.spread == 0 {
			break
		}
		slices.SortFunc(worst.samples, func(a, b [3]uint8) int { return cmp.Compare(a[worst.channel], b[worst.channel]) })
		half := len(worst.samples) / 2
		boxes = append(boxes[1:], newBox(worst.samples[:half]), newBox(worst.samples[half:]))
	}
	for _, b := range boxes {
		colours = append(colours, color.RGBA{b.mean[0], b.mean[1], b.mean[2], 255})
	}
	return colours
}

// A box is a set of colours that one entry of the palette stands for.
type box struct {
	samples [][3]uint8
	mean    [3]uint8
	channel int // the one that varies most
	spread  int // the sum of its squared differences from the mean
}

func newBox(samples [][3]uint8) box {
	b := box{samples: samples}
	for channel := range b.mean {
		sum, spread := 0, 0
		for _, s := range samples {
			sum += int(s[channel])
		}
		mean := sum / len(samples)
		for _, s := range samples {
			difference := int(s[channel]) - mean
			spread += difference * difference
		}
		if b.mean[channel] = uint8(mean); spread > b.spread {
			b.channel, b.spread = channel, spread
		}
	}
	return b
}
