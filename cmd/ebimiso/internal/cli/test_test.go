package cli_test

import (
	"strings"
	"testing"
)

const walks = "cases: {walks: [{ticks: 1, expect: {running: Walk}}]}"

func TestTestsAreNoBehavioursAndBehavioursNoTests(t *testing.T) {
	inFolderWith(t, map[string]string{"a.yaml": "root: Walk", "a.aitest": walks, "b.test.yaml": "root: Rest", "tests/c_test.yaml": "root: Rest"})
	if got := ebimiso(t, "check", ".").succeeded(); !strings.HasSuffix(got, "3 files, 0 errors, 0 warnings\n") {
		t.Error(got)
	}
	if got := ebimiso(t, "test", ".").succeeded(); got != "a.aitest: 1 passed\n" {
		t.Error(got)
	}
	for _, args := range [][]string{{"tests"}, {"b.test.yaml"}, {".", "tests"}, {"gone"}, {".", "--case", "runs"}} {
		if got := ebimiso(t, append([]string{"test"}, args...)...); got.status != 1 || got.stderr == "" {
			t.Errorf("%q found nothing to run, and gave %+v", args, got)
		}
	}
}

func TestATestKnowsTheGamesLeavesAndGraphsFromACatalog(t *testing.T) {
	inFolderWith(t, map[string]string{
		"game.json":  `{"catalog": 1, "leaves": [{"name": "Walk", "role": "node"}], "graphs": [{"id": "dance"}]}`,
		"a/a.yaml":   "root: {sequence: [{use: dance}, Walk]}",
		"a/a.aitest": "cases: {dances first: [{answer: {dance: success}, ticks: 1, expect: {running: Walk}}]}",
		"b/b.yaml":   "root: Wakl",
		"b/b.aitest": strings.ReplaceAll(walks, "Walk", "Wakl"),
	})
	ebimiso(t, "test", "a", "--catalog", "game.json").succeeded()
	if got := ebimiso(t, "test", "b", "--catalog", "game.json"); got.status != 1 || !strings.Contains(got.stderr, `did you mean "Walk"?`) {
		t.Errorf("%+v", got)
	}
}
