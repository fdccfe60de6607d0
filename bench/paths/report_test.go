package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestVerdicts(t *testing.T) {
	var out strings.Builder
	r := &report{out: &out}
	r.atMost("a", 0.00012345, 2, 1)
	r.atMost("b", 2, 2, noAim)
	r.atLeast("c", 11.5, 12, 60)
	r.atLeast("d", 1234, 12, 60)
	r.printTargets()
	const want = `| a | 0.000123 | 2 | 1 | the aim |
| b | 2 | 2 |  | the target |
| c | 11.5 | 12 | 60 | **neither** |
| d | 1230 | 12 | 60 | the aim |
`
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %s\nwant it to end with\n%s", &out, want)
	}
}

func TestAGroupIsJudgedOnlyIfAllOfItWasMeasured(t *testing.T) {
	levels := withCostlyVariants(ownLevels(32, 10))
	for only, want := range map[string]bool{"find/(rooms|city)$": false, "find/(rooms|maze|city)$": true} {
		var out strings.Builder
		r := &report{out: &out, only: regexp.MustCompile(only)}
		reportFind(r, levels)
		r.printTargets()
		if got := out.String(); strings.Contains(got, "geometric mean") != want || !strings.Contains(got, "find/city") || strings.Contains(got, "costly") {
			t.Errorf("-only %s prints %s", only, got)
		}
	}
}
