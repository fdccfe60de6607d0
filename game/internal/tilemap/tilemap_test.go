package tilemap

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const yard = `<map orientation="orthogonal" width="3" height="1" tilewidth="10" tileheight="10">
 <tileset firstgid="1" name="yard" tilewidth="10" tileheight="10" tilecount="3" columns="3">
  <image source="yard.png" width="30" height="10"/>
  <tile id="1"><properties><property name="cost" type="float" value="2.5"/></properties></tile>
  <tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 </tileset>
 <layer name="ground" width="3" height="1"><data encoding="csv">1,2,2</data></layer>
 <layer name="walls" width="3" height="1"><data encoding="csv">0,0,3</data></layer>
 <objectgroup><object type="bed" x="2" y="2" width="6" height="4"/></objectgroup>
</map>`

var red = color.RGBA{R: 255, A: 255}

func load(t *testing.T, tmx string) (*Map, error) {
	t.Helper()
	sheet := image.NewRGBA(image.Rect(0, 0, 30, 10))
	sheet.Set(13, 4, red)
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	return Load(fstest.MapFS{"maps/yard.tmx": {Data: []byte(tmx)}, "maps/yard.png": {Data: file.Bytes()}}, "maps/yard.tmx")
}

func TestLoadGivesGridObjectsAndPicture(t *testing.T) {
	m, err := load(t, yard)
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range []float64{1, 2.5, nav.Blocked} {
		if got := m.Grid.Cost(nav.Cell{X: x}); got != want {
			t.Errorf("cell %d costs %v, want %v", x, got, want)
		}
	}
	if beds, err := m.Places("bed", 1, 3); err != nil || len(beds) != 1 || beds[0] != (ai.Vec2{X: 5, Y: 4}) {
		t.Errorf("the beds are at %v, %v; want one at 5, 4", beds, err)
	}
	picture, err := m.Picture("ground")
	if err != nil {
		t.Fatal(err)
	}
	if picture.At(23, 4) != red || picture.At(3, 4) == red {
		t.Error("the picture does not show the tiles where the layer has them")
	}
}

func TestBadMapsAreExplained(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"</map>", "", "EOF"},
		{"orthogonal", "isometric", "must be orthogonal"},
		{`value="2.5"`, `value="0,5"`, `tile 1 of the tileset "yard": the property "cost": "0,5"`},
		{`type="bed"`, `type="well"`, `0 objects of class "bed"`},
		{`x="2"`, `x="22"`, "the bed at 25, 4 is in a wall"},
		{`name="ground"`, `name="floor"`, `no layer "ground"`},
		{"yard.png", "lost.png", "maps/lost.png"},
	} {
		m, err := load(t, strings.Replace(yard, c.old, c.new, 1))
		if err == nil {
			_, err = m.Places("bed", 1, 3)
		}
		if err == nil {
			_, err = m.Picture("ground")
		}
		if err == nil || !strings.HasPrefix(err.Error(), "maps/yard.tmx: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s the error is %v, want the file and %q", c.new, c.old, err, c.want)
		}
	}
}
