// Package fuzzy holds behaviours that act by degrees. Its blends and machines are
// nodes and its rules are a factor, so all nest freely with the other paradigms.
//
// To do this, start here:
//
//   - run several things at once, each as strongly as it scores: [Blend], [Option]
//   - read how strongly to act: [ai.Context.Intensity] in a leaf, or [Intensity] as a factor
//   - drift between moods: [Machine], [State], [To], [Degrees]
//   - score by rules in words: [Rules]
//   - say what the words mean: [Triangle], [Trapezoid], [Rising], [Falling], [Constant]
package fuzzy

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part { return []ai.Part{Blend(), Machine(), Rules(), Intensity()} }
