package tiled_test

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
	"github.com/ebimiso/ebimiso/internal/test/leveltest"
)

func v(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const fort = "######################## " +
	"#.........#.***.~~~....# " +
	"#.........#****.~~~....# " +
	"#.........#****.~~~....# " +
	"#...............~~~....# " +
	"#...............~~~....# " +
	"#.........#.....~~~....# " +
	"#####.#####.....~~~....# " +
	"#...3333........~~~##### " +
	"#..333333..#....~~~#...# " +
	"#...3333...#.##.~~~#...# " +
	"#...............~~~#...# " +
	"########################"

func checkFort(t *testing.T, files fs.FS, name string) {
	t.Helper()
	l, err := tiled.Load(files, name, level.Options{Walls: []string{"Walls"}})
	if err != nil {
		t.Fatal(err)
	}
	guard, floor := must(l.Object("guard")), must(l.Layer("Floor"))
	turned := floor.Tiles[10*24+14]
	for i, pair := range [][2]any{
		{leveltest.Draw(l.Grid), fort},
		{l.Grid.Origin(), v(0, 0)},
		{l.Properties["title"], "Café by the moat"},
		{must(l.Point("start")), v(40, 184)},
		{must(l.Area("cart")).Points, []ai.Vec2{v(192, 152), v(192, 176), v(184, 176), v(184, 152)}},
		{must(l.Route("guard")), []ai.Vec2{v(40, 40), v(136, 40), v(136, 88), v(40, 88)}},
		{[]any{guard.At, guard.Tile.ID, guard.Properties["health"], guard.Properties["speed"]}, []any{v(88, 72), 6, 50, 1.5}},
		{[]any{turned.At, turned.Flip, turned.Image, turned.Source}, []any{v(224, 160), level.FlipDiagonal | level.FlipX, "common/land.png", image.Rect(0, 16, 16, 32)}},
		{maps.Collect(l.Grid.Links()), map[string]nav.Link{
			"ferry":    {From: v(248, 88), To: v(312, 88), Kind: "boat", Cost: 200},
			"trapdoor": {From: v(344, 104), To: v(344, 168), OneWay: true, Instant: true},
		}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: fact %d is\n%v, want\n%v", name, i, pair[0], pair[1])
		}
	}
}

// Tiled 1.8 saved all of these from one map.
func TestEachFormGivesTheSameLevel(t *testing.T) {
	files := leveltest.Files(t)
	names := must(files.Glob("maps/fort*"))
	if len(names) < 18 {
		t.Fatalf("there are only %v", names)
	}
	for _, name := range names {
		checkFort(t, files, name)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	replacing := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	in := func(e encoding.Encoding, label string) func(string) string {
		return func(text string) string { return must(e.NewEncoder().String(strings.Replace(text, "UTF-8", label, 1))) }
	}
	for name, change := range map[string]func(string) string{
		"CRLF":          replacing("\n", "\r\n"),
		"BOM":           in(unicode.UTF8BOM, "UTF-8"),
		"UTF-16":        in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16"),
		"Latin-1 .tmx":  in(charmap.Windows1252, "ISO-8859-1"),
		"accents apart": replacing("é", "e\u0301"),
		"backslashes":   replacing("../common/", `..\common\`, `..\/common\/`, `..\\common\\`),
		"Tiled 1.9":     replacing(`type="link"`, `class="link"`, `"type":"link"`, `"class":"link"`),
		"JSON tileset":  replacing("land.tsx", "land.tsj"),
		"JSON template": replacing("guard.tx", "guard.tj"),
	} {
		t.Run(name, func(t *testing.T) {
			files := leveltest.Files(t)
			files["common/guard.tj"] = &fstest.MapFile{Data: []byte(`{"type": "template", "tileset": {"firstgid": 3, "source": "land.tsj"},
				"object": {"name": "guard", "gid": 9, "properties": [{"name": "speed", "type": "float", "value": 1.5}]}}`)}
			for _, file := range []string{"maps/fort.tmx", "maps/fort-zlib.tmx", "maps/fort.tmj"} {
				if !strings.HasSuffix(name, ".tmx") || strings.HasSuffix(file, ".tmx") {
					files[file].Data = []byte(change(string(files[file].Data)))
					checkFort(t, files, "./"+file)
				}
			}
		})
	}
}

// Tile 1 is plain, 2 has a collision shape in the left half of its top edge, 3 is mud, and 4 is twice as tall.
const tileset = `<tileset firstgid="1" name="set" tilewidth="8" tileheight="8">
	<tile id="1"><objectgroup><object width="4" height="2"/></objectgroup></tile>
	<tile id="2" type="mud"><properties><property name="cost" value="3"/></properties></tile>
	<tile id="3"><image source="tall.png" width="8" height="16"/><objectgroup><object width="8" height="4"/></objectgroup></tile></tileset>`

// tmx returns a map. Later attributes replace the usual ones.
func tmx(width, height int, attributes, body string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8" %s>%s%s</map>`, width, height, attributes, tileset, body)
}

func tiles(attributes, csv string) string {
	return `<layer ` + attributes + `><data encoding="csv">` + csv + `</data></layer>`
}

func walls(objects string) string { return `<objectgroup name="Walls">` + objects + `</objectgroup>` }

func load(text string, options level.Options) (*level.Level, error) {
	return tiled.Load(fstest.MapFS{"a.tmx": {Data: []byte(text)}}, "a.tmx", options)
}

func TestGeometry(t *testing.T) {
	flipped := func(bits uint32) string { return tmx(1, 1, "", tiles("", fmt.Sprint(bits<<29|2))) }
	for _, c := range []struct {
		name, text string
		cell       float64
		want       string
	}{
		{"a collision shape", flipped(0), 2, "##.. .... .... ...."},
		{"flipped across", flipped(4), 2, "..## .... .... ...."},
		{"flipped down", flipped(2), 2, ".... .... .... ##.."},
		{"turned right", flipped(5), 2, "...# ...# .... ...."},
		{"a tall tile", tmx(1, 2, "", tiles("", "0,4")), 4, "## .. .. .."},
		{"a tile drawn at the size of its cell", strings.Replace(tmx(1, 1, "", tiles("", "4")), `name="set"`, `tilerendersize="grid"`, 1), 4, "## .."},
		{"a tile object", tmx(2, 2, "", walls(`<object gid="2147483650" y="16" width="16" height="16"/>`)), 4, "..## .... .... ...."},
		{"a centred tile object", strings.Replace(tmx(3, 1, "", walls(`<object gid="1" x="12" y="4"/>`)), `name="set"`, `objectalignment="center"`, 1), 0, ".#."},
		{"a turned rectangle", tmx(3, 2, "", walls(`<object x="16" width="16" height="8" rotation="90"/>`)), 0, ".#. .#."},
		{"a triangle", tmx(3, 3, "", walls(`<object><polygon points="0,0 24,0 0,24"/></object>`)), 0, "### ##. #.."},
		{"an ellipse", tmx(7, 7, "", walls(`<object width="56" height="56"><ellipse/></object>`)), 0, ".#####. " + strings.Repeat("####### ", 5) + ".#####."},
		{"a capsule", tmx(8, 7, "", walls(`<object width="64" height="56"><capsule/></object>`)), 0, ".######. " + strings.Repeat("######## ", 5) + ".######."},
		{"a line, a point and a label", tmx(3, 2, "", walls(`<object x="4" y="4"><polyline points="0,0 8,0"/></object><object x="4" y="12"><point/></object>
			<object width="24" height="16"><text>hi</text></object>`)), 0, "##. ..."},
		{"offsets add up", tmx(3, 2, "", `<group offsetx="8"><group offsetx="8">`+tiles(`name="Walls" offsety="8"`, "1,0,0,0,0,0")+`</group></group>`), 0, "... ..#"},
		{"a nudge thickens nothing", tmx(3, 1, "", tiles(`name="Walls" offsetx="1"`, "1,0,1")), 0, "#.#"},
		{"oblong tiles", tmx(2, 1, `tilewidth="12"`, tiles(`name="Walls"`, "0,1")), 0, "...### ...###"},
		{"coarse cells keep thin walls", tmx(4, 1, "", tiles(`name="Walls"`, "0,0,1,0")), 12, ".#."},
		{"isometric", tmx(2, 2, `orientation="isometric" tilewidth="16"`, tiles(`name="Walls"`, "0,1,0,0")+walls(`<object y="8" width="8" height="8"/>`)), 0, ".# #."},
		{"an isometric offset", tmx(2, 2, `orientation="isometric" tilewidth="16"`, tiles(`name="Walls" offsety="8"`, "1,0,0,0")), 0, ".. .#"},
		{"an isometric tile object", tmx(2, 2, `orientation="isometric" tilewidth="16"`, walls(`<object gid="1" x="16" y="8" width="16" height="40"/>`)), 0, ".# .."},
		{"JSON of Tiled 1.0", `{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "data": [1, 2]}],
			"tilesets": [{"firstgid": 1, "tileproperties": {"0": {"cost": 4}}, "tiles": {"1": {"type": "wall"}}}]}`, 0, "4#"},
	} {
		if l, err := load(c.text, level.Options{CellSize: c.cell}); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := leveltest.Draw(l.Grid); got != c.want {
			t.Errorf("%s gives %s, want %s", c.name, got, c.want)
		}
	}
}

const chunks = `<layer name="Walls"><data encoding="csv">
	<chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk></data></layer>`

func TestAnInfiniteMapFitsItsContents(t *testing.T) {
	l := must(load(tmx(30, 20, `infinite="1"`, chunks+`<objectgroup><object y="8" width="8" height="8"/></objectgroup>`), level.Options{}))
	if got := leveltest.Draw(l.Grid); got != "#... ...# ...." || l.Grid.Origin() != v(-24, -8) {
		t.Errorf("the grid is %s from %v", got, l.Grid.Origin())
	}
}

func TestIsometricPointsGoBothWays(t *testing.T) {
	l := must(load(tmx(2, 3, `orientation="isometric" tilewidth="16"`, tiles("", "0,1,0,0,0,0")), level.Options{}))
	middle := l.Center(nav.Cell{X: 1})
	if onScreen := l.ToScreen(middle); middle != v(12, 4) || onScreen != v(32, 8) || l.FromScreen(onScreen) != middle || l.Layers[0].Tiles[0].At != v(24, 4) {
		t.Errorf("the cell at %v is drawn at %v, and its tile at %v", middle, onScreen, l.Layers[0].Tiles[0].At)
	}
}

func TestShiftedCellsAreWaypoints(t *testing.T) {
	for _, shift := range []string{`staggeraxis="x"`, `staggeraxis="y" staggerindex="even"`, `staggeraxis="y"`} {
		l := must(load(tmx(9, 9, `orientation="hexagonal" hexsidelength="4" infinite="1" `+shift, chunks), level.Options{}))
		waypoints := l.Map.(*nav.Waypoints)
		var blocked, drawn []ai.Vec2
		for i := range waypoints.Len() {
			if waypoints.Ground(i).Blocked {
				blocked = append(blocked, waypoints.At(i))
			}
		}
		for _, placed := range l.Layers[0].Tiles {
			drawn = append(drawn, placed.At.Add(v(4, 4)))
		}
		if l.Grid != nil || waypoints.Len() != 8 || !slices.Equal(blocked, drawn) {
			t.Errorf("with %s, %v of %d are blocked, but the tiles are drawn at %v", shift, blocked, waypoints.Len(), drawn)
		}
	}
	const hexagonal, staggered = `orientation="hexagonal" hexsidelength="4"`, `orientation="staggered" tilewidth="16"`
	for _, c := range []struct {
		attributes, body string
		passes           bool
	}{
		{staggered, tiles(`name="Walls"`, "0,0,0, 0,0,0, 0,1,0"), true},
		{staggered, tiles(`name="Walls"`, "0,0,0, 1,0,0, 0,0,0"), false}, // nobody slips past the corner of a wall
		{hexagonal, walls(`<object x="10" width="8" height="20"/>`), false},
		{hexagonal, walls(`<object x="13"><polyline points="0,0 0,20"/></object>`), false},
		{hexagonal, walls(`<object x="10" width="8" height="20"/><object type="link" x="3" y="3"><polyline points="0,0 18,0"/></object>`), true},
	} {
		l := must(load(tmx(3, 3, c.attributes, c.body), level.Options{}))
		if _, passes := l.Map.FindPath(nav.Route{From: l.Center(nav.Cell{}), To: l.Center(nav.Cell{X: 2, Y: 2})}, nil); passes != c.passes {
			t.Errorf("with %s, whether there is a way is %v", c.body, passes)
		}
	}
}

func TestPropertiesHaveTheirTypes(t *testing.T) {
	want := level.Properties{"text": "a\nb", "gone": level.Ref{ID: "9"}, "stats": level.Properties{"hp": 3, "fast": true}, "loot": []any{2.0, "gem"}}
	for _, text := range []string{
		tmx(1, 1, "", `<properties><property name="text">a
b</property><property name="gone" type="object" value="9"/><property name="unset" type="object" value="0"/>
			<property name="stats" type="class"><properties><property name="hp" type="int" value="3"/><property name="fast" type="bool" value="true"/></properties></property>
			<property name="loot" type="list"><item type="float" value="2"/><item value="gem"/></property></properties>`),
		`{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [
			{"name": "text", "type": "string", "value": "a\nb"}, {"name": "gone", "type": "object", "value": 9}, {"name": "unset", "type": "object", "value": 0},
			{"name": "stats", "type": "class", "value": {"hp": 3, "fast": true}},
			{"name": "loot", "type": "list", "value": [{"type": "float", "value": 2}, {"type": "string", "value": "gem"}]}]}`,
	} {
		if got := must(load(text, level.Options{})).Properties; !reflect.DeepEqual(got, want) {
			t.Errorf("the properties are %#v", got)
		}
	}
}
