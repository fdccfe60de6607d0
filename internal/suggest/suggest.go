// Package suggest finds the name that someone probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Longer names, and longer lists, are not worth the quadratic search.
const (
	maxLength     = 64
	maxCandidates = 2000
	maxListed     = 12
)

// Nearest returns the candidate that name is most likely a slip for.
func Nearest(name string, candidates []string) (string, bool) {
	if len(name) > maxLength || len(candidates) > maxCandidates {
		return "", false
	}
	best, bestDistance := "", 2+utf8.RuneCountInString(name)/5
	for _, candidate := range candidates {
		if len(candidate) > maxLength {
			continue
		}
		d := distance(strings.ToLower(name), strings.ToLower(candidate))
		if d < bestDistance || d == bestDistance && best != "" && candidate < best {
			best, bestDistance = candidate, d
		}
	}
	return best, best != ""
}

// distance counts edits, with two swapped letters as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// Remedy ends a message about an unknown name: the nearest candidate, else a
// short list of them, else fallback.
func Remedy(name string, candidates []string, fallback string) string {
	if nearest, ok := Nearest(name, candidates); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	if len(candidates) == 0 || len(candidates) > maxListed {
		return fallback
	}
	return "use one of: " + strings.Join(slices.Sorted(slices.Values(candidates)), ", ")
}
