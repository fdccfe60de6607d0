package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

func TestAGroupIsJudgedOnlyIfAllOfItWasMeasured(t *testing.T) {
	levels := withCostlyVariants(ownLevels(32, 10))
	for only, want := range map[string]bool{"find/(rooms|city)$": false, "find/(rooms|maze|city)$": true} {
		var out strings.Builder
		r := &measure.Report{Out: &out, Only: regexp.MustCompile(only)}
		reportFind(r, levels)
		r.PrintTargets()
		if got := out.String(); strings.Contains(got, "geometric mean") != want || !strings.Contains(got, "find/city") || strings.Contains(got, "costly") {
			t.Errorf("-only %s prints %s", only, got)
		}
	}
}
