package cli_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	levels = "../../../../ai/nav/"
	fort   = levels + "tiled/testdata/maps/fort.tmx" // its tileset is outside its own folder
	keep   = levels + "ldtk/testdata/keep.ldtk"
)

func TestMapCommandLines(t *testing.T) {
	own := filepath.Join(t.TempDir(), "own.tmx")
	writeFile(t, own, `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="8"><tileset firstgid="1"/>
		<layer name="rocks" offsetx="16"><data encoding="csv">1,0,1</data></layer><objectgroup name="rocks"><object/></objectgroup></map>`)
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{fort, "--walls", "Walls", "--json"}, 0, `{"width":24,"height":13,"walls":127,"objects":8}` + "\n"},
		{[]string{fort, "--cell", "4", "--json"}, 0, `{"width":24,"height":13,"walls":127,"objects":8}`},
		{[]string{fort, "--cell", "8"}, 0, "48 by 26 cells of 8"},
		{[]string{fort}, 0, "  water: blocks walking (33 cells)\n  mud: costs 3 (14 cells)\n  smoke: blocks sight (11 cells)\n3 islands, 2 links, 8 objects\n"},
		{[]string{own, "--walls", "tiles:rocks", "--json"}, 0, `{"width":3,"height":1,"walls":2,"objects":1}`},
		{[]string{own, "--walls", "rocks"}, 1, `use one of: "tiles:rocks", "objects:rocks"`},
		{[]string{keep, "--walls", "Fine", "--level", "Day/Yard", "--json"}, 0, `{"width":3,"height":2,"walls":2,"objects":1}`},
		{[]string{keep}, 0, `--level takes any of ["Hall" "Day/Yard" "Night/Yard"]`},
		{[]string{keep, "--level", "Attic"}, 1, keep + `: there is no level "Attic"; use one of: "Hall"`},
		{[]string{fort, "--level", "Attic"}, 1, `a Tiled map is one level, "fort"`},
		{[]string{fort, "-o", own}, 2, "name a file that ends in .svg"},
		{[]string{fort, keep}, 2, "one argument too many"},
	} {
		if got := ebimiso(t, append([]string{"map"}, c.args...)...); got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.want) {
			t.Errorf("%v gave %d: %s%s", c.args, got.status, got.stdout, got.stderr)
		}
	}
}

func TestNamesStayTextInTheMap(t *testing.T) {
	const name, escaped = `</text><script>"&'`, `&lt;/text>&lt;script>&quot;&amp;'`
	inFolderWith(t, map[string]string{"a.tmx": `<map orientation="hexagonal" width="9" height="9" tilewidth="16" tileheight="16" hexsidelength="8"><objectgroup>
		<object name="` + escaped + `" type="link" x="8" y="8"><polyline points="0,0 99,0"/></object>
		<object type="` + escaped + `" y="90" width="30" height="30"><properties><property name="ground" value="` + escaped + `"/></properties></object></objectgroup></map>`})
	ebimiso(t, "map", "a.tmx", "-o", "a.svg").succeeded()
	text, _ := os.ReadFile("a.svg")
	var picture struct {
		Labels []string `xml:"svg>text"`
		Legend []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(text, &picture); err != nil || strings.Contains(string(text), "<script") {
		t.Fatalf("%v in\n%s", err, text)
	}
	if !slices.Equal(picture.Labels, []string{name, name}) || !strings.Contains(strings.Join(picture.Legend, "\n"), name+": costs 1") {
		t.Errorf("the texts are %q", picture)
	}
}

//go:generate go run ../.. map ../../../../ai/nav/tiled/testdata/maps/fort.tmx -o ../../../../docs/images/fort.svg

func TestTheManualsMapIsCurrent(t *testing.T) {
	name := filepath.Join(t.TempDir(), "fort.svg")
	ebimiso(t, "map", fort, "-o", name).succeeded()
	got, _ := os.ReadFile(name)
	want, err := os.ReadFile("../../../../docs/images/fort.svg")
	if err != nil || string(got) != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("run go generate ./cmd/ebimiso/internal/cli: %v", err)
	}
}
