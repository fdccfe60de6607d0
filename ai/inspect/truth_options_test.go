package inspect_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

var boosted = regexp.MustCompile(`inertia (\S+) makes the running \S+ (\S+) count as (\S+)`)

// checkOption holds an option's score to what its factor gave, and its reasons to its settings and its past.
func (c *checker) checkOption(v *inspect.View, places []place, i int) {
	o, s := v.Outline, &v.States[i]
	system := o[i].Parent
	for o[system].Sort == inspect.Group {
		system = o[system].Parent
	}
	if v.States[system].Status != ai.Running {
		return
	}
	if s.Scored && !c.hasScored(places[i+1], s.Value) {
		c.refute("%s shows %v, which its factor did not give when last scored", o[i].Path, s.Value)
	}
	says := s.Decision + fmt.Sprint(s.Facts)
	claims := func(what, words string, holds func() bool) {
		if strings.Contains(says, words) {
			if c.seen[what]++; !holds() {
				c.refute("%s scores %v and says %q", o[i].Path, s.Value, says)
			}
		}
	}
	claims("bucket", "an earlier bucket", func() bool {
		return !s.Scored && slices.ContainsFunc(o[system:i], func(n inspect.Node) bool { return n.Kind == "bucket" && n.End <= i })
	})
	claims("retry", "waits to retry", func() bool {
		return !s.Scored && setting(&o[i], "retry") != "" && slices.ContainsFunc(c.facts, func(f fact) bool {
			return f.Status == ai.Failure && f.Type != ai.Judged && strings.HasPrefix(f.Node.Path(), ownPath(o[system].Path)+"/")
		})
	})
	claims("threshold", "below the threshold", func() bool {
		for list := o[i].Parent; list >= system; list = o[list].Parent {
			if limit, _ := strconv.ParseFloat(setting(&o[list], "threshold"), 64); s.Scored && s.Value < limit {
				return strings.Contains(says, "threshold of ")
			}
		}
		return false
	})
	claims("committed", "committed for", func() bool {
		return slices.ContainsFunc(o[system:o[system].End], func(n inspect.Node) bool { return setting(&n, "commit") != "" })
	})
	claims("inertia", "makes the running", func() bool {
		var inertia, plain, counted float64
		_, _ = fmt.Sscan(strings.Join(boosted.FindStringSubmatch(s.Decision)[1:], " "), &inertia, &plain, &counted)
		const rounding = 0.011
		return math.Abs(inertia*plain-counted) < rounding && plain < s.Value+rounding && s.Value < counted+rounding
	})
	for j := system; s.Status == ai.Running && s.Scored && v.States[system].Decision != "" && j < o[system].End; j++ {
		rival := &v.States[j]
		if o[j].Kind != "option" || !strings.HasPrefix(o[j].Path, o[system].Path+"/#option") || !rival.Scored {
			continue
		}
		if c.seen["no higher rival"]++; rival.Value > s.Value && rival.Decision == "" {
			c.refute("%s runs at %v, and nothing says why %s at %v does not", o[i].Path, s.Value, o[j].Path, rival.Value)
		}
	}
}

// hasScored reports whether a factor gave a value, for any target, in the last tick that scored it.
func (c *checker) hasScored(factor place, value float64) bool {
	found := false
	for _, f := range slices.Backward(c.facts) {
		if f.Type == ai.Scored && f.at == factor {
			if found = true; max(0, min(f.Value, 1)) == value {
				return true
			}
		} else if found && f.Type == ai.Ticked && !c.copies {
			break
		}
	}
	return false
}
