// Package suggest finds the name that someone probably meant.
package suggest

import (
	"fmt"
	"maps"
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
	best, bestDistance := "", maxLength
	name = strings.ToLower(name)
	length := utf8.RuneCountInString(name)
	for _, candidate := range candidates {
		if len(candidate) > maxLength {
			continue
		}
		// One slip, and another for every five letters of the shorter name.
		other := utf8.RuneCountInString(candidate)
		allowed := min(bestDistance, 1+min(length, other)/5)
		if max(length-other, other-length) > allowed {
			continue
		}
		if d := distance(name, strings.ToLower(candidate)); d <= allowed && (d < bestDistance || candidate < best) {
			best, bestDistance = candidate, d
		}
	}
	return best, best != ""
}

// Keys returns a map's keys as candidates, or none if they are too many to search.
func Keys[V any](m map[string]V) []string {
	if len(m) > maxCandidates {
		return nil
	}
	return slices.Collect(maps.Keys(m))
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
