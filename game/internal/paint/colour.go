package paint

import "image/color"

// White and Black, for mixing.
var (
	White = RGB(0xffffff)
	Black = RGB(0x000000)
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Fade returns c with its alpha multiplied by opacity, from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = lerp(0, c.A, opacity)
	return c
}

// Mix returns the colour that lies t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	return color.NRGBA{R: lerp(a.R, b.R, t), G: lerp(a.G, b.G, t), B: lerp(a.B, b.B, t), A: lerp(a.A, b.A, t)}
}

func lerp(a, b uint8, t float64) uint8 {
	return uint8(float64(a) + (float64(b)-float64(a))*clamp(t) + 0.5)
}
