package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
	"github.com/ebimiso/ebimiso/internal/test/leveltest"
)

func TestBadMapsAreExplained(t *testing.T) {
	one := func(body string) string { return tmx(1, 1, "", body) }
	for want, text := range map[string]string{
		"a.tmx: the file is empty":                         " ",
		"neither XML nor JSON":                             "return {}",
		"packed with gzip":                                 "\x1f\x8b",
		"UTF-16 with no byte-order mark":                   "<\x00m\x00",
		`it is a "tileset" file`:                           tileset,
		"line 4 is not valid XML":                          one("<layer>"),
		"second root element":                              one("") + one(""),
		"line 2 is not valid JSON":                         "{\n,",
		"line 2 is not valid UTF-8":                        "{\n\"caf\xe9\": 1}",
		`line 1: width holds the JSON string`:              `{"width": "wide"}`,
		`"1,5" is not a valid number`:                      one(`<group offsetx="1,5"/>`),
		`the orientation is "oblique"`:                     tmx(1, 1, `orientation="oblique"`, ""),
		"it is 30000 by 30000 cells":                       tmx(30000, 30000, "", ""),
		"it is 1000001 by 1 cells":                         tmx(1, 1, `infinite="1"`, walls(`<object/><object x="8e6"/>`)),
		"its tiles are 0 by 8":                             tmx(1, 1, `tilewidth="0"`, ""),
		`layer "A": its data has 1 cells, not 2 by 1`:      tmx(2, 1, "", tiles(`name="A"`, "1")),
		`cell 0, 0 holds "x"`:                              one(tiles("", "x")),
		"no tileset has tile 1":                            strings.Replace(one(tiles("", "1")), `firstgid="1"`, `firstgid="5"`, 1),
		`its compression is "lz4"`:                         one(`<layer><data encoding="base64" compression="lz4">AAAA</data></layer>`),
		"its zlib data is damaged":                         one(`<layer><data encoding="base64" compression="zlib">AAAA</data></layer>`),
		`its kind is "voxels"`:                             one(`<voxels/>`),
		"object 7: its shape is <star>":                    one(walls(`<object id="7"><star/></object>`)),
		"reaches NaN":                                      one(walls(`<object rotation="NaN" width="1" height="1"/>`)),
		"the template lost.tx: file does not exist":        one(walls(`<object template="lost.tx"/>`)),
		`the template a.tmx: it is a "map" file`:           one(walls(`<object template="a.tmx"/>`)),
		"the tileset ../x.tsx: the path leads out":         one(`<tileset source="../x.tsx"/>`),
		"the tileset C:/art/x.tsx: the path is absolute":   one(`<tileset source="C:\art\x.tsx"/>`),
		`the property "hp": "ten" is not of its type, int`: one(`<properties><property name="hp" type="int" value="ten"/></properties>`),
		"nested more than 100 deep":                        one(strings.Repeat("<group>", 200)),
		"it is nested more than 100":                       strings.Repeat(`{"layers":[`, 200),
		"more than 1024 layers":                            one(strings.Repeat("<group/>", 1025)),
		"more than 500000 items":                           `{"layers":[` + strings.Repeat("{},", 600_000),
		"million steps to paint":                           tmx(1000, 1000, "", walls(`<object><polygon points="`+strings.Repeat("0,0 8000,8000 ", 20_000)+`"/></object>`)),
	} {
		_, err := load(text, level.Options{})
		leveltest.Refused(t, err, want)
	}
}

func TestWhatIsUsedAgainCountsAgain(t *testing.T) {
	_, err := tiled.Load(fstest.MapFS{
		"a.tmx": {Data: []byte(tmx(1, 1, "", walls(strings.Repeat(`<object template="b.tx"/>`, 1000))))},
		"b.tx":  {Data: []byte(`<template><object><polyline points="` + strings.Repeat("1,1 ", 10_000) + `"/></object></template>`)},
	}, "a.tmx", level.Options{})
	leveltest.Refused(t, err, "more than 2097152 points")
}

func TestABombIsNotUnpacked(t *testing.T) {
	for name, pack := range map[string]func(io.Writer) io.WriteCloser{
		"zlib": func(w io.Writer) io.WriteCloser { return must(zlib.NewWriterLevel(w, 1)) },
		"gzip": func(w io.Writer) io.WriteCloser { return must(gzip.NewWriterLevel(w, 1)) },
		"zstd": func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w, zstd.WithWindowSize(1<<16))) },
	} {
		var packed bytes.Buffer
		w := pack(&packed)
		must(w.Write(make([]byte, 16<<20)))
		must(0, w.Close())
		text := tmx(2, 2, "", `<layer><data encoding="base64" compression="`+name+`">`+base64.StdEncoding.EncodeToString(packed.Bytes())+`</data></layer>`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(text, level.Options{})
		runtime.ReadMemStats(&after)
		leveltest.Refused(t, err, "more than the 2 by 2 cells")
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
			t.Errorf("refusing %s took %d bytes", name, used)
		}
	}
}

func TestWildNumbersDoNoHarm(t *testing.T) {
	const set = `<tileset firstgid="9" tilewidth="8" tileheight="8" spacing="1" margin="1" tilerendersize="grid" fillmode="preserve-aspect-fit">
		<tileoffset x="1"/><grid orientation="isometric" width="8" height="4"/><image source="a" width="30"/>
		<tile id="0"><objectgroup offsetx="1"><object x="1" rotation="9"><polyline points="0,0 9,9"/></object></objectgroup></tile></tileset>`
	body := set + chunks + tiles(`x="1" offsetx="3"`, "9,2,3,4") + walls(`<object id="1" gid="9" x="4" width="8" height="8" rotation="9"/>
		<object><polygon points="0,0 9,9 0,9"/></object><object type="link" x="-17"><polyline points="0,9 9,9"/></object>`)
	for _, kind := range []string{`infinite="1"`, `orientation="isometric"`, `orientation="hexagonal" hexsidelength="4" infinite="1"`} {
		for text := range leveltest.WithWildNumbers(tmx(2, 2, kind, body)) {
			if _, err := load(text, level.Options{}); err != nil {
				leveltest.Refused(t, err, "a.tmx: ")
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	files := leveltest.Files(f)
	set, template := files["common/land.tsx"].Data, files["common/guard.tx"].Data
	for _, name := range []string{"fort-zlib.tmx", "fort-gzip.tmj", "fort-infinite-zstd.tmx", "fort-infinite-zstd.tmj"} {
		f.Add(files["maps/"+name].Data, set, template)
	}
	for _, orientation := range []string{"orthogonal", "isometric", "hexagonal", "staggered"} {
		f.Add([]byte(tmx(2, 2, `hexsidelength="4" infinite="1" orientation="`+orientation+`"`, chunks+tiles(`offsetx="3"`, "1,2,3,4")+
			walls(`<object gid="2" x="4" rotation="9"/><object template="../common/guard.tx"/><object><polyline points="0,0 9,9"/></object>`))), files["common/land.tsj"].Data, template)
	}
	f.Fuzz(func(t *testing.T, text, set, template []byte) {
		l, err := tiled.Load(fstest.MapFS{"maps/a": {Data: text}, "common/land.tsx": {Data: set}, "common/guard.tx": {Data: template}}, "maps/a", level.Options{})
		if err != nil {
			leveltest.Refused(t, err, "maps/a: ")
		} else if l.Map == nil {
			t.Error("there is no map and no error")
		}
	})
}
