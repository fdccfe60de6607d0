package main

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

const (
	bendMap      = "type octile\nheight 2\nwidth 3\nmap\nS@G\n...\n"
	bendScenario = "version 1\n0\tbend.map\t3\t2\t0\t0\t2\t0\t4\n"
)

func bendFolder(mapText, scenario string) fstest.MapFS {
	return fstest.MapFS{"bend.map": {Data: []byte(mapText)}, "bend.map.scen": {Data: []byte(scenario)}}
}

func TestCheckingAFolder(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for _, c := range []struct {
		folder fstest.MapFS
		want   string
	}{
		{bendFolder(bendMap, bendScenario), "| check/bend | 1 | 0 | 1.0000 |"},
		{bendFolder(crlf(bendMap), crlf(bendScenario)), "| check/bend | 1 | 0 | 1.0000 |"},
		{bendFolder(bendMap, "version 1\n0 0 2 0 3.9"), "the file gives 3.9"},
		{bendFolder(strings.Replace(bendMap, "...", ".T.", 1), bendScenario), "no path ends at the goal"},
		{bendFolder(bendMap+"..\n", bendScenario), "bend.map:7: the row has 2 cells"},
		{bendFolder("", bendScenario), "no rows"},
		{bendFolder(bendMap, "version 1\n0 0 1 0 1"), "bend.map.scen:2"},
		{bendFolder(bendMap, "version 1\n0 0"), "bend.map.scen:2"},
		{bendFolder(bendMap, "version 1\n"), "no queries"},
		{fstest.MapFS{}, "no .map file"},
	} {
		var out strings.Builder
		levels, err := readLevels(c.folder)
		if err == nil {
			err = checkLevels(&measure.Report{Out: &out, Only: regexp.MustCompile("")}, levels)
		}
		got := out.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q in it", got, c.want)
		}
	}
}

func TestAPathThroughAWallIsFaulty(t *testing.T) {
	levels, err := readLevels(bendFolder(bendMap, bendScenario))
	if err != nil {
		t.Fatal(err)
	}
	q := levels[0].queries[0]
	if _, err := checkPath(levels[0].Grid(1), q, []ai.Vec2{middleOf(q.to)}); err == nil {
		t.Error("it passed")
	}
}
