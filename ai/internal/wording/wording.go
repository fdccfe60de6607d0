// Package wording has the words that both a kind and the inspector say.
package wording

import "time"

// Cooldown words the time that is left of a cooldown, to a tenth of a second.
func Cooldown(left time.Duration) string {
	const tenth = time.Second / 10
	if left <= 0 {
		return "ready"
	}
	return "cooling for " + max(left.Round(tenth), tenth).String() + " more"
}
