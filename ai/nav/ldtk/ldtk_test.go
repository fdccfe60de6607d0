package ldtk_test

import (
	"bytes"
	"image"
	"maps"
	"os"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/ldtk"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/internal/test/leveltest"
)

var files = os.DirFS("testdata")

func v(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestALevelHasItsFacts(t *testing.T) {
	l := must(ldtk.Load(files, "keep.ldtk", "", level.Options{}))
	yard := must(ldtk.Load(files, "keep.ldtk", "Day/Yard", level.Options{Walls: []string{"Fine/7"}}))
	tile := must(l.Layer("Floor")).Tiles[2]
	for i, pair := range [][2]any{
		{must(ldtk.Levels(files, "keep.ldtk")), []string{"Hall", "Day/Yard", "Night/Yard"}},
		{leveltest.Draw(l.Grid), "...*#. 3~lp#. ..l.#. ######"},
		{l.Properties, level.Properties{"title": "Café"}},
		{must(l.Point("Player")), v(8, 40)},
		{must(l.Object("Player")).Properties, level.Properties{"life": 3, "speed": 2.0}},
		{must(l.Route("Odo")), []ai.Vec2{v(24, 8), v(40, 8), v(40, 24)}},
		{l.OfClass("enemy")[0].Class, "Guard"},
		{must(l.Area("Smoke")), nav.Ellipse(v(56, 8), v(8, 8))},
		{must(l.Object("Exit")).Properties["to"], level.Ref{Level: "Day/Yard", ID: "y"}},
		{maps.Collect(l.Grid.Links()), map[string]nav.Link{"#t": {From: v(8, 8), To: v(88, 8), OneWay: true, Kind: "teleporter", Movers: []string{"Ghost"}}}},
		{[]any{tile.At, tile.Flip, tile.Image, tile.Source}, []any{v(16, 32), level.FlipY, "art/land.png", image.Rect(19, 19, 35, 35)}},
		{[]any{leveltest.Draw(yard.Grid), yard.Grid.CellSize(), yard.InWorld}, []any{"..# ..#", 8.0, v(96, 0)}},
		{must(ldtk.Load(files, "keep.ldtk", "yard2", level.Options{})).InWorld, v(5, 7)},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("fact %d is %v, want %v", i, pair[0], pair[1])
		}
	}
}

func TestOptionsNameValuesAndTags(t *testing.T) {
	l := must(ldtk.Load(files, "keep.ldtk", "Hall", level.Options{
		Walls: []string{"Collisions"},
		Grounds: map[string]nav.Ground{
			"Collisions/2": {Name: "ladder"},
			"Water":        {Cost: 4},
			"lava":         {Blocked: true},
		},
	}))
	if got := leveltest.Draw(l.Grid); got != "...*#. 3~l##. .4l.#. ######" {
		t.Errorf("the grid is %s", got)
	}
}

func TestBadProjectsAreExplained(t *testing.T) {
	for _, c := range []struct{ level, old, new, want string }{
		{"Hal", "", "", `keep.ldtk: there is no level "Hal"; did you mean "Hall"? Use one of: "Hall", "Day/Yard", "Night/Yard"`},
		{"Yard", "", "", `2 levels are called "Yard"; use one of: "Day/Yard", "Night/Yard"`},
		{"yard", "keep/Yard", "keep/Lost", "level Day/Yard: its file keep/Lost.ldtkl: file does not exist"},
		{"", `"worlds"`, `"words"`, "it has no levels"},
		{"", `"worlds"`, `"layerInstances": [], "worlds"`, "it is the file of one level"},
		{"", `"pxWid": 96`, `"pxWid": 96000000`, "it is 6000000 by 4 cells"},
		{"", `"intGridCsv"`, `"intGrid"`, `level Hall: layer "Collisions": its intGridCsv has 0 cells, not 6 by 4`},
		{"", `"Tiles"`, `"Voxels"`, `its type is "Voxels"`},
		{"", `"uid": 9`, `"uid": 8`, "its tileset is not in the project"},
		{"", "cost = 3", "cost = lots", `tile 1 of the tileset "Land": the property "cost" is "lots"`},
		{"", `"__identifier": "to"`, `"__identifier": "link"`, `level Hall: layer "Entities": object x ("Exit") is a link: it leads to the level Day/Yard`},
	} {
		files := leveltest.Files(t)
		files["keep.ldtk"].Data = bytes.Replace(files["keep.ldtk"].Data, []byte(c.old), []byte(c.new), 1)
		_, err := ldtk.Load(files, "keep.ldtk", c.level, level.Options{})
		leveltest.Refused(t, err, c.want)
	}
}

func TestWildNumbersDoNoHarm(t *testing.T) {
	project := leveltest.Files(t)["keep.ldtk"].Data
	for text := range leveltest.WithWildNumbers(string(bytes.Join(bytes.Fields(project), nil))) {
		if _, err := ldtk.Load(fstest.MapFS{"a": {Data: []byte(text)}}, "a", "", level.Options{}); err != nil {
			leveltest.Refused(t, err, "a: ")
		}
	}
}

func FuzzLoad(f *testing.F) {
	files := leveltest.Files(f)
	for _, name := range []string{"", "yard"} {
		f.Add(bytes.Join(bytes.Fields(files["keep.ldtk"].Data), nil), files["keep/Yard.ldtkl"].Data, name)
	}
	f.Fuzz(func(t *testing.T, project, separate []byte, name string) {
		l, err := ldtk.Load(fstest.MapFS{"keep.ldtk": {Data: project}, "keep/Yard.ldtkl": {Data: separate}}, "keep.ldtk", name, level.Options{})
		if err != nil {
			leveltest.Refused(t, err, "keep.ldtk: ")
		} else if l.Grid == nil {
			t.Error("there is no grid and no error")
		}
	})
}
