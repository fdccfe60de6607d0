package fight

import "fmt"

const logLength = 16

// A Line is one entry of the battle log.
type Line struct {
	Turn int
	Side Side
	Text string
}

func (f *Fight) log(side Side, format string, args ...any) {
	f.Log = append(f.Log, Line{f.Turn, side, fmt.Sprintf(format, args...)})
	f.Log = f.Log[max(0, len(f.Log)-logLength):]
}

var verbs = map[Move]string{
	Strike:   "strikes",
	Shoot:    "shoots",
	Charge:   "charges up",
	Unleash:  "unleashes",
	Block:    "blocks",
	Sidestep: "sidesteps",
	Recoil:   "rams",
	Heal:     "heals",
	Steal:    "drains",
	Run:      "turns to run",
	Escape:   "escapes into the night",
	Stumble:  "is caught in the brambles",
	Struggle: "struggles, trapped",
	Hesitate: "hesitates",
}

// story tells the beat, to follow a fighter's name.
func (b Beat) story() string {
	verb := verbs[b.Move]
	switch {
	case b.Move == Heal:
		return fmt.Sprintf("%s %d", verb, b.Healed)
	case b.Outcome == "":
		return verb
	case b.Outcome == Dodged:
		return fmt.Sprintf("%s, misses and takes %d", verb, b.Backlash)
	}
	story := fmt.Sprintf("%s for %d", verb, b.Damage)
	if b.Outcome != Hit {
		story += fmt.Sprintf(" (%s)", b.Outcome)
	}
	if b.Backlash > 0 {
		story += fmt.Sprintf(", takes %d", b.Backlash)
	}
	if b.Healed > 0 {
		story += fmt.Sprintf(", heals %d", b.Healed)
	}
	return story
}
